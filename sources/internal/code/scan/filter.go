package scan

// WordFilter is a Bloom filter with one hash: it has the words that were added, and few others.
// It lets a scanner skip most tokens without reading their text.
type WordFilter [keys / 64]uint64

const keys = 4096

func keyOf(first, last byte, length int) uint16 {
	return keys/2 | (uint16(first)<<5^uint16(last)*11^uint16(length)<<8^uint16(length))%(keys/2)
}

// Add puts a word in the filter.
func (s *WordFilter) Add(word string) {
	if word != "" {
		key := keyOf(word[0], word[len(word)-1], len(word))
		s[key/64] |= 1 << (key % 64)
	}
}

func (s *WordFilter) has(key uint16) bool { return s[key%keys/64]&(1<<(key%64)) != 0 }

// Next returns the first word that may have been added, from a token on, or the number of tokens.
func (s *WordFilter) Next(text *Text, from int) int {
	tokens := text.Tokens
	for at := from; at < len(tokens); at++ {
		if s.has(tokens[at].key) {
			return at
		}
	}
	return len(tokens)
}
