package safetext

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Combining marks take no columns, so width alone would not bound a text's size.
const maxBytesPerColumn = 16

// Width returns the columns that a text takes on a terminal, once it has passed through [Clean].
func Width(text string) int {
	if isPrintableASCII(text) {
		return len(text)
	}
	return uniseg.StringWidth(Clean(text))
}

// Split cuts clean text after the last whole character that fits the width.
func Split(text string, width int) (head, rest string) {
	width = max(width, 0)
	if isPrintableASCII(text[:min(len(text), width+1)]) {
		end := min(len(text), width)
		return text[:end], text[end:]
	}
	rest = text
	for state := -1; rest != ""; {
		_, after, columns, next := uniseg.FirstGraphemeClusterInString(rest, state)
		if width -= columns; width < 0 {
			break
		}
		rest = after
		state = next
	}
	return text[:len(text)-len(rest)], rest
}

// Shorten cleans text and fits it to a width in columns. Text that had to be cut ends in an [Ellipsis].
func Shorten(text string, width int) string {
	if limit := max(width, 1) * maxBytesPerColumn; len(text) > limit {
		text = Truncate(text, limit)
	}
	text = Clean(text)
	if _, rest := Split(text, width); rest == "" {
		return text
	}
	head, _ := Split(text, width-1)
	return strings.TrimRight(head, " ") + Ellipsis
}

func isPrintableASCII(text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool { return char < ' ' || char > '~' })
}
