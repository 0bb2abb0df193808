package core

import (
	"slices"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/digraph"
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
	// behind counts the phases that must follow each event.
	behind []int32
	// overruled holds the implied orders that contradict what is stated.
	overruled map[*sdk.Edge]bool
}

type step struct {
	// unfinished is set for work, and for a stage that waits for some.
	unfinished, isStage bool
	// blockingParents is whether a parent passes blockers down.
	blockingParents bool
	// inheritance counts the blockers that a child would inherit from this work and its parents, up to maxInherited+1.
	inheritance uint8
	// heldBy is the work whose Hold applies: this, a parent, or Nowhere.
	heldBy Vertex
}

// maxInherited keeps the blockers of many children from costing the square of their number.
const maxInherited = 32

func startOf(v Vertex) int32     { return int32(v) * 2 }
func endOf(v Vertex) int32       { return int32(v)*2 + 1 }
func ownerOf(event int32) Vertex { return Vertex(event / 2) }

// Plan plans all the work in the graph.
func (g *Graph) Plan() *Plan { return g.plan() }

func (g *Graph) makePlan() *Plan {
	plan := &Plan{graph: g, steps: make([]step, g.Len()), overruled: map[*sdk.Edge]bool{}}
	for v := range g.Len() {
		node := g.Node(v)
		plan.steps[v] = step{
			unfinished: node.Kind.IsWork() && (node.Unreadable || !node.State.Finished()), isStage: node.Kind == sdk.KindStage, heldBy: Nowhere,
		}
	}
	plan.finishTasks()
	plan.order()
	// An implied order that is on a cycle is dropped. A stage's own edges go last, so that it keeps its members.
	for _, fromStages := range []bool{false, true} {
		if plan.overrule(fromStages) {
			plan.order()
		}
	}
	plan.after = make([]int32, plan.waits.Len())
	plan.stuck = make([]bool, plan.waits.Len())
	for _, event := range plan.components.Order {
		plan.schedule(event)
	}
	plan.behind = plan.phasesBehind(func(int32) bool { return true })
	return plan
}

func (p *Plan) order() {
	p.settleStages()
	p.waits = digraph.New(2*len(p.steps), p.waitEdges())
	p.components = p.waits.Components()
}

// finishTasks counts the tasks below finished work as finished, since their own
// status is often kept outside version control, or never updated.
func (p *Plan) finishTasks() {
	g := p.graph
	isPart := func(arc Arc) bool { return arc.Edge.Role == sdk.RoleHierarchy && g.Node(arc.From).Kind != sdk.KindSpec }
	var parents []Vertex
	for v := range g.Len() {
		if g.Node(v).State.Finished() && slices.ContainsFunc(g.In(v), isPart) {
			parents = append(parents, v)
		}
	}
	for _, visit := range g.Walk(parents, Downstream, isPart) {
		p.steps[visit.Vertex].unfinished = false
	}
}

// blocks reports whether an arc is a dependency that is not met, or leads from a
// task to a spec that is gone.
func (p *Plan) blocks(arc Arc) bool { return p.steps[arc.From].unfinished && p.wouldBlock(arc) }

func (p *Plan) wouldBlock(arc Arc) bool {
	switch {
	case arc.From == arc.To || arc.Edge.Marks.Any(sdk.MarkWaived):
		return false
	case arc.Edge.Kind == sdk.Follows:
		return p.followsUnfinished(arc) && !p.graph.Node(arc.To).Optional
	case p.steps[arc.To].unfinished:
		return Dependencies(arc)
	default:
		return p.graph.Node(arc.To).Kind == sdk.KindMissing &&
			(Dependencies(arc) || arc.Edge.Role == sdk.RoleHierarchy && p.graph.Node(arc.From).Kind == sdk.KindTask)
	}
}

func (p *Plan) followsUnfinished(arc Arc) bool {
	return arc.Edge.Kind == sdk.Follows && arc.From != arc.To && p.steps[arc.To].unfinished && !p.overruled[arc.Edge]
}

func (p *Plan) joinsUnfinishedParent(arc Arc) bool {
	return arc.From != arc.To && arc.Edge.Role == sdk.RoleHierarchy && p.steps[arc.From].unfinished && p.steps[arc.To].unfinished
}

// holdsUpParent reports whether a parent cannot end before this child does.
func (p *Plan) holdsUpParent(arc Arc) bool {
	if !p.joinsUnfinishedParent(arc) {
		return false
	}
	child := p.graph.Node(arc.From)
	return !child.Optional && (child.Kind == sdk.KindTask || p.steps[arc.To].isStage)
}

// passesBlockers reports whether an arc's source inherits the blockers of its target. That holds
// for some parents, and for optional work in a sequence: what follows it still waits for what it waits for.
func (p *Plan) passesBlockers(arc Arc) bool {
	if arc.Edge.Kind == sdk.Follows {
		return p.steps[arc.From].unfinished && p.followsUnfinished(arc) && p.graph.Node(arc.To).Optional
	}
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
			if p.holdsUpParent(arc) {
				edges = append(edges, digraph.Edge{From: endOf(arc.To), To: endOf(v)})
			}
		}
	}
	return edges
}

