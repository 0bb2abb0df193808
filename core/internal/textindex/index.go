// Package textindex ranks documents against a text by BM25. An index is built for the queries at hand and holds only
// their words, so it takes one pass over the documents and little memory. A server keeps an index of every word instead.
package textindex

import (
	"context"
	"math"
	"sync"

	"github.com/spectool/spectool/sdk/parallel"
)

// The usual parameters of BM25: k1 is how fast repeats of a word stop counting, and b how much a long document is discounted.
const (
	k1 = 1.2
	b  = 0.75
)

// Index is an inverted index. It does not change once it is built.
type Index struct {
	terms map[string]int32
	// postings lists, for each term, the documents that have it, in order.
	postings [][]posting
	// lengths counts all the words of each document.
	lengths    []float32
	meanLength float32
}

type posting struct {
	document  int32
	frequency float32
}

// New indexes the words of some queries in count documents. It calls fields concurrently, once for each document.
func New(queries []Query, count int, fields func(document int) []Field) *Index {
	x := &Index{terms: map[string]int32{}}
	for _, query := range queries {
		for _, term := range query {
			if _, known := x.terms[term.Stem]; !known {
				x.terms[term.Stem] = int32(len(x.terms))
			}
		}
	}
	x.fill(count, fields, among(x.terms))
	return x
}

// Documents are texts that may be searched many times.
type Documents struct {
	count  int
	fields func(document int) []Field
	// whole is nil unless the index is kept.
	whole func() *Index
}

// NewDocuments takes the same as [New]. With isKept, the first search indexes every word, and later ones read nothing.
func NewDocuments(count int, isKept bool, fields func(document int) []Field) *Documents {
	documents := &Documents{count: count, fields: fields}
	if isKept {
		documents.whole = sync.OnceValue(func() *Index { return newWhole(count, fields) })
	}
	return documents
}

// Index returns an index that has the words of some queries.
func (d *Documents) Index(queries ...Query) *Index {
	if d.whole != nil {
		return d.whole()
	}
	return New(queries, d.count, d.fields)
}

func newWhole(count int, fields func(document int) []Field) *Index {
	x := &Index{terms: map[string]int32{}}
	x.fill(count, fields, adding(x.terms))
	return x
}

// fill counts the terms in each document.
func (x *Index) fill(count int, fields func(document int) []Field, termOf func(stem []byte) int32) {
	x.lengths = make([]float32, count)
	found := make([][]termFrequency, count)
	_ = parallel.Each(context.Background(), count, func(words *counter, document int) {
		words.termOf = termOf
		found[document], x.lengths[document] = words.count(fields(document))
	})
	x.invert(found)
}

type termFrequency struct {
	term      int32
	frequency float32
}

// counter counts the index's terms in one document after another.
type counter struct {
	matcher
	// frequencies is all zero between documents.
	frequencies []float32
	seen        []int32
}

func (c *counter) add(term int32, weight float32) {
	for int(term) >= len(c.frequencies) {
		c.frequencies = append(c.frequencies, 0)
	}
	if c.frequencies[term] == 0 {
		c.seen = append(c.seen, term)
	}
	c.frequencies[term] += weight
}

func (c *counter) count(fields []Field) (found []termFrequency, length float32) {
	for _, field := range fields {
		words := 0
		for name := range namesIn(field.Text) {
			for _, one := range c.wordsOf(name) {
				if words++; one.term != noTerm {
					c.add(one.term, field.Weight)
				}
			}
		}
		length += float32(words) * field.Weight
	}
	found = make([]termFrequency, len(c.seen))
	for i, term := range c.seen {
		found[i] = termFrequency{term, c.frequencies[term]}
		c.frequencies[term] = 0
	}
	c.seen = c.seen[:0]
	return found, length
}

func (x *Index) invert(found [][]termFrequency) {
	sizes := make([]int, len(x.terms))
	for _, terms := range found {
		for _, one := range terms {
			sizes[one.term]++
		}
	}
	x.postings = make([][]posting, len(x.terms))
	for term, size := range sizes {
		x.postings[term] = make([]posting, 0, size)
	}
	var total, filled float64
	for document, terms := range found {
		for _, one := range terms {
			x.postings[one.term] = append(x.postings[one.term], posting{int32(document), one.frequency})
		}
		if x.lengths[document] > 0 {
			total += float64(x.lengths[document])
			filled++
		}
	}
	x.meanLength = float32(total / max(filled, 1))
}

func (x *Index) having(stem string) []posting {
	if term, known := x.terms[stem]; known {
		return x.postings[term]
	}
	return nil
}

// Length counts a document's words.
func (x *Index) Length(document int) float32 { return x.lengths[document] }

// DocumentFrequency counts the documents that have a term.
func (x *Index) DocumentFrequency(term Term) int { return len(x.having(term.Stem)) }

// IDF is the inverse document frequency of a term in this index.
func (x *Index) IDF(term Term) float32 { return IDF(x.DocumentFrequency(term), len(x.lengths)) }

// IDF is the inverse document frequency, in BM25's form, of what some of all documents have. It is near 0 if all do.
func IDF(having, all int) float32 {
	return float32(math.Log1p((float64(all-having) + 0.5) / (float64(having) + 0.5)))
}

// Match is how well a document fits a query.
type Match struct {
	// Score is BM25 divided by the most that the query could score, so it is from 0 to 1. A document
	// of the mean length that has each word once scores 0.45.
	Score float32
	// Term is the index in the query of the term that adds most to the score.
	Term int32
}

// Search returns a match for every document. The query's words must be among those that the index was built for.
func (x *Index) Search(query Query) []Match {
	matches := make([]Match, len(x.lengths))
	greatest := make([]float32, len(x.lengths))
	var most float32
	for _, term := range query {
		most += term.Weight * x.IDF(term)
	}
	for at, term := range query {
		weight := term.Weight * x.IDF(term) / most
		for _, hit := range x.having(term.Stem) {
			gain := weight * hit.frequency / (hit.frequency + k1*(1-b+b*x.lengths[hit.document]/x.meanLength))
			matches[hit.document].Score += gain
			if gain > greatest[hit.document] {
				greatest[hit.document] = gain
				matches[hit.document].Term = int32(at)
			}
		}
	}
	return matches
}
