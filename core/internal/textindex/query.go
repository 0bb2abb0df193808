package textindex

import (
	"cmp"
	"math"
	"slices"
)

// Field is a part of a document or a query. A word in it counts Weight times.
type Field struct {
	Text   string
	Weight float32
}

// Term is a word of a query.
type Term struct {
	Stem string
	// Word is how the query first spells it.
	Word   string
	Weight float32
	// IsCompound says that it is a whole name such as "maxSize", whose parts are terms too.
	IsCompound bool
}

// Query has each stem once.
type Query []Term

// NewQuery weighs each word by the square root of its count, so that repeats add less and less.
func NewQuery(fields ...Field) Query {
	var query Query
	var words tokenizer
	places := map[string]int{}
	for _, field := range fields {
		words.each(field.Text, func(stem []byte, spelling string, isCompound bool) {
			at, known := places[string(stem)]
			if !known {
				if stopWords[string(stem)] {
					return
				}
				at = len(query)
				query = append(query, Term{Stem: string(stem), Word: spelling, IsCompound: isCompound})
				places[query[at].Stem] = at
			}
			query[at].Weight += field.Weight
		})
	}
	for i := range query {
		query[i].Weight = float32(math.Sqrt(float64(query[i].Weight)))
	}
	return query
}

// Top multiplies each term's weight by a factor, such as its idf somewhere, and returns at most count of the heaviest.
func (q Query) Top(count int, factor func(Term) float32) Query {
	top := slices.Clone(q)
	for i := range top {
		top[i].Weight *= factor(top[i])
	}
	top = slices.DeleteFunc(top, func(term Term) bool { return term.Weight <= 0 })
	slices.SortStableFunc(top, func(a, b Term) int { return cmp.Compare(b.Weight, a.Weight) })
	return top[:min(len(top), count)]
}
