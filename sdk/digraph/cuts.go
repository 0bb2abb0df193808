package digraph

import (
	"cmp"
	"context"
	"slices"
)

// LastResort is the weight of an edge that is cut only from a cycle of such edges.
const LastResort = 1 << 20

// Cuts returns a feedback arc set: the indexes of edges, light in weight, whose removal
// leaves no cycle. If minimal is true, putting any one back makes a cycle; it is false
// when the budget of steps ended before all were tried. Edges must be distinct.
func Cuts(ctx context.Context, vertices int, edges []Edge, weights []int, budget int) (cuts []int32, minimal bool) {
	components := New(vertices, edges).Components()
	var (
		inner             weighted
		original          []int32
		leaving, arriving []Edge
	)
	for index, edge := range edges {
		if edge.From == edge.To {
			cuts = append(cuts, int32(index))
		} else if components.Of[edge.From] == components.Of[edge.To] {
			leaving = append(leaving, Edge{edge.From, int32(len(original))})
			arriving = append(arriving, Edge{edge.To, int32(len(original))})
			inner.edges = append(inner.edges, edge)
			inner.weights = append(inner.weights, weights[index])
			original = append(original, int32(index))
		}
	}
	if len(original) == 0 {
		return cuts, true
	}
	inner.leaving = New(vertices, leaving)
	inner.arriving = New(vertices, arriving)

	kept := acyclic{weighted: inner, rank: inner.order(), cut: make([]bool, len(original)), seenIn: make([]int32, vertices), budget: budget}
	var backward []int32
	for number, edge := range inner.edges {
		if kept.rank[edge.From] > kept.rank[edge.To] {
			kept.cut[number] = true
			backward = append(backward, int32(number))
		}
	}
	slices.SortStableFunc(backward, func(a, b int32) int { return cmp.Compare(inner.weights[b], inner.weights[a]) })
	if len(backward) > 0 && inner.weights[backward[0]] == LastResort {
		backward = kept.lastResortsFirst(backward)
	}
	minimal = true
	for _, number := range backward {
		minimal = minimal && kept.budget >= 0 && ctx.Err() == nil
		if !minimal || !kept.restore(number) {
			cuts = append(cuts, original[number])
		}
	}
	slices.Sort(cuts)
	return cuts, minimal
}

// acyclic is the graph without its cut edges, in a topological order that is
// mended as edges return (the method of Pearce and Kelly).
type acyclic struct {
	weighted
	rank   []int32
	cut    []bool
	seenIn []int32
	round  int32
	budget int
}

// lastResortsFirst cuts every lighter edge for now, so that the last resorts among the
// sorted backward edges are put back first. It returns the new order of return.
func (a *acyclic) lastResortsFirst(backward []int32) []int32 {
	var forward []int32
	for number, weight := range a.weights {
		if weight != LastResort && !a.cut[number] {
			a.cut[number] = true
			forward = append(forward, int32(number))
		}
	}
	heavy := 0
	for heavy < len(backward) && a.weights[backward[heavy]] == LastResort {
		heavy++
	}
	return slices.Insert(backward, heavy, forward...)
}

// restore puts a cut edge back, unless that would close a cycle.
func (a *acyclic) restore(number int32) bool {
	from := a.edges[number].From
	to := a.edges[number].To
	if a.rank[from] > a.rank[to] {
		a.round++
		after, closes := a.reach(to, from, a.leaving)
		if closes {
			return false
		}
		before, _ := a.reach(from, to, a.arriving)
		byRank := func(x, y int32) int { return cmp.Compare(a.rank[x], a.rank[y]) }
		slices.SortFunc(before, byRank)
		slices.SortFunc(after, byRank)
		moved := slices.Concat(before, after)
		ranks := make([]int32, len(moved))
		for i, vertex := range moved {
			ranks[i] = a.rank[vertex]
		}
		slices.Sort(ranks)
		for i, vertex := range moved {
			a.rank[vertex] = ranks[i]
		}
	}
	a.cut[number] = false
	return true
}

// reach collects what start leads to among the vertices ranked between it and
// goal, and stops if it meets goal.
func (a *acyclic) reach(start, goal int32, adjacent *Graph) (reached []int32, met bool) {
	low := min(a.rank[start], a.rank[goal])
	high := max(a.rank[start], a.rank[goal])
	reached = []int32{start}
	for i := 0; i < len(reached); i++ {
		for _, number := range adjacent.Successors(reached[i]) {
			a.budget--
			other := a.edges[number].From + a.edges[number].To - reached[i]
			switch {
			case a.cut[number] || a.seenIn[other] == a.round:
			case other == goal:
				return nil, true
			case a.rank[other] > low && a.rank[other] < high:
				a.seenIn[other] = a.round
				reached = append(reached, other)
			}
		}
	}
	return reached, false
}
