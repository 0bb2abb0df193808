package dot

import (
	"math"
	"strconv"

	"github.com/emicklei/dot"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/sdk"
)

// line is how a stroke is drawn, and imitated in the legend.
type line struct{ style, arrowhead, sample string }

func lineOf(stroke drawing.Stroke) line {
	return [drawing.Strokes]line{
		drawing.DependsOn: {"", "", "──►"},
		drawing.Follows:   {"dashed", "empty", "╌╌▷"},
		drawing.Uses:      {"dotted", "empty", "····▷"},
		drawing.Imports:   {"", "vee", "──➤"},
		drawing.Inherits:  {"", "empty", "──▷"},
		drawing.TypeOnly:  {"dashed", "vee", "╌╌➤"},
		drawing.Lazy:      {"dotted", "vee", "····➤"},
		drawing.ChildOf:   {"", "odiamond", "──◇"},
		drawing.Related:   {"dashed", "none", "╌╌╌"},
		drawing.Mentions:  {"dotted", "odot", "····○"},
	}[stroke]
}

// edges lets dependencies alone decide which of two nodes comes first, so that
// their arrows all run one way: a parent often needs the child that points at it.
func (c *canvas) edges() {
	type ends struct{ from, to int }
	opposed := map[ends]bool{}
	for _, edge := range c.Edges {
		if edge.Role != sdk.RoleDependency {
			opposed[ends{edge.From, edge.To}] = false
		}
	}
	for _, edge := range c.Edges {
		if _, exists := opposed[ends{edge.To, edge.From}]; exists && edge.Role == sdk.RoleDependency {
			opposed[ends{edge.To, edge.From}] = true
		}
	}
	for i := range c.Edges {
		edge := &c.Edges[i]
		c.edge(edge, c.Orders(edge) || edge.Role != sdk.RoleDependency && !c.Staged && !opposed[ends{edge.From, edge.To}])
	}
}

func (c *canvas) edge(edge *sdk.PictureEdge, ordersItsEnds bool) {
	drawn := c.statements.edge(edge.From, edge.To)
	line := lineOf(drawing.StrokeOf(edge))
	if line.style != "" {
		drawn.Attr("style", line.style)
	}
	if line.arrowhead != "" {
		drawn.Attr("arrowhead", line.arrowhead)
	}
	if label := c.Label(edge, false); label != "" && c.Layered() { // It lies over other lines, so it has a ground.
		const ground = `<table border="0" cellspacing="0" cellpadding="1" bgcolor="#ffffffd9"><tr><td>`
		drawn.Attr("xlabel", dot.HTML(ground+markup(label)+"</td></tr></table>"))
	} else if label != "" && c.WithinColumn(edge) {
		drawn.Attr("xlabel", quoted(" "+label+" ")) // Making room for a label there can make Graphviz fail.
	} else if label != "" {
		drawn.Attr("label", quoted(" "+label+" "))
	}
	if !ordersItsEnds {
		drawn.Attr("constraint", "false")
	}
	if c.IsMinor(edge) {
		drawn.Attr("color", drawing.MinorColor)
	}
	if edge.Count > 1 {
		drawn.Attr("penwidth", strconv.FormatFloat(1+math.Log10(float64(edge.Count)), 'f', 1, 64))
	}
	switch emphasis := drawing.EmphasisOf(edge); emphasis {
	case drawing.Normal:
	case drawing.InCycle:
		drawn.Attr("color", emphasis.Color())
	case drawing.Highlighted:
		drawn.Attr("color", emphasis.Color()).Attr("penwidth", "2.5").Attr("weight", "8")
	default:
		drawn.Attr("color", emphasis.Color()).Attr("penwidth", "2.5").Attr("fontcolor", emphasis.Color()).Attr("fontsize", "12")
	}
	if c.Layered() {
		c.layer(drawn, edge)
	}
	if c.WrappedPanel(edge.From) > 0 || c.WrappedPanel(edge.To) > 0 {
		// Ties alone place a wrapped column, whose nodes keep the order that they are declared in.
		drawn.Attr("constraint", "false").Attr("weight", "0")
		if c.WrappedPanel(edge.From) == c.WrappedPanel(edge.To) {
			drawn.Attr("minlen", "2")
		}
	}
}

// layer keeps the edges that make the layers straight and dark, and fades the rest.
func (c *canvas) layer(drawn dot.Edge, edge *sdk.PictureEdge) {
	_, from := drawing.Name(&c.Nodes[edge.From])
	_, to := drawing.Name(&c.Nodes[edge.To])
	drawn.Attr("penwidth", c.LineWidth(edge)).Attr("tooltip", quotedTooltip(from+" → "+to+" ×"+strconv.Itoa(max(edge.Count, 1))))
	switch {
	case c.IsMinor(edge):
		drawn.Attr("color", fadedColor)
	case drawing.EmphasisOf(edge) == drawing.Normal:
		drawn.Attr("color", captionColor).Attr("weight", "4")
	}
}
