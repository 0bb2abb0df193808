package textindex

import (
	"hash/maphash"
	"sync"
)

// noTerm stands for a word that is none of the terms.
const noTerm = -1

// word is a word of a text, by the number of its stem among some terms.
type word struct {
	term       int32
	isCompound bool
}

// matcher finds the words of one text after another. Code repeats its names, so it splits and stems each only once.
type matcher struct {
	tokenizer
	// termOf returns a stem's number, or noTerm.
	termOf func(stem []byte) int32
	// recent has the names that were last met, by their hash.
	recent [1 << 12]splitName
}

type splitName struct {
	hash  uint64
	words []word
}

var seed = maphash.MakeSeed()

// wordsOf returns the words of a name. They are valid until the next call.
func (m *matcher) wordsOf(name string) []word {
	hash := maphash.String(seed, name)
	known := &m.recent[hash%uint64(len(m.recent))]
	if known.hash != hash {
		known.hash = hash
		known.words = known.words[:0]
		m.split(name, func(stem []byte, _ string, isCompound bool) {
			known.words = append(known.words, word{m.termOf(stem), isCompound})
		})
	}
	return known.words
}

// among returns a termOf for some terms that do not change.
func among(terms map[string]int32) func(stem []byte) int32 {
	return func(stem []byte) int32 {
		if term, known := terms[string(stem)]; known {
			return term
		}
		return noTerm
	}
}

// adding returns a termOf that adds each new stem to the terms.
func adding(terms map[string]int32) func(stem []byte) int32 {
	var mutex sync.Mutex
	return func(stem []byte) int32 {
		mutex.Lock()
		defer mutex.Unlock()
		term, known := terms[string(stem)]
		if !known {
			term = int32(len(terms))
			terms[string(stem)] = term
		}
		return term
	}
}
