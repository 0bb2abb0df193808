package sdktest

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const maxSampleBytes = 64 << 20

// Sample is a small, healthy project in a source's format. The checks work on
// copies of it.
type Sample struct {
	// Dir is a folder that holds the project.
	Dir string
	// Files maps slash-separated names to contents. They are laid over Dir.
	Files map[string]string
	// Options go with every request.
	Options map[string]string
}

func (s Sample) contents() (map[string]string, error) {
	files := map[string]string{}
	if s.Dir != "" {
		folder := os.DirFS(s.Dir)
		size := 0
		err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
				return fs.SkipDir
			case !entry.Type().IsRegular():
				return nil
			}
			data, err := fs.ReadFile(folder, name)
			if size += len(data); size > maxSampleBytes {
				return fmt.Errorf("it holds over %d MiB; use a smaller project", maxSampleBytes>>20)
			}
			files[name] = string(data)
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("cannot read the sample %s: %w", s.Dir, err)
		}
		if len(files) == 0 {
			return nil, fmt.Errorf("the sample %s holds no file", s.Dir)
		}
	}
	maps.Copy(files, s.Files)
	return files, nil
}

func writeFiles(root string, files map[string]string) error {
	return placeFiles(root, files, func(name, target string) error { return os.WriteFile(target, []byte(files[name]), 0o644) })
}

func placeFiles(root string, files map[string]string, place func(name, target string) error) error {
	if err := os.MkdirAll(root, 0o755); err != nil {
		return err
	}
	for name := range files {
		if !filepath.IsLocal(filepath.FromSlash(name)) {
			return fmt.Errorf("the file name %q leaves the project", name)
		}
		target := filepath.Join(root, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := place(name, target); err != nil {
			return err
		}
	}
	return nil
}

// hasMarker reports whether a marker matches one of the files, or a folder above one.
func hasMarker(markers []string, files map[string]string) bool {
	for _, marker := range markers {
		pattern := strings.ToLower(path.Clean(marker))
		for name := range files {
			for name = strings.ToLower(name); name != "."; name = path.Dir(name) {
				if matched, _ := path.Match(pattern, name); matched {
					return true
				}
			}
		}
	}
	return false
}
