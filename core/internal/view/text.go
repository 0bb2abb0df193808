package view

import (
	"strings"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
	"github.com/spectool/spectool/sdk/textfile"
)

// Body joins the passages of a node's text.
func Body(node *sdk.Node) string {
	return strings.Join(list.Map(node.Body, func(passage sdk.Passage) string { return passage.Text }), "\n\n")
}

// Text is a node's title and body. A title that was cut loses its last word, which may be half of a name.
func Text(node *sdk.Node) string {
	title := node.Title
	if strings.HasSuffix(title, safetext.Ellipsis) {
		title = title[:strings.LastIndexByte(title, ' ')+1]
	}
	return title + "\n\n" + Body(node)
}

// LineOf returns where a line of a passage stands in its file.
func LineOf(passage sdk.Passage, line textfile.MarkdownLine) int {
	if passage.Embedded {
		return passage.Line
	}
	return passage.Line + line.Number - 1
}
