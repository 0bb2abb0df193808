package digraph

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A small budget forces a search for each length in turn, and a large one allows a single search.
func TestTheBudgetChangesOnlyHowFarCyclesAreCounted(t *testing.T) {
	const vertices = 9
	const longest = 7
	random := rand.New(rand.NewPCG(1, 2))
	stopped := 0
	for range 200 {
		var edges []Edge
		for pair := range int32(vertices * vertices) {
			if random.IntN(3) == 0 {
				edges = append(edges, Edge{From: pair / vertices, To: pair % vertices})
			}
		}
		count := func(budget int) (cycles [][]int32, search Search) {
			search = Cycles(t.Context(), vertices, edges, longest, budget, func(cycle []int32) { cycles = append(cycles, slices.Clone(cycle)) })
			return cycles, search
		}
		want, whole := count(1 << 30)
		got, part := count(2000)
		isBeyond := func(cycle []int32) bool { return len(cycle) > part.CountedTo }
		if whole.CountedTo != longest || part.Exhausted && !whole.Exhausted ||
			!slices.EqualFunc(slices.DeleteFunc(got, isBeyond), slices.DeleteFunc(want, isBeyond), slices.Equal) {
			t.Fatalf("%v: got %v (%+v), want %v (%+v)", edges, got, part, want, whole)
		}
		if part.CountedTo < longest {
			stopped++
		}
	}
	if stopped == 0 || stopped == 200 {
		t.Errorf("%d of 200 searches ran out of budget, want some", stopped)
	}
}
