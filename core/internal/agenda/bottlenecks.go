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

// Bottlenecks ranks the given work by how much waits for it, and says how many bottlenecks
// there are. Waiting that comes only from the order of a task list, or from work on hold, makes
// none. Counting is quadratic, so in a large graph only the likeliest ones are counted and ranked.
func Bottlenecks(graph *core.Graph, work []core.Vertex) (ranked []Bottleneck, total int) {
	const (
		baseSteps = 2_000_000
		passes    = 8
	)
	plan := graph.Plan()
	direct := newDependents(graph)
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
	walk := waitWalk{graph: graph, visitedFrom: slices.Repeat([]core.Vertex{core.Nowhere}, int(graph.Len()))}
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

// waitWalk is a breadth-first search that is run from many starts.
type waitWalk struct {
	graph *core.Graph
	// visitedFrom holds the last start that reached each vertex, so that it need not be cleared between searches.
	visitedFrom []core.Vertex
	steps       int
}

// count returns how much work waits for start, at any depth.
func (w *waitWalk) count(start core.Vertex) (waiting int) {
	w.visitedFrom[start] = start
	for queue := []core.Vertex{start}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		w.steps += 1 + len(w.graph.In(v)) + len(w.graph.Out(v))
		next := waitingFor(w.graph, v)
		if v != start {
			waiting += list.OneIf(!isStage(w.graph, v))
			next = append(next, w.blockedParts(v)...)
		}
		for _, other := range next {
			if w.visitedFrom[other] != start {
				w.visitedFrom[other] = start
				queue = append(queue, other)
			}
		}
	}
	return waiting
}

// blockedParts returns the unfinished parts that inherit whatever blocks v.
func (w *waitWalk) blockedParts(v core.Vertex) (parts []core.Vertex) {
	for _, arc := range w.graph.In(v) {
		if arc.Edge.Marks.Any(sdk.MarkInheritsBlockers) && w.graph.Plan().Unfinished(arc.From) {
			parts = append(parts, arc.From)
		}
	}
	return parts
}
