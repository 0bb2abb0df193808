package core_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/graph/topo"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// everyCycle tries each simple path, with no pruning.
func everyCycle(graph *core.Graph) [][]core.Vertex {
	var cycles [][]core.Vertex
	var extend func(path []core.Vertex)
	extend = func(path []core.Vertex) {
		for _, arc := range graph.Out(path[len(path)-1]) {
			if arc.To == path[0] {
				cycles = append(cycles, slices.Clone(path))
			} else if arc.To > path[0] && !slices.Contains(path, arc.To) {
				extend(append(path, arc.To))
			}
		}
	}
	for v := range graph.Len() {
		extend([]core.Vertex{v})
	}
	slices.SortFunc(cycles, slices.Compare)
	slices.SortStableFunc(cycles, func(a, b []core.Vertex) int { return len(a) - len(b) })
	return cycles
}

func TestCyclesAgreeWithBruteForce(t *testing.T) {
	forSeeds(t, 1000, func(t *testing.T, random *rand.Rand) {
		t.Helper()
		graph := link(randomReply(random, 10, 4))
		longest := 1 + random.IntN(10)
		all := everyCycle(graph)
		want := slices.DeleteFunc(slices.Clone(all), func(cycle []core.Vertex) bool { return len(cycle) > longest })
		var got [][]core.Vertex
		countedTo, exhausted := graph.Cycles(t.Context(), core.Dependencies, longest, func(cycle []core.Vertex) {
			got = append(got, slices.Clone(cycle))
		})
		if !slices.EqualFunc(got, want, slices.Equal) || countedTo != longest || exhausted != (len(want) == len(all)) {
			t.Errorf("got %v to length %d (exhausted: %t), want %v of %d", got, countedTo, exhausted, want, len(all))
		}
	})
}

func TestCutsEndEveryCycleAndNoneIsNeedless(t *testing.T) {
	forSeeds(t, 300, func(t *testing.T, random *rand.Rand) {
		t.Helper()
		graph := link(randomReply(random, 40, 5))
		cuts, minimal := graph.Cuts(t.Context(), func(arc core.Arc) bool { return arc.From != arc.To })
		acyclicWithout := func(removed []core.Arc) bool {
			_, err := topo.Sort(oracle(graph, func(arc core.Arc) bool { return !slices.Contains(removed, arc) }))
			return err == nil
		}
		if !minimal || !acyclicWithout(cuts) {
			t.Errorf("the cuts %v leave a cycle, or are not minimal (%t)", cuts, minimal)
		}
		for i, cut := range cuts {
			if acyclicWithout(slices.Delete(slices.Clone(cuts), i, i+1)) {
				t.Errorf("the cut %v is needless", cut)
			}
		}
	})
}

func TestACompleteGraphStopsAtTheBudget(t *testing.T) {
	const size = 200
	reply := &sdk.LoadReply{}
	for from := range size {
		reply.Nodes = append(reply.Nodes, spec(strconv.Itoa(from)))
		for to := range size {
			if from != to {
				reply.Edges = append(reply.Edges, needs(strconv.Itoa(from), strconv.Itoa(to)))
			}
		}
	}
	graph := link(reply)
	pairs := 0
	countedTo, exhausted := graph.Cycles(t.Context(), core.Dependencies, 20, func(cycle []core.Vertex) {
		if len(cycle) == 2 {
			pairs++
		}
	})
	cuts, minimal := graph.Cuts(t.Context(), core.Dependencies)
	if exhausted || countedTo < 2 || countedTo == 20 || pairs != size*(size-1)/2 || len(cuts) != pairs || !minimal {
		t.Errorf("counted to %d (exhausted: %t), %d pairs, %d cuts (minimal: %t)", countedTo, exhausted, pairs, len(cuts), minimal)
	}
	if groups := graph.Groups(core.Dependencies).Members; len(groups) != 1 || len(groups[0]) != size {
		t.Errorf("got %d groups, want one of %d", len(groups), size)
	}
}
