// Package plain makes untrusted text safe to show, and measures it in a
// terminal's columns.
package plain

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk/safetext"
)

// Clean is [safetext.Clean].
func Clean(text string) string { return safetext.Clean(text) }

// Unsafe is [safetext.Unsafe].
func Unsafe(char rune) bool { return safetext.Unsafe(char) }

// Blank reports whether a parser may take a character for white space, as
// JavaScript does a byte-order mark.
func Blank(char rune) bool { return unicode.IsSpace(char) || char == '\ufeff' }

// ASCII returns clean text with common punctuation respelled, and every other
// character beyond ASCII escaped.
func ASCII(text string) string {
	if isASCII(text) {
		return text
	}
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

func isASCII(text string) bool {
	var bits uint64
	for ; len(text) >= 8; text = text[8:] {
		bits |= binary.LittleEndian.Uint64([]byte(text[:8]))
	}
	for i := range len(text) {
		bits |= uint64(text[i])
	}
	return bits&0x8080808080808080 == 0
}
