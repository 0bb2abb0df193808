//go:build unix

package textfile

import (
	"errors"
	"os"
	"syscall"
)

// handle is a bare descriptor. An os.File would cost two more system calls and
// a finalizer for each of a project's many small files.
type handle struct{ descriptor int }

func openHandle(name string) (handle, error) { return open(name, syscall.O_NONBLOCK|syscall.O_NOCTTY) }

// openFolder spares the calls in which [os.Open] would try to poll it.
func openFolder(name string) (*os.File, error) {
	folder, err := open(name, syscall.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(folder.descriptor), name), nil
}

func open(name string, flags int) (handle, error) {
	for {
		descriptor, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_CLOEXEC|flags, 0)
		if !errors.Is(err, syscall.EINTR) {
			return handle{descriptor}, err
		}
	}
}

func (h handle) close() { _ = syscall.Close(h.descriptor) }

func (h handle) regularSize() (int64, error) {
	var info syscall.Stat_t
	if err := syscall.Fstat(h.descriptor, &info); err != nil {
		return 0, err
	}
	if info.Mode&syscall.S_IFMT != syscall.S_IFREG {
		return 0, errNotRegular
	}
	return info.Size, nil
}

// readAt fails on a pipe or a terminal, which have no offsets.
func (h handle) readAt(buffer []byte, offset int) (int, error) {
	for {
		count, err := syscall.Pread(h.descriptor, buffer, int64(offset))
		switch {
		case errors.Is(err, syscall.EINTR):
		case errors.Is(err, syscall.ESPIPE), errors.Is(err, syscall.EISDIR):
			return 0, errNotRegular
		default:
			return count, err
		}
	}
}
