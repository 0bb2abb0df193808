package core

import (
	"slices"

	"github.com/spectool/spectool/core/internal/digraph"
	"github.com/spectool/spectool/sdk"
)

// Plan is the order in which unfinished work can be done. Every question takes
// readiness from here, so none can disagree.
type Plan struct {
	graph *Graph
	steps []step
	// waits has two events for each vertex, its start and its end, and an edge
	// from each event to those that must come before it.
	waits      *digraph.Graph
	components digraph.Components
	// after counts the phases that precede each event; stuck ones have none.
	after []int32
	stuck []bool
}

type step struct {
	unfinished bool
	// heldBy is the work whose Hold applies: this, a parent, or Nowhere.
	heldBy Vertex
	// blockingParents is whether a parent passes blockers down.
	blockingParents bool
	chain           int32
}

func startOf(v Vertex) int32     { return int32(v) * 2 }
func endOf(v Vertex) int32       { return int32(v)*2 + 1 }
func ownerOf(event int32) Vertex { return Vertex(event / 2) }

// Plan plans all the work in the graph.
func (g *Graph) Plan() *Plan { return g.plan() }

func (g *Graph) makePlan() *Plan {
	plan := &Plan{graph: g, steps: make([]step, g.Len())}
	for v := range g.Len() {
		plan.steps[v] = step{unfinished: g.isUnfinished(v), heldBy: Nowhere}
	}
	plan.waits = digraph.New(2*len(plan.steps), plan.waitEdges())
	plan.components = plan.waits.Components()
	plan.after, plan.stuck = make([]int32, plan.waits.Len()), make([]bool, plan.waits.Len())
	for _, event := range plan.components.Order {
		plan.schedule(event)
	}
	plan.measureChains()
	return plan
}

// isUnfinished counts the tasks of a finished spec as finished, since their own
// status is often kept outside version control.
func (g *Graph) isUnfinished(v Vertex) bool {
	node := g.Node(v)
	if node.Kind == sdk.KindTask && slices.ContainsFunc(g.Out(v), func(arc Arc) bool {
		return arc.Edge.Role == sdk.RoleHierarchy && g.Node(arc.To).State.Finished()
	}) {
		return false
	}
	return node.Kind.IsWork() && (node.Unreadable || !node.State.Finished())
}

// blocks reports whether an arc is a dependency that is not met, or leads from a
// task to a spec that is gone.
func (p *Plan) blocks(arc Arc) bool {
	switch {
	case arc.From == arc.To || !p.steps[arc.From].unfinished:
		return false
	case p.steps[arc.To].unfinished:
		return Dependencies(arc)
	default:
		return p.graph.Node(arc.To).Kind == sdk.KindMissing &&
			(Dependencies(arc) || arc.Edge.Role == sdk.RoleHierarchy && p.graph.Node(arc.From).Kind == sdk.KindTask)
	}
}

func (p *Plan) joinsUnfinishedParent(arc Arc) bool {
	return arc.From != arc.To && arc.Edge.Role == sdk.RoleHierarchy && p.steps[arc.From].unfinished && p.steps[arc.To].unfinished
}

func (p *Plan) passesBlockers(arc Arc) bool {
	return arc.Edge.Marks.Any(sdk.MarkInheritsBlockers) && p.joinsUnfinishedParent(arc)
}

func (p *Plan) waitEdges() []digraph.Edge {
	edges := make([]digraph.Edge, 0, len(p.steps)+len(p.graph.out))
	for v := range p.graph.Len() {
		if !p.steps[v].unfinished {
			continue
		}
		edges = append(edges, digraph.Edge{From: endOf(v), To: startOf(v)})
		for _, arc := range p.graph.Out(v) {
			if p.blocks(arc) {
				edges = append(edges, digraph.Edge{From: startOf(v), To: endOf(arc.To)})
			}
			if p.passesBlockers(arc) {
				edges = append(edges, digraph.Edge{From: startOf(v), To: startOf(arc.To)})
			}
			if p.joinsUnfinishedParent(arc) && p.graph.Node(v).Kind == sdk.KindTask {
				edges = append(edges, digraph.Edge{From: endOf(arc.To), To: endOf(v)})
			}
		}
	}
	return edges
}

// duration is 1 for the edge from a vertex's end to its own start, else 0.
func duration(event, earlier int32) int32 {
	if event%2 == 1 && earlier == event-1 {
		return 1
	}
	return 0
}

