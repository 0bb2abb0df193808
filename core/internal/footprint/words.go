package footprint

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type wordID int32

// vocabulary numbers the stems of words.
type vocabulary struct {
	ids map[string]wordID
	// names holds the words of each name that was met.
	names   map[string][]wordID
	entries []entry
}

// entry is a word as it was first met.
type entry struct {
	stem, spelling string
	// isWholeName says that it is several others joined.
	isWholeName bool
}

const noWord wordID = -1

func newVocabulary() vocabulary {
	ids := map[string]wordID{}
	for word := range strings.FieldsSeq(`a an and are as at be by can do for from has have if in into is it its no not of on or
		should so that the their then this to was we when which will with feat fix chore src`) {
		ids[wordStem(word)] = noWord
	}
	return vocabulary{ids: ids, names: map[string][]wordID{}}
}

// appendWords adds the words of a text. A name such as "maxSize" or "max_size" is two, and also one as a whole.
func (v *vocabulary) appendWords(words []wordID, text string) []wordID {
	for at := 0; at < len(text); at++ {
		start := at
		for at < len(text) && inName[text[at]] {
			at++
		}
		if at-start < 2 {
			continue
		}
		known, isKnown := v.names[text[start:at]]
		if !isKnown {
			known = v.learn(strings.Clone(text[start:at]))
		}
		words = append(words, known...)
	}
	return words
}

var inName = func() (table [256]bool) {
	for char := range table {
		table[char] = isLower(byte(char)|0x20) || char == '_' || char == '-' || char >= utf8.RuneSelf
	}
	return table
}()

func (v *vocabulary) learn(name string) []wordID {
	const longestName = 60
	words := v.split(name)
	if len(words) > 1 && len(name) <= longestName && utf8.RuneCountInString(name) == len(name) {
		if whole := v.id(entry{wordStem(strings.ToLower(joiners.Replace(name))), name, true}); whole != noWord {
			words = append(words, whole)
		}
	}
	v.names[name] = words
	return words
}

var joiners = strings.NewReplacer("_", "", "-", "")

// split cuts a name at all but letters, and within camelCase.
func (v *vocabulary) split(text string) (words []wordID) {
	start, previous := -1, ' '
	end := func(at int) {
		if start >= 0 && at-start > 1 {
			word := strings.ToLower(text[start:at])
			if id := v.id(entry{wordStem(word), word, false}); id != noWord {
				words = append(words, id)
			}
		}
		start = -1
	}
	for at, char := range text {
		endsAcronym := unicode.IsUpper(char) && at+2 < len(text) && isLower(text[at+1]) && isLower(text[at+2])
		isLetter := unicode.IsLetter(char)
		if !isLetter || unicode.IsUpper(char) && unicode.IsLower(previous) || endsAcronym || char > 0x2e7f && unicode.Is(unicode.Han, char) {
			end(at)
		}
		if isLetter && start < 0 {
			start = at
		}
		previous = char
	}
	end(len(text))
	return words
}

func isLower(char byte) bool { return 'a' <= char && char <= 'z' }
func isDigit(char byte) bool { return '0' <= char && char <= '9' }

func (v *vocabulary) id(word entry) wordID {
	id, known := v.ids[word.stem]
	if !known {
		id = wordID(len(v.entries))
		v.ids[word.stem], v.entries = id, append(v.entries, word)
	}
	return id
}

// adopt adds another's words, and returns the id that each of them has here.
func (v *vocabulary) adopt(other *vocabulary) []wordID {
	ids := make([]wordID, len(other.entries))
	for at, word := range other.entries {
		ids[at] = v.id(word)
	}
	return ids
}

// wordStem cuts the commonest English endings, so that "parses" meets "parser" and "parsing".
func wordStem(word string) string {
	const shortest = 3
	if len(word) > shortest && word[len(word)-1] == 's' && word[len(word)-2] != 's' {
		word = word[:len(word)-1]
	}
	for _, ending := range [...]string{"ing", "ion", "ied", "ed", "er", "or", "ie", "e", "y"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) > shortest {
			return rest
		}
	}
	return word
}

// term is a word's weight in a document.
type term struct {
	word   wordID
	weight float32
}

// counter counts words, without a map.
type counter struct {
	counts []float32
	seen   []wordID
}

