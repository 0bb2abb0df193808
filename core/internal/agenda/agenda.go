// Package agenda says how far each piece of work has come, what it calls for, and
// which is the most pressing. Every front end takes these facts from here.
package agenda

import (
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/schedule"
	"github.com/spectool/spectool/core/internal/view"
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

	// Verify is for work that looks built.
	Verify Action = "verify"
	// Taken is for work that a branch or a worktree has.
	Taken Action = "taken"
	// Stalled is for work that was begun and then left.
	Stalled Action = "stalled"
	// Aside is for work whose own text says that it is not to be done now.
	Aside Action = "aside"
)

// IsFromEvidence reports whether the action rests on more than the work's status and parts.
func (a Action) IsFromEvidence() bool { return a == Verify || a == Taken || a == Stalled || a == Aside }

// Finding is what evidence says of some work.
type Finding struct {
	// Action is empty if the reason only adds to what the plan says.
	Action Action
	Reason string
	// Branch is the one that has taken the work.
	Branch string
	// IsOwn says that the branch which is checked out here is for the work.
	IsOwn bool
}

// Need is what [schedule.Need] asks for, with progress.
func Need(tasks bool) query.Need {
	need := schedule.Need(tasks)
	need.Content |= sdk.ContentProgress
	return need
}

// Agenda holds the facts about the work of one graph. It is not safe for concurrent use.
type Agenda struct {
	graph      *core.Graph
	items      map[core.Vertex]*Item
	dependents *dependents
	findings   map[string]Finding
}

// New returns the agenda of a graph, which needs [sdk.ContentProgress]. findings has what evidence says of the work, by id.
func New(graph *core.Graph, findings map[string]Finding) *Agenda {
	return &Agenda{graph: graph, items: map[core.Vertex]*Item{}, dependents: newDependents(graph), findings: findings}
}

// Item is one piece of work.
type Item struct {
	Vertex core.Vertex
	// Action is empty for finished work.
	Action Action
	// Chain is the length of the longest chain of work that waits for it, or for its umbrella.
	Chain    int
	Unblocks Dependents
	// EvidenceFrom is the work whose evidence gives the action: this, or the work that it is a task of. It may be nil.
	EvidenceFrom *Item

	graph *core.Graph
	tally
	tier tier
	// finding is what its own evidence says, if anything.
	finding Finding
	// isCurrent says that the format's own tool points at this work.
	isCurrent bool
	// urgencyFrom and chainFrom are the work that the urgency and the chain are taken from: this, or an umbrella.
	urgencyFrom, chainFrom core.Vertex
	// spec is the item of a task's spec, and otherwise the item itself.
	spec *Item
	// parent is nil unless the work is a part of unfinished work.
	parent *Item
	// statedChain is Chain, or 0 if only the order of a task list makes the chain.
	statedChain int
}

// Item returns the facts about a spec, a task or a stage.
func (a *Agenda) Item(v core.Vertex) *Item {
	if item := a.items[v]; item != nil {
		return item
	}
	node := a.graph.Node(v)
	plan := a.graph.Plan()
	item := &Item{
		Vertex: v, Chain: plan.ChainBehind(v), Unblocks: a.dependents.of(v),
		graph: a.graph, tally: tallyOf(a.graph, v), urgencyFrom: v, chainFrom: v,
		isCurrent: slices.Contains(node.Attributes, sdk.Attribute{Name: "current", Value: "true"}),
	}
	item.spec = item
	item.Action = item.statedAction()
	if finding, found := a.findings[item.ID()]; found && item.Action != "" && item.Action != Close {
		item.finding = finding
		if finding.Action != "" {
			item.Action = finding.Action
			item.EvidenceFrom = item
		}
	}
	item.tier = item.ownTier()
	a.items[v] = item // before its parent is visited, since two pieces of work may be parts of each other
	if parent := Parent(a.graph, v); parent != core.Nowhere && plan.Unfinished(parent) {
		item.inherit(a.Item(parent))
	}
	if node.Kind == sdk.KindSpec || isNeeded(a.graph, v) {
		item.statedChain = item.Chain
	}
	return item
}

// Rank returns the items of some unfinished work, the most pressing first.
func (a *Agenda) Rank(work []core.Vertex) []*Item {
	items := list.Map(work, a.Item)
	slices.SortFunc(items, morePressing)
	return items
}

func (i *Item) statedAction() Action {
	switch {
	case !i.graph.Plan().Unfinished(i.Vertex):
		return ""
	case i.openParts > 0:
		return Children
	case i.isComplete() && mayClose(i.Node()):
		return Close
	default:
		return Work
	}
}

// OfferedAction is the action that next gives by default. It differs from Action for a
// spec whose tasks are listed only on request: that spec is itself the work.
func (i *Item) OfferedAction() Action {
	if i.Action == Children && i.Node().HasTasks && !i.graph.Origin(i.Vertex).PlansTasks {
		return Work
	}
	return i.Action
}

// FollowsParent reports whether a task has an action from evidence that the work above it has too,
// so that a list of such work need not name the task.
func (i *Item) FollowsParent() bool {
	return i.Action.IsFromEvidence() && i.Node().Kind == sdk.KindTask && i.parent != nil && i.parent.Action == i.Action
}

// Branch returns the branch that has taken the work, or "".
func (i *Item) Branch() string {
	if i.EvidenceFrom == nil {
		return ""
	}
	return i.EvidenceFrom.finding.Branch
}

// Node returns what the source said of the work.
func (i *Item) Node() *sdk.Node { return i.graph.Node(i.Vertex) }

// ID returns the id that users see.
func (i *Item) ID() string { return i.graph.ID(i.Vertex) }

// Summary returns the opening of the work's text. The graph needs [sdk.ContentBodies].
func (i *Item) Summary() string { return view.Summary(i.Node()) }

// Blockers returns the unfinished work that this waits for.
func (i *Item) Blockers() []core.Vertex { return Blockers(i.graph, i.Vertex) }

// Priority is the one that ranks the work: its own, or that of a more urgent umbrella.
func (i *Item) Priority() string { return i.graph.Node(i.urgencyFrom).Priority }

// UnderWay reports whether unfinished work is in progress or half done.
func (i *Item) UnderWay() bool {
	return i.Action != "" && (i.Node().State == sdk.StateActive || i.isPartial())
}
