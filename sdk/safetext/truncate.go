package safetext

import (
	"strings"
	"unicode/utf8"
)

// Ellipsis stands for text that was cut.
const Ellipsis = "…"

// Truncate puts a text on one line of at most maxBytes. A text that is cut ends
// in an [Ellipsis], at the end of a word if one is near.
func Truncate(text string, maxBytes int) string {
	const longestWord = 12
	text = strings.Join(strings.Fields(text), " ")
	if len(text) <= maxBytes {
		return text
	}
	end := max(maxBytes-len(Ellipsis), 0)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	if space := strings.LastIndexByte(text[:end+1], ' '); space > max(end-longestWord, end/2) {
		end = space
	}
	return text[:end] + Ellipsis
}
