package render

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// selection is the part of a graph that a request asks for.
type selection struct {
	*request
	session *query.Session
	graph   *core.Graph
	// folders are the references that name one.
	folders []lookup.Match
	// named vertices are drawn whatever the filters say. focus adds the code in the folders.
	named, focus view.Set
	// out is what is excluded, which no walk passes through.
	out, shown view.Set
	// notes say what is left out by default.
	notes []string
}

func (r *request) choose(session *query.Session, graph *core.Graph, matches []lookup.Match) (*selection, error) {
	out, notes, err := r.excluded(session, graph)
	if err != nil {
		return nil, err
	}
	s := &selection{
		request: r, session: session, graph: graph, named: view.NewSet(graph), focus: view.NewSet(graph), out: out, notes: notes,
	}
	withTasks := false
	for _, match := range matches {
		if match.Folder != "" {
			s.folders = append(s.folders, match)
		} else {
			s.named[match.Vertex] = true
			s.out[match.Vertex] = false
			withTasks = withTasks || slices.Contains([]sdk.NodeKind{sdk.KindTask, sdk.KindStage}, graph.Node(match.Vertex).Kind)
		}
		for _, v := range match.Vertices {
			s.focus[v] = !s.out[v]
		}
	}
	inReach := func(v core.Vertex) bool { return !s.out[v] }
	beyond := 0
	if len(matches) > 0 {
		var near view.Set
		near, beyond = s.neighbourhood()
		inReach = near.Has
	}
	s.filter(inReach, withTasks)
	s.addLinks(inReach)
	s.notes = append(s.notes, view.Beyond(session, beyond, 0, s.reach())...)
	return s, nil
}

// reach is the depth of the walks. Around a collapsed folder it is 1, since more would reach almost everything.
func (s *selection) reach() int {
	switch {
	case s.depth != nil:
		return *s.depth
	case s.collapse > 0 && len(s.folders) > 0:
		return 1
	default:
		return view.DefaultDepth
	}
}

func (s *selection) filter(inReach func(core.Vertex) bool, withTasks bool) {
	s.shown = slices.Clone(s.named)
	archived := 0
	for v := range s.graph.Len() {
		node := s.graph.Node(v)
		switch {
		case s.shown[v] || !inReach(v) || node.Kind == sdk.KindMissing || node.Kind == sdk.KindStage:
		case !s.wantsKind(node.Kind, withTasks) || !s.passes(s.graph, v):
		case node.State == sdk.StateArchived && !s.archived && !list.ContainsFold(s.statuses, "archived"):
			archived++
		default:
			s.shown[v] = true
		}
	}
	if archived > 0 {
		s.notes = append(s.notes, fmt.Sprintf("%d archived not shown; %s shows them.", archived, s.session.Flag("archived")))
	}
}

// addLinks adds the stages of what is shown, and the stages and the missing nodes that it leads to.
func (s *selection) addLinks(inReach func(core.Vertex) bool) {
	graph := s.graph
	shown := s.shown
	isStage := func(v core.Vertex) bool { return graph.Node(v).Kind == sdk.KindStage && inReach(v) }
	isWanted := func(stage core.Vertex) bool { return !s.open || graph.Plan().Unfinished(stage) }
	holdsShown := func(arc core.Arc) bool { return shown[arc.To] && graph.Node(arc.To).Kind == sdk.KindTask }
	staged := false
	for v := range graph.Len() {
		if isStage(v) {
			staged = true
			shown[v] = shown[v] || isWanted(v) && (s.asksFor(sdk.KindStage) || slices.ContainsFunc(graph.Out(v), holdsShown))
		}
	}
	if staged {
		for _, visit := range graph.Walk(shown.Members(), core.Upstream, func(arc core.Arc) bool { return isStage(arc.To) }) {
			shown[visit.Vertex] = isWanted(visit.Vertex)
		}
	}
	onlyMissing := slices.Equal(s.kinds, []string{string(sdk.KindMissing)})
	for _, arc := range graph.Arcs() {
		if graph.Node(arc.To).Kind != sdk.KindMissing || !inReach(arc.To) {
			continue
		}
		if shown[arc.From] && s.wantsKind(sdk.KindMissing, false) || onlyMissing && s.passes(graph, arc.From) {
			shown[arc.To] = true
		}
	}
}

