package phrase

import (
	"strings"
	"unicode/utf8"
)

var (
	colons  = []string{":", "："}
	adverbs = []string{"all", "both", "also", "only", "each", "directly", "strictly", "is", "are"}
)

func skipAdverbs(text string, at int) int {
	for range 2 {
		next := skip(text, at, " \t*:")
		if text[at:next] != "" && !isOneOf(wordAt(text, next), adverbs) {
			return skip(text, at, " \t")
		}
		if word := wordAt(text, next); isOneOf(word, adverbs) {
			at = next + len(word)
		}
	}
	return skip(text, at, " \t")
}

// skipLabelEnd passes over the colon and emphasis that end a label, and on to
// the next line of a paragraph.
func skipLabelEnd(text string, at int) int {
	at = skip(text, at, " \t*_")
	at = skip(text, at+prefixLength(text[at:], colons), " \t*_")
	if strings.HasPrefix(text[at:], "\n") {
		return skip(text, at+1, " \t")
	}
	return at
}

func denies(before string) bool {
	return isOneOf(lastWord(before), []string{"not", "no", "never", "longer", "nor", "nothing"}) ||
		strings.EqualFold(lastWord(strings.TrimRight(before[:len(before)-len(lastWord(before))], " ")), "nothing") ||
		strings.HasSuffix(before, "n't") || strings.HasSuffix(before, "n’t") ||
		strings.HasSuffix(before, "不") || strings.HasSuffix(before, "无")
}

func saysNone(text string) bool {
	text = text[skip(text, 0, "`(\"'"):]
	line, _, _ := strings.Cut(text[:min(len(text), maxLookahead)], "\n")
	return isOneOf(wordAt(text, 0), []string{"none", "nothing", "no", "nada", "ninguna", "nenhuma"}) ||
		prefixLength(text, []string{"n/a", "N/A", "[]", "なし", "无", "無", "없음"}) > 0 || line != "" && strings.Trim(line, "-–—_* ") == ""
}

// opens reports whether the text before a verb ends a line, a sentence or nothing.
func opens(before string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return strings.Trim(line, " \t>-+*#0123456789.") == "" || strings.ContainsRune("([.;|—（。", last)
}

// afterIsFirm tells "(after T002)" from "expect no results after T002".
func afterIsFirm(before string, closed bool) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return last == '(' || last == '[' || isOneOf(lastWord(before), []string{"sequential", "sequentially"}) ||
		closed && (last == ',' || opens(before))
}

func isOneOf(word string, words []string) bool {
	for _, other := range words {
		if len(other) == len(word) && strings.EqualFold(other, word) {
			return true
		}
	}
	return false
}

func isLetter(char byte) bool { return (char|' ')-'a' <= 'z'-'a' }
func isDigit(char byte) bool  { return char >= '0' && char <= '9' }

func startsWord(char byte) bool { return isLetter(char) || isDigit(char) || char >= utf8.RuneSelf }

// wordAt returns the ASCII letters at a position.
func wordAt(text string, at int) string {
	end := at
	for end < len(text) && isLetter(text[end]) {
		end++
	}
	return text[at:end]
}

func lastWord(text string) string {
	start := len(text)
	for start > 0 && isLetter(text[start-1]) {
		start--
	}
	return text[start:]
}

func nextWord(text string, at int) int {
	for at < len(text) && !startsWord(text[at]) {
		at++
	}
	return at
}

// wordEnd takes each character outside ASCII as a word, since some scripts have no spaces.
func wordEnd(text string, at int) int {
	if _, size := utf8.DecodeRuneInString(text[at:]); text[at] >= utf8.RuneSelf {
		return at + size
	}
	// The number in "FR-001" is a part of that word.
	for at < len(text) && (isLetter(text[at]) || isDigit(text[at]) || text[at] == '-' && at+1 < len(text) && isDigit(text[at+1])) {
		at++
	}
	return at
}

// skip passes over some ASCII characters, none of them a letter.
func skip(text string, at int, chars string) int {
	for at < len(text) && !isLetter(text[at]) && strings.IndexByte(chars, text[at]) >= 0 {
		at++
	}
	return at
}

// Number returns the length of the number, such as "3", "2.1" or "12b", that
// starts text, or 0. It suits [Grammar.Reference].
func Number(text string) int {
	const longest = 32
	text = text[:min(len(text), longest)]
	end := 0
	for end < len(text) && isDigit(text[end]) {
		end++
		if end+1 < len(text) && isLetter(text[end]) && !isLetter(text[end+1]) || end+1 == len(text) && isLetter(text[end]) {
			end++
		}
		if end+1 < len(text) && text[end] == '.' && isDigit(text[end+1]) {
			end++
		}
	}
	if end < len(text) && isLetter(text[end]) || end == longest {
		return 0
	}
	return end
}

// Slug returns the length of the name, such as "012-add-login", that starts text.
func Slug(text string) int {
	const longest = 256
	text = text[:min(len(text), longest)]
	end := 0
	for end < len(text) && (isLetter(text[end]) || isDigit(text[end])) {
		end++
		if end+1 < len(text) && strings.IndexByte("-_.", text[end]) >= 0 && (isLetter(text[end+1]) || isDigit(text[end+1])) {
			end++
		}
	}
	return end
}