func (c *counter) add(words []wordID, weight float32) {
	for _, word := range words {
		for int(word) >= len(c.counts) {
			c.counts = append(c.counts, 0)
		}
		if c.counts[word] == 0 {
			c.seen = append(c.seen, word)
		}
		c.counts[word] += weight
	}
}

func (c *counter) addTerms(terms []term) {
	for _, one := range terms {
		c.add([]wordID{one.word}, one.weight)
	}
}

// take returns the counts, and starts afresh.
func (c *counter) take() []term {
	terms := make([]term, len(c.seen))
	for i, word := range c.seen {
		terms[i], c.counts[word] = term{word, c.counts[word]}, 0
	}
	c.seen = c.seen[:0]
	return terms
}

// textIndex finds the documents that read like a text, by the cosine of their TF-IDF vectors.
type textIndex struct {
	documents int
	// postings[start[word]:start[word+1]] are the documents that have a word.
	start    []int32
	postings []posting
}

type posting struct {
	document int32
	weight   float32
}

func newTextIndex(documents [][]term, words int) textIndex {
	index := textIndex{documents: len(documents), start: make([]int32, words+1)}
	for _, terms := range documents {
		for _, one := range terms {
			index.start[one.word+1]++
		}
	}
	rarities := make([]float32, words)
	for word := range words {
		if count := index.start[word+1]; count > 0 {
			rarities[word] = rarity(int(count), len(documents))
		}
		index.start[word+1] += index.start[word]
	}
	index.postings = make([]posting, index.start[words])
	next := slices.Clone(index.start)
	for document, terms := range documents {
		var squares float32
		for _, one := range terms {
			weight := damped(one.weight) * rarities[one.word]
			index.postings[next[one.word]], squares = posting{int32(document), weight}, squares+weight*weight
		}
		length := sqrt(squares)
		for _, one := range terms {
			index.postings[next[one.word]].weight /= length
			next[one.word]++
		}
	}
	return index
}

// flattened makes a document's length, and repeats of a word, count for less: a long
// source file that has all of a spec's words is no less likely to change for its other words.
func (x textIndex) flattened() textIndex {
	words := make([]float32, x.documents)
	for _, one := range x.postings {
		words[one.document]++
	}
	for word := range wordID(len(x.start) - 1) {
		having := x.having(word)
		rare := rarity(len(having), x.documents)
		for i, one := range having {
			having[i].weight = sqrt(one.weight * rare * sqrt(words[one.document]))
		}
	}
	return x
}

// squared lets a query's most telling words count for more.
func squared(query []term) []term {
	terms := slices.Clone(query)
	for i := range terms {
		terms[i].weight *= terms[i].weight
	}
	return terms
}

func (x *textIndex) having(word wordID) []posting { return x.postings[x.start[word]:x.start[word+1]] }

// match is how like a text a document is, and the word that counts most towards that.
type match struct {
	likeness, best float32
	word           wordID
}

// matches returns a match for every document.
func (x *textIndex) matches(query []term) []match {
	found := make([]match, x.documents)
	for _, one := range query {
		for _, hit := range x.having(one.word) {
			gain, m := one.weight*hit.weight, &found[hit.document]
			m.likeness += gain
			if gain > m.best {
				m.best, m.word = gain, one.word
			}
		}
	}
	return found
}

// query turns counts into a unit vector of the most telling words.
func (x *textIndex) query(counts []term) []term {
	const maxTerms = 100
	query := make([]term, len(counts))
	for i, one := range counts {
		query[i] = term{one.word, damped(one.weight) * rarity(len(x.having(one.word)), x.documents)}
	}
	slices.SortFunc(query, func(a, b term) int { return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.word, b.word)) })
	query = query[:min(len(query), maxTerms)]
	var squares float32
	for _, one := range query {
		squares += one.weight * one.weight
	}
	for i := range query {
		query[i].weight /= sqrt(squares)
	}
	return query
}

// rarity is near 0 for what all documents have.
func rarity(having, all int) float32 {
	return log1p((float32(all-having) + 0.5) / (float32(having) + 0.5))
}

func damped(count float32) float32 { return sqrt(count) }
func sqrt(x float32) float32       { return float32(math.Sqrt(float64(x))) }
func log1p(x float32) float32      { return float32(math.Log1p(float64(x))) }
