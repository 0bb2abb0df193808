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
		// "direction LR" is a statement even inside quotes. The other two are
		// Mermaid's own stand-ins for entities.
		if strings.ContainsRune("\"#&<>`\\%$:*_¶ﬂ", char) || unicode.IsSpace(char) && strings.HasSuffix(text[:i], "direction") {
			escaped.WriteString("#" + strconv.Itoa(int(char)) + ";")
		} else {
			escaped.WriteRune(char)
		}
	}
	return escaped.String()
}

// yamlString quotes the diagram's title. Mermaid rewrites some punctuation
// before it reads the frontmatter, so that is escaped too.
func yamlString(text string) string {
	var quoted strings.Builder
	for _, char := range text {
		if strings.ContainsRune("\"\\<>%`#\ufeff", char) {
			fmt.Fprintf(&quoted, `\u%04x`, char)
		} else {
			quoted.WriteRune(char)
		}
	}
	return `"` + quoted.String() + `"`
}
