package discovery

import (
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// repositoryMarkers make a project only of a folder around one that was added,
// since package managers such as Homebrew are repositories too.
var repositoryMarkers = []string{".git", ".hg", ".jj", ".svn"}

// Fence knows the projects, which are untrusted: nothing inside one may run. The
// zero value is ready, and is safe for concurrent use.
type Fence struct {
	// Markers make a project of a folder around one that was added, and of a
	// folder that holds a plugin which only PATH names. Set them before use.
	Markers []string

	mutex sync.Mutex
	// projects holds each both as named and free of links. The value says whether
	// it is the home folder or a folder above that.
	projects map[string]bool
	// around holds the folders above the projects, but not the shared ones.
	around map[string]bool
	// shared holds the home and temporary folders and those above them. A marker
	// there, as of a repository of dotfiles, says nothing about all below.
	shared map[string]bool
	// learned are external sources' markers, which count only around a project.
	learned []string
	// marked remembers, for a folder and a marker, whether it is there.
	marked map[[2]string]bool
}

func (f *Fence) lock() (unlock func()) {
	f.mutex.Lock()
	if f.projects == nil {
		f.projects = map[string]bool{}
		f.around = map[string]bool{}
		f.shared = map[string]bool{}
		f.marked = map[[2]string]bool{}
		home, _ := os.UserHomeDir()
		for _, folder := range []string{home, resolve(home), os.TempDir(), resolve(os.TempDir())} {
			for above := range upward(folder) {
				f.shared[above] = true
			}
		}
	}
	return f.mutex.Unlock
}

// upward yields a folder and each above it, after [foldCase].
func upward(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		current := foldCase(filepath.Clean(folder))
		for yield(current) && filepath.Dir(current) != current {
			current = filepath.Dir(current)
		}
	}
}

// Add takes one more project, and reports whether it is new.
func (f *Fence) Add(project string) (added bool) {
	named, err := filepath.Abs(project)
	if err != nil || project == "" {
		return false
	}
	resolved := resolve(named)
	defer f.lock()()
	for _, folder := range []string{named, resolved} {
		if _, known := f.projects[foldCase(folder)]; known {
			continue
		}
		f.projects[foldCase(folder)] = holdsHome(resolved)
		added = true
		clear(f.marked)
		for above := range upward(filepath.Dir(folder)) {
			f.around[above] = !f.shared[above]
		}
	}
	return added
}

// Learn takes the markers of external sources, and reports whether one is new.
func (f *Fence) Learn(markers []string) (added bool) {
	defer f.lock()()
	for _, marker := range markers {
		if !slices.Contains(f.learned, marker) {
			f.learned = append(f.learned, marker)
			added = true
		}
	}
	return added
}

func holdsHome(project string) bool {
	if filepath.Dir(project) == project {
		return true
	}
	home, err := os.UserHomeDir()
	separator := string(filepath.Separator)
	return err == nil && strings.HasPrefix(foldCase(resolve(home))+separator, foldCase(project)+separator)
}

// Bars reports whether a plugin lies inside a project. A project that holds the home
// folder holds the user's own installations too, so it spares the config folder and spectool's.
func (f *Fence) Bars(executable Executable) bool {
	defer f.lock()()
	for _, folder := range executable.folders() {
		for above := range upward(folder) {
			if f.isProject(above, executable.personal) || executable.onlyInPath && !f.shared[above] && f.hasMarker(above, f.Markers) {
				return true
			}
		}
	}
	return false
}

func (e Executable) folders() []string {
	return slices.Compact([]string{filepath.Dir(e.Path), e.folder, filepath.Dir(e.Target)})
}

// Nearness counts the folders around a project that also hold the plugin. Any of
// them may turn out to be a project itself.
func (f *Fence) Nearness(executable Executable) (nearness int) {
	defer f.lock()()
	for _, folder := range executable.folders() {
		count := 0
		for above := range upward(folder) {
			if f.around[above] {
				count++
			}
		}
		nearness = max(nearness, count)
	}
	return nearness
}

// SearchPath returns PATH without its relative entries and those in a project,
// so that "#!/usr/bin/env node" cannot find a project's own program.
func (f *Fence) SearchPath() string {
	defer f.lock()()
	entries := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(entry string) bool {
		above := slices.AppendSeq(slices.Collect(upward(entry)), upward(resolve(entry)))
		return !filepath.IsAbs(entry) || slices.ContainsFunc(above, func(folder string) bool { return f.isProject(folder, true) })
	})
	return strings.Join(entries, string(filepath.ListSeparator))
}

func (f *Fence) isProject(folder string, spareHome bool) bool {
	if atHome, added := f.projects[folder]; added {
		return !atHome || !spareHome
	}
	return f.around[folder] && (f.hasMarker(folder, repositoryMarkers) || f.hasMarker(folder, f.Markers) || f.hasMarker(folder, f.learned))
}

func (f *Fence) hasMarker(folder string, markers []string) bool {
	return slices.ContainsFunc(markers, func(marker string) bool {
		key := [2]string{folder, marker}
		found, known := f.marked[key]
		if !known {
			found = FindMarker(folder, marker) != ""
			f.marked[key] = found
		}
		return found
	})
}

// foldCase lowers the case on systems whose file names usually ignore it, so that no spelling of a project escapes.
func foldCase(path string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(path)
	}
	return path
}
