package dot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/emicklei/dot"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/safetext"
)

// Three columns of cards are under 996 points wide, so at the 830 pixels of a README, text of 12 points keeps 10 pixels.
const (
	boardFontSize = "12"
	// cardWidth is that of a card's content in points, and cardColumns how much of a title fits in it.
	cardWidth   = 232
	cardColumns = 33
)

// Capitals are about a third wider than other letters.
var capitals = lazy.Regexp(`[A-Z]`)

// hasCards reports whether the picture is a board of work, and not of folders.
func (c *canvas) hasCards() bool { return c.Board && c.Staged }

// card lays out the id beside the progress, a title of two lines, and a bar. All cards have one size, so that they form rows.
func (c *canvas) card(node *sdk.PictureNode) dot.HTML {
	palette := drawing.ToneOf(node).Palette()
	title := drawing.Title(node, drawing.HeadingWidth)
	id := drawing.CardID(node.ID)
	if title == "" {
		title = safetext.Shorten(node.ID, drawing.HeadingWidth)
		id = ""
	}
	columns := cardColumns - len(capitals().FindAllString(title, cardColumns))/3
	first, rest := plain.Break(title, columns)
	lines := markup(cmp.Or(first, " "))
	if rest != "" {
		lines += "<br/>" + markup(safetext.Shorten(rest, columns))
	}
	progress := drawing.Progress(node)

	var label strings.Builder
	fmt.Fprintf(&label, `<table border="0" cellspacing="0" cellpadding="1" width="%d">`, cardWidth)
	fmt.Fprintf(&label, `<tr><td align="left" width="%d">%s</td><td align="right">%s</td></tr>`, cardWidth-50,
		colored(palette.Border, palette.Mark+"&#160;")+colored(drawing.Muted, "&#160;"+markup(id)), colored(drawing.Muted, " "+progress))
	fmt.Fprintf(&label, `<tr><td colspan="2" align="left" balign="left" valign="top" height="36"><font point-size="13">%s</font></td></tr>`,
		lines)
	if slices.ContainsFunc(c.Nodes, func(other sdk.PictureNode) bool { return drawing.Remark(&other) != "" }) {
		fmt.Fprintf(&label, `<tr><td colspan="2" align="left">%s</td></tr>`,
			colored(drawing.Muted, "<i>"+markup(safetext.Shorten(drawing.Remark(node), cardColumns))+" </i>"))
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
	progress := node.Details.Progress
	done := cardWidth * min(max(progress.Done, 0), progress.Total) / progress.Total
	add(done, color)
	add(cardWidth-done, "#e2e8f0")
	return `<table border="0" cellspacing="0" cellpadding="0"><tr>` + cells + "</tr></table>"
}