// duration is 1 for the edge from the end of work to its own start, else 0.
func (p *Plan) duration(event, earlier int32) int32 {
	if event%2 == 1 && earlier == event-1 && !p.steps[ownerOf(event)].isStage {
		return 1
	}
	return 0
}

// schedule places an event, once all that it waits for is placed.
func (p *Plan) schedule(event int32) {
	v := ownerOf(event)
	own := &p.steps[v]
	node := p.graph.Node(v)
	p.stuck[event] = p.components.Cyclic(event) || node.Unreadable || node.Kind == sdk.KindMissing
	if event == startOf(v) && node.Hold != "" {
		own.heldBy = v
	}
	for _, earlier := range p.waits.Successors(event) {
		p.stuck[event] = p.stuck[event] || p.stuck[earlier]
		p.after[event] = max(p.after[event], p.after[earlier]+p.duration(event, earlier))
		if event == startOf(v) {
			own.inheritance = min(own.inheritance+1, maxInherited+1)
		}
		if parent := ownerOf(earlier); event == startOf(v) && earlier == startOf(parent) {
			own.inheritance = min(own.inheritance+p.steps[parent].inheritance, maxInherited+1)
			own.blockingParents = own.blockingParents || p.stuck[earlier] || p.after[earlier] > 0
			if own.heldBy == Nowhere && !p.graph.Node(parent).Optional {
				own.heldBy = p.steps[parent].heldBy
			}
		}
	}
}

// phasesBehind counts the phases that must follow each event, among some events.
func (p *Plan) phasesBehind(counts func(event int32) bool) []int32 {
	behind := make([]int32, p.waits.Len())
	for _, event := range slices.Backward(p.components.Order) {
		if p.stuck[event] || !counts(event) {
			continue
		}
		for _, earlier := range p.waits.Successors(event) {
			behind[earlier] = max(behind[earlier], behind[event]+p.duration(event, earlier))
		}
	}
	return behind
}

// Unfinished reports whether v is unfinished work, or a stage that waits for some.
func (p *Plan) Unfinished(v Vertex) bool { return p.steps[v].unfinished }

func (p *Plan) isOpenWork(v Vertex) bool { return p.steps[v].unfinished && !p.steps[v].isStage }

// Readiness returns "" for anything but unfinished work.
func (p *Plan) Readiness(v Vertex) sdk.Readiness {
	switch {
	case !p.isOpenWork(v):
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
// it is finished or deadlocked. A stage's is that of its last member.
func (p *Plan) Phase(v Vertex) int {
	if !p.steps[v].unfinished || p.stuck[startOf(v)] {
		return 0
	}
	return int(p.after[startOf(v)] + p.duration(endOf(v), startOf(v)))
}

// HeldBy returns the work whose [sdk.Node.Hold] keeps this from starting: itself,
// a parent, or [Nowhere].
func (p *Plan) HeldBy(v Vertex) Vertex { return p.steps[v].heldBy }

// ChainBehind returns the length of the longest chain of work that waits for this.
func (p *Plan) ChainBehind(v Vertex) int { return int(p.behind[endOf(v)]) }

// settleStages marks the stages that wait for anything, through other stages too.
func (p *Plan) settleStages() {
	var stages, queue []Vertex
	for v := range p.graph.Len() {
		if p.steps[v].isStage {
			p.steps[v].unfinished = false
			stages = append(stages, v)
		}
	}
	open := func(stage Vertex) {
		if p.steps[stage].isStage && !p.steps[stage].unfinished {
			p.steps[stage].unfinished = true
			queue = append(queue, stage)
		}
	}
	for _, stage := range stages {
		for _, arc := range p.graph.Out(stage) {
			if p.wouldBlock(arc) {
				open(stage)
			}
		}
		for _, arc := range p.graph.In(stage) {
			if arc.Edge.Role == sdk.RoleHierarchy && p.steps[arc.From].unfinished && !p.graph.Node(arc.From).Optional {
				open(stage)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, arc := range p.graph.In(queue[0]) {
			if p.wouldBlock(arc) {
				open(arc.From)
			}
		}
		for _, arc := range p.graph.Out(queue[0]) {
			if arc.Edge.Role == sdk.RoleHierarchy {
				open(arc.To)
			}
		}
	}
}

// overrule drops the implied orders that lie on a circle of waiting, either those
// of stages or the others, and reports whether there were any.
func (p *Plan) overrule(fromStages bool) bool {
	found := list.Filter(p.graph.out, func(arc Arc) bool {
		return arc.Edge.Kind == sdk.Follows && p.steps[arc.From].isStage == fromStages && p.InCycle(arc)
	})
	for _, arc := range found {
		p.overruled[arc.Edge] = true
	}
	return len(found) > 0
}
