package core

import (
	"cmp"
	"context"
	"slices"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk/digraph"
)

// Way is the direction of a walk.
type Way uint8

// The directions of a walk.
const (
	// Upstream leads to what a vertex needs.
	Upstream Way = iota
	// Downstream leads to what needs it.
	Downstream
)

// Visit is a vertex that a walk reached.
type Visit struct {
	Vertex Vertex
	// Depth is the length of the shortest chain from a start.
	Depth int
	// Via is the last arc of that chain.
	Via Arc
}

// Walk returns all that the starts lead to, the starts aside, nearest first and
// then in the order of the ids.
func (g *Graph) Walk(starts []Vertex, way Way, follow Follow) []Visit {
	seen := make([]bool, g.Len())
	var visits []Visit
	for _, start := range starts {
		if !seen[start] {
			seen[start] = true
			visits = append(visits, Visit{Vertex: start})
		}
	}
	distinctStarts := len(visits)
	for done := 0; done < len(visits); {
		level := visits[done:]
		done = len(visits)
		for _, visit := range level {
			arcs := g.Out(visit.Vertex)
			if way == Downstream {
				arcs = g.In(visit.Vertex)
			}
			for _, arc := range arcs {
				if other := arc.Other(visit.Vertex); !seen[other] && follow(arc) {
					seen[other] = true
					visits = append(visits, Visit{Vertex: other, Depth: visit.Depth + 1, Via: arc})
				}
			}
		}
		slices.SortFunc(visits[done:], func(a, b Visit) int { return cmp.Compare(a.Vertex, b.Vertex) })
	}
	return visits[distinctStarts:]
}

// Path returns the arcs of a shortest chain between two vertices, or nil. From a
// vertex to itself, that is its shortest cycle of two or more.
func (g *Graph) Path(from, to Vertex, follow Follow) []Arc {
	// A map, so that a search within a small group costs little in a large graph.
	reachedBy := map[Vertex]Arc{}
	for queue := []Vertex{from}; len(queue) > 0; queue = queue[1:] {
		for _, arc := range g.Out(queue[0]) {
			if _, seen := reachedBy[arc.To]; seen || arc.From == arc.To || !follow(arc) {
				continue
			}
			if arc.To == to {
				chain := []Arc{arc}
				for ; arc.From != from; chain = append(chain, arc) {
					arc = reachedBy[arc.From]
				}
				slices.Reverse(chain)
				return chain
			}
			reachedBy[arc.To] = arc
			queue = append(queue, arc.To)
		}
	}
	return nil
}

// reductionBudget is in steps. It covers 100,000 nodes with three edges each.
const reductionBudget = 500_000_000

// Implied returns the followed arcs that a longer chain makes needless; without
// them everything still reaches what it did. Arcs within a cycle are kept. If a
// fixed budget of work ends first, complete is false and some are not returned.
func (g *Graph) Implied(ctx context.Context, follow Follow) (implied []Arc, complete bool) {
	arcs := list.Filter(g.out, follow)
	edges := list.Map(arcs, func(arc Arc) digraph.Edge { return digraph.Edge{From: int32(arc.From), To: int32(arc.To)} })
	marks, complete := digraph.Implied(ctx, len(g.vertices), edges, reductionBudget)
	for i, marked := range marks {
		if marked {
			implied = append(implied, arcs[i])
		}
	}
	return implied, complete
}
