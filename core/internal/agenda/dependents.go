package agenda

import (
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// maxBehindStage bounds the list of what waits for a stage. Each member of the stage
// repeats that list, so without a bound the answer would grow quadratically.
const maxBehindStage = 10

// Dependents is the unfinished work that waits directly for something, or for a stage that holds it.
type Dependents struct {
	// Listed has all that waits directly, and the first few behind each stage.
	Listed []core.Vertex
	// Count is exact unless large stages overlap, and never too high.
	Count int
}

type dependents struct {
	graph  *core.Graph
	stages map[core.Vertex]*stage
}

type stage struct {
	behind Dependents
	// hasWork says that it waits for work of its own, and not only for other stages.
	hasWork bool
}

func newDependents(graph *core.Graph) *dependents {
	return &dependents{graph: graph, stages: map[core.Vertex]*stage{}}
}

func (d *dependents) of(v core.Vertex) (found Dependents) {
	fromStage := isStage(d.graph, v)
	for _, waiting := range waitingFor(d.graph, v) {
		if !isStage(d.graph, waiting) {
			found.Listed = append(found.Listed, waiting)
		} else if next := d.stage(waiting); !fromStage || !next.hasWork {
			found.Listed = append(found.Listed, next.behind.Listed...)
			found.Count = max(found.Count, next.behind.Count)
		}
	}
	slices.Sort(found.Listed)
	found.Listed = slices.Compact(found.Listed)
	found.Count = max(found.Count, len(found.Listed))
	return found
}

func (d *dependents) stage(v core.Vertex) *stage {
	if d.stages[v] == nil {
		known := &stage{hasWork: slices.ContainsFunc(Members(d.graph, v), func(member core.Vertex) bool {
			return d.graph.Plan().Readiness(member) != ""
		})}
		d.stages[v] = known // before those behind it, which may lead back here
		known.behind = d.of(v)
		known.behind.Listed = list.First(known.behind.Listed, maxBehindStage)
	}
	return d.stages[v]
}

func isStage(graph *core.Graph, v core.Vertex) bool { return graph.Node(v).Kind == sdk.KindStage }

// waitingFor returns the unfinished work and stages that cannot go on before v ends.
func waitingFor(graph *core.Graph, v core.Vertex) []core.Vertex {
	waiting := graph.Plan().Unblocks(v)
	for _, arc := range graph.Out(v) {
		if arc.Edge.Role == sdk.RoleHierarchy && isStage(graph, arc.To) && !graph.Node(v).Optional {
			waiting = append(waiting, arc.To)
		}
	}
	return waiting
}

// Members returns what a stage is made of, whichever way its edges run.
func Members(graph *core.Graph, stage core.Vertex) (members []core.Vertex) {
	for _, arc := range graph.Out(stage) {
		if core.Dependencies(arc) {
			members = append(members, arc.To)
		}
	}
	for _, arc := range graph.In(stage) {
		if arc.Edge.Role == sdk.RoleHierarchy {
			members = append(members, arc.From)
		}
	}
	return members
}

// Blockers returns the work that this waits for. A stage is not listed: its unfinished members are listed instead.
func Blockers(graph *core.Graph, v core.Vertex) (blockers []core.Vertex) {
	plan := graph.Plan()
	isRequired := func(member core.Vertex) bool { return plan.Unfinished(member) && !graph.Node(member).Optional }
	seen := map[core.Vertex]bool{}
	for queue := plan.Blockers(v); len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if seen[next] {
			continue
		}
		seen[next] = true
		if isStage(graph, next) {
			queue = append(queue, plan.Blockers(next)...)
			queue = append(queue, list.Filter(Members(graph, next), isRequired)...)
		} else {
			blockers = append(blockers, next)
		}
	}
	slices.Sort(blockers)
	return blockers
}
