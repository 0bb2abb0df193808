package mermaid

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
)

type chart struct {
	*drawing.Survey
	out *output.Writer
	// links and characters are counted as Mermaid counts them.
	links, characters int
	// ties are invisible links that only improve the layout.
	ties []drawing.Tie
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
	if title := plain.Shorten(c.Title, drawing.HeadingWidth); title != "" {
		c.line("---")
		c.line("title: ", yamlString(title))
		c.line("---")
	}
	c.line("flowchart ", string(c.Flow()))
	c.ties = c.StageTies()
	for _, panel := range c.Panels {
		c.panel(panel)
	}
	c.edges()
	c.caption(withLegend)
	c.nodeStyles()
	c.spareTies()
}

// Ids are generated, as words such as "end" are syntax.
func nodeID(index int) string { return "n" + strconv.Itoa(index) }

func (c *chart) panel(panel drawing.Panel) {
	id := "g" + strconv.Itoa(panel.Number)
	brief := len(panel.Loose) > drawing.MaxFullSizeLoose && len(c.Edges) > 0
	if panel.Number > 0 {
		c.openGroup(id, panel.Group)
	}
	for _, node := range c.Column(panel) {
		c.node(node, false)
	}
	if panel.Number == 0 && brief {
		c.openGroup(id, panel.LooseGroup())
	}
	for _, run := range c.Grid(panel.Loose) {
		for i, node := range run {
			c.node(node, brief)
			if i > 0 {
				c.ties = append(c.ties, drawing.Tie{From: run[i-1], To: node})
			}
		}
	}
	if panel.Number > 0 || brief {
		c.line("end")
	}
}

// Fills are translucent and titles keep the theme's colour, to suit light and dark pages.
func (c *chart) openGroup(id string, group sdk.Group) {
	if group.Alert {
		c.line("subgraph ", id, `["⚠ `, escape(group.Title), `"]`)
		c.line("style ", id, " fill:#dc26261a,stroke:", drawing.AlertColor, ",stroke-width:2px,stroke-dasharray:6 4")
	} else {
		c.line("subgraph ", id, `["`, escape(group.Title), `"]`)
		c.line("style ", id, " fill:#94a3b81a,stroke:#94a3b880")
	}
	// Otherwise a group that no edge leaves is turned on its side.
	c.line("direction ", string(c.Flow()))
}

func (c *chart) node(index int, brief bool) {
	node := &c.Nodes[index]
	mark, id := drawing.Name(node)
	label := mark + escape(id)
	if title := drawing.Title(node, drawing.TitleWidth); title != "" && !brief {
		label = "<b>" + label + "</b><br>" + escape(title)
	}
	shape := shapeOf(node.Kind)
	c.line(nodeID(index), shape.open, `"`, label, `"`, shape.end, ":::", toneClass(drawing.ToneOf(node)))
}

func (c *chart) edges() {
	var stressed [drawing.Stresses][]string
	var receding []string
	for i := 0; i < len(c.Edges) && !c.out.Failed(); i++ {
		edge := &c.Edges[i]
		stroke, stress := drawing.StrokeOf(edge), drawing.StressOf(edge)
		label := drawing.Label(edge, c.spells(stroke))
		if label != "" {
			label = `|"` + escape(label) + `"|`
		}
		c.line(nodeID(edge.From), " ", linkOf(stroke).syntax, label, " ", nodeID(edge.To))
		if stress != drawing.Unstressed {
			stressed[stress] = append(stressed[stress], strconv.Itoa(i))
		} else if c.Staged && c.Recedes(edge) {
			receding = append(receding, strconv.Itoa(i))
		}
		c.links++
	}
	if len(receding) > 0 {
		c.line("linkStyle ", strings.Join(receding, ","), " opacity:0.45")
	}
	for stress := range drawing.Stresses {
		if len(stressed[stress]) > 0 {
			c.line("linkStyle ", strings.Join(stressed[stress], ","), " stroke:", stress.Color(), ",stroke-width:", strokeWidth(stress))
		}
	}
}

// spareTies writes the ties if there is room: they must never be what takes a
// drawing past the limits.
func (c *chart) spareTies() {
	const link = " ~~~ "
	characters := c.characters + len(c.ties)*(2*len(nodeID(len(c.Nodes)))+len(link)+1)
	if c.links+len(c.ties) > maxEdges || characters > maxCharacters {
		return
	}
	for _, tie := range c.ties {
		c.line(nodeID(tie.From), link, nodeID(tie.To))
		c.links++
	}
}
