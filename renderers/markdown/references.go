package markdown

import (
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/safetext"
)

// reference matches what GitHub turns into a notification or a link in a comment:
// @user, @org/team, an e-mail address, #12, org/repo#12 and GH-12.
var reference = lazy.Regexp(`(?i)[\w.+-]*@[a-z0-9](?:[\w./-]*\w)?|(?:[\w.-]+/[\w.-]+)?#\d+\b|\bGH-\d+\b`)

// withInertReferences cleans a line's spans, and makes each reference a span of
// code. GitHub finds references after it has parsed the Markdown, so no escape hides one.
func withInertReferences(line sdk.Line) (spans sdk.Line) {
	for _, span := range line {
		text := safetext.Clean(span.Text)
		done := 0
		if span.Style != sdk.StyleCode && mayHoldReference(text) {
			for _, found := range reference().FindAllStringIndex(text, -1) {
				spans = append(spans, sdk.Span{Text: text[done:found[0]], Style: span.Style})
				spans = append(spans, sdk.Span{Text: text[found[0]:found[1]], Style: sdk.StyleCode})
				done = found[1]
			}
		}
		spans = append(spans, sdk.Span{Text: text[done:], Style: span.Style})
	}
	return spans
}

func mayHoldReference(text string) bool {
	return strings.ContainsAny(text, "@#") || strings.Contains(text, "H-") || strings.Contains(text, "h-")
}
