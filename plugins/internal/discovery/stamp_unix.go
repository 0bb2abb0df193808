//go:build unix

package discovery

import "golang.org/x/sys/unix"

func stampOf(path string) (Stamp, error) {
	var status unix.Stat_t
	err := unix.Stat(path, &status)
	return Stamp{Size: status.Size, Modified: status.Mtim.Nano(), Changed: status.Ctim.Nano(), Inode: status.Ino}, err
}
