package view

import (
	"strings"

	"github.com/spectool/spectool/sdk"
)

// Summary returns the first paragraph of a node's text, on one line.
func Summary(node *sdk.Node) string {
	const maxLength = 400
	for _, passage := range node.Body {
		if paragraph := []rune(firstParagraph(passage.Text)); len(paragraph) > maxLength {
			cut := string(paragraph[:maxLength])
			return cut[:max(strings.LastIndexByte(cut, ' '), len(cut)/2)] + "…"
		} else if len(paragraph) > 0 {
			return string(paragraph)
		}
	}
	return ""
}

// firstParagraph passes over headings, code, tables, quotes and lines of fields.
func firstParagraph(text string) string {
	var words []string
	inFence := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		isFence := strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
		inFence = inFence != isFence
		isField := strings.HasPrefix(line, "**") && (strings.Contains(line, "**:") || strings.Contains(line, ":**")) && len(line) < 80
		if !inFence && !isFence && !isField && strings.Trim(line, "-=*_ ") != "" && !strings.ContainsAny(line[:1], "#|><!") {
			words = append(words, strings.Fields(line)...)
		} else if len(words) > 0 {
			break
		}
	}
	return strings.Join(words, " ")
}
