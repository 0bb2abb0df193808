// Package textfile reads a project's files as people and merges leave them: with
// any line ends, of any size, and perhaps not files at all.
package textfile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/spectool/spectool/sdk"
)

var (
	errNotRegular = errors.New("not a regular file")
	errConfined   = errors.New("outside the folders that may be read")
)

// Reader reads files for one [sdk.LoadRequest]. It enforces the request's limits
// and confinement, never blocks on a pipe or device, and records each path for
// [sdk.LoadReply.Read]. It is safe for concurrent use.
//
// A path has forward slashes, and is relative to the root or absolute. [Absent]
// tells the error for one that does not exist from all others.
type Reader struct {
	root string
	// outer leads up to the project's root, for a plan in a subfolder.
	outer   string
	limits  sdk.Limits
	confine []string
	// deleted maps each deleted file, and each folder above one, to how a mention gives it.
	deleted map[string]string

	mutex   sync.Mutex
	visited []string
	// warnings holds at most one for each path.
	warnings map[string]sdk.Diagnostic

	listings sync.Map // folder path → listing
}

// NewReader returns a reader for the request's project.
func NewReader(request *sdk.LoadRequest) *Reader {
	return &Reader{
		root: request.Root, outer: request.Outer, limits: request.Limits, confine: request.Confine, deleted: withFolders(request.Deleted),
	}
}

// Visited returns each path that was read or looked for, sorted.
func (r *Reader) Visited() []string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	slices.Sort(r.visited)
	r.visited = slices.Compact(r.visited)
	return slices.Clone(r.visited)
}

// Bytes returns a whole file as it is stored, or an [*sdk.LimitError]. It reuses
// the space of scratch, which may be nil, if the file fits there.
func (r *Reader) Bytes(path string, limit sdk.Limit, scratch []byte) ([]byte, error) {
	file, size, err := r.open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if size > int64(r.limits.Of(limit)) {
		return nil, r.limits.Exceeded(limit)
	}
	return r.fill(path, file, slices.Grow(scratch[:0], int(size))[:size])
}

// fill reads as much of the file as fits in data.
func (r *Reader) fill(path string, file *os.File, data []byte) ([]byte, error) {
	count, err := file.ReadAt(data, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, r.failure(path, err)
	}
	return data[:count], nil
}

// Text returns a whole file through [Decode], or an [*sdk.LimitError].
func (r *Reader) Text(path string, limit sdk.Limit) ([]byte, error) {
	raw, err := r.Bytes(path, limit, nil)
	if err != nil {
		return nil, err
	}
	return r.Decode(path, raw), nil
}

// Head reads the start of a file into buffer and returns its complete lines
// through [Decode], and whether those are the whole file.
func (r *Reader) Head(path string, buffer []byte) (text []byte, whole bool, err error) {
	file, size, err := r.open(path)
	if err != nil {
		return nil, false, err
	}
	defer func() { _ = file.Close() }()
	raw, err := r.fill(path, file, buffer[:min(size, int64(len(buffer)))])
	if err != nil {
		return nil, false, err
	}
	text = Decode(raw)
	whole = len(raw) < len(buffer)
	if !whole {
		text = text[:bytes.LastIndexByte(text, '\n')+1]
	}
	return r.checked(path, text), whole, nil
}

// Dir lists a folder, sorted by name. The root is ".".
func (r *Reader) Dir(path string) ([]fs.DirEntry, error) {
	full, err := r.admit(path)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(full)
	if err != nil {
		return nil, r.failure(path, err)
	}
	return entries, nil
}

// Stat describes a file or folder, following links.
func (r *Reader) Stat(path string) (fs.FileInfo, error) {
	full, err := r.admit(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(full)
	if err != nil {
		return nil, r.failure(path, err)
	}
	return info, nil
}

// open opens a regular file. It does not wait for a named pipe to get a writer.
func (r *Reader) open(path string) (file *os.File, size int64, err error) {
	full, err := r.admit(path)
	if err != nil {
		return nil, 0, err
	}
	if file, err = os.OpenFile(full, os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0); err != nil {
		return nil, 0, r.failure(path, err)
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = errNotRegular
	}
	if err != nil {
		_ = file.Close()
		return nil, 0, r.failure(path, err)
	}
	return file, info.Size(), nil
}

// admit records a path, checks that it may be read, and returns it as an absolute path.
func (r *Reader) admit(path string) (string, error) {
	r.mutex.Lock()
	r.visited = append(r.visited, path)
	r.mutex.Unlock()
	if len(r.confine) == 0 {
		return r.full(path), nil
	}
	resolved, err := filepath.EvalSymlinks(r.full(path))
	if err != nil {
		return "", r.failure(path, err)
	}
	const separator = string(filepath.Separator)
	for _, folder := range r.confine {
		if strings.HasPrefix(resolved+separator, strings.TrimSuffix(folder, separator)+separator) {
			return resolved, nil
		}
	}
	return "", r.failure(path, errConfined)
}

func (r *Reader) full(path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return path
	}
	return r.root + string(filepath.Separator) + path
}
