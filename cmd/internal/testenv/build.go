package testenv

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

// built holds the paths of the executables that each list of packages gave.
var built sync.Map

// Build gives a temporary folder with the executables of some of the repository's
// main packages, named as "./cmd/spectool" is.
func Build(tb testing.TB, packages ...string) string {
	tb.Helper()
	key, folder := strings.Join(packages, " "), tb.TempDir()
	executables, known := built.Load(key)
	if !known {
		executables = compile(tb, packages)
		built.Store(key, executables)
	}
	for _, executable := range executables.([]string) {
		content, err := os.ReadFile(executable)
		if err == nil {
			syscall.ForkLock.RLock() // A child that inherited the open file would make it busy.
			err = os.WriteFile(filepath.Join(folder, filepath.Base(executable)), content, 0o777)
			syscall.ForkLock.RUnlock()
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	return folder
}

// compile builds into a folder that all test packages share, where go links only what has changed.
func compile(tb testing.TB, packages []string) (executables []string) {
	tb.Helper()
	shared := filepath.Join(Checkout(tb), ".ci", "built")
	lock := flock.New(shared + ".lock")
	if err := lock.Lock(); err != nil {
		tb.Fatal(err)
	}
	defer func() { _ = lock.Unlock() }()
	goTool := func(args ...string) string {
		tool := exec.CommandContext(tb.Context(), "go", args...)
		var complaints strings.Builder
		tool.Dir, tool.Stderr = Checkout(tb), &complaints
		output, err := tool.Output()
		if err != nil {
			tb.Fatalf("go %s: %v\n%s", args[0], err, &complaints)
		}
		return string(output)
	}
	goTool(append([]string{"build", "-ldflags=-s -w", "-o", shared + string(filepath.Separator)}, packages...)...)
	mains := goTool(append([]string{"list", "-find", "-f", `{{if eq .Name "main"}}{{.ImportPath}}{{end}}`}, packages...)...)
	for name := range strings.FieldsSeq(mains) {
		executables = append(executables, filepath.Join(shared, path.Base(name)+map[string]string{"windows": ".exe"}[runtime.GOOS]))
	}
	return executables
}
