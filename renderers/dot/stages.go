package dot

import "github.com/spectool/spectool/renderers/internal/drawing"

func (c *canvas) block(block drawing.Block) {
	if len(block.Rows) == 0 {
		return
	}
	c.openCluster(block.Group)
	c.line("edge[style=invis];node[width=2.9];")
	for _, row := range block.Rows {
		for _, node := range row {
			c.node(node, false)
		}
	}
	for at, row := range block.Rows {
		for i := 1; i < len(row); i++ {
			c.statements.edge(row[i], row[i-1]).Attr("weight", "20")
		}
		if at > 0 {
			c.statements.edge(block.Rows[at-1][1], row[0]) // Every row starts at the left.
		}
	}
	c.line("}")
}

// ties writes the invisible edges that keep the stages in order, wrapped columns
// level at the top, the block under the first stage, and cuts on short routes.
func (c *canvas) ties(block drawing.Block) {
	tie := func(from, to int, weight string) {
		c.statements.edge(from, to).Attr("style", "invis").Attr("weight", weight)
	}
	for _, needed := range c.StageTies() {
		tie(needed.From, needed.To, "0")
	}
	for _, panel := range c.Panels {
		for i := 1; c.hasCards() && i < len(panel.Linked); i++ { // Versions of Graphviz differ in the order that they give a column.
			tie(panel.Linked[i], panel.Linked[i-1], "100")
		}
	}
	for _, opposite := range c.Opposites() {
		tie(opposite.From, opposite.To, "1")
	}
	for i := 1; i < len(c.Panels) && c.IsStage(c.Panels[i]); i++ {
		panel := c.Panels[i]
		previous := c.Panels[i-1]
		if c.Board {
			tie(panel.Linked[0], previous.Linked[0], "100")
		} else if panel.Wrapped || previous.Wrapped {
			tie(c.Column(panel)[0], c.Column(previous)[0], "20")
		}
	}
	if len(block.Rows) > 0 && len(c.Panels) > 0 {
		first := c.Column(c.Panels[0])
		tie(block.Rows[0][1], first[len(first)-1], "1")
	}
}
