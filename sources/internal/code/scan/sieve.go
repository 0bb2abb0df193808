package scan

// Sieve passes the words that were added to it, and few others. Most of a file's
// tokens matter to no scanner, and it passes over those without reading their text.
type Sieve [keys / 64]uint64

const keys = 4096

func keyOf(first, last byte, length int) uint16 {
	return keys/2 | (uint16(first)<<5^uint16(last)*11^uint16(length)<<8^uint16(length))%(keys/2)
}

// Add lets a word pass.
func (s *Sieve) Add(word string) {
	if word != "" {
		key := keyOf(word[0], word[len(word)-1], len(word))
		s[key/64] |= 1 << (key % 64)
	}
}

// Passes reports whether a word may have been added.
func (s *Sieve) Passes(word []byte) bool {
	return len(word) > 0 && s.has(keyOf(word[0], word[len(word)-1], len(word)))
}

func (s *Sieve) has(key uint16) bool { return s[key%keys/64]&(1<<(key%64)) != 0 }

// Next returns the first word that passes, from a token on, or the number of tokens.
func (s *Sieve) Next(text *Text, from int) int {
	tokens := text.Tokens
	for at := from; at < len(tokens); at++ {
		if s.has(tokens[at].key) {
			return at
		}
	}
	return len(tokens)
}
