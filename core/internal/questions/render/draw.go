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

func (s *selection) drawNodes(ctx context.Context) *Result {
	drawn, canvas := s.paint(ctx, s.graph, s.shown, s.named.Has, s.draws, nil)
	for _, arc := range s.graph.Arcs() {
		if arc.Edge.Kind == sdk.Uses && !s.draws(arc) && canvas.Has(arc.From) && canvas.Has(arc.To) {
			drawn.uses = append(drawn.uses, canvas.Edge(arc))
		}
	}
	for _, folder := range s.folders {
		frame(canvas, folder.ID, folder.Vertices)
	}
	drawn.Drawn = canvas.Picture
	return drawn
}

// frame puts the files of a folder in focus into a group, unless it is all that is drawn.
func frame(canvas *view.Canvas, title string, members []core.Vertex) {
	switch members = list.Filter(members, canvas.Has); len(members) {
	case 0, len(canvas.Nodes):
	case 1:
		canvas.Node(members[0]).Focus = true
	default:
		number := canvas.AddGroup(title, false)
		for _, v := range members {
			canvas.Node(v).Group = number
		}
	}
}

func (s *selection) drawFolders(ctx context.Context) *Result {
	// One step from a folder reaches only some of its neighbours' files, so counts among those would mislead.
	onlyAtFocus := len(s.folders) > 0 && s.reach() == 1
	folded := s.graph.Fold(s.shown.Members(), func(arc core.Arc) bool {
		return s.draws(arc) && (!onlyAtFocus || s.focus[arc.From] || s.focus[arc.To])
	}, s.folderOf)
	edges := &folderEdges{Folded: folded, minCount: s.minCount, isAgainst: folded.Against(ctx)}
	title := s.folderTitles(folded)
	isFocus := func(v core.Vertex) bool { return slices.ContainsFunc(folded.Members(v), s.named.Has) }
	all := view.All(folded.Graph)
	isHeavy := func(arc core.Arc) bool { return !edges.isLight(arc) }
	drawn, canvas := s.paint(ctx, folded.Graph, view.NewSet(folded.Graph, all), isFocus, isHeavy, edges.adjust)
	for _, v := range list.Filter(all, canvas.Has) {
		if node := canvas.Node(v); folded.Files(v) > 0 {
			node.Title = title(v)
		} else { // Readiness depends on what is not drawn, too.
			*node = view.Node(s.graph, folded.Members(v)[0])
			node.Focus = isFocus(v)
		}
	}
	for _, folder := range s.folders {
		inside := view.NewSet(s.graph, folder.Vertices)
		frame(canvas, folder.ID, list.Filter(all, func(v core.Vertex) bool { return inside[folded.Members(v)[0]] }))
	}
	drawn.Drawn = canvas.Picture
	drawn.Drawn.Notes = append(drawn.Drawn.Notes, edges.lightNote()...)
	return drawn
}

// paint draws what is shown of the whole graph or of a folded one.
func (r *request) paint(
	ctx context.Context, graph *core.Graph, shown view.Set, isFocus func(core.Vertex) bool,
	follow core.Follow, adjust func(core.Arc, *sdk.PictureEdge),
) (*Result, *view.Canvas) {
	isDrawn := func(arc core.Arc) bool { return shown[arc.From] && shown[arc.To] && follow(arc) }
	implied, complete := r.implied(ctx, graph, isDrawn)
	vertices := shown.Members()
	if r.connected {
		vertices = list.Filter(vertices, func(v core.Vertex) bool {
			return isFocus(v) || slices.ContainsFunc(graph.Out(v), isDrawn) || slices.ContainsFunc(graph.In(v), isDrawn)
		})
	}
	canvas := view.NewCanvas(graph, "", vertices)
	for i, v := range vertices {
		canvas.Nodes[i].Focus = isFocus(v)
	}
	canvas.Connect(func(arc core.Arc) bool { return follow(arc) && !implied[arc.Edge] }, adjust)
	if len(implied) > 0 {
		canvas.Notes = []string{report.Count(len(implied), "implied edge") + " not drawn."}
	}
	return &Result{nodes: list.Map(vertices, graph.Node), complete: complete}, canvas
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
