package render

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// choose returns the vertices to draw, and notes on what is left out unasked.
func (r *request) choose(session *query.Session, graph *core.Graph, focus []core.Vertex) (shown view.Set, notes []string) {
	shown = view.NewSet(graph, focus)
	inReach := func(core.Vertex) bool { return true }
	beyond := 0
	if len(focus) > 0 {
		var near view.Set
		near, beyond = neighbourhood(graph, focus, r.depth)
		inReach = near.Has
	}
	withTasks := slices.ContainsFunc(focus, func(v core.Vertex) bool { return graph.Node(v).Kind == sdk.KindTask })
	archived := 0
	for v := range graph.Len() {
		node := graph.Node(v)
		switch {
		case shown[v] || !inReach(v) || node.Kind == sdk.KindMissing || node.Kind == sdk.KindStage:
		case !r.wantsKind(node.Kind, withTasks) || !r.passes(graph, v):
		case node.State == sdk.StateArchived && !r.archived && !list.ContainsFold(r.statuses, "archived"):
			archived++
		default:
			shown[v] = true
		}
	}
	r.addLinks(graph, shown, inReach)
	if archived > 0 {
		notes = append(notes, fmt.Sprintf("%d archived not shown; %s shows them.", archived, session.Flag("archived")))
	}
	return shown, append(notes, view.Beyond(session, beyond, 0, r.depth)...)
}

// addLinks adds the stages and the missing nodes that what is shown leads to.
func (r *request) addLinks(graph *core.Graph, shown view.Set, inReach func(core.Vertex) bool) {
	toStage := func(arc core.Arc) bool { return graph.Node(arc.To).Kind == sdk.KindStage && inReach(arc.To) }
	for v := range graph.Len() {
		shown[v] = shown[v] || graph.Node(v).Kind == sdk.KindStage && r.names(sdk.KindStage) && inReach(v)
	}
	for _, visit := range graph.Walk(shown.Members(), core.Upstream, toStage) {
		shown[visit.Vertex] = !r.open || graph.Plan().Unfinished(visit.Vertex)
	}
	onlyMissing := slices.Equal(r.kinds, []string{string(sdk.KindMissing)})
	for _, arc := range graph.Arcs() {
		if graph.Node(arc.To).Kind != sdk.KindMissing || !inReach(arc.To) {
			continue
		}
		if shown[arc.From] && r.wantsKind(sdk.KindMissing, false) || onlyMissing && r.passes(graph, arc.From) {
			shown[arc.To] = true
		}
	}
}

func (r *request) wantsKind(kind sdk.NodeKind, withTasks bool) bool {
	if len(r.kinds) > 0 {
		return r.names(kind) || r.collapse > 0 && kind == sdk.KindFile && r.names(sdk.KindFolder)
	}
	return kind != sdk.KindExternal && (kind != sdk.KindTask || withTasks)
}

func (r *request) passes(graph *core.Graph, v core.Vertex) bool {
	node := graph.Node(v)
	hasStatus := len(r.statuses) == 0 || list.ContainsFold(r.statuses, node.Status) || list.ContainsFold(r.statuses, string(node.State)) ||
		list.ContainsFold(r.statuses, string(graph.Plan().Readiness(v)))
	hasTag := len(r.tags) == 0 || slices.ContainsFunc(node.Tags, func(tag string) bool { return list.ContainsFold(r.tags, tag) })
	return hasStatus && hasTag && view.InAreas(node, r.areas) && (!r.open || graph.Plan().Readiness(v) != "")
}

// neighbourhood returns what the focus needs and what needs it, to a depth, with
// its direct relations of other kinds, and counts what lies further.
func neighbourhood(graph *core.Graph, focus []core.Vertex, depth int) (near view.Set, beyond int) {
	near, far := view.NewSet(graph, focus), view.NewSet(graph)
	for _, way := range []core.Way{core.Upstream, core.Downstream} {
		for _, visit := range graph.Walk(focus, way, core.Dependencies) {
			if depth == 0 || visit.Depth <= depth {
				near[visit.Vertex] = true
			} else {
				far[visit.Vertex] = graph.Node(visit.Vertex).Kind != sdk.KindExternal
			}
		}
	}
	for _, v := range focus {
		for _, visit := range view.Neighbours(graph, v, view.ShownByDefault, graph.Out(v), graph.In(v)) {
			near[visit.Vertex] = true
		}
	}
	return near, len(slices.DeleteFunc(far.Members(), near.Has))
}
