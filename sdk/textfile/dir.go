package textfile

import (
	"cmp"
	"encoding/binary"
	"io/fs"
	"slices"
	"strings"
)

// readDir is [os.ReadDir], which spends most of its time on a large folder in
// sorting: each comparison fetches two entries and their names from memory.
func readDir(at place) ([]fs.DirEntry, error) {
	folder, err := at.openFolder()
	if err != nil {
		return nil, err
	}
	defer func() { _ = folder.Close() }()
	entries, err := folder.ReadDir(-1)
	type key struct {
		start uint64
		entry fs.DirEntry
	}
	keys := make([]key, len(entries))
	for i, entry := range entries {
		var start [8]byte
		copy(start[:], entry.Name())
		keys[i] = key{binary.BigEndian.Uint64(start[:]), entry}
	}
	slices.SortFunc(keys, func(a, b key) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return strings.Compare(a.entry.Name(), b.entry.Name())
	})
	for i := range keys {
		entries[i] = keys[i].entry
	}
	return entries, err
}
