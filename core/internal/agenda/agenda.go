// Package agenda says what to do about each piece of unfinished work, and which is the most pressing.
package agenda

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/schedule"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Action is what unfinished work calls for.
type Action string

// The actions.
const (
	Work Action = "work"
	// Close is for work whose parts are all finished.
	Close Action = "close"
	// Children is for an umbrella, whose unfinished parts are the work.
	Children Action = "children"
)

// Need is what [schedule.Need] asks for, with progress.
func Need(tasks bool) query.Need {
	need := schedule.Need(tasks)
	need.Content |= sdk.ContentProgress
	return need
}

// standing orders work before any other fact does.
type standing uint8

const (
	// forced is a task that was started in spite of an unmet dependency.
	forced standing = iota
	started
	// continuing is a task of a spec that is under way.
	continuing
	unstarted
	optional
	draft
)

// Item is unfinished work, with the facts that rank it.
type Item struct {
	Vertex core.Vertex
	Action Action
	// Chain is the longest chain of work that waits for it, or for its umbrella.
	Chain    int
	Unblocks Dependents

	graph *core.Graph
	tally
	standing standing
	// isCurrent says that the format's own tool points at this work.
	isCurrent bool
	// urgency is ownUrgency, or that of an umbrella which is more urgent.
	urgency, ownUrgency int
	// urgencyFrom and chainFrom are the work that those facts are taken from.
	urgencyFrom, chainFrom core.Vertex
	// spec is the item of a task's spec, and otherwise the item itself.
	spec *Item
	// statedChain is Chain, unless only the order of a task list makes it.
	statedChain int
}

// Rank returns the items of some unfinished work, the most pressing first.
func Rank(graph *core.Graph, work []core.Vertex) []*Item {
	known := ranker{graph: graph, items: map[core.Vertex]*Item{}, dependents: newDependents(graph)}
	items := list.Map(work, known.item)
	slices.SortFunc(items, morePressing)
	return items
}

type ranker struct {
	graph      *core.Graph
	items      map[core.Vertex]*Item
	dependents *dependents
}

func (r *ranker) item(v core.Vertex) *Item {
	if item := r.items[v]; item != nil {
		return item
	}
	node, plan := r.graph.Node(v), r.graph.Plan()
	item := &Item{
		Vertex: v, Action: Work, Chain: plan.ChainBehind(v), Unblocks: r.dependents.of(v),
		graph: r.graph, tally: tallyOf(r.graph, v), urgency: node.Urgency, ownUrgency: node.Urgency, urgencyFrom: v, chainFrom: v,
		isCurrent: slices.Contains(node.Attributes, sdk.Attribute{Name: "current", Value: "true"}),
	}
	item.spec = item
	r.items[v] = item // before its parent, which may be a part of it too
	if item.openParts > 0 {
		item.Action = Children
	} else if item.isComplete() && !node.Unreadable {
		item.Action = Close
	}
	item.standing = item.ownStanding()
	if parent := Parent(r.graph, v); parent != core.Nowhere && plan.Unfinished(parent) {
		item.inherit(r.item(parent))
	}
	if node.Kind == sdk.KindSpec || isNeeded(r.graph, v) {
		item.statedChain = item.Chain
	}
	return item
}

func (i *Item) ownStanding() standing {
	node := i.Node()
	switch {
	case node.State == sdk.StateActive && i.overtaken() != core.Nowhere:
		return forced
	case node.Draft:
		return draft
	case node.State == sdk.StateActive:
		return started
	case node.Optional:
		return optional
	case i.isPartial():
		return started
	case i.isCurrent:
		return continuing
	default:
		return unstarted
	}
}

// overtaken returns an unfinished dependency that the work's own tool does not wait for.
func (i *Item) overtaken() core.Vertex {
	for _, arc := range i.graph.Out(i.Vertex) {
		if arc.Edge.Marks.Any(sdk.MarkWaived) && i.graph.Plan().Unfinished(arc.To) {
			return arc.To
		}
	}
	return core.Nowhere
}

func (i *Item) inherit(umbrella *Item) {
	if umbrella.Chain > i.Chain {
		i.Chain, i.chainFrom = umbrella.Chain, umbrella.chainFrom
	}
	if compareUrgency(umbrella.urgency, i.urgency) < 0 {
		i.urgency, i.urgencyFrom = umbrella.urgency, umbrella.urgencyFrom
	}
	if i.Node().Kind == sdk.KindSpec { // A begun epic does not make every spec in it pressing.
		return
	}
	i.spec = umbrella.spec
	if i.standing == unstarted {
		i.standing = max(umbrella.standing, continuing)
	}
}

// freshness tells a feature that is being built from one whose last boxes were never ticked.
// It is empty for work of another standing.
func (i *Item) freshness(of standing) sdk.Date {
	if i.standing != of {
		return ""
	}
	return max(i.spec.Node().Updated, i.spec.Node().Created)
}

