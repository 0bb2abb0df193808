// Package safetext makes a project's text safe to show. A renderer that passes
// every string through [Clean], and then quotes it for its own format, lets no
// escape sequence reach a terminal.
package safetext

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf8"
)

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
		case Unsafe(char) && char < utf8.RuneSelf:
			fmt.Fprintf(&clean, `\x%02x`, char)
		case Unsafe(char):
			fmt.Fprintf(&clean, `\u%04x`, char)
		default:
			clean.WriteRune(char)
		}
	}
	return clean.String()
}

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
