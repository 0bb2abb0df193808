package specdir

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Glob returns the files below a folder that match a pattern, sorted. "**" does
// not follow links, nor enter hidden folders and node_modules.
func (r *Reader) Glob(folder, pattern string) []string {
	// listedFS reports the faults.
	files, _ := doublestar.Glob(listedFS{r, folder}, pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	for i, file := range files {
		files[i] = path.Join(folder, file)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// listedFS lets a pattern be matched through the reader, which confines and records each path.
type listedFS struct {
	reader *Reader
	root   string
}

func (listedFS) Open(string) (fs.File, error) { return nil, errors.ErrUnsupported }

func (l listedFS) Stat(name string) (fs.FileInfo, error) {
	info, err := l.reader.Files.Stat(path.Join(l.root, name))
	if err != nil {
		l.reader.List(path.Join(l.root, name))
	}
	return info, err
}

func (l listedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	return slices.DeleteFunc(l.reader.List(path.Join(l.root, name)).Entries, func(entry fs.DirEntry) bool {
		return entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules")
	}), nil
}