// schedule places an event, once all that it waits for is placed.
func (p *Plan) schedule(event int32) {
	v := ownerOf(event)
	node, own := p.graph.Node(v), &p.steps[v]
	p.stuck[event] = p.components.Cyclic(event) || node.Unreadable || node.Kind == sdk.KindMissing
	if event == startOf(v) && node.Hold != "" {
		own.heldBy = v
	}
	for _, earlier := range p.waits.Successors(event) {
		p.stuck[event] = p.stuck[event] || p.stuck[earlier]
		p.after[event] = max(p.after[event], p.after[earlier]+duration(event, earlier))
		if parent := ownerOf(earlier); event == startOf(v) && earlier == startOf(parent) {
			own.blockingParents = own.blockingParents || p.stuck[earlier] || p.after[earlier] > 0
			if own.heldBy == Nowhere {
				own.heldBy = p.steps[parent].heldBy
			}
		}
	}
}

func (p *Plan) measureChains() {
	behind := make([]int32, p.waits.Len())
	for _, event := range slices.Backward(p.components.Order) {
		if p.stuck[event] {
			continue
		}
		for _, earlier := range p.waits.Successors(event) {
			behind[earlier] = max(behind[earlier], behind[event]+duration(event, earlier))
		}
	}
	for v := range p.graph.Len() {
		p.steps[v].chain = behind[endOf(v)]
	}
}

// Readiness returns "" for anything but unfinished work.
func (p *Plan) Readiness(v Vertex) sdk.Readiness {
	switch {
	case !p.steps[v].unfinished:
		return ""
	case p.stuck[startOf(v)]:
		return sdk.Deadlocked
	case p.after[startOf(v)] > 0 || p.steps[v].heldBy != Nowhere:
		return sdk.Blocked
	default:
		return sdk.Ready
	}
}

// Phase returns the earliest phase, from 1, in which work can be done, or 0 if
// it is finished or deadlocked.
func (p *Plan) Phase(v Vertex) int {
	if !p.steps[v].unfinished || p.stuck[startOf(v)] {
		return 0
	}
	return int(p.after[startOf(v)]) + 1
}

// HeldBy returns the work whose [sdk.Node.Hold] keeps this from starting: itself,
// a parent, or [Nowhere].
func (p *Plan) HeldBy(v Vertex) Vertex { return p.steps[v].heldBy }

// ChainBehind returns the length of the longest chain of work that waits for this.
func (p *Plan) ChainBehind(v Vertex) int { return int(p.steps[v].chain) }

// Blockers returns the unmet dependencies of work, those that it inherits from
// blocked parents included.
func (p *Plan) Blockers(v Vertex) []Vertex {
	var blockers []Vertex
	var seen map[Vertex]bool
	for family := []Vertex{v}; len(family) > 0; family = family[1:] {
		for _, arc := range p.graph.Out(family[0]) {
			if p.blocks(arc) && arc.To != v {
				blockers = append(blockers, arc.To)
			} else if p.steps[arc.From].blockingParents && p.passesBlockers(arc) && !seen[arc.To] {
				if seen == nil {
					seen = map[Vertex]bool{v: true}
				}
				seen[arc.To], family = true, append(family, arc.To)
			}
		}
	}
	slices.Sort(blockers)
	return slices.Compact(blockers)
}

// Unblocks returns the unfinished work that depends directly on this.
func (p *Plan) Unblocks(v Vertex) []Vertex {
	var dependents []Vertex
	for _, arc := range p.graph.In(v) {
		if p.blocks(arc) {
			dependents = append(dependents, arc.From)
		}
	}
	return slices.Compact(dependents)
}

// Work returns the unfinished work, in the order of the ids. Given a target
// other than [Nowhere], it returns only that and what it still needs.
func (p *Plan) Work(target Vertex) []Vertex {
	needed := make([]bool, p.waits.Len())
	if target != Nowhere {
		needed[endOf(target)] = true
		for queue := []int32{endOf(target)}; len(queue) > 0; queue = queue[1:] {
			for _, earlier := range p.waits.Successors(queue[0]) {
				if !needed[earlier] {
					needed[earlier], queue = true, append(queue, earlier)
				}
			}
		}
	}
	var work []Vertex
	for v := range p.graph.Len() {
		if p.steps[v].unfinished && (target == Nowhere || needed[endOf(v)]) {
			work = append(work, v)
		}
	}
	return work
}

// CriticalPath returns a longest chain, first to last, of some [Plan.Work]. It
// has one vertex from each phase.
func (p *Plan) CriticalPath(work []Vertex) []Vertex {
	last, phases := Nowhere, 0
	for _, v := range work {
		if p.Phase(v) > phases {
			last, phases = v, p.Phase(v)
		}
	}
	if last == Nowhere {
		return nil
	}
	chain := []Vertex{last}
	for event := startOf(last); p.after[event] > 0; {
		before := p.waits.Successors(event)
		earlier := before[slices.IndexFunc(before, func(earlier int32) bool {
			return p.after[earlier]+duration(event, earlier) == p.after[event]
		})]
		if duration(event, earlier) == 1 {
			chain = append(chain, ownerOf(event))
		}
		event = earlier
	}
	slices.Reverse(chain)
	return chain
}
