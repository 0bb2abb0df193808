package digraph

import (
	"context"
	"slices"
)

// Search says how far a search for cycles got.
type Search struct {
	// CountedTo is the length up to which every cycle was visited.
	CountedTo int
	// Exhausted says that there is no longer cycle.
	Exhausted bool
}

// Cycles visits each simple cycle of at most maxLength vertices once, shortest
// first, from its smallest vertex. The slice is reused. If the budget of steps
// ends, some cycles longer than CountedTo will have been visited too. The edges
// must be sorted and distinct.
func Cycles(ctx context.Context, vertices int, edges []Edge, maxLength, budget int, visit func(cycle []int32)) Search {
	components := New(vertices, edges).Components()
	var inner, reversed []Edge
	for _, edge := range edges {
		if edge.From == edge.To {
			visit([]int32{edge.From})
		} else if components.Of[edge.From] == components.Of[edge.To] {
			inner = append(inner, edge)
			reversed = append(reversed, Edge{From: edge.To, To: edge.From})
		}
	}
	search := cycleSearch{
		ctx: ctx, forward: New(vertices, inner), backward: New(vertices, reversed), budget: budget,
		distance: make([]int32, vertices), onPath: make([]bool, vertices),
	}
	var starts []int32
	for vertex := range int32(vertices) {
		if components.Cyclic(vertex) {
			starts = append(starts, vertex)
		}
	}
	for length := 2; length <= maxLength && len(starts) > 0; length++ {
		starts = slices.DeleteFunc(starts, func(start int32) bool {
			return !search.from(start, length, func(cycle []int32) bool {
				if len(cycle) == length {
					search.budget -= length
					visit(cycle)
				}
				return true
			})
		})
		if search.budget < 0 {
			return Search{CountedTo: length - 1}
		}
	}
	return Search{CountedTo: maxLength, Exhausted: !search.mayHaveLonger(starts, maxLength)}
}

type cycleSearch struct {
	ctx               context.Context
	forward, backward *Graph
	budget            int
	// distance is the number of edges back to the start, or 0 if unknown.
	distance []int32
	measured []int32
	onPath   []bool
	path     []int32
	untried  [][]int32
}

// mayHaveLonger reports whether a longer cycle was found, or the budget ended.
func (s *cycleSearch) mayHaveLonger(starts []int32, length int) bool {
	found := false
	for _, start := range starts {
		s.from(start, int(s.forward.Len()), func(cycle []int32) bool {
			found = len(cycle) > length
			return !found
		})
		if found || s.budget < 0 {
			return true
		}
	}
	return false
}

// from passes closed each cycle of at most length vertices whose smallest is
// start, until it returns false. It reports whether the length cut a path short.
func (s *cycleSearch) from(start int32, length int, closed func([]int32) bool) (cutShort bool) {
	const stepsBetweenChecks = 1 << 16
	if s.budget < 0 {
		return true
	}
	unmeasuredRemain := s.measure(start, length)
	s.path = append(s.path[:0], start)
	s.untried = append(s.untried[:0], s.forward.Successors(start))
	for len(s.path) > 0 {
		top := len(s.path) - 1
		if len(s.untried[top]) == 0 || s.budget < 0 {
			s.onPath[s.path[top]] = false
			s.path = s.path[:top]
			s.untried = s.untried[:top]
			continue
		}
		next := s.untried[top][0]
		s.untried[top] = s.untried[top][1:]
		if s.budget--; s.budget%stepsBetweenChecks == 0 && s.ctx.Err() != nil {
			s.budget = -1
		}
		switch {
		case next < start || s.onPath[next]:
		case next == start:
			if !closed(s.path) {
				clear(s.untried)
			}
		case s.distance[next] == 0:
			cutShort = cutShort || unmeasuredRemain
		case len(s.path)+int(s.distance[next]) > length:
			cutShort = true
		default:
			s.onPath[next] = true
			s.path = append(s.path, next)
			s.untried = append(s.untried, s.forward.Successors(next))
		}
	}
	return cutShort
}

// measure finds how far each larger vertex is from leading back to start, up to
// the most that a cycle of this length allows, and reports whether it stopped there.
func (s *cycleSearch) measure(start int32, length int) (stopped bool) {
	for _, vertex := range s.measured {
		s.distance[vertex] = 0
	}
	s.measured = append(s.measured[:0], start)
	for i := 0; i < len(s.measured); i++ {
		vertex := s.measured[i]
		if int(s.distance[vertex]) == length-1 {
			return true
		}
		earlier := s.backward.Successors(vertex)
		s.budget -= 1 + len(earlier)
		for _, previous := range earlier {
			if previous > start && s.distance[previous] == 0 {
				s.distance[previous] = s.distance[vertex] + 1
				s.measured = append(s.measured, previous)
			}
		}
	}
	return false
}
