package agenda

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// actionOrder is the first thing that work is sorted by.
var actionOrder = []Action{Work, Close, Verify, Taken, Children, Stalled, Aside}

// tier is the second thing that work is sorted by. The lowest comes first.
type tier uint8

const (
	// own is the work of the branch that is checked out.
	own tier = iota
	// forced is a task that was started in spite of an unmet dependency.
	forced
	started
	// continuing is a task of a spec that is under way.
	continuing
	unstarted
	optional
	draft
)

func (i *Item) ownTier() tier {
	node := i.Node()
	switch {
	case i.finding.IsOwn:
		return own
	case node.State == sdk.StateActive && i.waivedDependency() != core.Nowhere:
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

// waivedDependency returns an unfinished dependency that the work's own tool does not wait for.
func (i *Item) waivedDependency() core.Vertex {
	for _, arc := range i.graph.Out(i.Vertex) {
		if arc.Edge.Marks.Any(sdk.MarkWaived) && i.graph.Plan().Unfinished(arc.To) {
			return arc.To
		}
	}
	return core.Nowhere
}

// inherit makes a part at least as pressing as its umbrella, and gives a task the action that evidence gives its spec.
func (i *Item) inherit(umbrella *Item) {
	i.parent = umbrella
	if umbrella.Chain > i.Chain {
		i.Chain = umbrella.Chain
		i.chainFrom = umbrella.chainFrom
	}
	if compareUrgency(umbrella.urgency(), i.urgency()) < 0 {
		i.urgencyFrom = umbrella.urgencyFrom
	}
	if i.Node().Kind == sdk.KindSpec { // A begun epic does not make every spec in it pressing.
		return
	}
	i.spec = umbrella.spec
	if i.Action != "" && i.EvidenceFrom == nil && i.tier != own && umbrella.Action.IsFromEvidence() {
		i.Action = umbrella.Action
		i.EvidenceFrom = umbrella.EvidenceFrom
	}
	if umbrella.tier == own && i.tier < optional {
		i.tier = own
	} else if i.tier == unstarted {
		i.tier = max(umbrella.tier, continuing)
	}
}

func (i *Item) urgency() int { return i.graph.Node(i.urgencyFrom).Urgency }

// compareUrgency puts 0, which means none, last.
func compareUrgency(a, b int) int { return cmp.Compare(uint(a-1), uint(b-1)) }

// dateInTier returns the latest date of the item's spec, or "" for work of another tier. It
// puts a feature that is being built ahead of an old one whose last boxes were never ticked.
func (i *Item) dateInTier(of tier) sdk.Date {
	if i.tier != of {
		return ""
	}
	return max(i.spec.Node().Updated, i.spec.Node().Created)
}

func morePressing(a, b *Item) int {
	if a.Action != b.Action {
		return compareActions(a, b)
	}
	if a.FollowsParent() != b.FollowsParent() {
		return list.LastIf(a.FollowsParent(), b.FollowsParent())
	}
	if a.tier != b.tier {
		return cmp.Compare(a.tier, b.tier)
	}
	// Tasks are first compared by their specs, so that a long list does not outrank a pressing one.
	return cmp.Or(
		list.FirstIf(a.spec.isCurrent, b.spec.isCurrent),
		cmp.Compare(b.spec.Chain, a.spec.Chain),
		cmp.Compare(b.spec.Unblocks.Count, a.spec.Unblocks.Count),
		cmp.Compare(b.dateInTier(continuing), a.dateInTier(continuing)),
		cmp.Compare(b.statedChain, a.statedChain),
		compareUrgency(a.urgency(), b.urgency()),
		compareUrgency(a.Node().Urgency, b.Node().Urgency),
		cmp.Compare(b.dateInTier(started), a.dateInTier(started)),
		cmp.Compare(b.spec.share(), a.spec.share()),
		cmp.Compare(a.spec.Vertex, b.spec.Vertex),
		cmp.Compare(b.Chain, a.Chain),
		cmp.Compare(b.Unblocks.Count, a.Unblocks.Count),
		cmp.Compare(a.Vertex, b.Vertex),
	)
}

// InTurn lets the projects take turns within each action of some ranked work, so that a large plan does not bury the others' best work.
func InTurn(ranked []*Item) []*Item {
	type queue struct {
		project string
		action  Action
	}
	lengths := map[queue]int{}
	turns := map[*Item]int{}
	for _, item := range ranked {
		key := queue{item.graph.Origin(item.Vertex).Name(), item.Action}
		turns[item] = lengths[key]
		lengths[key]++
	}
	return slices.SortedStableFunc(slices.Values(ranked), func(a, b *Item) int {
		return cmp.Or(compareActions(a, b), cmp.Compare(turns[a], turns[b]))
	})
}

func compareActions(a, b *Item) int {
	return cmp.Compare(slices.Index(actionOrder, a.Action), slices.Index(actionOrder, b.Action))
}
