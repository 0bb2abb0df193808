package text

import (
	"strings"

	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// word is what no space divides, such as an id and the comma after it.
type word struct {
	spacesBefore, width int
	spans               []sdk.Span
}

// flow finishes a line whose first margin columns are written, and continues it
// at that margin where it is too wide.
func (p *printer) flow(line sdk.Line, margin int) {
	defer p.out.Line()
	room := p.width - margin
	if room < minFlowWidth {
		for _, span := range line {
			p.span(safetext.Clean(span.Text), span.Style)
		}
		return
	}
	used := 0
	for _, word := range words(line, room) {
		if used > 0 && used+word.spacesBefore+word.width > room {
			p.out.Line()
			p.out.Spaces(margin)
			used = 0
			word.spacesBefore = 0
		}
		p.out.Spaces(word.spacesBefore)
		for _, span := range word.spans {
			p.span(span.Text, span.Style)
		}
		used += word.spacesBefore + word.width
	}
}

// words divides prose that is wider than room, but never code: the terminal's own
// wrapping keeps a long command fit to copy.
func words(line sdk.Line, room int) []word {
	var found []word
	spaces := 0
	add := func(text string, style sdk.Style) {
		if text == "" {
			return
		}
		width := safetext.Width(text)
		if spaces > 0 || len(found) == 0 || style != sdk.StyleCode && found[len(found)-1].width+width > room {
			found = append(found, word{spacesBefore: spaces})
			spaces = 0
		}
		last := &found[len(found)-1]
		last.spans = append(last.spans, sdk.Span{Text: text, Style: style})
		last.width += width
	}
	for _, span := range line {
		text := safetext.Clean(span.Text)
		if span.Style == sdk.StyleCode {
			add(text, span.Style)
			continue
		}
		for piece := range strings.SplitSeq(text, " ") {
			for _, part := range plain.Wrap(piece, room) {
				add(part, span.Style)
			}
			spaces++
		}
		spaces--
	}
	return found
}