func (r *request) wantsKind(kind sdk.NodeKind, withTasks bool) bool {
	switch {
	case kind == sdk.KindTask && r.tasks:
		return true
	case len(r.kinds) > 0:
		return r.asksFor(kind) || r.collapse > 0 && kind == sdk.KindFile && r.asksFor(sdk.KindFolder)
	default:
		return kind != sdk.KindExternal && (kind != sdk.KindTask || withTasks)
	}
}

func (r *request) passes(graph *core.Graph, v core.Vertex) bool {
	node := graph.Node(v)
	hasStatus := len(r.statuses) == 0 || list.ContainsFold(r.statuses, node.Status) || list.ContainsFold(r.statuses, string(node.State)) ||
		list.ContainsFold(r.statuses, string(graph.Plan().Readiness(v)))
	hasTag := len(r.tags) == 0 || slices.ContainsFunc(node.Tags, func(tag string) bool { return list.ContainsFold(r.tags, tag) })
	return hasStatus && hasTag && view.InAreas(node, r.areas) && (!r.open || graph.Plan().Readiness(v) != "")
}

// draws reports whether an arc of the whole graph is drawn if its ends are. Uses
// are many, so unless they are asked for only those of a named file are.
func (s *selection) draws(arc core.Arc) bool {
	return view.ShownByDefault(arc) || arc.Edge.Kind == sdk.Uses && (s.uses || s.named[arc.From] || s.named[arc.To])
}

// neighbourhood returns what the focus needs and what needs it, to a depth, with
// its tasks and its direct relations of other kinds, and counts what lies further.
func (s *selection) neighbourhood() (near view.Set, beyond int) {
	graph := s.graph
	focus := s.focus.Members()
	depth := s.reach()
	near = slices.Clone(s.focus)
	far := view.NewSet(graph)
	isKept := func(arc core.Arc) bool { return !s.out[arc.From] && !s.out[arc.To] }
	isStep := func(arc core.Arc) bool {
		return isKept(arc) && (core.Dependencies(arc) || s.uses && arc.Edge.Kind == sdk.Uses)
	}
	for _, way := range []core.Way{core.Upstream, core.Downstream} {
		for _, visit := range graph.Walk(focus, way, isStep) {
			if depth == 0 || visit.Depth <= depth {
				near[visit.Vertex] = true
			} else {
				far[visit.Vertex] = graph.Node(visit.Vertex).Kind != sdk.KindExternal
			}
		}
	}
	isPart := func(arc core.Arc) bool {
		return isKept(arc) && view.IsHierarchy(arc) && graph.Node(arc.From).Kind == sdk.KindTask
	}
	for _, visit := range graph.Walk(focus, core.Downstream, isPart) {
		near[visit.Vertex] = true
	}
	isRelation := func(arc core.Arc) bool { return isKept(arc) && s.draws(arc) }
	for _, v := range focus {
		for _, visit := range view.Neighbours(graph, v, isRelation, graph.Out(v), graph.In(v)) {
			near[visit.Vertex] = true
		}
	}
	return near, len(slices.DeleteFunc(far.Members(), near.Has))
}

// withPlannedTasks returns the selection with the tasks of its unfinished specs, where their format plans by tasks.
// It returns nil if that adds nothing.
func (s *selection) withPlannedTasks() *selection {
	wider := *s
	wider.shown = slices.Clone(s.shown)
	for v := range s.graph.Len() {
		if s.graph.Node(v).Kind == sdk.KindTask && s.graph.Origin(v).PlansTasks && !s.out[v] {
			spec := agenda.SpecOf(s.graph, v)
			wider.shown[v] = s.shown[v] || s.shown[spec] && s.graph.Plan().Unfinished(spec)
		}
	}
	if slices.Equal(wider.shown, s.shown) {
		return nil
	}
	wider.addLinks(func(v core.Vertex) bool { return !s.out[v] })
	return &wider
}
