package core

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// covers reports whether answers are about a file of the part.
func (p *Part) covers(file string) bool {
	return !p.Narrowed || slices.ContainsFunc(p.Within, func(folder string) bool { return strings.HasPrefix(file+"/", folder+"/") })
}

// InScope reports whether answers are about a vertex. A graph that is narrowed to some projects
// also holds what they need of the others, which bears on their readiness but is not their work.
func (g *Graph) InScope(v Vertex) bool { return g.Origin(v).covers(g.Node(v).File) }

// Whole returns the graph as it was before it was narrowed, or else the graph itself.
func (g *Graph) Whole() *Graph {
	if g.whole != nil {
		return g.whole
	}
	return g
}

// narrow returns the vertices that are in scope, and those that they need.
func (g *Graph) narrow() *Graph {
	kept := g.neededInScope()
	narrowed := g.Subgraph(kept, func(Arc) bool { return true })
	narrowed.whole = g
	for _, finding := range g.findings {
		if finding.outOfScope && !IsUnread(finding.Diagnostic) {
			continue
		}
		at, isKept := slices.BinarySearch(kept, finding.Vertex)
		finding.Vertex = Nowhere
		if isKept {
			finding.Vertex = Vertex(at)
		}
		narrowed.findings = append(narrowed.findings, finding)
	}
	return narrowed
}

func (g *Graph) neededInScope() []Vertex {
	var kept, queue []Vertex
	seen := make([]bool, g.Len())
	keep := func(v Vertex) {
		if !seen[v] {
			seen[v] = true
			kept = append(kept, v)
			queue = append(queue, v)
		}
	}
	for v := range g.Len() {
		if g.InScope(v) {
			keep(v)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		if !g.InScope(v) && g.Node(v).State.Finished() { // What finished work needed no longer matters.
			continue
		}
		for _, arc := range g.Out(v) {
			if arc.Edge.Role != sdk.RoleAssociation || arc.Edge.Kind != sdk.Related && g.InScope(v) {
				keep(arc.To)
			}
		}
		for _, arc := range list.Filter(g.In(v), func(arc Arc) bool { return arc.Edge.Role == sdk.RoleHierarchy }) {
			keep(arc.From)
		}
	}
	slices.Sort(kept)
	return kept
}
