package workspace

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/pattern"
	"github.com/spectool/spectool/core/safefile"
)

// The search for plans must not cost a walk of the whole tree, so it has these bounds.
const (
	// usualDepth is how deep any folder is searched, and maxDepth one below folders that only group others.
	usualDepth = 2
	maxDepth   = 4
	// maxSubfolders is the most that a folder may have for them to be searched, unless its name says that they are packages.
	maxSubfolders = 40
)

// packageFolders are the usual names for a folder of packages.
var packageFolders = strings.Fields("packages package pkgs apps applications services microservices libs libraries modules crates " +
	"projects products plugins extensions workspaces domains teams")

// notPlans are the names of folders whose plans are not the project's own: installed packages, build output and copies.
var notPlans = strings.Fields("node_modules bower_components vendor vendored third_party third-party thirdparty 3rdparty external deps " +
	"site-packages venv pods dist build out target obj coverage tmp temp worktrees backup backups archive archived " +
	"test tests __tests__ e2e evals benchmarks")

// sampleWords mark a folder of templates, fixtures or examples, as the first or the last word of its name.
var sampleWords = strings.Fields("template templates fixture fixtures testdata example examples sample samples demo demos " +
	"starter starters boilerplate scaffold scaffolds skeleton")

func holdsOwnPlans(name string) bool {
	name = strings.ToLower(name)
	words := strings.FieldsFunc(name, func(char rune) bool { return strings.ContainsRune("-_. ", char) })
	if len(words) == 0 || name[0] == '.' || strings.Contains(name, "{{") || slices.Contains(notPlans, name) {
		return false
	}
	return !slices.Contains(sampleWords, words[0]) && !slices.Contains(sampleWords, words[len(words)-1])
}

// folderSearch finds the subfolders of a project that may hold a plan.
type folderSearch struct {
	listings listings
	root     string
	settings config.Plans
	markers  []string
	// starts has the first segment of each marker, in lower case.
	starts []string
	// isOtherProject reports whether a folder is read as a project of its own.
	isOtherProject func(absolute string) bool
}

// withMarkers returns the search for some markers.
func (s folderSearch) withMarkers(markers []string) folderSearch {
	s.markers = markers
	s.starts = slices.Compact(slices.Sorted(slices.Values(list.Map(markers, func(marker string) string {
		start, _, _ := strings.Cut(strings.Trim(marker, "/"), "/")
		return strings.ToLower(start)
	}))))
	return s
}

// run returns the folders that hold the start of some marker, the shallowest first, as paths from the root.
func (s folderSearch) run() (found []string) {
	for queue := s.subfolders("."); len(queue) > 0; queue = queue[1:] {
		folder := queue[0]
		entries := s.listings.list(join(s.root, folder)).entries
		if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".git" }) {
			continue // Another repository has its own code and history.
		}
		if s.isMarked(folder) {
			found = append(found, folder)
		}
		queue = append(queue, s.subfolders(folder)...)
	}
	return found
}

// subfolders returns those of a folder that are to be searched. Links are not followed.
func (s folderSearch) subfolders(folder string) (searched []string) {
	entries := s.listings.list(join(s.root, folder)).entries
	inner := list.Filter(entries, func(entry fs.DirEntry) bool { return entry.IsDir() && holdsOwnPlans(entry.Name()) })
	if folder != "." {
		depth := strings.Count(folder, "/") + 1
		name := strings.ToLower(path.Base(folder))
		holdsPackages := slices.Contains(packageFolders, name) || name[0] == '@'
		isNear := depth < usualDepth || !slices.ContainsFunc(entries, isOwnFile)
		if depth >= maxDepth || !holdsPackages && (!isNear || len(inner) > maxSubfolders) {
			return nil
		}
	}
	for _, entry := range inner {
		subfolder := below(folder, entry.Name())
		if !s.isPartOfPlan(subfolder) && !pattern.Any(s.settings.Ignore, subfolder) && !s.isOtherProject(join(s.root, subfolder)) {
			searched = append(searched, subfolder)
		}
	}
	return searched
}

// isPartOfPlan reports whether a folder, such as "specs" or "openspec", holds a marker of a plan above it.
func (s folderSearch) isPartOfPlan(folder string) bool {
	return slices.ContainsFunc(s.markers, func(marker string) bool {
		own := marker
		if at := strings.IndexAny(marker, "*?["); at >= 0 {
			own = marker[:at]
		}
		if at := strings.LastIndexByte(own, '/'); at >= 0 {
			own = own[:at]
		}
		above, isOwn := strings.CutSuffix(folder, own)
		return isOwn && (above == "" || strings.HasSuffix(above, "/")) && s.listings.detect(join(s.root, above), []string{marker}).found
	})
}

func (s folderSearch) isMarked(folder string) bool {
	return slices.ContainsFunc(s.listings.list(join(s.root, folder)).entries, s.startsMarker)
}

// admits reports whether a plan in a folder would be the project's own, however deep it lies.
func (s folderSearch) admits(folder string) bool {
	for above := folder; above != "."; above = path.Dir(above) {
		if !holdsOwnPlans(path.Base(above)) || s.isPartOfPlan(above) || s.isOtherProject(join(s.root, above)) ||
			isRepository(join(s.root, above)) {
			return false
		}
	}
	return !pattern.Any(s.settings.Ignore, folder)
}

func (s folderSearch) startsMarker(entry fs.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	return slices.ContainsFunc(s.starts, func(start string) bool {
		if !strings.ContainsAny(start, "*?[") {
			return start == name
		}
		matched, _ := path.Match(start, name)
		return matched && !entry.IsDir()
	})
}

// isOwnFile reports whether an entry shows that its folder does more than group others.
func isOwnFile(entry fs.DirEntry) bool {
	return !entry.IsDir() && entry.Name()[0] != '.' && !strings.EqualFold(path.Ext(entry.Name()), ".md")
}

// isRepository reports whether a folder is the top of a git repository.
func isRepository(folder string) bool {
	_, err := os.Lstat(filepath.Join(folder, ".git"))
	return err == nil
}

// holdsUnrelatedFolders reports whether a folder that is no repository is a home folder or the like, and so no monorepo.
func holdsUnrelatedFolders(folder string, listed listings) bool {
	return safefile.HoldsHome(folder) || len(list.Filter(listed.list(folder).entries, fs.DirEntry.IsDir)) > maxSubfolders
}
