package core

import (
	"cmp"
	"slices"
	"sync"
)

// Subgraph returns a graph of some vertices, and the followed arcs among them.
// They must be sorted and distinct: its vertex i is vertices[i]. It has no
// findings, and its cost does not depend on what it leaves out.
func (g *Graph) Subgraph(vertices []Vertex, follow Follow) *Graph {
	part := &Graph{parts: g.parts, vertices: make([]vertex, len(vertices)), repeats: g.repeats}
	var arcs []Arc
	for from, v := range vertices {
		part.vertices[from] = g.vertices[v]
		// Both lists are sorted, so a hub's many arcs are skipped by binary search.
		out := g.Out(v)
		to := 0
		for len(out) > 0 {
			skipped, found := slices.BinarySearch(vertices[to:], out[0].To)
			if to += skipped; to == len(vertices) {
				break
			}
			if !found {
				next, _ := slices.BinarySearchFunc(out, vertices[to], func(arc Arc, v Vertex) int { return cmp.Compare(arc.To, v) })
				out = out[next:]
				continue
			}
			if follow(out[0]) {
				arcs = append(arcs, Arc{From: Vertex(from), To: Vertex(to), Edge: out[0].Edge})
			}
			out = out[1:]
		}
	}
	return part.withArcs(arcs)
}

// withArcs completes a graph that has its vertices. The arcs must be distinct,
// and sorted by From and then To.
func (g *Graph) withArcs(arcs []Arc) *Graph {
	g.out, g.outStart = groupArcs(arcs, g.Len(), func(arc Arc) Vertex { return arc.From })
	g.in, g.inStart = groupArcs(g.out, g.Len(), func(arc Arc) Vertex { return arc.To })
	g.plan = sync.OnceValue(g.makePlan)
	g.workCycles = sync.OnceValue(g.findWorkCycles)
	g.suggestions = sync.OnceValue(g.indexSuggestions)
	return g
}

// Components returns the sets of vertices that arcs join in either direction, each
// sorted and the largest first. A vertex with no arc is in none.
func (g *Graph) Components() (components [][]Vertex) {
	seen := make([]bool, g.Len())
	for first := range g.Len() {
		if seen[first] || len(g.Out(first))+len(g.In(first)) == 0 {
			continue
		}
		members := []Vertex{first}
		seen[first] = true
		for at := 0; at < len(members); at++ {
			for _, arcs := range [...][]Arc{g.Out(members[at]), g.In(members[at])} {
				for _, arc := range arcs {
					if other := arc.Other(members[at]); !seen[other] {
						seen[other] = true
						members = append(members, other)
					}
				}
			}
		}
		slices.Sort(members)
		components = append(components, members)
	}
	slices.SortStableFunc(components, func(a, b []Vertex) int { return cmp.Compare(len(b), len(a)) })
	return components
}
