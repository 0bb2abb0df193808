package textfile

import (
	"cmp"
	"iter"
	"strings"

	"github.com/spectool/spectool/sdk/lazy"
)

// spansAndLinks yields the text of each code span, and the destination of each
// link, in one line of Markdown. The second value is true for a link.
func spansAndLinks(line string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		if destination, ok := linkDefinition(line); ok {
			yield(destination, true)
			return
		}
		// A run that found no partner is not sought again, which keeps this linear.
		unclosed := map[int]bool{}
		for rest := line; ; {
			at := strings.IndexAny(rest, "`]\\")
			if at < 0 || at == len(rest)-1 {
				return
			}
			var text string
			isLink := false
			switch rest = rest[at:]; {
			case rest[0] == '`':
				text, rest = codeSpan(rest, unclosed)
			case strings.HasPrefix(rest, "]("):
				text, rest = linkDestination(rest[2:])
				isLink = true
			case rest[0] == '\\':
				rest = rest[2:]
			default:
				rest = rest[1:]
			}
			if text != "" && !yield(text, isLink) {
				return
			}
		}
	}
}

func codeSpan(text string, unclosed map[int]bool) (content, rest string) {
	body := strings.TrimLeft(text, "`")
	ticks := len(text) - len(body)
	for search := body; !unclosed[ticks]; {
		at := strings.IndexByte(search, '`')
		if at < 0 {
			unclosed[ticks] = true
			break
		}
		after := strings.TrimLeft(search[at:], "`")
		if len(search)-at-len(after) == ticks {
			return body[:len(body)-len(after)-ticks], after
		}
		search = after
	}
	return "", body
}

func linkDestination(text string) (destination, rest string) {
	text = strings.TrimLeft(text, " ")
	if inner, bracketed := strings.CutPrefix(text, "<"); bracketed {
		destination, rest, _ = strings.Cut(inner, ">")
		return destination, rest
	}
	depth := 0
	for at := range len(text) {
		switch {
		case text[at] == '(':
			depth++
		case text[at] == ' ', text[at] == ')' && depth == 0:
			return text[:at], text[at:]
		case text[at] == ')':
			depth--
		}
	}
	return text, ""
}

// linkDefinition reads a line of the form "[label]: destination".
func linkDefinition(line string) (string, bool) {
	line = strings.TrimLeft(line, " ")
	end := strings.IndexByte(line, ']')
	if !strings.HasPrefix(line, "[") || strings.HasPrefix(line, "[^") || end < 0 || !strings.HasPrefix(line[end:], "]: ") {
		return "", false
	}
	destination, _ := linkDestination(line[end+2:])
	return destination, destination != "" && !strings.Contains(destination, "`")
}

// OutsideCode returns a line of Markdown without its code spans and escaped
// characters. A backtick that has no partner in the line stays.
func OutsideCode(line string) string {
	var outside strings.Builder
	for unclosed := map[int]bool{}; ; {
		at := strings.IndexAny(line, "`\\")
		if at < 0 {
			return outside.String() + line
		}
		outside.WriteString(line[:at])
		if line = line[at:]; line[0] == '\\' {
			line = line[min(2, len(line)):]
			continue
		}
		var content string
		if content, line = codeSpan(line, unclosed); content == "" {
			outside.WriteByte('`')
		}
	}
}

// commentOrCode matches code spans too, so that a comment in one is passed over.
var commentOrCode = lazy.Regexp("``.+?``|`[^`]+`" + `|\s*<!--.*?-->`)

// WithoutComments returns a title in Markdown without its HTML comments, unless it has nothing else.
func WithoutComments(title string) string {
	if !strings.Contains(title, "<!--") {
		return title
	}
	visible := commentOrCode().ReplaceAllStringFunc(title, func(match string) string {
		if match[0] == '`' {
			return match
		}
		return ""
	})
	return cmp.Or(strings.TrimSpace(visible), title)
}
