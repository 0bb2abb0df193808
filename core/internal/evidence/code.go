package evidence

import (
	"cmp"
	"context"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/sdk/parallel"
	"github.com/spectool/spectool/sdk/textfile"
)

// codebase is the files that git tracks, apart from the text of specs.
type codebase struct {
	*timeline
	repository *git.Repository
	reader     *textfile.Reader
	paths      []string
	// byName lists the files and folders by their last segment, without its extension.
	byName map[string][]string
	// oldestIn maps a folder to its oldest file.
	oldestIn map[string]string
	// specFiles has the last segment of each file that belongs to a spec.
	specFiles map[string]bool
}

func newCodebase(t *timeline, project *attribution.Project, entries []git.Entry) *codebase {
	c := &codebase{timeline: t, byName: map[string][]string{}, oldestIn: map[string]string{}, specFiles: map[string]bool{}}
	for _, entry := range entries {
		file := entry.Path
		if !sourcefile.IsCode(file) && project.Owners(file) != nil {
			c.specFiles[path.Base(file)] = true
			continue
		}
		c.paths = append(c.paths, file)
		c.byName[looseName(file)] = append(c.byName[looseName(file)], file)
		for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
			oldest, known := c.oldestIn[folder]
			if !known {
				c.byName[looseName(folder)] = append(c.byName[looseName(folder)], folder)
			}
			if !known || t.addedAt(file) < t.addedAt(oldest) {
				c.oldestIn[folder] = file
			}
		}
	}
	return c
}

// looseName returns a path's last segment without its extension, and without regard to case, "_" and "-".
func looseName(file string) string {
	return sourcefile.Fold(strings.TrimSuffix(path.Base(file), path.Ext(file)))
}

// locate sets the presence and the place of each mention.
func (c *codebase) locate(ctx context.Context, mentions []*mention) error {
	var identifiers []string
	indexes := map[string]int{}
	for _, one := range mentions {
		if one.IsPath {
			c.locatePath(one)
		} else if _, known := indexes[one.Text]; !known {
			indexes[one.Text] = len(identifiers)
			identifiers = append(identifiers, one.Text)
		}
	}
	if len(identifiers) == 0 {
		return nil
	}
	finder := NewFinder(identifiers)
	places, err := c.search(ctx, finder, len(identifiers))
	if err != nil {
		return err
	}
	earlier := map[*mention][]git.Version{}
	for _, one := range mentions {
		if !one.IsPath {
			earlier[one] = c.locateIdentifier(one, places[indexes[one.Text]])
		}
	}
	// Most names that are old show in the first version that is read, which spares reading the others.
	first := map[git.Version][]*mention{}
	for one, versions := range earlier {
		for _, version := range list.First(versions, 1) {
			first[version] = append(first[version], one)
		}
	}
	firstErr := c.checkOldVersions(ctx, finder, first, indexes)
	rest := map[git.Version][]*mention{}
	for one, versions := range earlier {
		for i := 1; i < len(versions) && one.presence == added; i++ {
			rest[versions[i]] = append(rest[versions[i]], one)
		}
	}
	return cmp.Or(firstErr, c.checkOldVersions(ctx, finder, rest, indexes))
}

// locatePath takes the path itself, or else a new file of its name in another folder, since planned paths are often wrong.
func (c *codebase) locatePath(m *mention) {
	const maxNamesakes = 3
	isOld := func(file string) bool { return c.addedAt(cmp.Or(c.oldestIn[file], file)) < m.written }
	namesakes := c.byName[looseName(m.Text)]
	matches := list.Filter(namesakes, func(file string) bool { return strings.HasSuffix("/"+file, "/"+m.Text) })
	if slices.Contains(matches, m.Text) {
		matches = []string{m.Text}
	}
	if len(matches) == 0 && len(namesakes) <= maxNamesakes {
		matches = list.Filter(namesakes, func(file string) bool {
			return path.Ext(file) == path.Ext(m.Text) || sourcefile.IsCode(file) && sourcefile.IsCode(m.Text)
		})
	}
	switch {
	case len(matches) > 0:
		m.file = matches[0]
		m.isTested = mayHoldTests(m.file)
		m.sample = cmp.Or(c.oldestIn[m.file], m.file)
		if !slices.ContainsFunc(matches, isOld) {
			m.presence = added
		}
	case c.edits[m.Text] != nil || c.specFiles[path.Base(m.Text)]: // It has been removed, or is a part of the plan.
	case path.Ext(m.Text) == "" && c.byName[looseName(strings.SplitN(m.Text, "/", 2)[0])] == nil: // It may be no path, as "read/write" is not.
	default:
		m.presence = missing
	}
}

