// Package safetext makes a project's text safe to show. A renderer that passes
// every string through [Clean], and then quotes it for its own format, lets no
// escape sequence reach a terminal.
package safetext

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Clean returns text as one line of valid UTF-8. Tabs and line breaks become
// spaces, and other [Unsafe] characters visible escapes such as \x1b.
func Clean(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, Unsafe) {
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
