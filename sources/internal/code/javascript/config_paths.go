package javascript

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// writtenPaths are the paths that a config hands down. Each is from the
// project's root, or starts with configDir. A nil list is not set.
type writtenPaths struct {
	baseURL                  string
	rootDirs, include, files []string
}

// configDir stands for the folder of the last config to inherit a path.
const configDir = "${configDir}"

// anchor frees paths from the folder of the config that they are written in.
func (s *Scanner) anchor(folder string, paths []string) []string {
	for index, written := range paths {
		if !strings.HasPrefix(written, configDir) {
			paths[index] = s.tree.Join(folder, written)
		}
	}
	return paths
}

func (s *Scanner) locate(settings *config, anchored string) string {
	if rest, found := strings.CutPrefix(anchored, configDir); found {
		return s.tree.Join(settings.folder, rest)
	}
	return anchored
}

// settlePaths works out what the written paths mean for this config's own files.
func (s *Scanner) settlePaths(settings *config) {
	written := settings.written
	settings.baseURL = s.locate(settings, written.baseURL)
	for _, root := range written.rootDirs {
		settings.rootDirs = append(settings.rootDirs, s.locate(settings, root))
	}
	if written.include == nil && written.files == nil {
		written.include = []string{settings.folder}
	}
	for _, include := range slices.Concat(written.include, written.files) {
		include = s.locate(settings, include)
		if star := strings.IndexAny(include, "*?"); star >= 0 {
			include = path.Dir(include[:star])
		}
		settings.includes = append(settings.includes, include)
	}
}

func (w *writtenPaths) override(later writtenPaths) {
	w.baseURL = cmp.Or(later.baseURL, w.baseURL)
	if later.rootDirs != nil {
		w.rootDirs = later.rootDirs
	}
	if later.include != nil {
		w.include = later.include
	}
	if later.files != nil {
		w.files = later.files
	}
}
