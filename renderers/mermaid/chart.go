package mermaid

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

type chart struct {
	*drawing.Layout
	out *output.Writer
	// links and characters are counted as Mermaid counts them.
	links, characters int
	// ties are invisible links that only improve the layout.
	ties [][2]string
	// wrapped holds the nodes of each wrapped column, by its number.
	wrapped map[int][]int
}

func (c *chart) line(parts ...string) {
	for _, part := range parts {
		for _, char := range part {
			c.characters += utf16.RuneLen(char)
		}
	}
	c.characters++
	c.out.Line(parts...)
}

func (c *chart) write(withLegend bool) {
	if title := safetext.Shorten(c.Title, drawing.HeadingWidth); title != "" {
		c.line("---")
		c.line("title: ", yamlString(title))
		if c.Board {
			c.line("config: {flowchart: {padding: 8, nodeSpacing: 32, rankSpacing: 36, wrappingWidth: 280}}")
		}
		c.line("---")
	}
	block := c.Wrap()
	if len(block.Rows) == 0 {
		c.line("flowchart ", string(c.Flow()))
		c.cutTargets()
		c.panels()
		c.edges()
		c.caption(withLegend)
	} else {
		c.stacked(block, withLegend)
	}
	c.nodeStyles()
	c.tiesIfRoom()
}

// cutTargets comes before all else, so that Mermaid ranks the layers as the cuts imply.
func (c *chart) cutTargets() {
	nodes := c.CutTargets()
	if len(nodes) == 0 || len(nodes)+len(c.Edges) > maxEdges {
		return
	}
	c.line(nodeID(nodes[0]))
	for i := 1; i < len(nodes); i++ {
		c.line(nodeID(nodes[i-1]), " ~~~ ", nodeID(nodes[i]))
		c.links++
	}
}

func (c *chart) panels() {
	for _, tie := range c.StageTies() {
		c.ties = append(c.ties, [2]string{c.end(tie.From, tie.To), c.end(tie.To, tie.From)})
	}
	for _, panel := range c.Panels {
		c.panel(panel)
	}
}

// stacked puts the block under the stages, which takes a frame around those: only
// a frame that no edge crosses can have a direction of its own.
func (c *chart) stacked(block drawing.Block, withLegend bool) {
	c.line("flowchart TB")
	above := "stages"
	if len(c.Panels) > 0 {
		c.line(`subgraph stages[" "]`)
		c.line("style stages fill:none,stroke:none")
		c.line("direction ", string(c.Flow()))
		c.panels()
		c.caption(withLegend)
		c.line("end")
	} else if above = "legend"; !c.caption(withLegend) {
		above = ""
	}
	c.openGroup("block", block.Group, sdk.LeftToRight)
	c.grid(block.Rows, false)
	c.line("end")
	c.edges()
	if above != "" {
		c.ties = append(c.ties, [2]string{above, "block"})
	}
}

// end names what an edge is drawn to at one of its nodes. That is the frame of a
// wrapped column, if the edge leaves it.
func (c *chart) end(node, other int) string {
	if column := c.WrappedPanel(node); column > 0 && column != c.WrappedPanel(other) {
		return groupID(column)
	}
	return nodeID(node)
}

func groupID(number int) string { return "g" + strconv.Itoa(number) }

// Ids are generated, as words such as "end" are syntax.
func nodeID(index int) string { return "n" + strconv.Itoa(index) }

func (c *chart) panel(panel drawing.Panel) {
	id := groupID(panel.Number)
	brief := len(panel.Isolated) > drawing.MaxFullSizeIsolated && len(c.Edges) > 0
	if panel.Wrapped {
		c.wrapped[panel.Number] = panel.Linked
		c.openGroup(id, panel.Group, sdk.BottomToTop)
	} else if panel.Number > 0 {
		c.openGroup(id, panel.Group, c.Flow())
	}
	for _, node := range c.Column(panel) {
		c.node(node, false)
	}
	if panel.Number == 0 && brief {
		c.openGroup(id, panel.IsolatedGroup(), c.Flow())
	}
	c.grid(c.Grid(panel.Isolated), brief)
	if panel.Number > 0 || brief {
		c.line("end")
	}
}

func (c *chart) grid(runs [][]int, brief bool) {
	for _, run := range runs {
		for i, node := range run {
			c.node(node, brief)
			if i > 0 {
				c.ties = append(c.ties, [2]string{nodeID(run[i-1]), nodeID(node)})
			}
		}
	}
}

