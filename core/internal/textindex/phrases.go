package textindex

import (
	"context"
	"hash/maphash"
	"math/bits"

	"github.com/spectool/spectool/sdk/parallel"
)

// SharedPhrases scores each document by the runs of so many words that it shares with a text, as when a
// report quotes an error message. Each different run adds its idf among the documents.
func SharedPhrases(text []Field, documents []string, length int) []float32 {
	seed := maphash.MakeSeed()
	wanted := map[uint64]int{}
	for _, field := range text {
		eachPhrase(field.Text, length, seed, func(hash uint64) {
			if _, known := wanted[hash]; !known {
				wanted[hash] = len(wanted)
			}
		})
	}
	shared := make([][]int, len(documents))
	_ = parallel.Each(context.Background(), len(documents), func(_ *struct{}, at int) {
		seen := map[int]bool{}
		eachPhrase(documents[at], length, seed, func(hash uint64) {
			if phrase, known := wanted[hash]; known && !seen[phrase] {
				seen[phrase] = true
				shared[at] = append(shared[at], phrase)
			}
		})
	})
	having := make([]int, len(wanted))
	for _, phrases := range shared {
		for _, phrase := range phrases {
			having[phrase]++
		}
	}
	scores := make([]float32, len(documents))
	for at, phrases := range shared {
		for _, phrase := range phrases {
			scores[at] += IDF(having[phrase], len(documents))
		}
	}
	return scores
}

// eachPhrase visits a hash of each run of so many words.
func eachPhrase(text string, length int, seed maphash.Seed, visit func(hash uint64)) {
	var words tokenizer
	last := make([]uint64, length)
	count := 0
	words.each(text, func(stem []byte, _ string, isCompound bool) {
		if isCompound {
			return
		}
		copy(last, last[1:])
		last[length-1] = maphash.Bytes(seed, stem)
		if count++; count >= length {
			var hash uint64
			for _, word := range last {
				hash = bits.RotateLeft64(hash, 7) ^ word
			}
			visit(hash)
		}
	})
}
