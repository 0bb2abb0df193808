package testenv

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

// The go command and its caches, as they were before a test moved PATH or HOME.
var (
	goCommand, _    = exec.LookPath("go")
	userEnvironment = os.Environ()
)

// Build gives a temporary folder with the executables of some of the repository's
// main packages, named as "./cmd/spectool" is.
func Build(tb testing.TB, packages ...string) string {
	tb.Helper()
	shared := filepath.Join(Checkout(tb), ".ci", "built")
	folder := tb.TempDir()
	lock := flock.New(shared + ".lock")
	Must(tb, lock.Lock())
	defer func() { _ = lock.Unlock() }()
	compile(tb, shared, packages)
	for _, name := range packages {
		Must(tb, copyExecutable(filepath.Join(shared, executable(name)), filepath.Join(folder, executable(name))))
	}
	return folder
}

func executable(mainPackage string) string {
	if runtime.GOOS == "windows" {
		return path.Base(mainPackage) + ".exe"
	}
	return path.Base(mainPackage)
}

func copyExecutable(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	syscall.ForkLock.RLock() // A child that inherited the open file would make it busy.
	defer syscall.ForkLock.RUnlock()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE, 0o777)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// compile builds into a folder that all test packages share, unless the sources are as they were.
func compile(tb testing.TB, shared string, packages []string) {
	tb.Helper()
	current, err := sourceStamp(Checkout(tb))
	Must(tb, err)
	stampFile := func(name string) string { return filepath.Join(shared, executable(name)+".stamp") }
	packages = slices.DeleteFunc(slices.Clone(packages), func(name string) bool {
		stored, _ := os.ReadFile(stampFile(name))
		return string(stored) == current
	})
	if len(packages) == 0 {
		return
	}
	build := exec.CommandContext(tb.Context(), goCommand, "build", "-ldflags=-s -w", "-o", shared+string(filepath.Separator))
	build.Args = append(build.Args, packages...)
	build.Dir = Checkout(tb)
	build.Env = userEnvironment
	Output(tb, build)
	for _, name := range packages {
		WriteFile(tb, stampFile(name), current)
	}
}

// sourceStamp changes with any file that an executable may be built from. Looking at
// them also makes go test run a test again, where it would reuse the result.
func sourceStamp(checkout string) (string, error) {
	sum := sha256.New()
	err := filepath.WalkDir(checkout, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != checkout && (entry.Name()[0] == '.' || entry.Name() == "dist"):
			return fs.SkipDir
		case !entry.Type().IsRegular() || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		info, err := os.Stat(file)
		if err == nil {
			_, err = fmt.Fprintln(sum, file, info.Size(), info.ModTime().UnixNano())
		}
		return err
	})
	return fmt.Sprintf("%s %x", runtime.Version(), sum.Sum(nil)), err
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
	folder := tb.TempDir()
	shared := filepath.Join(Checkout(tb), ".ci", "built", "graphviz")
	own := filepath.Join(folder, "spectool")
	Must(tb, errors.Join(os.MkdirAll(shared, 0o700), os.Mkdir(own, 0o700), os.Symlink(shared, filepath.Join(own, "graphviz"))))
	return folder
}