// Fills are translucent and titles keep the theme's colour, to suit light and dark pages.
func (c *chart) openGroup(id string, group sdk.Group, direction sdk.Direction) {
	if group.Alert {
		c.line("subgraph ", id, `["⚠ `, escape(group.Title), `"]`)
		c.line("style ", id, " fill:#dc26261a,stroke:", drawing.AlertColor, ",stroke-width:2px,stroke-dasharray:6 4")
	} else {
		c.line("subgraph ", id, `["`, escape(group.Title), `"]`)
		c.line("style ", id, " fill:#94a3b81a,stroke:#94a3b880")
	}
	// Otherwise a group that no edge leaves is turned on its side.
	c.line("direction ", string(direction))
}

func (c *chart) node(index int, brief bool) {
	node := &c.Nodes[index]
	mark, id := c.Name(node)
	if c.Board && c.Staged && drawing.Title(node, drawing.TitleWidth) != "" {
		id = drawing.CardID(node.ID)
	}
	label := mark + escape(id)
	if title := drawing.Title(node, drawing.TitleWidth); title != "" && !brief {
		label = "<b>" + label + "</b><br>" + escape(title)
	}
	for _, remark := range [...]string{c.remark(node), drawing.ChangeOf(node.Change).Name()} {
		if remark != "" && !brief {
			label += "<br><i>" + escape(remark) + "</i>"
		}
	}
	shape := shapeOf(node.Kind)
	c.line(nodeID(index), shape.open, `"`, label, `"`, shape.end, ":::", toneClass(drawing.ToneOf(node)))
}

func (c *chart) remark(node *sdk.PictureNode) string {
	if !c.Board {
		return drawing.Hold(node)
	}
	if progress := drawing.Progress(node); progress != "" {
		return strings.TrimSuffix(progress+" done; "+drawing.Remark(node), "; ")
	}
	return drawing.Remark(node)
}

func (c *chart) edges() {
	styled := map[string][]string{}
	for i := range c.Edges {
		edge := &c.Edges[i]
		label := c.label(edge)
		if label != "" {
			label = `|"` + escape(label) + `"|`
		}
		c.line(c.end(edge.From, edge.To), " ", linkOf(drawing.StrokeOf(edge)).syntax, label, " ", c.end(edge.To, edge.From))
		if style := c.linkStyle(edge); style != "" {
			styled[style] = append(styled[style], strconv.Itoa(c.links))
		}
		c.links++
	}
	for _, style := range slices.Sorted(maps.Keys(styled)) {
		c.line("linkStyle ", strings.Join(styled[style], ","), " ", style)
	}
}

func (c *chart) linkStyle(edge *sdk.PictureEdge) string {
	switch emphasis := drawing.EmphasisOf(edge); {
	case c.Layered() && emphasis != drawing.Normal:
		return "stroke:" + emphasis.Color() + ",stroke-width:" + c.LineWidth(edge) + "px"
	case c.Layered() && c.IsMinor(edge):
		return "opacity:0.2,stroke-width:" + c.LineWidth(edge) + "px"
	case c.Layered():
		return "stroke-width:" + c.LineWidth(edge) + "px"
	case emphasis != drawing.Normal:
		return "stroke:" + emphasis.Color() + ",stroke-width:" + strokeWidth(emphasis)
	case c.Staged && c.IsMinor(edge):
		return "opacity:0.45"
	default:
		return ""
	}
}

// label also names an end that a frame stands for, unless the edge only carries
// the chain on from the foot of one column to the head of the next.
func (c *chart) label(edge *sdk.PictureEdge) string {
	label := c.Label(edge, c.spells(drawing.StrokeOf(edge)))
	if c.WrappedPanel(edge.From) == c.WrappedPanel(edge.To) {
		return label
	}
	if column := c.wrapped[c.WrappedPanel(edge.From)]; column != nil && column[0] != edge.From {
		_, id := drawing.Name(&c.Nodes[edge.From])
		label += " from " + id
	}
	if column := c.wrapped[c.WrappedPanel(edge.To)]; column != nil && column[len(column)-1] != edge.To {
		_, id := drawing.Name(&c.Nodes[edge.To])
		label += " to " + id
	}
	return strings.TrimSpace(label)
}

// tiesIfRoom writes the ties if there is room: they must never be what takes a
// drawing past the limits.
func (c *chart) tiesIfRoom() {
	const link = " ~~~ "
	characters := c.characters
	for _, tie := range c.ties {
		characters += len(tie[0]) + len(link) + len(tie[1]) + 1
	}
	if c.links+len(c.ties) > maxEdges || characters > maxCharacters {
		return
	}
	for _, tie := range c.ties {
		c.line(tie[0], link, tie[1])
		c.links++
	}
}
