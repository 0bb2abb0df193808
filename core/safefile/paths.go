package safefile

import (
	"os"
	"path/filepath"
	"slices"
)

// Within reports whether an absolute path is the folder or lies below it, going
// by the names alone.
func Within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// Relative returns the way from a folder to a path, with forward slashes.
func Relative(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// RealPath follows links as far as the path exists.
func RealPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(RealPath(parent), filepath.Base(path))
	}
	return path
}

// HoldsHome reports whether a folder is the home folder, the temporary folder, or above one of them. Such a folder is no one project.
func HoldsHome(folder string) bool {
	home, _ := os.UserHomeDir()
	folder = RealPath(folder)
	return folder == filepath.Dir(folder) || slices.ContainsFunc([]string{home, os.TempDir()}, func(shared string) bool {
		return shared != "" && Within(folder, RealPath(shared))
	})
}
