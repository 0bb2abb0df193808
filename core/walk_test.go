package core_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/spectool/spectool/core"
)

func TestWalksAgreeWithGonum(t *testing.T) {
	forSeeds(t, 200, func(t *testing.T, random *rand.Rand) {
		t.Helper()
		graph := link(randomReply(random, 25, 3))
		distances, _ := path.FloydWarshall(oracle(graph, core.Dependencies))
		start := core.Vertex(random.IntN(int(graph.Len())))
		for _, way := range []core.Way{core.Upstream, core.Downstream} {
			var want, got [][2]int
			for v := range graph.Len() {
				from := start
				to := v
				if way == core.Downstream {
					from = v
					to = start
				}
				if distance := distances.Weight(int64(from), int64(to)); v != start && !math.IsInf(distance, 1) {
					want = append(want, [2]int{int(distance), int(v)})
					if steps := graph.Path(from, to, core.Dependencies); len(steps) != int(distance) || steps[0].From != from {
						t.Errorf("path from %d to %d is %v, want %v steps", from, to, steps, distance)
					}
				}
			}
			slices.SortFunc(want, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
			for _, visit := range graph.Walk([]core.Vertex{start}, way, core.Dependencies) {
				got = append(got, [2]int{visit.Depth, int(visit.Vertex)})
			}
			if !slices.Equal(got, want) {
				t.Errorf("walk gave %v, want %v", got, want)
			}
		}
	})
}

func TestGroupsAgreeWithGonum(t *testing.T) {
	forSeeds(t, 300, func(t *testing.T, random *rand.Rand) {
		t.Helper()
		graph := link(randomReply(random, 40, 2))
		var want [][]core.Vertex
		for _, component := range topo.TarjanSCC(oracle(graph, core.Dependencies)) {
			var members []core.Vertex
			for _, node := range component {
				members = append(members, core.Vertex(node.ID()))
			}
			if slices.Sort(members); len(members) > 1 {
				want = append(want, members)
			}
		}
		slices.SortFunc(want, slices.Compare)
		if got := graph.Groups(core.Dependencies).Members; !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("groups are %v, want %v", got, want)
		}
	})
}

func TestReductionKeepsReachAndLeavesNothingImplied(t *testing.T) {
	forSeeds(t, 40, func(t *testing.T, random *rand.Rand) {
		t.Helper()
		graph := link(randomReply(random, 150, 4))
		implied, complete := graph.Implied(t.Context(), core.Dependencies)
		reduced := oracle(graph, func(arc core.Arc) bool { return !slices.Contains(implied, arc) })
		for _, arc := range implied {
			if !topo.PathExistsIn(reduced, simple.Node(arc.From), simple.Node(arc.To)) {
				t.Errorf("dropping %v lost a path", arc)
			}
		}
		if !complete || len(graph.Groups(core.Dependencies).Members) > 0 {
			return
		}
		for _, arc := range graph.Arcs() {
			if edge := reduced.Edge(int64(arc.From), int64(arc.To)); edge != nil {
				reduced.RemoveEdge(int64(arc.From), int64(arc.To))
				if topo.PathExistsIn(reduced, edge.From(), edge.To()) {
					t.Errorf("%v is implied but was kept", arc)
				}
				reduced.SetEdge(edge)
			}
		}
	})
}
