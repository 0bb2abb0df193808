package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// CopyExample copies the example project to a folder, and returns that folder.
func CopyExample(tb testing.TB, folder string) string {
	tb.Helper()
	Must(tb, os.CopyFS(folder, os.DirFS(filepath.Join(Checkout(tb), "docs", "example"))))
	return folder
}

// Write makes or replaces files below a folder, and returns that folder.
func Write(tb testing.TB, folder string, files map[string]string) string {
	tb.Helper()
	for name, text := range files {
		WriteFile(tb, filepath.Join(folder, name), text)
	}
	return folder
}

// WriteFile makes or replaces a file, and makes its folder.
func WriteFile[Text string | []byte](tb testing.TB, path string, text Text) {
	tb.Helper()
	Must(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	Must(tb, os.WriteFile(path, []byte(text), 0o644))
}

// ReadFile returns the content of the file whose path has these parts.
func ReadFile(tb testing.TB, parts ...string) []byte {
	tb.Helper()
	content, err := os.ReadFile(filepath.Join(parts...))
	Must(tb, err)
	return content
}

// Commit commits every change in a folder, which becomes a repository with the branch main if it is none.
func Commit(tb testing.TB, folder, message string) {
	tb.Helper()
	for _, args := range [][]string{{"init", "-q", "-b", "main"}, {"add", "."}, {"commit", "-q", "--allow-empty", "-m", message}} {
		git := exec.CommandContext(tb.Context(), Program(tb, "git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid")
		git.Args = append(git.Args, args...)
		git.Dir = folder
		Output(tb, git)
	}
}
