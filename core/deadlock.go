package core

import (
	"cmp"
	"context"
	"slices"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// Cause says why work can never start as things stand.
type Cause string

// The causes of a deadlock.
const (
	CauseCycle      Cause = "cycle"
	CauseMissing    Cause = "missing"
	CauseUnreadable Cause = "unreadable"
	// CauseWaiting is for work that only waits on other deadlocked work.
	CauseWaiting Cause = "waiting"
)

// Deadlock is one piece of work that cannot be planned.
type Deadlock struct {
	Vertex Vertex
	Cause  Cause
	// Unresolved are its blockers that cannot be planned either.
	Unresolved []Vertex
	// Remove holds the arcs to delete: the cuts of a cycle, or those to missing work.
	Remove []Arc
	// Culprit is the unreadable work, or the work at the root of a wait.
	Culprit Vertex
	// File and Line say what must be repaired in an unreadable culprit. Line is 0 if it is not known.
	File string
	Line int
}

// Deadlocks explains those of some [Plan.Work] that are deadlocked. minimal
// is as for [Graph.Cuts], under a smaller budget.
func (p *Plan) Deadlocks(ctx context.Context, work []Vertex) (deadlocks []Deadlock, minimal bool) {
	stuck := list.Filter(work, func(v Vertex) bool { return p.stuck[startOf(v)] })
	if len(stuck) == 0 {
		return nil, true
	}
	cuts, minimal := p.graph.cutsWithin(ctx, p.InCycle, adviceBudget)
	ownCuts := map[Vertex][]Arc{}
	firstCut := map[int32]Arc{}
	for _, cut := range slices.Backward(cuts) {
		ownCuts[cut.From] = append(ownCuts[cut.From], cut)
		firstCut[p.components.Of[startOf(cut.From)]] = cut
	}
	roots := p.rootCauses()
	deadlocks = make([]Deadlock, 0, len(stuck))
	for _, v := range stuck {
		deadlock := Deadlock{Vertex: v, Cause: CauseWaiting, Culprit: roots[startOf(v)]}
		deadlock.Unresolved = slices.DeleteFunc(p.Blockers(v), func(blocker Vertex) bool { return !p.stuck[endOf(blocker)] })
		missing, unreadable := p.brokenDependencies(v)
		switch {
		case p.graph.Node(v).Unreadable:
			deadlock.Cause = CauseUnreadable
			deadlock.Culprit = v
		case p.components.Cyclic(startOf(v)):
			deadlock.Cause = CauseCycle
			deadlock.Remove = ownCuts[v]
			slices.Reverse(deadlock.Remove)
			if cut, ok := firstCut[p.components.Of[startOf(v)]]; ok && deadlock.Remove == nil {
				deadlock.Remove = []Arc{cut}
			} else if !ok { // a task that needs its own spec closes a cycle that no arcs form
				deadlock.Remove = slices.DeleteFunc(slices.Clone(p.graph.Out(v)), func(arc Arc) bool { return !p.InCycle(arc) })
			}
		case len(missing) > 0:
			deadlock.Cause = CauseMissing
			deadlock.Remove = missing
		case unreadable != Nowhere:
			deadlock.Cause = CauseUnreadable
			deadlock.Culprit = unreadable
		}
		culprit := p.graph.vertices[deadlock.Culprit]
		fault := culprit.part.faults[culprit.node]
		deadlock.File = culprit.part.Path(cmp.Or(fault.File, culprit.node.File))
		deadlock.Line = fault.Line
		deadlocks = append(deadlocks, deadlock)
	}
	return deadlocks, minimal
}

// InCycle reports whether an arc lies on a circle of waiting. That may run
// through a parent, as when it depends on its own child.
func (p *Plan) InCycle(arc Arc) bool {
	component := p.components.Of[startOf(arc.From)]
	return p.blocks(arc) && component == p.components.Of[endOf(arc.To)] ||
		p.passesBlockers(arc) && component == p.components.Of[startOf(arc.To)]
}

func (p *Plan) brokenDependencies(v Vertex) (missing []Arc, unreadable Vertex) {
	unreadable = Nowhere
	for _, arc := range p.graph.Out(v) {
		switch node := p.graph.Node(arc.To); {
		case !p.blocks(arc):
		case node.Kind == sdk.KindMissing:
			missing = append(missing, arc)
		case node.Unreadable && unreadable == Nowhere:
			unreadable = arc.To
		}
	}
	return missing, unreadable
}

// rootCauses gives, for each stuck event, the work whose repair comes first.
func (p *Plan) rootCauses() []Vertex {
	roots := make([]Vertex, p.waits.Len())
	for _, event := range p.components.Order {
		roots[event] = ownerOf(event)
		if p.components.Cyclic(event) {
			continue
		}
		for _, earlier := range p.waits.Successors(event) {
			if p.stuck[earlier] && p.graph.Node(ownerOf(earlier)).Kind != sdk.KindMissing {
				roots[event] = roots[earlier]
				break
			}
		}
	}
	return roots
}
