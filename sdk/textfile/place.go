package textfile

import (
	"os"
	"path/filepath"
	"strings"
)

// place is a path as the operating system is given it. From an open folder, it has less of the way to walk.
type place struct {
	// from is nil if name is absolute.
	from *os.File
	name string
}

func (p place) whole() string {
	if p.from == nil {
		return p.name
	}
	return p.from.Name() + string(filepath.Separator) + p.name
}

// admit records the path and returns its place.
func (r *Reader) admit(path string) (place, error) {
	const manyPaths = 64
	r.mutex.Lock()
	if r.visited = append(r.visited, path); len(r.visited) == manyPaths && r.base == nil {
		r.base = openBase(r.root)
	}
	base := r.base
	r.mutex.Unlock()

	if len(r.confine) == 0 {
		if base != nil && path != "" && !filepath.IsAbs(path) {
			return place{from: base, name: filepath.FromSlash(path)}, nil
		}
		return place{name: r.full(path)}, nil
	}
	resolved, err := filepath.EvalSymlinks(r.full(path))
	if err != nil {
		return place{}, r.failure(path, err)
	}
	for _, folder := range r.confine {
		separator := string(filepath.Separator)
		if strings.HasPrefix(resolved+separator, strings.TrimSuffix(folder, separator)+separator) {
			return place{name: resolved}, nil
		}
	}
	return place{}, r.failure(path, errConfined)
}

func (r *Reader) full(path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return path
	}
	return r.root + string(filepath.Separator) + path
}
