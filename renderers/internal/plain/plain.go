// Package plain wraps, colours and respells text for a terminal.
package plain

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Blank reports whether a parser may take a character for white space, as
// JavaScript does a byte-order mark.
func Blank(char rune) bool { return unicode.IsSpace(char) || char == '\ufeff' }

// ASCII returns clean text with common punctuation respelled, and every other
// character beyond ASCII escaped.
func ASCII(text string) string {
	var ascii strings.Builder
	for _, char := range text {
		ascii.WriteString(respell(char))
	}
	return ascii.String()
}

func respell(char rune) string {
	switch char {
	case '…':
		return "..."
	case '–', '—', '·':
		return "-"
	case '‘', '’':
		return "'"
	case '“', '”':
		return `"`
	case '→':
		return "->"
	case '←':
		return "<-"
	case '×':
		return "x"
	}
	switch {
	case char < utf8.RuneSelf:
		return string(char)
	case char <= 0xffff:
		return fmt.Sprintf(`\u%04x`, char)
	default:
		return fmt.Sprintf(`\U%08x`, char)
	}
}
