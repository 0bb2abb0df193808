package agenda_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// sketch is a graph to be adjusted. An id with a slash is a task of what comes before the last one.
type sketch struct{ *sdk.LoadReply }

func newSketch(words string) sketch {
	s := sketch{asktest.Sketch(words)}
	for i, node := range s.Nodes {
		if at := strings.LastIndex(node.ID, "/"); at > 0 {
			s.Nodes[i].Kind = sdk.KindTask
			s.join(node.ID[:at], node.ID)
		}
	}
	return s
}

func (s sketch) node(id string) *sdk.Node {
	for i := range s.Nodes {
		if s.Nodes[i].ID == id {
			return &s.Nodes[i]
		}
	}
	return nil
}

func (s sketch) join(parent string, parts ...string) {
	for _, part := range parts {
		s.Edges = append(s.Edges, sdk.Edge{From: part, To: parent, Kind: sdk.ChildOf, Role: sdk.RoleHierarchy, Marks: sdk.MarkInheritsBlockers})
	}
}

// imply turns every dependency into an order that the format only implies.
func (s sketch) imply() {
	for i := range s.Edges {
		if s.Edges[i].Kind == sdk.DependsOn {
			s.Edges[i].Kind = sdk.Follows
		}
	}
}

func (s sketch) link() *core.Graph {
	return core.Link([]core.Part{{Source: "sketch", Reply: s.LoadReply}})
}

func (s sketch) ready() (*core.Graph, []*agenda.Item) {
	graph := s.link()
	plan := graph.Plan()
	ready := list.Filter(plan.Work(core.Nowhere), func(v core.Vertex) bool { return plan.Readiness(v) == sdk.Ready })
	return graph, agenda.New(graph, nil).Rank(ready)
}

func (s sketch) expect(t *testing.T, rows ...string) {
	t.Helper()
	graph, items := s.ready()
	got := list.Map(items, func(item *agenda.Item) string {
		return fmt.Sprintf("%s %s: %s", item.Action, graph.ID(item.Vertex), item.Reason())
	})
	asktest.Equal(t, "rows", got, rows)
}

func TestWorkUnderWayIsFirstAndDraftsAreLast(t *testing.T) {
	s := newSketch("draft waits>draft half begun:active needed late>needed plain spare")
	s.node("draft").Draft, s.node("draft").Urgency = true, 1
	s.node("half").Progress = sdk.Progress{Done: 3, Total: 6}
	s.node("spare").Optional = true
	s.expect(t, "work half: 3/6 done", "work begun: in progress", "work needed: unblocks late",
		"work plain: nothing blocks it", "work spare: optional", "work draft: a draft; unblocks waits")
}

func TestUmbrellasAndFinishedListsAreNoWork(t *testing.T) {
	s := newSketch("epic part other:done ticked over last:done")
	s.join("epic", "part", "other")
	s.join("over", "last")
	s.node("ticked").Progress, s.node("over").Progress = sdk.Progress{Done: 22, Total: 22}, sdk.Progress{Total: 4}
	s.expect(t, "work part: nothing blocks it", "close over: 1/1 done; 4 of its own boxes unticked", "close ticked: 22/22 done",
		"children epic: 1/2 done")
}

func TestWorkOnHoldIsNeverClosable(t *testing.T) {
	s := newSketch("a a/1:done")
	s.node("a").Hold = "its verification failed"
	graph := s.link()
	v, _ := graph.ByID("a")
	asktest.Equal(t, "action", agenda.New(graph, nil).Item(v).Action, agenda.Work)
	asktest.Equal(t, "closable", agenda.Closable(graph, v), false)
}

func TestTasksThatWereNotReadKeepASpecOpen(t *testing.T) {
	s := newSketch("a a/1:done")
	s.node("a").HasTasks, s.node("a").Progress = true, sdk.Progress{Done: 1, Total: 3}
	s.expect(t, "work a: 1/3 done")
}

func TestAnOptionalTaskDoesNotKeepASpecOpen(t *testing.T) {
	s := newSketch("a a/1:done a/2")
	s.node("a/2").Optional = true
	s.expect(t, "work a/2: optional", "close a: 1/1 done")
}

