package agenda

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// Bottleneck is work, and how much unfinished work waits for it at any depth.
type Bottleneck struct {
	Vertex  core.Vertex
	Waiting int
}

// Bottlenecks ranks those of some work that others wait for, and says how many there
// are. Neither the order of a task list nor work on hold makes one. Counting for all is
// quadratic, so in a large graph only those with the longest chains and the most dependents are ranked.
func Bottlenecks(graph *core.Graph, work []core.Vertex) (ranked []Bottleneck, total int) {
	const baseSteps, passes = 2_000_000, 8
	plan, direct := graph.Plan(), newDependents(graph)
	for _, v := range work {
		waiting := direct.of(v)
		frees := slices.ContainsFunc(waiting.Listed, func(other core.Vertex) bool { return plan.HeldBy(other) == core.Nowhere })
		if frees && (graph.Node(v).Kind == sdk.KindSpec || isNeeded(graph, v)) {
			ranked = append(ranked, Bottleneck{Vertex: v, Waiting: waiting.Count + plan.ChainBehind(v)})
		}
	}
	total = len(ranked)
	mostWaiting := func(a, b Bottleneck) int {
		return cmp.Or(cmp.Compare(b.Waiting, a.Waiting), cmp.Compare(a.Vertex, b.Vertex))
	}
	slices.SortFunc(ranked, mostWaiting)
	walk := waitWalk{graph: graph, reachedFrom: make([]core.Vertex, graph.Len())}
	budget := baseSteps + passes*(int(graph.Len())+len(graph.Arcs()))
	counted := 0
	for ; counted < total && walk.steps < budget; counted++ {
		ranked[counted].Waiting = walk.count(ranked[counted].Vertex)
	}
	ranked = ranked[:counted]
	slices.SortFunc(ranked, mostWaiting)
	return ranked, total
}

// isNeeded reports whether unfinished work states that it depends on v.
func isNeeded(graph *core.Graph, v core.Vertex) bool {
	return slices.ContainsFunc(graph.In(v), func(arc core.Arc) bool { return core.Stated(arc) && graph.Plan().Readiness(arc.From) != "" })
}

type waitWalk struct {
	graph *core.Graph
	// reachedFrom holds the last start that reached each vertex, plus one.
	reachedFrom []core.Vertex
	queue       []core.Vertex
	steps       int
}

func (w *waitWalk) count(start core.Vertex) (waiting int) {
	reach := func(v core.Vertex) {
		if w.reachedFrom[v] != start+1 {
			w.reachedFrom[v], w.queue = start+1, append(w.queue, v)
			waiting += list.OneIf(v != start && !isStage(w.graph, v))
		}
	}
	w.queue = w.queue[:0]
	reach(start)
	for at := 0; at < len(w.queue); at++ { //nolint:intrange // reach lengthens the queue
		v := w.queue[at]
		w.steps += 1 + len(w.graph.In(v)) + len(w.graph.Out(v))
		for _, next := range waitingFor(w.graph, v) {
			reach(next)
		}
		for _, arc := range w.graph.In(v) {
			if v != start && arc.Edge.Marks.Any(sdk.MarkInheritsBlockers) && w.graph.Plan().Unfinished(arc.From) {
				reach(arc.From)
			}
		}
	}
	return waiting
}
