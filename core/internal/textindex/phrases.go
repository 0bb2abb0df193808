package textindex

import (
	"context"
	"slices"

	"github.com/spectool/spectool/sdk/parallel"
)

// phrase is a run of two or four words. A pair has noTerm in its first two places.
type phrase [4]int32

// Shared scores a document by the runs of two and of four words that it has in common with a text.
type Shared struct{ Pairs, Fours float32 }

// SharedPhrases finds what each document quotes of a text, as when a report quotes an error message.
// Each different run adds its idf among the documents.
func SharedPhrases(text []Field, documents []string) []Shared {
	terms := map[string]int32{}
	numbers := map[phrase]int{}
	var phrases []phrase
	own := &matcher{termOf: adding(terms)}
	for _, field := range text {
		own.eachPhrase(field.Text, func(one phrase) bool {
			if _, known := numbers[one]; !known {
				numbers[one] = len(phrases)
				phrases = append(phrases, one)
			}
			return true
		})
	}
	shared := make([][]int, len(documents))
	_ = parallel.Each(context.Background(), len(documents), func(words *matcher, at int) {
		words.termOf = among(terms)
		words.eachPhrase(documents[at], func(one phrase) bool {
			number, known := numbers[one]
			if known {
				shared[at] = append(shared[at], number)
			}
			return known
		})
		slices.Sort(shared[at])
		shared[at] = slices.Compact(shared[at])
	})
	having := make([]int, len(phrases))
	for _, number := range slices.Concat(shared...) {
		having[number]++
	}
	scores := make([]Shared, len(documents))
	for at, found := range shared {
		for _, number := range found {
			if idf := IDF(having[number], len(documents)); phrases[number][0] == noTerm {
				scores[at].Pairs += idf
			} else {
				scores[at].Fours += idf
			}
		}
	}
	return scores
}

// eachPhrase visits each pair of terms in a text, and if visit accepts it, the run of four that it ends.
func (m *matcher) eachPhrase(text string, visit func(phrase) bool) {
	var last phrase
	length := 0
	for name := range namesIn(text) {
		for _, next := range m.wordsOf(name) {
			switch {
			case next.isCompound:
			case next.term == noTerm:
				length = 0
			default:
				last = phrase{last[1], last[2], last[3], next.term}
				if length++; length >= 2 && visit(phrase{noTerm, noTerm, last[2], last[3]}) && length >= len(last) {
					visit(last)
				}
			}
		}
	}
}