func TestAPartInheritsFromItsUmbrella(t *testing.T) {
	s := newSketch("alone epic part release>epic")
	s.join("epic", "part")
	s.node("epic").Priority, s.node("epic").Urgency = "P0", 1
	s.node("alone").Priority, s.node("alone").Urgency = "P1", 2
	s.expect(t, "work part: other work waits for its umbrella epic; priority P0 from epic", "work alone: priority P1",
		"children epic: 0/1 done; unblocks release; priority P0")
}

func TestTheLeavesOfASpecUnderWayComeBeforeALongList(t *testing.T) {
	s := newSketch("a a/1 a/2>a/1 a/3>a/2 b b/1:done b/2 b/2/x")
	s.imply()
	s.expect(t, "work b/2/x: spec 1/2 done", "work a/1: unblocks task 2", "children b: 1/2 done",
		"children b/2: 0/1 done", "children a: 0/3 done")
}

func TestTheCurrentSpecAndThenTheNewestComeFirst(t *testing.T) {
	s := newSketch("a:active a/1 b:active b/1 c c/1")
	s.node("a").Created, s.node("b").Created = "2025-01-01", "2026-01-01"
	s.node("c").Attributes = []sdk.Attribute{{Name: "current", Value: "true"}}
	graph, items := s.ready()
	if got := graph.ID(items[0].Vertex) + " " + graph.ID(items[1].Vertex); got != "c/1 b/1" {
		t.Errorf("got %s", got)
	}
}

func TestATaskStartedByForceIsFirst(t *testing.T) {
	s := newSketch("a/2:active>a/1:active a a/3>a/1")
	s.Edges[0].Marks = sdk.MarkWaived
	s.expect(t, "work a/2: started ahead of a/1", "work a/1: in progress; unblocks task 3", "children a: 0/3 done")
}

func TestPartsOfEachOtherAreRanked(t *testing.T) {
	s := newSketch("a b")
	s.Edges = []sdk.Edge{
		{From: "a", To: "b", Kind: sdk.ChildOf, Role: sdk.RoleHierarchy}, {From: "b", To: "a", Kind: sdk.ChildOf, Role: sdk.RoleHierarchy},
	}
	s.expect(t, "children a: 0/1 done", "children b: 0/1 done")
}

func TestAStageIsLookedThroughButNotListedWhole(t *testing.T) {
	var words strings.Builder
	for i := range 300 {
		fmt.Fprintf(&words, "stage>first%d second%d>stage ", i, i)
	}
	s := newSketch(words.String())
	s.node("stage").Kind = sdk.KindStage
	graph, items := s.ready()
	first := items[0].Unblocks
	if len(items) != 300 || first.Count != 300 || len(first.Listed) != 10 || graph.ID(first.Listed[0]) != "second0" {
		t.Errorf("%d items, and the first unblocks %d: %v", len(items), first.Count, view.IDs(graph, first.Listed))
	}
	second, _ := graph.ByID("second7")
	if blockers := agenda.Blockers(graph, second); len(blockers) != 300 {
		t.Errorf("%d blockers", len(blockers))
	}
}

func TestBottlenecksCountEachWaitingSpecOnce(t *testing.T) {
	s := newSketch("left>root right>root top>left top>right part x>hub y>hub z>hub held>idle")
	s.join("top", "part")
	s.node("held").Hold = "it is deferred"
	graph := s.link()
	ranked, total := agenda.Bottlenecks(graph, graph.Plan().Work(core.Nowhere))
	got := fmt.Sprint(total, list.Map(ranked, func(one agenda.Bottleneck) string {
		return fmt.Sprint(graph.ID(one.Vertex), ":", one.Waiting)
	}))
	if want := "4 [root:4 hub:3 left:2 right:2]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheBottleneckOfALongChainIsFoundWithoutCountingAll(t *testing.T) {
	var words strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&words, "s%d>s%d ", i+1, i)
	}
	graph := newSketch(words.String()).link()
	ranked, total := agenda.Bottlenecks(graph, graph.Plan().Work(core.Nowhere))
	if total != 5000 || len(ranked) > 1000 || graph.ID(ranked[0].Vertex) != "s0" || ranked[0].Waiting != 5000 {
		t.Errorf("%d of %d were counted, and the first is %v", len(ranked), total, ranked[0])
	}
}
