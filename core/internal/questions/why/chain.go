package why

import (
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// The kinds of step that no edge states: from a mentioned folder to a path within it, and from work to one of its tasks.
const (
	holds   sdk.EdgeKind = "holds"
	hasTask sdk.EdgeKind = "has_task"
)

// shortestChain first follows dependencies and imports. If they give no chain it adds
// the uses edges, and then everything that work waits for in a plan.
func shortestChain(graph *core.Graph, from, to lookup.Match) []core.Arc {
	starts := view.NewSet(graph, from.Vertices)
	ends := view.NewSet(graph, to.Vertices)
	// Of two folders that are nested, the outer one stands for the rest of its files.
	outer := starts
	inner := to
	if len(from.Vertices) < len(to.Vertices) {
		outer = ends
		inner = from
	}
	for _, v := range inner.Vertices {
		outer[v] = from.ID == to.ID
	}
	if chain := search(graph, starts, ends, core.Dependencies); chain != nil {
		return chain
	}
	withUses := func(arc core.Arc) bool { return core.Dependencies(arc) || view.IsUse(arc) }
	if chain := search(graph, starts, ends, withUses); chain != nil || from.Folder != "" || to.Folder != "" {
		return chain
	}
	return searchPlan(graph, from.Vertex, to.Vertex)
}

// searchPlan also goes up to a parent whose blockers a child inherits, and down to the tasks of work that must be finished.
// A parent need only have started, so its other tasks are not needed.
func searchPlan(graph *core.Graph, from, to core.Vertex) []core.Arc {
	type event struct {
		vertex core.Vertex
		isEnd  bool
	}
	type visit struct {
		event
		via      core.Arc
		previous *visit
	}
	seen := map[event]bool{}
	for queue := []*visit{{event: event{from, true}}}; len(queue) > 0; queue = queue[1:] {
		current := queue[0]
		if current.event == (event{to, true}) && current.previous != nil {
			var chain []core.Arc
			for ; current.previous != nil; current = current.previous {
				chain = append(chain, current.via)
			}
			slices.Reverse(chain)
			return chain
		}
		reach := func(arc core.Arc, isEnd bool) {
			if next := (event{arc.To, isEnd}); arc.From != arc.To && !seen[next] {
				seen[next] = true
				queue = append(queue, &visit{next, arc, current})
			}
		}
		for _, arc := range graph.Out(current.vertex) {
			if core.Dependencies(arc) || arc.Edge.Marks.Any(sdk.MarkInheritsBlockers) {
				reach(arc, core.Dependencies(arc))
			}
		}
		for _, arc := range graph.In(current.vertex) {
			if task := graph.Node(arc.From); current.isEnd && view.IsHierarchy(arc) && task.Kind == sdk.KindTask && !task.Optional {
				edge := &sdk.Edge{Kind: hasTask, Role: sdk.RoleDependency, File: task.File, Line: task.Line}
				reach(core.Arc{From: arc.To, To: arc.From, Edge: edge}, true)
			}
		}
	}
	return nil
}

// search is a breadth-first search that also follows mentions. It goes backwards from the ends,
// since a file has few folders above it and a folder has many files.
func search(graph *core.Graph, starts, ends view.Set, follow core.Follow) []core.Arc {
	onward := make([]core.Arc, graph.Len())
	first := core.Nowhere
	for queue := ends.Members(); len(queue) > 0 && first == core.Nowhere; queue = queue[1:] {
		reach := func(arc core.Arc) {
			if onward[arc.From].Edge != nil || ends[arc.From] && (ends[arc.To] || !starts[arc.From]) || first != core.Nowhere {
				return
			}
			onward[arc.From] = arc
			queue = append(queue, arc.From)
			if starts[arc.From] {
				first = arc.From
			}
		}
		for _, arc := range graph.In(queue[0]) {
			if follow(arc) || view.IsMention(arc) {
				reach(arc)
			}
		}
		if graph.Node(queue[0]).Kind == sdk.KindFile {
			for _, folder := range view.FoldersAbove(graph, graph.ID(queue[0])) {
				reach(core.Arc{From: folder, To: queue[0], Edge: &sdk.Edge{Kind: holds, Role: sdk.RoleAssociation}})
			}
		}
	}
	if first == core.Nowhere {
		return nil
	}
	chain := []core.Arc{onward[first]}
	for last := chain[0]; !ends[last.To]; last = chain[len(chain)-1] {
		chain = append(chain, onward[last.To])
	}
	return chain
}
