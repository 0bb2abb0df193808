//go:build !unix

package textfile

import (
	"errors"
	"io"
	"os"
)

type handle struct{ file *os.File }

// openBase opens nothing, since here an open folder could not be moved or removed.
func openBase(string) *os.File { return nil }

func (p place) openFile() (handle, error) {
	file, err := os.Open(p.name)
	return handle{file}, err
}

func (p place) openFolder() (*os.File, error) { return os.Open(p.name) }

func (place) hardLinks() int { return 0 }

func (h handle) close() { _ = h.file.Close() }

func (h handle) regularSize() (int64, error) {
	info, err := h.file.Stat()
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, errNotRegular
	}
	return info.Size(), nil
}

func (h handle) readAt(buffer []byte, offset int) (int, error) {
	count, err := h.file.ReadAt(buffer, int64(offset))
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return count, err
}
