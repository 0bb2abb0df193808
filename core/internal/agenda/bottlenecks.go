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
	walk := waitWalk{graph: graph, stops: make([]stop, graph.Len())}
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
	stops []stop
	// links holds each stop's run of those that wait for it, and then of its heirs.
	links, queue []core.Vertex
	steps        int
}

// stop keeps what every walk needs of a vertex in one place, since a large graph is slow to read out of order.
type stop struct {
	// reachedFrom is the last start that reached it, plus one.
	reachedFrom core.Vertex
	// The rest is set once steps is. Its heirs inherit whatever blocks it.
	steps, first, firstHeir, end int32
	isStage                      bool
}

func (w *waitWalk) count(start core.Vertex) (waiting int) {
	w.queue, w.stops[start].reachedFrom = append(w.queue[:0], start), start+1
	for at := 0; at < len(w.queue); at++ {
		here := w.stop(w.queue[at])
		w.steps += int(here.steps)
		links := w.links[here.first:here.firstHeir]
		if at > 0 {
			links, waiting = w.links[here.first:here.end], waiting+list.OneIf(!here.isStage)
		}
		for _, next := range links {
			if w.stops[next].reachedFrom != start+1 {
				w.stops[next].reachedFrom, w.queue = start+1, append(w.queue, next)
			}
		}
	}
	return waiting
}

func (w *waitWalk) stop(v core.Vertex) *stop {
	here := &w.stops[v]
	if here.steps > 0 {
		return here
	}
	here.steps, here.isStage = int32(1+len(w.graph.In(v))+len(w.graph.Out(v))), isStage(w.graph, v)
	here.first, w.links = int32(len(w.links)), append(w.links, waitingFor(w.graph, v)...)
	here.firstHeir = int32(len(w.links))
	for _, arc := range w.graph.In(v) {
		if arc.Edge.Marks.Any(sdk.MarkInheritsBlockers) && w.graph.Plan().Unfinished(arc.From) {
			w.links = append(w.links, arc.From)
		}
	}
	here.end = int32(len(w.links))
	return here
}
