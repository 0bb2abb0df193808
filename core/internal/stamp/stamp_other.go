//go:build !unix

package stamp

import "os"

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	modified := info.ModTime().UnixNano()
	return stamp{exists: true, size: info.Size(), modified: modified, changed: modified}
}
