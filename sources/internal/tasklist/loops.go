package tasklist

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/sdk/digraph"
)

// Each vertex has two events, as in a plan: a part starts after its parent does,
// and ends before it.
func start(vertex int32) int32 { return 2 * vertex }
func end(vertex int32) int32   { return 2*vertex + 1 }

// mayHaveCycle reports false for the usual list, in which no task has parts, and each waits only for what stands above it.
func (s *Spec) mayHaveCycle() bool {
	// last holds the index of each task, and of each stage's last member.
	last := make([]int32, len(s.Tasks)+len(s.stages))
	for i := range s.Tasks {
		if last[i] = int32(i); s.Tasks[i].Parent != None {
			return true
		}
	}
	for _, link := range s.links {
		if link.kind == member {
			last[link.from] = max(last[link.from], last[link.to])
		} else if last[link.to] >= link.from {
			return true
		}
	}
	return false
}

// dropLoops removes the implied links that would close a cycle, so that what is
// stated wins. The planner would drop every implied link of the cycle, and so free a
// whole list for one task that is out of place. This sorts the events topologically
// by all other links, as near to the implied order as those allow, and drops only the
// implied links that point the other way.
func (s *Spec) dropLoops() {
	vertices := len(s.Tasks) + len(s.stages)
	var firm, soft []digraph.Edge
	for vertex := range int32(vertices) {
		firm = append(firm, digraph.Edge{From: end(vertex), To: start(vertex)})
	}
	for i := range int32(len(s.Tasks)) {
		if parent := int32(s.Tasks[i].Parent); parent != None {
			firm = append(firm, digraph.Edge{From: start(i), To: start(parent)}, digraph.Edge{From: end(parent), To: end(i)})
		}
	}
	for _, link := range s.links {
		if edge := (digraph.Edge{From: start(link.from), To: end(link.to)}); link.kind == implied {
			soft = append(soft, edge)
		} else {
			firm = append(firm, edge)
		}
	}
	group := digraph.New(2*vertices, slices.Concat(firm, soft)).Components().Of
	if !slices.ContainsFunc(soft, func(edge digraph.Edge) bool { return group[edge.From] == group[edge.To] }) {
		return
	}
	rank := topologicalRanks(2*vertices, firm, s.impliedOrder())
	s.links = slices.DeleteFunc(s.links, func(link link) bool {
		event := start(link.from)
		earlier := end(link.to)
		return link.kind == implied && group[event] == group[earlier] && rank[earlier] >= rank[event]
	})
}

// impliedOrder lists the ends of the vertices as they would come if nothing were stated.
func (s *Spec) impliedOrder() []int32 {
	var edges []digraph.Edge
	var vertices []int32
	for _, link := range s.links {
		if link.kind != stated {
			edges = append(edges, digraph.Edge{From: link.from, To: link.to})
		}
		if link.kind == implied {
			vertices = append(vertices, link.to, link.from)
		}
	}
	rank := topologicalRanks(len(s.Tasks)+len(s.stages), edges, vertices)
	slices.SortFunc(vertices, func(a, b int32) int { return cmp.Or(cmp.Compare(rank[a], rank[b]), cmp.Compare(a, b)) })
	vertices = slices.Compact(vertices)
	for i, vertex := range vertices {
		vertices[i] = end(vertex)
	}
	return vertices
}

// topologicalRanks numbers the vertices so that no edge leads to a higher number. Where that
// leaves a choice, they come in the preferred order: the search starts at an extra vertex
// that leads to each of those in turn.
func topologicalRanks(vertices int, edges []digraph.Edge, preferred []int32) []int32 {
	shifted := make([]digraph.Edge, 0, len(preferred)+len(edges))
	for _, vertex := range preferred {
		shifted = append(shifted, digraph.Edge{From: 0, To: vertex + 1})
	}
	for _, edge := range edges {
		shifted = append(shifted, digraph.Edge{From: edge.From + 1, To: edge.To + 1})
	}
	return digraph.New(vertices+1, shifted).Components().Of[1:]
}
