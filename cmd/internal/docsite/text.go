package docsite

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk/safetext"
)

// escape returns Markdown that shows a text as typed, within a line. It uses
// character references, as MkDocs knows only a few backslash escapes: after \<
// it would still start a tag.
func escape(text string) string {
	text = clean(text)
	var escaped strings.Builder
	escaped.Grow(len(text))
	for i := range len(text) {
		if isSyntax(text, i) {
			escaped.WriteString("&#" + strconv.Itoa(int(text[i])) + ";")
		} else {
			escaped.WriteByte(text[i])
		}
	}
	return escaped.String()
}

func isSyntax(text string, i int) bool {
	before := text[:i]
	after := text[i+1:]
	switch text[i] {
	case '&':
		return !strings.HasPrefix(after, " ")
	case '_':
		return before == "" || after == "" || !isWordByte(before[i-1]) || !isWordByte(after[0])
	case ':', '.': // A bare address would become a link, with our references in it.
		return strings.HasPrefix(text[i:], "://") || strings.EqualFold(before[max(i-3, 0):], "www")
	default:
		return strings.IndexByte("\\`*[]<>{}|~#$\"", text[i]) >= 0
	}
}

func isWordByte(char byte) bool {
	return char < unicode.MaxASCII && (unicode.IsLetter(rune(char)) || unicode.IsDigit(rune(char)))
}

// clean makes one line of valid text.
func clean(text string) string {
	return strings.TrimSpace(strings.Map(func(char rune) rune {
		switch {
		case unicode.IsSpace(char):
			return ' '
		case unicode.IsControl(char), unicode.Is(unicode.Bidi_Control, char), char == '\ufeff', char == '\ufffe', char == '\uffff':
			return unicode.ReplacementChar
		default:
			return char
		}
	}, text))
}

// brief cuts a text that other pages repeat, so that their size stays bounded.
func brief(text string) string { return safetext.Shorten(clean(text), 200) }

// heading starts a page. Sites take a page's title from the heading's source, so
// one with references is given again as front matter. MkDocs puts that into its
// HTML unescaped, hence the look-alikes.
func heading(title string) string {
	title = clean(title)
	escaped := escape(title)
	if escaped == title {
		return "# " + title + "\n"
	}
	plain := strings.NewReplacer("<", "‹", ">", "›", `"`, "”", `\`, `\\`, "{", `\u007b`, "}", `\u007d`).Replace(title)
	return "---\ntitle: \"" + plain + "\"\n---\n\n# " + escaped + "\n"
}

// some words each of some items, and lists the first few.
func some[Item any](items []Item, most int, show func(Item) string) string {
	shown := make([]string, len(items))
	for i, item := range items {
		shown[i] = show(item)
	}
	return report.Some(shown, most)
}
