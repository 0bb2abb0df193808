// Package textfile reads a project's files as people and merges leave them: with
// any line ends, of any size, and perhaps not files at all.
package textfile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"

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
	root    string
	limits  sdk.Limits
	confine []string
	listed  func(folder string) []fs.DirEntry
	// deleted maps each deleted file, and each folder above one, to how a mention gives it.
	deleted map[string]string

	mutex   sync.Mutex
	visited []string
	// base is the root, held open once many paths were read. The collector closes it.
	base *os.File
	// warnings holds at most one for each path.
	warnings map[string]sdk.Diagnostic

	listings sync.Map // folder path → listing
}

// NewReader returns a reader for the request's project.
func NewReader(request *sdk.LoadRequest) *Reader {
	return &Reader{
		root: request.Root, limits: request.Limits, confine: request.Confine, listed: request.Listed, deleted: withFolders(request.Deleted),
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
	file, err := r.open(path)
	if err != nil {
		return nil, err
	}
	defer file.close()
	size, err := file.regularSize()
	if err != nil {
		return nil, r.failure(path, err)
	}
	if size > int64(r.limits.Of(limit)) {
		return nil, r.limits.Exceeded(limit)
	}
	data := slices.Grow(scratch[:0], int(size))[:size]
	filled := 0
	for filled < len(data) {
		count, err := file.readAt(data[filled:], filled)
		if err != nil {
			return nil, r.failure(path, err)
		}
		if count == 0 {
			break
		}
		filled += count
	}
	return data[:filled], nil
}

// Text returns a whole file through [Decode], or an [*sdk.LimitError].
func (r *Reader) Text(path string, limit sdk.Limit) ([]byte, error) {
	raw, err := r.Bytes(path, limit, nil)
	if err != nil {
		return nil, err
	}
	return r.Decode(path, raw), nil
}

// heads holds space for the starts of files, before they are decoded.
var heads = sync.Pool{New: func() any { return new([]byte) }}

// Head reads the start of a file into buffer and returns its complete lines
// through [Decode], and whether those are the whole file.
func (r *Reader) Head(path string, buffer []byte) (text []byte, whole bool, err error) {
	file, err := r.open(path)
	if err != nil {
		return nil, false, err
	}
	defer file.close()
	raw, _ := heads.Get().(*[]byte)
	defer heads.Put(raw)
	*raw = slices.Grow((*raw)[:0], len(buffer))[:len(buffer)]
	count, err := file.readAt(*raw, 0)
	if err != nil {
		return nil, false, r.failure(path, err)
	}
	text, whole = decode(slices.Clip(buffer), (*raw)[:count]), count < len(buffer)
	if !whole {
		text = text[:bytes.LastIndexByte(text, '\n')+1]
	}
	return r.checked(path, text), whole, nil
}

// Dir lists a folder, sorted by name. The root is ".".
func (r *Reader) Dir(path string) ([]fs.DirEntry, error) {
	at, err := r.admit(path)
	if err != nil {
		return nil, err
	}
	if r.listed != nil {
		if entries := r.listed(path); entries != nil {
			return entries, nil
		}
	}
	entries, err := readDir(at)
	if err != nil {
		return nil, r.failure(path, err)
	}
	return entries, nil
}

// Stat describes a file or folder, following links.
func (r *Reader) Stat(path string) (fs.FileInfo, error) {
	at, err := r.admit(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(at.whole())
	if err != nil {
		return nil, r.failure(path, err)
	}
	return info, nil
}

// HardLinks counts the links to a file or folder, at less cost than [Reader.Stat]. It is 0 if unknown.
func (r *Reader) HardLinks(path string) int {
	at, err := r.admit(path)
	if err != nil {
		return 0
	}
	return at.hardLinks()
}

func (r *Reader) open(path string) (handle, error) {
	at, err := r.admit(path)
	if err != nil {
		return handle{}, err
	}
	file, err := at.openFile()
	if err != nil {
		return handle{}, r.failure(path, err)
	}
	return file, nil
}
