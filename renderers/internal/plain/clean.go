// Package plain makes untrusted text safe to show, and measures it in a
// terminal's columns.
package plain

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Unsafe reports whether a character acts on a display, or is illegal in XML,
// instead of being shown.
func Unsafe(char rune) bool {
	switch {
	case char < 0x7f:
		return char < ' '
	case char <= 0x9f:
		return true
	case char >= 0x2028 && char <= 0x202e, char >= 0x2066 && char <= 0x2069:
		return true // line separators and bidirectional overrides
	default:
		return char == 0xfffe || char == 0xffff
	}
}

// Blank reports whether a parser may take a character for white space, as
// JavaScript does a byte-order mark.
func Blank(char rune) bool { return unicode.IsSpace(char) || char == '\ufeff' }

// Clean returns text as one line of valid UTF-8. Tabs and line breaks become
// spaces, and other [Unsafe] characters visible escapes such as \x1b.
func Clean(text string) string {
	if isPrintableASCII(text) || utf8.ValidString(text) && !strings.ContainsFunc(text, Unsafe) {
		return text
	}
	var clean strings.Builder
	for _, char := range text {
		switch {
		case char == '\t', char == '\n', char == '\r', char == 0x2028, char == 0x2029:
			clean.WriteByte(' ')
		case Unsafe(char):
			clean.WriteString(escape(char))
		default:
			clean.WriteRune(char)
		}
	}
	return clean.String()
}

// ASCII returns clean text with common punctuation respelled, and every other
// character beyond ASCII escaped.
func ASCII(text string) string {
	if isPrintableASCII(text) {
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
	if char < utf8.RuneSelf {
		return string(char)
	}
	return escape(char)
}

func escape(char rune) string {
	switch {
	case char < utf8.RuneSelf:
		return fmt.Sprintf(`\x%02x`, char)
	case char <= 0xffff:
		return fmt.Sprintf(`\u%04x`, char)
	default:
		return fmt.Sprintf(`\U%08x`, char)
	}
}

func isPrintableASCII(text string) bool {
	// Nearly all text is, and most of a large answer's time goes here, so test
	// eight bytes at once: one below a space borrows, and one above a tilde
	// carries, into its top bit.
	const eachByte = 0x0101010101010101
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64([]byte(text[:8]))
		if (word|(word-eachByte*' ')|(word+eachByte))&(eachByte*0x80) != 0 {
			return false
		}
	}
	for i := range len(text) {
		if text[i]-' ' > '~'-' ' {
			return false
		}
	}
	return true
}
