package testenv

import (
	"errors"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

var (
	// The go command and its caches, as they were before a test moved PATH or HOME.
	goCommand, _    = exec.LookPath("go")
	userEnvironment = os.Environ()

	building sync.Mutex
	// built holds the packages that this process has brought up to date.
	built []string
)

// Build gives a temporary folder with the executables of some of the repository's
// main packages, named as "./cmd/spectool" is.
func Build(tb testing.TB, packages ...string) string {
	tb.Helper()
	shared, folder := compile(tb, packages), tb.TempDir()
	for _, name := range packages {
		if name = path.Base(name); runtime.GOOS == "windows" {
			name += ".exe"
		}
		content, err := os.ReadFile(filepath.Join(shared, name))
		Must(tb, err)
		syscall.ForkLock.RLock() // A child that inherited the open file would make it busy.
		err = os.WriteFile(filepath.Join(folder, name), content, 0o777)
		syscall.ForkLock.RUnlock()
		Must(tb, err)
	}
	return folder
}

// compile builds into a folder that all test packages share, where go links only what has changed.
func compile(tb testing.TB, packages []string) (shared string) {
	tb.Helper()
	building.Lock()
	defer building.Unlock()
	shared = filepath.Join(Checkout(tb), ".ci", "built")
	packages = slices.DeleteFunc(slices.Clone(packages), func(name string) bool { return slices.Contains(built, name) })
	if len(packages) == 0 {
		return shared
	}
	lock := flock.New(shared + ".lock")
	Must(tb, lock.Lock())
	defer func() { _ = lock.Unlock() }()
	build := exec.CommandContext(tb.Context(), goCommand, "build", "-ldflags=-s -w", "-o", shared+string(filepath.Separator))
	build.Args, build.Dir, build.Env = append(build.Args, packages...), Checkout(tb), userEnvironment
	Output(tb, build)
	built = append(built, packages...)
	return shared
}

// OurPlugins names the main packages of the plugins in this repository, for [Build].
func OurPlugins(tb testing.TB) (packages []string) {
	tb.Helper()
	folders, _ := filepath.Glob(filepath.Join(Checkout(tb), "plugins", "spectool-*"))
	if len(folders) == 0 {
		tb.Fatal("there are no plugins")
	}
	for _, folder := range folders {
		packages = append(packages, "./plugins/"+filepath.Base(folder))
	}
	return packages
}

// Cache gives a folder for XDG_CACHE_HOME that holds nothing but the compiled Graphviz,
// which the svg and png plugins would take seconds to make again.
func Cache(tb testing.TB) string {
	tb.Helper()
	folder, shared := tb.TempDir(), filepath.Join(Checkout(tb), ".ci", "built", "graphviz")
	own := filepath.Join(folder, "spectool")
	Must(tb, errors.Join(os.MkdirAll(shared, 0o700), os.Mkdir(own, 0o700), os.Symlink(shared, filepath.Join(own, "graphviz"))))
	return folder
}
