package snapshot

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// projectCopy is the part of one project that has been copied so far.
type projectCopy struct {
	project    query.Project
	repository *git.Repository
	limits     sdk.Limits
	// entries is all that could be copied, sorted by path: from git, or with fromDisk from the working tree.
	entries  []git.Entry
	fromDisk bool
	// wanted are files to copy whether or not a source reads them.
	wanted []string

	folder *os.Root
	// copied holds each path that is written or pending. It is false for a placeholder.
	copied  map[string]bool
	listed  map[string]bool
	pending batch

	hasLinks bool
	// submodules and filtered are the wanted paths whose recorded content cannot be had.
	submodules, filtered []string
}

// batch is the paths that the next write creates.
type batch struct {
	files   []git.Entry
	folders []string
	// placeholders are empty files, for a source that only lists their folder.
	placeholders []string
}

func (c *projectCopy) open(folder string) (err error) {
	if err = os.MkdirAll(folder, 0o700); err == nil {
		c.folder, err = os.OpenRoot(folder)
	}
	c.copied = map[string]bool{".": true}
	c.listed = map[string]bool{}
	return err
}

func (c *projectCopy) isSparse() bool {
	return slices.ContainsFunc(c.entries, func(entry git.Entry) bool { return entry.Sparse })
}

func (c *projectCopy) close() { _ = c.folder.Close() }

func (c *projectCopy) search(name string) (int, bool) {
	return slices.BinarySearchFunc(c.entries, name, func(entry git.Entry, name string) int { return strings.Compare(entry.Path, name) })
}

func (c *projectCopy) find(name string) (git.Entry, bool) {
	if at, found := c.search(name); found {
		return c.entries[at], true
	}
	return git.Entry{}, false
}

// below returns the entries in a folder, at any depth.
func (c *projectCopy) below(folder string) []git.Entry {
	if folder == "." {
		return c.entries
	}
	first, _ := c.search(folder + "/")
	end, _ := c.search(folder + "0") // the character after the slash
	return c.entries[first:end]
}

// wantMarkers copies the config, and enough to make each source apply that would in a checkout.
func (c *projectCopy) wantMarkers(sources []sdk.SourceInfo) {
	for _, folder := range c.markedFolders(sources) {
		c.wantMarkersIn(folder, sources)
	}
}

// markedFolders returns the root, and the subfolders that hold the first segment of some marker and so may be plans of their own.
func (c *projectCopy) markedFolders(sources []sdk.SourceInfo) []string {
	const deepest = 4
	starts := map[string]bool{}
	for _, source := range sources {
		for _, marker := range source.Markers {
			start, _, _ := strings.Cut(marker, "/")
			starts[start] = true
		}
	}
	folders := []string{"."}
	for _, entry := range c.entries {
		segments := strings.Split(entry.Path, "/")
		for depth := 1; depth < min(len(segments), deepest+1); depth++ {
			if starts[segments[depth]] {
				folders = append(folders, path.Join(segments[:depth]...))
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(folders)))
}

func (c *projectCopy) wantMarkersIn(folder string, sources []sdk.SourceInfo) {
	c.want(path.Join(folder, config.File), nil)
	for _, source := range sources {
		for _, marker := range source.Markers {
			marker = path.Join(folder, marker)
			at := strings.IndexAny(marker, "*?[")
			if at < 0 {
				c.wantPath(marker)
				continue
			}
			start := path.Dir(marker[:at] + "x")
			depth := strings.Count(marker, "/") + 1
			c.wantPath(start)
			for _, entry := range c.below(start) {
				segments := strings.SplitN(entry.Path, "/", depth+1)
				name := strings.Join(segments[:min(len(segments), depth)], "/")
				if matched, _ := path.Match(strings.ToLower(marker), strings.ToLower(name)); matched {
					c.wantPath(name)
					break
				}
			}
		}
	}
}

// wantNamed copies the wanted files, and lists their folders, which a source is likely to do next.
func (c *projectCopy) wantNamed() {
	for _, name := range c.wanted {
		for ; name != "." && filepath.IsLocal(name); name = path.Dir(name) {
			c.want(name, nil)
		}
	}
}

// wantRead copies the paths that a source read, listed or looked for. A source that reports none gets every file.
func (c *projectCopy) wantRead(paths []string) {
	if len(paths) == 0 {
		for _, entry := range c.entries {
			c.wantFile(entry)
		}
	}
	extensions := map[string]bool{}
	for _, name := range paths {
		extensions[path.Ext(name)] = path.Ext(name) != ""
	}
	for _, name := range paths {
		c.want(name, extensions)
	}
}

// want copies a file, or a folder's listing. To save rounds, listed files with one of the extensions are copied whole.
func (c *projectCopy) want(name string, extensions map[string]bool) {
	if c.hasLinks && filepath.IsLocal(name) {
		c.wantPath(path.Clean(name))
		name = safefile.Relative(c.folder.Name(), safefile.RealPath(filepath.Join(c.folder.Name(), name)))
	}
	if name = path.Clean(name); !filepath.IsLocal(name) || !c.wantPath(name) || c.listed[name] {
		return
	}
	c.listed[name] = true
	for rest := c.below(name); len(rest) > 0; {
		entry := rest[0]
		switch child, _, isDeeper := strings.Cut(strings.TrimPrefix(entry.Path, name+"/"), "/"); {
		case isDeeper:
			c.wantFolder(path.Join(name, child))
			rest = rest[len(c.below(path.Join(name, child))):]
			continue
		case entry.Mode == git.ModeSubmodule:
			c.wantFolder(entry.Path)
		case entry.Mode == git.ModeLink || name != "." && extensions[path.Ext(entry.Path)]:
			c.wantFile(entry)
		default:
			if _, there := c.copied[entry.Path]; !there {
				c.copied[entry.Path] = false
				c.pending.placeholders = append(c.pending.placeholders, entry.Path)
			}
		}
		rest = rest[1:]
	}
}

// wantPath makes a path exist if it does in git, and reports whether it is a folder.
func (c *projectCopy) wantPath(name string) (isFolder bool) {
	if len(c.below(name)) > 0 {
		c.wantFolder(name)
		return true
	}
	for above := name; above != "." && above != "/"; above = path.Dir(above) {
		entry, found := c.find(above)
		switch {
		case found && entry.Mode == git.ModeSubmodule && !slices.Contains(c.submodules, above):
			c.submodules = append(c.submodules, above)
		case found && (above == name || entry.Mode == git.ModeLink):
			c.wantFile(entry)
		}
	}
	return false
}

func (c *projectCopy) wantFolder(name string) {
	if !c.copied[name] {
		c.wantFolder(path.Dir(name))
		c.copied[name] = true
		c.pending.folders = append(c.pending.folders, name)
	}
}

func (c *projectCopy) wantFile(entry git.Entry) {
	if !c.copied[entry.Path] && entry.Mode != git.ModeSubmodule && filepath.IsLocal(entry.Path) {
		c.wantFolder(path.Dir(entry.Path))
		c.copied[entry.Path] = true
		c.pending.files = append(c.pending.files, entry)
	}
}
