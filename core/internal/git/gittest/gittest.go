// Package gittest makes small git repositories for tests.
package gittest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Start is the time of a repository's first commit. Each later one is a day on.
var Start = time.Date(2025, time.March, 1, 12, 0, 0, 0, time.UTC)

// Repository is a working tree in a temporary folder.
type Repository struct {
	Root    string
	tb      testing.TB
	commits int
}

// New makes an empty repository on the branch main, in a path with a space.
// Without git the test skips, or under SPECTOOL_TEST_ALL=1 fails.
func New(tb testing.TB) *Repository {
	tb.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		if os.Getenv("SPECTOOL_TEST_ALL") == "1" {
			tb.Fatal("SPECTOOL_TEST_ALL=1, and this test needs git")
		}
		tb.Skip("needs git")
	}
	parent, err := filepath.EvalSymlinks(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	(&Repository{Root: parent, tb: tb}).Git("init", "--quiet", "--template=", "--initial-branch=main", "a project")
	return &Repository{Root: filepath.Join(parent, "a project"), tb: tb}
}

// Clone copies the repository, with flags such as "--depth=1".
func (r *Repository) Clone(flags ...string) *Repository {
	r.tb.Helper()
	clone := New(r.tb)
	clone.Root = filepath.Join(filepath.Dir(clone.Root), "clone")
	clone.commits = r.commits
	r.Git("config", "uploadpack.allowFilter", "true")
	r.Git(append([]string{"clone", "--quiet", "--template=", "file://" + filepath.ToSlash(r.Root), clone.Root}, flags...)...)
	return clone
}

// Git runs a command at the root, apart from the user's config, and returns its trimmed output.
func (r *Repository) Git(args ...string) string {
	r.tb.Helper()
	command := exec.CommandContext(r.tb.Context(), "git", append([]string{"-c", "protocol.file.allow=always"}, args...)...)
	date := fmt.Sprintf("%d +0000", Start.AddDate(0, 0, r.commits).Unix())
	command.Dir = r.Root
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_AUTHOR_DATE=" + date,
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com", "GIT_COMMITTER_DATE=" + date,
	}
	output, err := command.CombinedOutput()
	if err != nil {
		r.tb.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return strings.TrimSpace(string(output))
}

// Write creates or replaces a file.
func (r *Repository) Write(path, text string) {
	r.tb.Helper()
	file := filepath.Join(r.Root, path)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		r.tb.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		r.tb.Fatal(err)
	}
}

// Commit gives each path new content, commits every change, and returns the commit's id.
func (r *Repository) Commit(message string, paths ...string) string {
	r.tb.Helper()
	for _, path := range paths {
		r.Write(path, fmt.Sprintf("// %s, version %d\n", path, r.commits))
	}
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message", message)
	r.commits++
	return r.Git("rev-parse", "HEAD")
}