// compareUrgency puts 0, for none, last.
func compareUrgency(a, b int) int { return cmp.Compare(uint(a-1), uint(b-1)) }

func morePressing(a, b *Item) int {
	if a.Action != b.Action {
		order := []Action{Work, Close, Children}
		return cmp.Compare(slices.Index(order, a.Action), slices.Index(order, b.Action))
	}
	if a.standing != b.standing {
		return cmp.Compare(a.standing, b.standing)
	}
	// A task is first weighed as its spec is, so that a long list does not outrank a pressing one.
	return cmp.Or(
		cmp.Compare(list.OneIf(b.spec.isCurrent), list.OneIf(a.spec.isCurrent)),
		cmp.Compare(b.spec.Chain, a.spec.Chain),
		cmp.Compare(b.spec.Unblocks.Count, a.spec.Unblocks.Count),
		cmp.Compare(b.freshness(continuing), a.freshness(continuing)),
		cmp.Compare(b.statedChain, a.statedChain),
		compareUrgency(a.urgency, b.urgency),
		compareUrgency(a.ownUrgency, b.ownUrgency),
		cmp.Compare(b.freshness(started), a.freshness(started)),
		cmp.Compare(b.spec.share(), a.spec.share()),
		cmp.Compare(a.spec.Vertex, b.spec.Vertex),
		cmp.Compare(b.Chain, a.Chain),
		cmp.Compare(b.Unblocks.Count, a.Unblocks.Count),
		cmp.Compare(a.Vertex, b.Vertex),
	)
}

func (i *Item) share() float64 { return float64(i.Done) / float64(max(i.Total, 1)) }

// Node returns what the source said of the work.
func (i *Item) Node() *sdk.Node { return i.graph.Node(i.Vertex) }

// Priority is the one that ranks the work: its own, or that of a more urgent umbrella.
func (i *Item) Priority() string { return i.graph.Node(i.urgencyFrom).Priority }

// UnderWay reports whether the work is in progress or half done.
func (i *Item) UnderWay() bool { return i.Node().State == sdk.StateActive || i.isPartial() }

// Reason gives the facts that rank the work, the weightiest first.
func (i *Item) Reason() string {
	return cmp.Or(strings.Join(i.Facts(), "; "), "nothing blocks it")
}

// Facts returns the clauses of [Item.Reason].
func (i *Item) Facts() []string {
	facts := i.stateFacts()
	switch {
	case i.statedChain > 0 && i.chainFrom == i.Vertex:
		facts = append(facts, fmt.Sprintf("a chain of %d waits on it", i.Chain))
	case i.spec != i && i.spec.Chain > 0:
		facts = append(facts, fmt.Sprintf("a chain of %d waits on its spec", i.spec.Chain))
	case i.spec == i && i.Chain > 0:
		facts = append(facts, fmt.Sprintf("a chain of %d waits on its umbrella %s", i.Chain, i.graph.ID(i.chainFrom)))
	}
	if i.Unblocks.Count > 0 {
		facts = append(facts, "unblocks "+strconv.Itoa(i.Unblocks.Count))
	}
	if priority := i.Priority(); priority != "" && i.urgencyFrom == i.Vertex {
		facts = append(facts, "priority "+priority)
	} else if priority != "" {
		facts = append(facts, "priority "+priority+" from "+i.graph.ID(i.urgencyFrom))
	}
	return facts
}

func (i *Item) stateFacts() (facts []string) {
	switch {
	case i.standing == forced:
		facts = append(facts, "started ahead of "+i.graph.ID(i.overtaken()))
	case i.standing == draft:
		facts = append(facts, "a draft")
	case i.standing == optional:
		facts = append(facts, "optional")
	case i.Action == Close:
	case i.Node().State == sdk.StateActive:
		facts = append(facts, "in progress")
	case i.standing == continuing && i.spec.isCurrent:
		facts = append(facts, "the current spec")
	case i.Action == Children:
	case i.standing == continuing && i.spec.Done > 0:
		facts = append(facts, "spec "+i.spec.Count())
	case i.standing == continuing:
		facts = append(facts, "spec in progress")
	}
	if lacks, found := strings.CutPrefix(i.Node().Status, "no-"); found && i.Total == 0 { // as in "no-tasks"
		facts = append(facts, "no "+lacks+" yet")
	}
	switch boxes := i.Node().Progress; {
	case i.Action == Close && i.ofParts && !i.Node().HasTasks && boxes.Done < boxes.Total && i.Node().Kind == sdk.KindSpec:
		return append(facts, i.Count(), fmt.Sprintf("%d of its own boxes unticked", boxes.Total-boxes.Done))
	case i.Action != Work || i.Done > 0:
		return append(facts, i.Count())
	}
	return facts
}

// Count words the progress, as in "3/6 done".
func (p Progress) Count() string { return fmt.Sprintf("%d/%d done", p.Done, p.Total) }
