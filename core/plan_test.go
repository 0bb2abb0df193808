package core_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// phasesByRounds releases, round by round, whatever has all that it needs.
func phasesByRounds(graph *core.Graph) []int {
	phases := make([]int, graph.Len())
	for round := 1; round <= int(graph.Len()); round++ {
		for v := range graph.Len() {
			waits := slices.ContainsFunc(graph.Out(v), func(arc core.Arc) bool {
				return arc.To != v && !graph.Node(arc.To).State.Finished() && (phases[arc.To] == 0 || phases[arc.To] == round)
			})
			if graph.Node(v).State == sdk.StateOpen && phases[v] == 0 && !waits {
				phases[v] = round
			}
		}
	}
	return phases
}

func randomWork(random *rand.Rand) *core.Graph {
	reply := randomReply(random, 30, 2)
	for i := range reply.Nodes {
		switch node := &reply.Nodes[i]; random.IntN(20) {
		case 0, 1, 2:
			node.State = sdk.StateDone
		case 3:
			reply.Edges = append(reply.Edges, needs(node.ID, "gone"))
		}
	}
	return link(reply)
}

func TestEachSpecIsInItsEarliestPhaseOrDeadlocked(t *testing.T) {
	forSeeds(t, 1000, func(t *testing.T, random *rand.Rand) {
		t.Helper()
		graph := randomWork(random)
		plan := graph.Plan()
		want := phasesByRounds(graph)
		work := plan.Work(core.Nowhere)
		deadlocks, _ := plan.Deadlocks(t.Context(), work)
		cyclic := graph.Groups(func(arc core.Arc) bool { return graph.Node(arc.To).State == sdk.StateOpen })
		for v := range graph.Len() {
			at := slices.IndexFunc(deadlocks, func(deadlock core.Deadlock) bool { return deadlock.Vertex == v })
			open := graph.Node(v).State == sdk.StateOpen
			if plan.Phase(v) != want[v] || slices.Contains(work, v) != open || (at >= 0) != (open && want[v] == 0) {
				t.Errorf("%s is in phase %d (deadlock %d), want %d", graph.ID(v), plan.Phase(v), at, want[v])
			}
			if ready := plan.Readiness(v) == sdk.Ready; ready != (want[v] == 1) || open && ready != (len(plan.Blockers(v)) == 0) {
				t.Errorf("%s is %q with the blockers %v", graph.ID(v), plan.Readiness(v), plan.Blockers(v))
			}
			if _, onCycle := cyclic.Of(v); at >= 0 &&
				(onCycle != (deadlocks[at].Cause == core.CauseCycle) || onCycle && len(deadlocks[at].Remove) == 0) {
				t.Errorf("%s has the deadlock %+v", graph.ID(v), deadlocks[at])
			}
		}
	})
}

func TestTheCriticalPathIsAChainThroughEveryPhase(t *testing.T) {
	forSeeds(t, 1000, func(t *testing.T, random *rand.Rand) {
		t.Helper()
		graph := randomWork(random)
		path := graph.Plan().CriticalPath(graph.Plan().Work(core.Nowhere))
		if phases := slices.Max(phasesByRounds(graph)); len(path) != phases {
			t.Errorf("the critical path has %d steps, want %d", len(path), phases)
		}
		for i := 1; i < len(path); i++ {
			if !slices.ContainsFunc(graph.Out(path[i]), func(arc core.Arc) bool { return arc.To == path[i-1] }) {
				t.Errorf("%s is no chain", names(graph, path))
			}
		}
		if len(path) > 0 && graph.Plan().ChainBehind(path[0]) != len(path)-1 {
			t.Errorf("the chain behind the start of %s is %d", names(graph, path), graph.Plan().ChainBehind(path[0]))
		}
	})
}

func TestAChainHasAsManyPhasesAsSpecs(t *testing.T) {
	for _, length := range []int{12, 100_000} {
		plan := link(chain(length)).Plan()
		if path := plan.CriticalPath(plan.Work(core.Nowhere)); plan.Phase(0) != length || len(path) != length {
			t.Errorf("a chain of %d has %d phases and a critical path of %d", length, plan.Phase(0), len(path))
		}
	}
}

func childOf(child, parent string) sdk.Edge {
	return sdk.Edge{From: child, To: parent, Kind: sdk.ChildOf, Role: sdk.RoleHierarchy, Marks: sdk.MarkInheritsBlockers}
}

func TestAChildInheritsOnlyItsParentsBlockers(t *testing.T) {
	reply := sketch("a b>a c d e f g")
	reply.Nodes[5].Hold = "deferred"
	reply.Edges = append(reply.Edges, childOf("c", "b"), childOf("d", "c"), childOf("e", "a"), childOf("g", "f"))
	graph := link(reply)
	for v, want := range []sdk.Readiness{sdk.Ready, sdk.Blocked, sdk.Blocked, sdk.Blocked, sdk.Ready, sdk.Blocked, sdk.Blocked} {
		if got := graph.Plan().Readiness(core.Vertex(v)); got != want {
			t.Errorf("%s is %s, want %s", graph.ID(core.Vertex(v)), got, want)
		}
	}
	if got := names(graph, graph.Plan().Blockers(3)); got != "a" {
		t.Errorf("the grandchild's blockers are %q, want a", got)
	}
}

func TestAMissingParentStopsATaskButNotASpec(t *testing.T) {
	reply := sketch("a b")
	reply.Nodes[1].Kind = sdk.KindTask
	reply.Edges = []sdk.Edge{childOf("a", "gone"), childOf("b", "gone")}
	if plan := link(reply).Plan(); plan.Readiness(0) != sdk.Ready || plan.Readiness(1) != sdk.Deadlocked {
		t.Errorf("the spec is %s and the task %s", plan.Readiness(0), plan.Readiness(1))
	}
}

func TestAParentThatNeedsItsChildIsDeadlocked(t *testing.T) {
	reply := sketch("a>b")
	reply.Edges = append(reply.Edges, childOf("b", "a"))
	plan := link(reply).Plan()
	deadlocks, _ := plan.Deadlocks(t.Context(), plan.Work(core.Nowhere))
	if len(deadlocks) != 2 {
		t.Fatalf("got %d deadlocks, want 2", len(deadlocks))
	}
	for _, deadlock := range deadlocks {
		if deadlock.Cause != core.CauseCycle || deadlock.Remove[0].Edge.Kind != sdk.DependsOn {
			t.Errorf("got %+v, want a cycle that is cut at the dependency", deadlock)
		}
	}
}

func TestTheCriticalPathEndsAtWorkThatIsNotOnHold(t *testing.T) {
	for held, want := range map[string]string{"abc": "x y", "abcxy": "a b c", "a": "a b c"} {
		reply := sketch("c>b b>a y>x")
		for i := range reply.Nodes {
			if strings.Contains(held, reply.Nodes[i].ID) {
				reply.Nodes[i].Hold = "it is deferred"
			}
		}
		graph := link(reply)
		var path []string
		for _, v := range graph.Plan().CriticalPath(graph.Plan().Work(core.Nowhere)) {
			path = append(path, graph.ID(v))
		}
		if got := strings.Join(path, " "); got != want {
			t.Errorf("with %s on hold the path is %s, want %s", held, got, want)
		}
	}
}
