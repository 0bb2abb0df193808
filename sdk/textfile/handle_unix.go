//go:build unix

package textfile

import (
	"errors"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// handle is a bare descriptor. An os.File would cost two more system calls and
// a finalizer for each of a project's many small files.
type handle struct{ descriptor int }

func openBase(root string) *os.File {
	folder, _ := place{name: root}.openFolder()
	return folder
}

func (p place) openFile() (handle, error) { return p.open(unix.O_NONBLOCK | unix.O_NOCTTY) }

// openFolder spares the calls in which [os.Open] would try to poll it.
func (p place) openFolder() (*os.File, error) {
	folder, err := p.open(unix.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(folder.descriptor), p.whole()), nil
}

func (p place) open(flags int) (handle, error) {
	defer runtime.KeepAlive(p.from)
	for {
		descriptor, err := unix.Openat(p.start(), p.name, unix.O_RDONLY|unix.O_CLOEXEC|flags, 0)
		if !errors.Is(err, unix.EINTR) {
			return handle{descriptor}, err
		}
	}
}

func (p place) hardLinks() int {
	defer runtime.KeepAlive(p.from)
	var info unix.Stat_t
	if unix.Fstatat(p.start(), p.name, &info, 0) != nil {
		return 0
	}
	return int(info.Nlink)
}

func (p place) start() int {
	if p.from == nil {
		return unix.AT_FDCWD
	}
	return int(p.from.Fd())
}

func (h handle) close() { _ = unix.Close(h.descriptor) }

func (h handle) regularSize() (int64, error) {
	var info unix.Stat_t
	if err := unix.Fstat(h.descriptor, &info); err != nil {
		return 0, err
	}
	if info.Mode&unix.S_IFMT != unix.S_IFREG {
		return 0, errNotRegular
	}
	return info.Size, nil
}

// readAt fails on a pipe or a terminal, which have no offsets.
func (h handle) readAt(buffer []byte, offset int) (int, error) {
	for {
		count, err := unix.Pread(h.descriptor, buffer, int64(offset))
		switch {
		case errors.Is(err, unix.EINTR):
		case errors.Is(err, unix.ESPIPE), errors.Is(err, unix.EISDIR):
			return 0, errNotRegular
		default:
			return count, err
		}
	}
}
