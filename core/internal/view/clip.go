package view

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/spectool/spectool/sdk/safetext"
)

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

// Fit is [safetext.Truncate] to a number of columns.
func Fit(text string, columns int) string {
	const maxBytesPerColumn = 4
	for size := min(len(text), maxBytesPerColumn*columns); size > 0; size-- {
		if text = safetext.Truncate(text, size); Width(text) <= columns {
			return text
		}
	}
	return ""
}
