package core

import (
	"slices"

	"github.com/spectool/spectool/sdk"
)

// Blockers returns the unmet dependencies of work, those that it inherits from
// blocked parents included. One may be a stage, or a parent in place of its own very many.
func (p *Plan) Blockers(v Vertex) []Vertex {
	var blockers []Vertex
	seen := map[Vertex]bool{v: true}
	for family := []Vertex{v}; len(family) > 0; family = family[1:] {
		for _, arc := range p.graph.Out(family[0]) {
			if p.blocks(arc) && arc.To != v || p.inheritsTooMany(arc) {
				blockers = append(blockers, arc.To)
			} else if p.steps[arc.From].blockingParents && p.passesBlockers(arc) && !seen[arc.To] {
				seen[arc.To] = true
				family = append(family, arc.To)
			}
		}
	}
	slices.Sort(blockers)
	return slices.Compact(blockers)
}

func (p *Plan) inheritsTooMany(arc Arc) bool {
	start := startOf(arc.To)
	return p.steps[arc.To].inheritance > maxInherited && p.passesBlockers(arc) && (p.stuck[start] || p.after[start] > 0)
}

// Unblocks returns the unfinished work and stages that depend directly on this.
func (p *Plan) Unblocks(v Vertex) []Vertex {
	var dependents []Vertex
	for _, arc := range p.graph.In(v) {
		if p.blocks(arc) {
			dependents = append(dependents, arc.From)
		}
	}
	return slices.Compact(dependents)
}

// Work returns the unfinished work that is in scope, in the order of the ids. Given a target other
// than [Nowhere], it returns only that, what it still needs, and their parts.
func (p *Plan) Work(target Vertex) []Vertex {
	var needed []bool
	if target != Nowhere {
		needed = p.eventsBefore(target)
	}
	work := []Vertex{}
	for v := range p.graph.Len() {
		if p.isOpenWork(v) && (target == Nowhere && p.graph.InScope(v) || target != Nowhere && needed[endOf(v)]) {
			work = append(work, v)
		}
	}
	return work
}

func (p *Plan) eventsBefore(target Vertex) []bool {
	needed := make([]bool, p.waits.Len())
	queue := []int32(nil)
	add := func(event int32) {
		if !needed[event] {
			needed[event] = true
			queue = append(queue, event)
		}
	}
	for add(endOf(target)); len(queue) > 0; queue = queue[1:] {
		for _, earlier := range p.waits.Successors(queue[0]) {
			add(earlier)
		}
		if v := ownerOf(queue[0]); queue[0] == endOf(v) {
			for _, arc := range p.graph.In(v) {
				if p.joinsUnfinishedParent(arc) && p.graph.Node(arc.From).Kind == sdk.KindSpec && !p.graph.Node(arc.From).Optional {
					add(endOf(arc.From))
				}
			}
		}
	}
	return needed
}

// Slack returns, for each of some [Plan.Work], how many phases it can slip without
// lengthening the plan of that work. Deadlocked work has 0.
func (p *Plan) Slack(work []Vertex) []int {
	planned := make([]bool, p.waits.Len())
	phases := 0
	for _, v := range work {
		planned[endOf(v)] = true
		phases = max(phases, p.Phase(v))
	}
	for _, event := range slices.Backward(p.components.Order) {
		for _, earlier := range p.waits.Successors(event) {
			planned[earlier] = planned[earlier] || planned[event]
		}
	}
	behind := p.phasesBehind(func(event int32) bool { return planned[event] })
	slack := make([]int, len(work))
	for i, v := range work {
		if !p.stuck[endOf(v)] {
			slack[i] = max(phases-int(p.after[startOf(v)]+behind[startOf(v)]), 0)
		}
	}
	return slack
}

// CriticalPath returns a longest chain, first to last, of some [Plan.Work]. It has one vertex
// from each phase up to its last, which is on hold only if all the work that has a phase is.
func (p *Plan) CriticalPath(work []Vertex) []Vertex {
	last := Nowhere
	phases := 0
	allHeld := !slices.ContainsFunc(work, func(v Vertex) bool { return p.Phase(v) > 0 && p.HeldBy(v) == Nowhere })
	for _, v := range work {
		if p.Phase(v) > phases && (allHeld || p.HeldBy(v) == Nowhere) {
			last = v
			phases = p.Phase(v)
		}
	}
	if last == Nowhere {
		return nil
	}
	chain := append(make([]Vertex, 0, phases), last)
	for event := startOf(last); p.after[event] > 0; {
		before := p.waits.Successors(event)
		earlier := before[slices.IndexFunc(before, func(earlier int32) bool {
			return p.after[earlier]+p.duration(event, earlier) == p.after[event]
		})]
		if p.duration(event, earlier) == 1 {
			chain = append(chain, ownerOf(event))
		}
		event = earlier
	}
	slices.Reverse(chain)
	return chain
}
