package textfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"syscall"
)

var errBrokenLink = errors.New("is a link that leads nowhere")

// Absent reports whether an error from a [Reader] means that there is no such
// file or folder. Any other error means that it could not look, and is a [Problem].
func Absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// failure names the path as the caller gave it, since messages hold no absolute
// paths. What lies behind a broken link is not absent: it could not be seen.
func (r *Reader) failure(name string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		if link := r.brokenLink(path.Clean(name)); link == path.Clean(name) {
			err = fmt.Errorf("it %w", errBrokenLink)
		} else if link != "" {
			err = fmt.Errorf("%s %w", link, errBrokenLink)
		}
	}
	return &fs.PathError{Op: "read", Path: name, Err: err}
}

// brokenLink returns the longest start of a path that exists, if that is a link to nothing.
func (r *Reader) brokenLink(name string) string {
	for ; name != path.Dir(name); name = path.Dir(name) {
		if info, err := os.Lstat(r.full(name)); err != nil {
			continue
		} else if info.Mode()&fs.ModeSymlink == 0 {
			break
		}
		if _, err := os.Stat(r.full(name)); err != nil {
			return name
		}
		break
	}
	return ""
}
