package mermaid

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// escape returns clean text as a label's content, with a numeric entity for
// whatever Mermaid, its Markdown or HTML would take as syntax.
func escape(text string) string {
	if text == "" {
		return " " // An empty label is a parse error.
	}
	var escaped strings.Builder
	escaped.Grow(len(text))
	for i, char := range text {
		// "direction LR" is a statement even inside quotes.
		if strings.ContainsRune("\"#&<>`\\%$:*_", char) || unicode.IsSpace(char) && strings.HasSuffix(text[:i], "direction") {
			escaped.WriteString("#" + strconv.Itoa(int(char)) + ";")
		} else {
			escaped.WriteRune(char)
		}
		if startsMacro(text[i:]) {
			escaped.WriteString("<wbr>")
		}
	}
	return escaped.String()
}

// startsMacro finds what Mermaid expands even after it has decoded entities:
// line breaks, formulas, icons, and its own stand-ins for entities. Only an
// element in their midst stops that.
func startsMacro(text string) bool {
	for _, macro := range [...]string{`\n`, "$$", ":fa-", "¶ß", "ﬂ°"} {
		if strings.HasPrefix(text, macro) {
			return true
		}
	}
	return false
}

// yamlString quotes the diagram's title. Mermaid rewrites some punctuation
// before it reads the frontmatter, so that is escaped too.
func yamlString(text string) string {
	if strings.Contains(text, "<") {
		// A title is cleaned as HTML but shown as text, so no spelling of a tag survives.
		text = strings.NewReplacer("<", "‹", ">", "›").Replace(text)
	}
	var quoted strings.Builder
	for _, char := range text {
		if strings.ContainsRune("\"\\%`#\ufeff", char) {
			fmt.Fprintf(&quoted, `\u%04x`, char)
		} else {
			quoted.WriteRune(char)
		}
	}
	return `"` + quoted.String() + `"`
}
