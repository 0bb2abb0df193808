package dot

import (
	"cmp"
	"strings"

	"github.com/emicklei/dot"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

const (
	// The widest node of a rank sets the width of them all.
	nameWrapWidth  = 36
	titleWrapWidth = 38
	smallWidth     = 34
	// Keeps a quoted string under Graphviz's limit of 16,384 bytes.
	attributeWidth = 400
)

// shape is how a kind of node is drawn, and described in the legend.
type shape struct{ name, style, sample string }

func shapeOf(kind sdk.NodeKind) shape {
	switch kind {
	case sdk.KindSpec:
		return shape{sample: "rounded"}
	case sdk.KindMissing:
		return shape{style: "rounded,filled,dashed"}
	case sdk.KindTask:
		return shape{style: "filled", sample: "square"}
	case sdk.KindStage:
		return shape{style: "filled,diagonals", sample: "cut corners"}
	case sdk.KindFile:
		return shape{"note", "filled", "page"}
	case sdk.KindFolder:
		return shape{"folder", "filled", "tabbed"}
	case sdk.KindSymbol:
		return shape{"component", "filled", "pegged"}
	case sdk.KindExternal:
		return shape{"box3d", "filled", "3D box"}
	default:
		return shape{"octagon", "filled", "octagon"}
	}
}

func (c *canvas) node(index int, small bool) {
	node := &c.Nodes[index]
	palette := drawing.ToneOf(node).Palette()
	shape := shapeOf(node.Kind)
	drawn := c.statements.node(index).
		Attr("label", c.label(node, small)).
		Attr("node_id", quoted(safetext.Shorten(node.ID, attributeWidth))).
		Attr("tooltip", tooltip(node)).
		Attr("fillcolor", palette.Fill).
		Attr("color", palette.Border)
	if c.hasCards() {
		drawn.Attr("fillcolor", "#ffffff").Attr("color", drawing.Faint)
	}
	if shape.name != "" {
		drawn.Attr("shape", shape.name)
	}
	if shape.style != "" {
		drawn.Attr("style", shape.style)
	}
	if node.Focus {
		drawn.Attr("peripheries", "2").Attr("color", drawing.Ink).Attr("penwidth", "1.5").Attr("fontsize", "13")
	}
	if node.Highlighted {
		drawn.Attr("color", drawing.HighlightColor).Attr("penwidth", "2.5")
	}
	if change := drawing.ChangeOf(node.Change); change != drawing.Unchanged {
		drawn.Attr("color", change.Color()).Attr("penwidth", "2.5")
		if change == drawing.Removed {
			drawn.Attr("style", cmp.Or(shape.style, "rounded,filled")+",dashed").Attr("fillcolor", "#ffffff")
		}
	}
}

func (c *canvas) label(node *sdk.PictureNode, small bool) dot.HTML {
	if c.hasCards() {
		return c.card(node)
	}
	mark, id := c.Name(node)
	if small {
		if room := smallWidth - safetext.Width(id); room > smallWidth/2 {
			id += " " + drawing.Title(node, room-1) // An id this short says little.
		}
		return dot.HTML(mark + wrapped(safetext.Shorten(strings.TrimSpace(id), smallWidth), smallWidth))
	}
	text := "<b>" + mark + wrapped(id, nameWrapWidth) + "</b>"
	add := func(color, line string) {
		if line != "" {
			text += `<br/><font point-size="` + c.smallFontSize() + `" color="` + color + `">` + wrapped(line, titleWrapWidth) + "</font>"
		}
	}
	change := drawing.ChangeOf(node.Change)
	add(captionColor, drawing.Title(node, drawing.TitleWidth))
	add(drawing.HoldColor, drawing.Hold(node))
	add(change.Color(), change.Name())
	return dot.HTML(text)
}

// smallFontSize is that of a node's title and an edge's label.
func (c *canvas) smallFontSize() string {
	if c.Board {
		return boardFontSize
	}
	return "10"
}

// wrapped returns clean text as markup in lines of about equal length. It is
// never empty, which Graphviz would reject.
func wrapped(text string, width int) string {
	const slack = 6
	length := safetext.Width(text)
	if length <= width {
		return markup(cmp.Or(text, " "))
	}
	lines := plain.Wrap(text, width)
	if even := plain.Wrap(text, min(width, length/len(lines)+slack)); len(even) == len(lines) {
		lines = even
	}
	for i, line := range lines {
		lines[i] = markup(line)
	}
	return cmp.Or(strings.Join(lines, "<br/>"), " ")
}

func tooltip(node *sdk.PictureNode) dot.Literal {
	text := safetext.Shorten(node.ID, attributeWidth/2)
	if node.Status != "" {
		text += " [" + safetext.Shorten(node.Status, drawing.TitleWidth) + "]"
	}
	if title := drawing.Title(node, attributeWidth/2); title != "" {
		text += " " + title
	}
	if hold := drawing.Hold(node); hold != "" {
		text += " (on hold: " + hold + ")"
	}
	return quotedTooltip(text)
}

// quotedTooltip allows for Graphviz reading a tooltip's escapes twice.
func quotedTooltip(text string) dot.Literal { return quoted(strings.ReplaceAll(text, `\`, `\\`)) }

// quoted returns clean text as a DOT string. The library's own quoting is Go's,
// whose escapes Graphviz would show, and it leaves entities to be decoded.
func quoted(text string) dot.Literal {
	return dot.Literal(`"` + replaceAll(text, `\`, `\\`, `"`, `\"`, "&", "&amp;") + `"`)
}

// markup returns clean text as part of an HTML-like label.
func markup(text string) string {
	return replaceAll(text, `\`, `\\`, "&", "&amp;", "<", "&lt;", ">", "&gt;", "]", "&#93;")
}

func replaceAll(text string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	return text
}
