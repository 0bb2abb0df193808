// Package testenv finds what some tests need beyond Go: other programs and the
// corpus of real projects. Without it a test skips, or under
// SPECTOOL_TEST_ALL=1 fails. It also holds the helpers that test packages share.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Absent ends a test that lacks something that it needs.
func Absent(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("SPECTOOL_TEST_ALL") == "1" {
		tb.Fatalf("SPECTOOL_TEST_ALL=1, and this test needs %s", what)
	}
	tb.Skipf("needs %s", what)
}

// Slow skips a test that takes long, such as one in a browser, unless SPECTOOL_TEST_ALL=1.
func Slow(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("SPECTOOL_TEST_ALL") != "1" {
		tb.Skipf("%s, and so runs only under SPECTOOL_TEST_ALL=1", what)
	}
}

// Checkout returns the root of the repository.
func Checkout(tb testing.TB) string {
	tb.Helper()
	folder, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
		if filepath.Dir(folder) == folder {
			tb.Fatal("no go.mod above the working folder")
		}
		folder = filepath.Dir(folder)
	}
}

// Corpus returns a path in the corpus, which is SPECTOOL_CORPUS, or
// shared/corpus beside the checkout.
func Corpus(tb testing.TB, path string) string {
	tb.Helper()
	root := os.Getenv("SPECTOOL_CORPUS")
	if root == "" {
		root = filepath.Join(Checkout(tb), "..", "shared", "corpus")
	}
	return existing(tb, filepath.Join(root, path), "the corpus of real projects (set SPECTOOL_CORPUS)")
}

// Installed returns a path below .ci that .ci/install puts there, such as
// "node/node_modules/rxjs".
func Installed(tb testing.TB, path string) string {
	tb.Helper()
	return existing(tb, filepath.Join(Checkout(tb), ".ci", path), ".ci/"+path+" (run .ci/install)")
}

// Program returns the path of a program in PATH, or of one that .ci/install added.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	for _, candidate := range []string{filepath.Join(Checkout(tb), ".ci", "tools", "conda", "bin", name), name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	Absent(tb, "the program "+name)
	return ""
}

// Node returns a command that runs a script of .ci/node, beside its packages.
func Node(tb testing.TB, script string, args ...string) *exec.Cmd {
	tb.Helper()
	folder := filepath.Dir(Installed(tb, "node/node_modules"))
	return exec.CommandContext(tb.Context(), Program(tb, "node"), append([]string{filepath.Join(folder, script)}, args...)...)
}

func existing(tb testing.TB, path, what string) string {
	tb.Helper()
	if _, err := os.Stat(path); err != nil {
		Absent(tb, what)
	}
	return path
}
