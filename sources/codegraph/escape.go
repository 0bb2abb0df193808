package codegraph

import (
	"encoding/hex"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk/lazy"
)

// code-graph escapes nothing, so some texts cannot be told from the syntax around
// them. Our maps write the few bytes at fault as %XX, and say so in a line of
// the preamble. A map without that line is taken literally.
const exactMarker = "> spectool: c: symbol contexts, %XX: an escaped byte"

// clash reports whether the character that starts rest would be taken for
// syntax, when it follows before.
type clash func(before, rest string) bool

func escape(text string, clashes clash) string {
	var out strings.Builder
	for index := 0; index < len(text); {
		char, size := utf8.DecodeRuneInString(text[index:])
		before := text[:index]
		rest := text[index:]
		if !isLetterOrDigit(rest[0]) && (clashesAnywhere(before, rest, char, size) || clashes(before, rest)) {
			for _, part := range []byte(rest[:size]) {
				fmt.Fprintf(&out, "%%%02X", part)
			}
		} else {
			out.WriteString(rest[:size])
		}
		index += size
	}
	return out.String()
}

func clashesAnywhere(before, rest string, char rune, size int) bool {
	switch char {
	case '%':
		return escapedByte().MatchString(rest[:min(len(rest), len("%XX"))])
	case '#':
		return strings.HasPrefix(rest, edgesHeading)
	case '[':
		// code-graph's tools take any line with "s: [" for a list of symbols.
		return strings.HasSuffix(before, "s: ")
	case '\u2028', '\u2029':
		return true
	case utf8.RuneError:
		return size == 1
	default:
		return unicode.IsControl(char) || (before == "" || size == len(rest)) && unicode.IsSpace(char)
	}
}

func clashesInDescription(_, _ string) bool { return false }

func clashesInPath(before, rest string) bool {
	switch rest[0] {
	case ',', '|':
		return true
	case '*':
		return before == ""
	case '[':
		return before == "" && strings.HasPrefix(rest, "[CORE]") || strings.HasSuffix(before, ": ")
	case '>':
		return strings.HasSuffix(before, "-")
	default:
		return strings.HasPrefix(rest, "↑")
	}
}

func clashesInTag(_, rest string) bool {
	return rest[0] == '|' || rest[0] == ',' && (!strings.HasPrefix(rest, ", ") || rest == ", ")
}

func clashesInName(before, rest string) bool {
	return strings.IndexByte(" ,[]", rest[0]) >= 0 || rest[0] == '>' && strings.HasSuffix(before, "-")
}

func clashesInContext(before, rest string) bool {
	return strings.HasSuffix(before, "]") && startsContextItem(rest)
}

// startsContextItem reports whether text starts with ", name [".
func startsContextItem(text string) bool {
	text, ok := strings.CutPrefix(text, ", ")
	if !ok {
		return false
	}
	end := strings.IndexAny(text, " ,[]")
	return end > 0 && strings.HasPrefix(text[end:], " [")
}

var escapedByte = lazy.Regexp(`%[0-9A-F]{2}`)

func unescape(text string) string {
	return escapedByte().ReplaceAllStringFunc(text, func(escaped string) string {
		value, _ := hex.DecodeString(escaped[1:])
		return string(value)
	})
}

func isLetterOrDigit(char byte) bool {
	return '0' <= char && char <= '9' || 'a' <= char|0x20 && char|0x20 <= 'z'
}
