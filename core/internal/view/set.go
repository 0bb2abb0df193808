// Package view has what the questions share in showing parts of a graph.
package view

import (
	"slices"

	"github.com/spectool/spectool/core"
)

// Set has an entry for each vertex of a graph.
type Set []bool

// NewSet returns the set of the vertices in some lists.
func NewSet(graph *core.Graph, lists ...[]core.Vertex) Set {
	set := make(Set, graph.Len())
	for _, vertices := range lists {
		for _, v := range vertices {
			set[v] = true
		}
	}
	return set
}

// Has reports whether a vertex is in the set.
func (s Set) Has(v core.Vertex) bool { return s[v] }

// Members returns the vertices in order.
func (s Set) Members() (members []core.Vertex) {
	for v, included := range s {
		if included {
			members = append(members, core.Vertex(v))
		}
	}
	return members
}

// Concerns reports whether a finding is about one of the vertices.
func (s Set) Concerns(finding core.Finding) bool {
	return s[finding.Vertex] || slices.ContainsFunc(finding.Cycle, s.Has)
}

// All returns every vertex of a graph, in order.
func All(graph *core.Graph) []core.Vertex {
	all := make([]core.Vertex, graph.Len())
	for v := range graph.Len() {
		all[v] = v
	}
	return all
}
