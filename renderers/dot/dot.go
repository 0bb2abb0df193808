// Package dot renders a result's picture in Graphviz's DOT language.
package dot

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/sdk"
)

// New returns the renderer named "dot".
func New() sdk.Renderer { return renderer{} }

type renderer struct{}

func (renderer) Describe() sdk.RendererInfo {
	return sdk.RendererInfo{
		Name:        "dot",
		Description: "A Graphviz drawing: pipe it to dot -Tsvg",
		Options:     []sdk.Option{drawing.LegendOption()},
		Uses:        sdk.ViewPicture | sdk.ViewDigest,
		Fence:       "dot",
		Codes:       []sdk.Code{drawing.CodeTooLarge},
	}
}

func (renderer) Render(ctx context.Context, request *sdk.RenderRequest, to io.Writer) (*sdk.RenderReply, error) {
	legend, err := output.Choice(request, drawing.LegendOption())
	if err != nil {
		return nil, err
	}
	layout, err := drawing.NewLayout(&request.Result.Picture)
	if err != nil {
		return nil, err
	}
	out := output.New(ctx, to)
	c := canvas{Layout: layout, out: out, statements: newStatements(out, len(layout.Nodes))}
	block := layout.Wrap()
	c.open(legend == "true")
	// Graphviz stacks clusters from the bottom up.
	c.block(block)
	for _, panel := range slices.Backward(layout.Panels) {
		c.panel(panel)
	}
	c.edges()
	c.ties(block)
	c.line("}")
	if c.stalls() {
		message := fmt.Sprintf("the drawing has %d nodes and %d edges, so Graphviz may stall on it", len(c.Nodes), len(c.Edges))
		return out.Finish(layout.TooLarge(message))
	}
	return out.Finish()
}

const (
	font = `fontname="Helvetica,Arial,sans-serif"`
	// captionColor is for the titles of nodes and groups.
	captionColor = "#475569"
	// fadedColor is translucent, as many such lines cross.
	fadedColor = "#94a3b859"
	// Groups that are ranked together each stretch across the drawing.
	maxLanes = 6
)

type canvas struct {
	*drawing.Layout
	out           *output.Writer
	statements    *statements
	smallIsolated bool
	clusters      int
}

// line writes what the library has no call for: defaults, and the frames of
// subgraphs whose contents are streamed.
func (c *canvas) line(parts ...string) {
	c.statements.flush()
	c.out.Line(parts...)
}

func (c *canvas) open(withLegend bool) {
	isolated := 0
	for _, panel := range c.Panels {
		isolated += len(panel.Isolated)
	}
	c.smallIsolated = isolated > drawing.MaxFullSizeIsolated && len(c.Edges) > 0 && !c.Board

	c.line("digraph spectool {")
	c.line("graph[rankdir=", string(c.Flow()), ",", c.ranking(), ",", c.spacing(), `,pad=0.3,outputorder=edgesfirst,`,
		font, `,fontsize=12,fontcolor="`, drawing.Ink, `",labelloc=t,labeljust=l];`)
	c.line(`node[shape=box,style="rounded,filled",margin="0.14,0.07",height=0.36,`, font, `,fontsize=11,fontcolor="`, drawing.Ink, `"];`)
	if c.Layered() { // The lines take much of the room, so the folders are larger.
		c.line(`node[fontsize=14,margin="0.2,0.08"];`)
	}
	if c.Board && !c.Layered() {
		c.line(`node[fontsize=`, boardFontSize, `,margin="0.12,0.08"];`)
	}
	c.line(`edge[color="`, drawing.Muted, `",arrowsize=0.7,`, font, `,fontsize=`, c.smallFontSize(), `,fontcolor="`, drawing.Muted, `"];`)
	if header := header(c.Layout, withLegend); header != "" {
		c.line("label=<", header, ">;")
	}
}

// spacing leaves room for the lines that run between columns, and beside cuts.
func (c *canvas) spacing() string {
	switch {
	case c.Layered():
		return "nodesep=0.3,ranksep=0.6"
	case c.hasCards() && len(c.Edges) == 0:
		return "nodesep=0.12,ranksep=0.3"
	case c.hasCards():
		return "nodesep=0.12,ranksep=0.7"
	case c.Staged:
		return "nodesep=0.18,ranksep=0.8"
	default:
		return "nodesep=0.18,ranksep=0.5"
	}
}

// ranking chooses between ranking all nodes together, which suits stages and a
// few large groups with edges between them, and packing unconnected parts side
// by side. Graphviz crashes if it is asked for both.
func (c *canvas) ranking() string {
	joinsGroups := false
	for i := range c.Edges {
		from := c.Nodes[c.Edges[i].From].Group
		to := c.Nodes[c.Edges[i].To].Group
		joinsGroups = joinsGroups || from != to && from > 0 && to > 0
	}
	// Packing loses the labels of edges, and among clusters can crash on them.
	if c.Staged || c.Board || c.Layered() || len(c.Nodes) == 0 || joinsGroups && len(c.Panels) <= maxLanes || c.hasLabels() {
		return "newrank=true"
	}
	return `pack=16,packmode="graph"`
}

func (c *canvas) hasLabels() bool {
	return slices.ContainsFunc(c.Edges, func(edge sdk.PictureEdge) bool { return drawing.Label(&edge, false) != "" })
}

func (c *canvas) panel(panel drawing.Panel) {
	if panel.Number > 0 {
		c.openCluster(panel.Group)
	}
	if c.IsStage(panel) {
		c.line("rank=same;node[width=2.9];")
	}
	for _, node := range c.Column(panel) {
		c.node(node, false)
	}
	crowded := len(panel.Linked) > 1 && len(panel.Isolated) > drawing.MaxFullSizeIsolated
	if c.smallIsolated && len(panel.Isolated) > 0 && (panel.Number == 0 || crowded) {
		c.openCluster(panel.IsolatedGroup())
		c.grid(panel.Isolated)
		c.line("}")
	} else {
		c.grid(panel.Isolated)
	}
	if panel.Number > 0 {
		c.line("}")
	}
}

func (c *canvas) openCluster(group sdk.Group) {
	look := `style="rounded,filled";fillcolor="#f8fafc";color="` + drawing.Faint + `";fontcolor="` + captionColor + `";`
	if group.Alert {
		look = `style="rounded,filled,dashed";penwidth=2;fillcolor="#fef2f2";color="` + drawing.AlertColor + `";`
		look += `fontcolor="` + drawing.AlertColor + `";`
	}
	if c.Flow() == sdk.RightToLeft {
		look += "labeljust=r;" // Graphviz mirrors the label with the ranks.
	}
	if c.hasCards() {
		look += `fontsize=14;fontcolor="` + drawing.Ink + `";fillcolor="#f1f5f9";color="#f1f5f9";`
	}
	c.clusters++
	c.line("subgraph cluster_", strconv.Itoa(c.clusters), " {")
	c.line("label=<<b>", markup(cmp.Or(group.Title, " ")), "</b>>;margin=12;", look)
}

func (c *canvas) grid(isolated []int) {
	if len(isolated) == 0 {
		return
	}
	c.line("{")
	c.line("edge[style=invis];")
	if c.smallIsolated {
		c.line(`node[fontsize=9,width=2.3,height=0.24,margin="0.08,0.02",penwidth=0.6];`)
	}
	runs := c.Grid(isolated)
	for _, run := range slices.Backward(runs) {
		for _, node := range run {
			c.node(node, c.smallIsolated)
		}
	}
	for _, run := range runs {
		for i := 1; i < len(run); i++ {
			c.statements.edge(run[i-1], run[i])
		}
	}
	c.line("}")
}
