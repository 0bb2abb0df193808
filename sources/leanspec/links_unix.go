//go:build unix

package leanspec

import (
	"io/fs"
	"syscall"
)

func hardLinks(info fs.FileInfo) int {
	if raw, ok := info.Sys().(*syscall.Stat_t); ok {
		return int(raw.Nlink)
	}
	return 0
}
