package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/safefile"
)

// Absolute makes a path that the user typed absolute.
func (h *Host) Absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(h.WorkingDir, path)
}

// realPath follows links as far as the path exists.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}

// Relative returns the way from a folder to a path, with forward slashes.
func Relative(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Locate returns a path that the user typed as answers would show it: from the
// working folder if it exists there, and otherwise from the base.
func (w *Workspace) Locate(typed string) string {
	absolute := w.Absolute(typed)
	if _, err := os.Lstat(absolute); err != nil && !filepath.IsAbs(typed) && !strings.HasPrefix(typed, "..") {
		return filepath.ToSlash(filepath.Clean(typed))
	}
	located := filepath.Join(realPath(filepath.Dir(absolute)), filepath.Base(absolute))
	if !slices.ContainsFunc(w.Roots(), func(root string) bool { return safefile.Within(root, located) }) && filepath.IsLocal(typed) {
		return filepath.ToSlash(filepath.Clean(typed))
	}
	return Relative(w.Base, located)
}
