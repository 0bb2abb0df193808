package ignore

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// ErrIndex says that git's index could not be understood.
var ErrIndex = errors.New("it is damaged, or of an unknown version")

// parseIndex returns the paths in an index of version 2, 3 or 4, and for a split
// index the hash that names its shared part. See gitformat-index(5).
func parseIndex(data []byte, hashSize int) (paths []string, shared []byte, err error) {
	const headerSize, statSize, extendedFlag, longestPath = 12, 40, 0x40, 1 << 12
	if len(data) < headerSize || string(data[:7]) != "DIRC\x00\x00\x00" || data[7] < 2 || data[7] > 4 {
		return nil, nil, ErrIndex
	}
	isCompressed, rest, previous := data[7] == 4, data[headerSize:], ""
	for range binary.BigEndian.Uint32(data[8:]) {
		at := statSize + hashSize + 2
		if at < len(rest) && rest[at-2]&extendedFlag != 0 {
			at += 2
		}
		// Version 4 says how much of the path before to drop.
		dropped := len(previous)
		if isCompressed {
			dropped = -1
			for more := true; more && at < len(rest) && dropped <= len(previous); at++ {
				dropped, more = (dropped+1)<<7|int(rest[at]&0x7f), rest[at] > 0x7f
			}
		}
		length := bytes.IndexByte(rest[min(at, len(rest)):], 0)
		if length < 0 || dropped > len(previous) || len(previous)-dropped > longestPath {
			return nil, nil, ErrIndex
		}
		previous = previous[:len(previous)-dropped] + string(rest[at:at+length])
		paths = append(paths, previous)
		at += length + 1
		if !isCompressed {
			at = (at + 7) &^ 7
		}
		rest = rest[min(at, len(rest)):]
	}
	for len(rest) >= 8+hashSize && string(rest[:4]) != "link" {
		rest = rest[min(8+uint64(binary.BigEndian.Uint32(rest[4:])), uint64(len(rest))):]
	}
	if len(rest) >= 8+hashSize {
		shared = rest[8 : 8+hashSize]
	}
	return paths, shared, nil
}
