package textindex

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Stems returns the stems of a text's words in order, without stop words. A name such as "maxSize" gives one for each part.
func Stems(text string) []string {
	var stems []string
	var words tokenizer
	words.each(text, func(stem []byte, _ string, isCompound bool) {
		if !isCompound && !stopWords[string(stem)] {
			stems = append(stems, string(stem))
		}
	})
	return stems
}

// IsCompound reports whether a name joins several words, as addItem, add_item and HTTPServer do. Prose does not hold such a name by chance.
func IsCompound(name string) bool {
	for i := 1; i+1 < len(name); i++ {
		startsWord := classes[name[i-1]] == lower || classes[name[i+1]] == lower && i+2 < len(name)
		if name[i] == '_' || classes[name[i]] == upper && startsWord {
			return true
		}
	}
	return false
}

// stopWords holds the stems of words that say nothing of a subject, in English or in a commit's prefix.
var stopWords = func() map[string]bool {
	stems := map[string]bool{}
	for word := range strings.FieldsSeq(`a an and are as at be by can do for from has have if in into is it its no not of on or
		should so that the their then this to was we when which will with
		about also am been but could did does had how i just like me my our than there these they were what would you your
		feat fix chore src`) {
		stems[string(stem([]byte(word)))] = true
	}
	return stems
}()

// longestName is the length past which a name is taken for data, such as a hash, and gives no compound.
const longestName = 60

// tokenizer splits text into words. It reuses one buffer, so that a pass over all source files allocates nothing.
type tokenizer struct {
	// lower holds the current word in lower case, without "_" and "-".
	lower []byte
}

// visitor takes a word's stem, which is valid only during the call, and the word as it is written.
type visitor func(stem []byte, spelling string, isCompound bool)

// namesIn yields each run of letters, digits, "_" and "-" that is longer than one byte.
func namesIn(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 0; at < len(text); at++ {
			start := at
			for at < len(text) && classes[text[at]] != other {
				at++
			}
			if at-start > 1 && !yield(text[start:at]) {
				return
			}
		}
	}
}

// each visits the words of a text.
func (t *tokenizer) each(text string, visit visitor) {
	for name := range namesIn(text) {
		t.split(name, visit)
	}
}

// split visits the words of a name. "maxSize", "max_size" or "max-size" gives "max", "size" and then the compound "maxsize".
func (t *tokenizer) split(name string, visit visitor) {
	var seen class
	for at := range len(name) {
		seen |= classes[name[at]]
	}
	switch {
	case seen == lower:
		t.lower = append(t.lower[:0], name...)
		visit(stem(t.lower), name, false)
	case seen&nonASCII != 0:
		t.splitUnicode(name, visit)
	case seen&(lower|upper) != 0:
		t.splitASCII(name, visit)
	}
}

func (t *tokenizer) splitASCII(name string, visit visitor) {
	parts := 0
	for at := 0; at < len(name); {
		start := at
		at = endOfPart(name, start)
		first := classes[name[start]]
		if first != joiner {
			parts++
		}
		if part := name[start:at]; len(part) > 1 && first&(lower|upper) != 0 {
			visit(stem(t.fold(part)), part, false)
		}
	}
	if parts > 1 && len(name) <= longestName {
		visit(stem(t.fold(name)), name, true)
	}
}

// fold returns an ASCII name's letters and digits, in lower case.
func (t *tokenizer) fold(name string) []byte {
	t.lower = t.lower[:0]
	for at := range len(name) {
		if classes[name[at]] != joiner {
			t.lower = append(t.lower, name[at]|0x20) // This bit is set in digits and in small letters.
		}
	}
	return t.lower
}

// endOfPart finds where a word, a number or a run of joiners ends. "HTTPServer" is cut before the S, and "URLs" is not cut.
func endOfPart(name string, start int) int {
	first := classes[name[start]]
	at := start + 1
	for at < len(name) && classes[name[at]] == first {
		at++
	}
	if first != upper {
		return at
	}
	capitals := at
	for at < len(name) && classes[name[at]] == lower {
		at++
	}
	if capitals-start > 1 && at-capitals > 1 {
		return capitals - 1
	}
	return at
}

// splitUnicode takes each Chinese character for a word, since that script has no spaces.
func (t *tokenizer) splitUnicode(name string, visit visitor) {
	isHan := func(char rune) bool { return unicode.Is(unicode.Han, char) }
	isBreak := func(char rune) bool {
		return char >= utf8.RuneSelf && (isHan(char) || !unicode.IsLetter(char) && !unicode.IsMark(char))
	}
	for word := range strings.FieldsFuncSeq(name, isBreak) {
		if utf8.RuneCountInString(word) == len(word) {
			t.splitASCII(word, visit)
		} else {
			t.lower = append(t.lower[:0], strings.ToLower(word)...)
			visit(stem(t.lower), word, false)
		}
	}
	for at, char := range name {
		if isHan(char) {
			t.lower = utf8.AppendRune(t.lower[:0], char)
			visit(t.lower, name[at:at+len(t.lower)], false)
		}
	}
}

// stem cuts the commonest English endings, so that "parses" meets "parser" and "parsing".
func stem(word []byte) []byte {
	const shortest = 3
	if len(word) > shortest && word[len(word)-1] == 's' && word[len(word)-2] != 's' {
		word = word[:len(word)-1]
	}
	if len(word) <= shortest+1 {
		return word
	}
	for _, ending := range endings[word[len(word)-1]] {
		if rest := len(word) - len(ending); rest > shortest && string(word[rest:]) == ending {
			return word[:rest]
		}
	}
	return word
}

// endings lists the endings to cut by their last letter, longest first.
var endings = [256][]string{'g': {"ing"}, 'n': {"ion"}, 'd': {"ied", "ed"}, 'r': {"er", "or"}, 'e': {"ie", "e"}, 'y': {"y"}}

// class is the kind of a byte. Each is a bit, so that a set of them describes a name.
type class uint8

const (
	other class = 0
	lower class = 1 << iota
	upper
	digit
	joiner
	nonASCII
)

var classes = func() (table [256]class) {
	for char := range table {
		switch {
		case 'a' <= char && char <= 'z':
			table[char] = lower
		case 'A' <= char && char <= 'Z':
			table[char] = upper
		case '0' <= char && char <= '9':
			table[char] = digit
		case char == '_' || char == '-':
			table[char] = joiner
		case char >= utf8.RuneSelf:
			table[char] = nonASCII
		}
	}
	return table
}()
