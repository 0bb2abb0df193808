package names

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// Order returns the indexes of some names as a stable sort by [Compare] would leave them.
// It sorts keys that lie side by side, which is several times as fast for a long list.
func Order(count int, name func(index int) string) []int32 {
	type entry struct {
		start, end int
		index      int32
	}
	size := 0
	for i := range count {
		size += len(name(i))
	}
	keys, entries := make([]byte, 0, size+size/2), make([]entry, count)
	for i := range entries {
		start := len(keys)
		keys = appendKey(keys, name(i))
		entries[i] = entry{start: start, end: len(keys), index: int32(i)}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if order := bytes.Compare(keys[a.start:a.end], keys[b.start:b.end]); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(name(int(a.index)), name(int(b.index))), cmp.Compare(a.index, b.index))
	})
	order := make([]int32, count)
	for i, sorted := range entries {
		order[i] = sorted.index
	}
	return order
}

// appendKey puts a digit and the length before each number, so that bytes compare as numbers do.
func appendKey(key []byte, name string) []byte {
	for name != "" {
		if !isDigit(name[0]) {
			key, name = append(key, name[0]), name[1:]
			continue
		}
		var number string
		number, name = cutNumber(name)
		key = append(binary.BigEndian.AppendUint32(append(key, '0'), uint32(len(number))), number...)
	}
	return key
}
