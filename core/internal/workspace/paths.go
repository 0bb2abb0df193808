package workspace

import (
	"path/filepath"
	"slices"

	"github.com/spectool/spectool/core/safefile"
)

// within reports whether a path lies in one of the folders. With none, every path does.
func within(folders []string, path string) bool {
	return len(folders) == 0 || slices.ContainsFunc(folders, func(folder string) bool { return safefile.Within(folder, path) })
}

func join(root, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(root, path)
}
