//go:build !unix

package leanspec

import "io/fs"

func hardLinks(fs.FileInfo) int { return 0 }