// searchedExtensions are those of the files, other than programs, in which a name is built and not only spoken of.
var searchedExtensions = strings.Fields(`.sql .css .scss .html .proto .graphql .tf .prisma
	.yaml .yml .toml .json .xml .mod .gradle`)

func isSearched(file string) bool {
	return sourcefile.IsCode(file) || slices.Contains(searchedExtensions, path.Ext(file)) || path.Base(file) == "Makefile"
}

// search returns, for each identifier, its first line in each file that has it.
func (c *codebase) search(ctx context.Context, finder *Finder, identifiers int) ([][]place, error) {
	// The start of a data file tells enough, and a larger program is a bundle.
	const maxDataBytes = 64 << 10
	const maxCodeBytes = 4 << 20
	files := list.Filter(c.paths, isSearched)
	lines := make([]map[int]int, len(files))
	err := parallel.Each(ctx, len(files), func(buffer *[]byte, i int) {
		if *buffer == nil {
			*buffer = make([]byte, maxCodeBytes)
		}
		room := *buffer
		if !sourcefile.IsCode(files[i]) {
			room = room[:maxDataBytes]
		}
		text, _, _ := c.reader.Head(files[i], room) // A file that cannot be read is no evidence.
		lines[i] = map[int]int{}
		finder.Scan(text, func(identifier, line int) {
			if lines[i][identifier] == 0 {
				lines[i][identifier] = line
			}
		})
	})
	places := make([][]place, identifiers)
	for i, found := range lines {
		for identifier, line := range found {
			places[identifier] = append(places[identifier], place{files[i], line})
		}
	}
	return places, err
}

// locateIdentifier takes an identifier as added if every file that has it changed since the spec was
// written. It returns the earlier versions of those files, any of which may yet show that it is older.
func (c *codebase) locateIdentifier(m *mention, places []place) []git.Version {
	// A name in more older files than this is taken to be old, so that the cost stays small.
	const maxOlderFiles = 12
	if len(places) == 0 {
		m.presence = missing
		return nil
	}
	var versions []git.Version
	for _, one := range places {
		if len(c.changesSince(one.file, m.written)) == 0 || len(versions) > maxOlderFiles {
			return nil
		}
		if c.addedAt(one.file) < m.written {
			versions = append(versions, c.versionAt(one.file, m.written))
		}
	}
	m.presence = added
	m.place = slices.MinFunc(places, func(a, b place) int { return cmp.Compare(placeRank(a.file), placeRank(b.file)) })
	m.sample = m.file
	m.isTested = slices.ContainsFunc(places, func(one place) bool { return mayHoldTests(one.file) })
	return versions
}

// placeRank puts the product's code before tests, and those before data.
func placeRank(file string) int {
	return 2*list.OneIf(!sourcefile.IsCode(file)) + list.OneIf(mayHoldTests(file))
}

// mayHoldTests goes by the path alone, so that the code need not be scanned. Rust keeps tests in the files that they test.
func mayHoldTests(file string) bool {
	return sourcefile.LooksLikeTest(file) || path.Ext(file) == ".rs"
}

// checkOldVersions takes back "added" from each mention that an earlier version has, or that cannot be checked.
func (c *codebase) checkOldVersions(ctx context.Context, finder *Finder, checks map[git.Version][]*mention, indexes map[string]int) error {
	// Git is fastest when it reads the versions of one file together.
	versions := slices.SortedFunc(maps.Keys(checks), func(a, b git.Version) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Commit, b.Commit))
	})
	isNew := make([]map[*mention]bool, len(versions))
	const fewest = 20 // Another process costs as much as reading so many.
	size := max(fewest, 1+len(versions)/runtime.GOMAXPROCS(0))
	var shares []func() error
	for start := 0; start < len(versions); start += size {
		shares = append(shares, func() error {
			return c.repository.Versions(ctx, versions[start:min(start+size, len(versions))], func(i int, content []byte) {
				has := map[int]bool{}
				finder.Scan(content, func(identifier, _ int) { has[identifier] = true })
				isNew[start+i] = map[*mention]bool{}
				for _, one := range checks[versions[start+i]] {
					isNew[start+i][one] = !has[indexes[one.Text]]
				}
			})
		})
	}
	err := parallel.Do(ctx, shares...)
	for i, version := range versions {
		for _, one := range checks[version] {
			if !isNew[i][one] {
				one.presence = existing
			}
		}
	}
	return err
}
