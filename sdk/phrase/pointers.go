package phrase

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Pointer is a clause that names some work, in words that may state a dependency.
type Pointer struct {
	// Offset is where the clause starts.
	Offset     int
	Clause     string
	References []Reference
}

var (
	// commonEnglish marks a text as English, whose ways to state a dependency are in the vocabulary.
	commonEnglish = []string{"the", "of", "to", "for", "with", "from", "and", "that", "is", "on", "by", "it", "this"}
	// conditions suggest an order in English, but are too common for the vocabulary.
	conditions = []string{"once", "when", "until", "following", "pending", "waiting", "wait", "relies", "gated"}
	// harmlessWords and harmlessStems show that a clause is a cross-reference or a denial, or cites a requirement.
	harmlessWords = []string{"see", "cf", "like", "as", "same", "not", "no", "with", "alongside", "was", "ac", "voir", "ver", "siehe", "см"}
	harmlessStems = []string{
		"paral", "independ", "concurrent", "requirement", "requisito", "requerimiento", "exigence", "anforderung", "propert",
		"паралл", "требован", "並列", "並行", "并行", "병렬", "参照", "参见", "要件", "需求", "요구",
	}
)

// IsEnglish reports whether a document is in English, by how often it uses the commonest words.
func IsEnglish(text string) bool {
	const (
		sample = 2 << 10
		// In English at least one word in this many is common, even in terse lists.
		rarest = 50
	)
	var words, common int
	for word := range strings.FieldsSeq(text[:min(len(text), sample)]) {
		words++
		if isOneOf(word, commonEnglish) {
			common++
		}
	}
	return common*rarest > words
}

// Pointers yields the clauses that name some work and could mean an order, whatever their language. They are the
// clauses that are not English, and those English ones that are a short remark or have a word such as "once".
func (g Grammar) Pointers(text string, isEnglish func() bool) iter.Seq[Pointer] {
	return func(yield func(Pointer) bool) {
		if !g.Refers(text) {
			return
		}
		for start := 0; start < len(text); {
			end, next := clauseBounds(text, start)
			clause := text[start:end]
			isBracketed := strings.HasSuffix(text[:start], "(") || strings.HasSuffix(text[:start], "[")
			if g.Refers(clause) && g.mayStateOrder(clause, isEnglish(), isBracketed) {
				references := g.All(clause)
				if g.Numeric { // Only a number such as "2.1" looks like a task's.
					references = slices.DeleteFunc(references, func(one Reference) bool { return !strings.Contains(one.First, ".") })
				}
				if !yield(Pointer{Offset: start, Clause: strings.Trim(clause, " \t-*_"), References: references}) {
					return
				}
			}
			start = next
		}
	}
}

func (g Grammar) mayStateOrder(clause string, isEnglish, isBracketed bool) bool {
	const shortRemark = 3
	isForeign := strings.ContainsFunc(clause, func(char rune) bool { return char > unicode.MaxASCII && unicode.IsLetter(char) })
	isLikely := isForeign || !isEnglish || g.hasCondition(clause)
	if !isLikely && !isBracketed {
		return false
	}
	words := g.words(clause)
	hasStem := func(word string) bool {
		return slices.ContainsFunc(harmlessStems, func(stem string) bool { return strings.Contains(word, stem) })
	}
	if len(words) == 0 || strings.ContainsAny(clause, "‖∥") || hasAny(words, harmlessWords) || slices.ContainsFunc(words, hasStem) {
		return false
	}
	return isLikely || len(words) <= shortRemark && !hasAny(words, commonEnglish)
}

// hasCondition reports whether a reference follows a word such as "once".
func (g Grammar) hasCondition(clause string) bool {
	for at := nextWord(clause, 0); at < len(clause); at = nextWord(clause, wordEnd(clause, at)) {
		if word := wordAt(clause, at); isOneOf(word, conditions) {
			next := skip(clause, at+len(word), " ")
			if particle := wordAt(clause, next); particle == "on" || particle == "for" {
				next += len(particle)
			}
			if reference, _, _ := g.single(clause, next); reference != "" {
				return true
			}
		}
	}
	return false
}

// words returns the words of some text in lower case, without its references and their nouns.
func (g Grammar) words(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(char rune) bool { return !unicode.IsLetter(char) && !unicode.IsMark(char) })
	// One letter is what is left of a reference such as "T012a".
	return slices.DeleteFunc(words, func(word string) bool { return len(word) == 1 || slices.Contains(g.Nouns, word) })
}

func hasAny(words, wanted []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

// clauseBounds returns the end of the clause that starts at a position, and the start of the next.
func clauseBounds(text string, start int) (end, next int) {
	for at, char := range text[start:] {
		end = start + at
		switch char {
		case '(', ')', '[', ']', '（', '）', ';', '；', '。', '|', '\n':
			return end, end + utf8.RuneLen(char)
		case '.':
			if strings.HasPrefix(text[end:], ". ") {
				return end, end + 1
			}
		}
	}
	return len(text), len(text)
}
