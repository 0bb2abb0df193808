package dot

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/emicklei/dot"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// Three columns of cards are under 996 points wide, so at the 830 pixels of a README, text of 12 points keeps 10 pixels.
const (
	boardFontSize = "12"
	// cardWidth is that of a card's content in points, and cardColumns how much of a title fits in it.
	cardWidth   = 232
	cardColumns = 35
)

// hasCards reports whether the picture is a board of work, and not of folders.
func (c *canvas) hasCards() bool { return c.Board && c.Staged }

// card lays out a title of two lines, the id beside the progress, and a bar. All cards have one size, so that they form rows.
func card(node *sdk.PictureNode) dot.HTML {
	palette := drawing.ToneOf(node).Palette()
	title := safetext.Shorten(strings.TrimSpace(cmp.Or(node.Title, node.ID)), drawing.HeadingWidth)
	first, rest := plain.Break(title, cardColumns)
	lines := markup(cmp.Or(first, " "))
	if rest != "" {
		lines += "<br/>" + markup(safetext.Shorten(rest, cardColumns))
	}
	progress := drawing.Progress(node)
	id := safetext.Shorten(node.ID, cardColumns-len(progress)-3)

	var label strings.Builder
	fmt.Fprintf(&label, `<table border="0" cellspacing="0" cellpadding="1" width="%d">`, cardWidth)
	fmt.Fprintf(&label, `<tr><td align="left" width="%d">%s</td><td align="right">%s</td></tr>`, cardWidth-56,
		colored(palette.Border, cmp.Or(palette.Mark, " "))+colored(drawing.Muted, " "+markup(id)), colored(drawing.Muted, " "+progress))
	fmt.Fprintf(&label, `<tr><td colspan="2" align="left" balign="left" valign="top" height="36"><font point-size="13">%s</font></td></tr>`, lines)
	if remark := drawing.Remark(node); remark != "" {
		fmt.Fprintf(&label, `<tr><td colspan="2" align="left">%s</td></tr>`,
			colored(drawing.Muted, "<i>"+markup(safetext.Shorten(remark, cardColumns))+"</i>"))
	}
	fmt.Fprintf(&label, `<tr><td colspan="2" cellpadding="0" height="4">%s</td></tr></table>`, bar(node, palette.Border))
	return dot.HTML(label.String())
}

func bar(node *sdk.PictureNode, color string) string {
	if drawing.Progress(node) == "" {
		return ""
	}
	cells := ""
	add := func(width int, color string) {
		if width > 0 {
			cells += `<td width="` + strconv.Itoa(width) + `" height="4" bgcolor="` + color + `"></td>`
		}
	}
	done := cardWidth * min(max(node.Progress.Done, 0), node.Progress.Total) / node.Progress.Total
	add(done, color)
	add(cardWidth-done, "#e2e8f0")
	return `<table border="0" cellspacing="0" cellpadding="0"><tr>` + cells + "</tr></table>"
}
