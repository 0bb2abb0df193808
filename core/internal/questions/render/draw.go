package render

import (
	"context"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// drawing is a picture with the nodes behind it, in the same order.
type drawing struct {
	sdk.Picture
	nodes []*sdk.Node
}

// draw reports false if the budget ended before every implied edge was found.
func (r *request) draw(ctx context.Context, whole *core.Graph, shown, focus view.Set) (_ *drawing, complete bool) {
	graph, members := whole, func(v core.Vertex) []core.Vertex { return []core.Vertex{v} }
	var folded *core.Folded
	if r.collapse > 0 {
		folderOf := func(v core.Vertex) string { return core.FolderAt(whole.Node(v).File, r.collapse) }
		folded = whole.Fold(shown.Members(), view.ShownByDefault, folderOf)
		graph, members, shown = folded.Graph, folded.Members, view.NewSet(folded.Graph, view.All(folded.Graph))
	}
	isFocus := func(v core.Vertex) bool { return slices.ContainsFunc(members(v), focus.Has) }
	isDrawn := func(arc core.Arc) bool { return shown[arc.From] && shown[arc.To] && view.ShownByDefault(arc) }
	implied, complete := r.implied(ctx, graph, isDrawn)
	vertices := shown.Members()
	if r.connected {
		vertices = list.Filter(vertices, func(v core.Vertex) bool {
			return isFocus(v) || slices.ContainsFunc(graph.Out(v), isDrawn) || slices.ContainsFunc(graph.In(v), isDrawn)
		})
	}
	canvas := view.NewCanvas(graph, "", vertices)
	for _, v := range vertices {
		if node := canvas.Node(v); folded == nil {
			node.Focus = focus[v]
		} else if files := folded.Files(v); files > 0 {
			node.Title, node.Focus = report.Count(files, "file"), isFocus(v)
		} else { // Readiness depends on what is not drawn, too.
			*node = view.Node(whole, members(v)[0])
			node.Focus = isFocus(v)
		}
	}
	canvas.Connect(func(arc core.Arc) bool { return view.ShownByDefault(arc) && !implied[arc.Edge] }, func(arc core.Arc, edge *sdk.PictureEdge) {
		if folded != nil && len(folded.Merged(arc)) > 1 {
			edge.Count = len(folded.Merged(arc))
		}
	})
	if len(implied) > 0 {
		canvas.Notes = []string{report.Count(len(implied), "implied edge") + " not drawn."}
	}
	return &drawing{Picture: canvas.Picture, nodes: list.Map(vertices, graph.Node)}, complete
}

func (r *request) implied(ctx context.Context, graph *core.Graph, isDrawn core.Follow) (edges map[*sdk.Edge]bool, complete bool) {
	if !r.reduce {
		return nil, true
	}
	arcs, complete := graph.Implied(ctx, func(arc core.Arc) bool { return isDrawn(arc) && core.Dependencies(arc) })
	edges = make(map[*sdk.Edge]bool, len(arcs))
	for _, arc := range arcs {
		edges[arc.Edge] = true
	}
	return edges, complete
}
