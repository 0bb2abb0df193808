package evidence

import "bytes"

// Finder looks for many identifiers in one pass over a file. Case, "_" and "-" do not
// count, since a plan's install_scope is as likely to be written installScope.
type Finder struct {
	// indexes maps the hash of an identifier to its places in the list that was given.
	indexes map[uint64][]int
	// filter is a Bloom filter with one hash, which spares most words the lookup.
	filter [1 << 16]bool
}

// isWordByte marks the bytes of an identifier or a flag.
var isWordByte = func() (table [256]bool) {
	for _, char := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") {
		table[char] = true
	}
	return table
}()

// NewFinder returns a finder for some identifiers. It is safe for concurrent use.
func NewFinder(identifiers []string) *Finder {
	finder := &Finder{indexes: map[uint64][]int{}}
	for i, identifier := range identifiers {
		key, _ := hashWord([]byte(identifier))
		finder.indexes[key] = append(finder.indexes[key], i)
		finder.filter[uint16(key)] = true
	}
	return finder
}

// hashWord hashes the word that a text starts with by FNV-1a, and returns its length.
func hashWord(text []byte) (sum uint64, length int) {
	const lowerCase = 'a' - 'A'
	sum = 14695981039346656037
	for length, char := range text {
		if !isWordByte[char] {
			return sum, length
		}
		if char != '_' && char != '-' {
			sum = (sum ^ uint64(char|lowerCase)) * 1099511628211
		}
	}
	return sum, len(text)
}

// Scan calls found with an identifier's index and a line, for each time that source text has it.
// Lines of comment are passed over, since a TODO that names a thing does not build it.
func (f *Finder) Scan(text []byte, found func(identifier, line int)) {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if line = bytes.TrimLeft(line, " \t"); isComment(line) {
			continue
		}
		for start := 0; start < len(line); start++ {
			if !isWordByte[line[start]] {
				continue
			}
			key, length := hashWord(line[start:])
			if length >= shortestName && f.filter[uint16(key)] {
				for _, identifier := range f.indexes[key] {
					found(identifier, number)
				}
			}
			start += length
		}
	}
}

func isComment(line []byte) bool {
	if len(line) < 2 {
		return false
	}
	switch string(line[:2]) {
	case "//", "/*", "* ", "# ":
		return true
	default:
		return false
	}
}
