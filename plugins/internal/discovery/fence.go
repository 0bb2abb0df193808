package discovery

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// Fence knows the projects, which are untrusted: nothing inside one may run. The
// zero value is ready, and is safe for concurrent use.
type Fence struct {
	mutex sync.RWMutex
	// projects holds each both as named and free of links. A true value marks a
	// wide one: the home folder or a folder above it.
	projects map[string]bool
}

// Add takes one more project, and reports whether it is new.
func (f *Fence) Add(project string) (added bool) {
	named, err := filepath.Abs(project)
	if err != nil || project == "" {
		return false
	}
	resolved := resolve(named)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, folder := range []string{named, resolved} {
		if _, known := f.projects[fold(folder)]; !known {
			if f.projects == nil {
				f.projects = map[string]bool{}
			}
			f.projects[fold(folder)], added = isWide(resolved), true
		}
	}
	return added
}

func isWide(project string) bool {
	if filepath.Dir(project) == project {
		return true
	}
	home, err := os.UserHomeDir()
	separator := string(filepath.Separator)
	return err == nil && strings.HasPrefix(fold(resolve(home))+separator, fold(project)+separator)
}

// Bars reports whether a plugin lies inside a project. A wide project holds the
// user's own installations too, so it spares the config folder and spectool's.
func (f *Fence) Bars(executable Executable) bool {
	return f.holds(executable.personal, filepath.Dir(executable.Path), executable.folder, filepath.Dir(executable.Target))
}

// SearchPath returns PATH without its relative entries and those in a project,
// so that "#!/usr/bin/env node" cannot find a project's own program.
func (f *Fence) SearchPath() string {
	entries := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(entry string) bool {
		return !filepath.IsAbs(entry) || f.holds(true, filepath.Clean(entry), resolve(entry))
	})
	return strings.Join(entries, string(filepath.ListSeparator))
}

func (f *Fence) holds(spareWide bool, folders ...string) bool {
	f.mutex.RLock()
	defer f.mutex.RUnlock()
	for _, folder := range folders {
		for folder, below := fold(folder), ""; folder != below; folder, below = filepath.Dir(folder), folder {
			if wide, isProject := f.projects[folder]; isProject && (!wide || !spareWide) {
				return true
			}
		}
	}
	return false
}

// fold errs on the safe side where file names usually ignore case.
func fold(path string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(path)
	}
	return path
}
