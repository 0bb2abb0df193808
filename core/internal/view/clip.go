package view

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Clip puts a text on one line of at most so many bytes. A cut ends in "…", at the
// end of a word if one is near.
func Clip(text string, maxBytes int) string {
	const ellipsis, longestWord = "…", 12
	if text = strings.Join(strings.Fields(text), " "); len(text) <= maxBytes {
		return text
	}
	end := max(maxBytes-len(ellipsis), 0)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	if space := strings.LastIndexByte(text[:end+1], ' '); space > max(end-longestWord, end/2) {
		end = space
	}
	return text[:end] + ellipsis
}

// Some lists the first few names, and counts the rest.
func Some(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// Width returns the columns that a text takes on a terminal, where a control character is spelt out.
func Width(text string) int {
	const spelt = len(`\u202e`)
	width := uniseg.StringWidth(text)
	for _, char := range text {
		if unicode.IsControl(char) || unicode.Is(unicode.Bidi_Control, char) {
			width += spelt
		}
	}
	return width
}

// Fit is [Clip] to a number of columns.
func Fit(text string, columns int) string {
	const maxBytesPerColumn = 4
	for size := min(len(text), maxBytesPerColumn*columns); size > 0; size-- {
		if text = Clip(text, size); Width(text) <= columns {
			return text
		}
	}
	return ""
}
