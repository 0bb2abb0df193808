//go:build unix

package leanspec

import (
	"io/fs"
	"syscall"
)

// hardLinks counts the links to a file or folder, or returns 0.
func hardLinks(info fs.FileInfo) int {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return int(stat.Nlink)
	}
	return 0
}
