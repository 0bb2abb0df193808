//go:build unix

package stamp

import "golang.org/x/sys/unix"

func stampOf(path string) stamp {
	var info unix.Stat_t
	if unix.Stat(path, &info) != nil {
		return stamp{}
	}
	return stamp{exists: true, size: info.Size, identity: info.Ino, modified: info.Mtim.Nano(), changed: info.Ctim.Nano()}
}
