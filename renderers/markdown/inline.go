package markdown

import (
	"strconv"
	"strings"

	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
)

// place is where text stands, which decides what it could be mistaken for.
type place uint8

const (
	// inBlock is a paragraph or a list item, whose start could open another block.
	inBlock place = iota
	// inCell is a table's cell or a heading.
	inCell
)

type markup uint8

const (
	asText markup = iota
	asCode
	asBold
)

type run struct {
	text   string
	markup markup
}

// inline returns Markdown that shows the spans as typed.
func inline(line sdk.Line, where place) string {
	var written strings.Builder
	runs := merge(line, where)
	for i, current := range runs {
		switch {
		case current.markup == asCode:
			written.WriteString(codeSpan(current.text, where))
		case current.markup == asBold && standsApart(runs, i):
			written.WriteString(bold(current.text))
		default:
			written.WriteString(escape(current.text))
		}
	}
	text := strings.TrimSpace(written.String())
	if where == inBlock {
		return escapeStart(text)
	}
	return text
}

// merge joins neighbours that are marked up alike, whose delimiters would
// otherwise run together.
func merge(line sdk.Line, where place) []run {
	var runs []run
	var pending strings.Builder
	for _, span := range withInertReferences(line) {
		text := span.Text
		if text == "" {
			continue
		}
		if markup := markupOf(span.Style, text, where); len(runs) == 0 || runs[len(runs)-1].markup != markup {
			runs = append(runs, run{markup: markup})
			pending.Reset()
		}
		pending.WriteString(text)
		runs[len(runs)-1].text = pending.String()
	}
	return runs
}

func markupOf(style sdk.Style, text string, where place) markup {
	switch {
	case strings.TrimSpace(text) == "":
		return asText
	case style == sdk.StyleGood, style == sdk.StyleBad:
		return asBold
	case style != sdk.StyleCode:
		return asText
	case where == inCell && strings.Contains(text, `\|`):
		return asText // Parsers disagree on how a code span in a cell could hold this.
	default:
		return asCode
	}
}

// standsApart reports whether ** on both sides of a run is sure to count as
// emphasis, which depends on the characters next to it.
func standsApart(runs []run, i int) bool {
	const separators = " ()[],.:;"
	if i > 0 && runs[i-1].markup == asText {
		before := runs[i-1].text
		if !strings.Contains(separators, before[len(before)-1:]) && runs[i].text[0] != ' ' {
			return false
		}
	}
	if i+1 < len(runs) && runs[i+1].markup == asText {
		return strings.Contains(separators, runs[i+1].text[:1]) || strings.HasSuffix(runs[i].text, " ")
	}
	return true
}

func bold(text string) string {
	fromWord := strings.TrimLeftFunc(text, plain.Blank)
	words := strings.TrimRightFunc(fromWord, plain.Blank)
	if words == "" {
		return text
	}
	return text[:len(text)-len(fromWord)] + "**" + escape(words) + "**" + fromWord[len(words):]
}

func codeSpan(text string, where place) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if where == inCell {
		text = strings.ReplaceAll(text, "|", `\|`)
	}
	if len(fence) > 1 || text[0] == ' ' && text[len(text)-1] == ' ' {
		text = " " + text + " "
	}
	return fence + text + fence
}

func escape(text string) string {
	var escaped strings.Builder
	escaped.Grow(len(text))
	for i := range len(text) {
		switch char := text[i]; {
		case !isSyntax(text, i):
			escaped.WriteByte(char)
		case char == '<': // MkDocs knows no backslash escape for this, nor for the next.
			escaped.WriteString("&lt;")
		case char == '&', char == '~', char == '$', char == ':':
			escaped.WriteString("&#" + strconv.Itoa(int(char)) + ";")
		default:
			escaped.WriteByte('\\')
			escaped.WriteByte(char)
		}
	}
	return escaped.String()
}

func isSyntax(text string, i int) bool {
	switch text[i] {
	case '\\', '`', '*', '[', ']', '<', '>', '{', '}', '|', '~', '#', '$':
		return true
	case '&':
		return i+1 == len(text) || text[i+1] != ' '
	case '_':
		return i == 0 || i+1 == len(text) || !isAlphanumeric(text[i-1]) || !isAlphanumeric(text[i+1])
	case ':': // A bare address would become a link, with our backslashes in it.
		return strings.HasPrefix(text[i:], "://")
	case '.':
		return i >= 3 && strings.EqualFold(text[i-3:i], "www")
	default:
		return false
	}
}

func isAlphanumeric(char byte) bool {
	return char >= '0' && char <= '9' || char|0x20 >= 'a' && char|0x20 <= 'z'
}

// escapeStart keeps a line from opening a list, a rule or an MDX statement.
func escapeStart(text string) string {
	afterDigits := strings.TrimLeft(text, "0123456789")
	switch {
	case afterDigits == "":
		return text
	case text[0] == '-', text[0] == '+', text[0] == '=':
		return `\` + text
	case len(afterDigits) < len(text) && (afterDigits[0] == '.' || afterDigits[0] == ')'):
		return text[:len(text)-len(afterDigits)] + `\` + afterDigits
	case strings.HasPrefix(text, "import "):
		return "&#105;" + text[1:]
	case strings.HasPrefix(text, "export "):
		return "&#101;" + text[1:]
	default:
		return text
	}
}
