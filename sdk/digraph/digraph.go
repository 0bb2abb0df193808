// Package digraph holds the graph algorithms that need only numbered vertices.
// All are iterative, since a chain may be as long as the graph is large.
package digraph

// Edge is a directed edge.
type Edge struct{ From, To int32 }

// Graph is an immutable adjacency array.
type Graph struct {
	start   []int32
	targets []int32
}

// New builds a graph. Each vertex's successors keep the order of the edges.
func New(vertices int, edges []Edge) *Graph {
	graph := &Graph{start: make([]int32, vertices+2), targets: make([]int32, len(edges))}
	for _, edge := range edges {
		graph.start[edge.From+2]++
	}
	for i := 2; i < len(graph.start); i++ {
		graph.start[i] += graph.start[i-1]
	}
	for _, edge := range edges {
		graph.targets[graph.start[edge.From+1]] = edge.To
		graph.start[edge.From+1]++
	}
	graph.start = graph.start[:vertices+1]
	return graph
}

// Len returns the number of vertices.
func (g *Graph) Len() int32 { return int32(len(g.start) - 1) }

// Successors returns the vertices that the vertex has an edge to.
func (g *Graph) Successors(vertex int32) []int32 {
	return g.targets[g.start[vertex]:g.start[vertex+1]]
}

// Reversed returns the graph with every edge turned round.
func (g *Graph) Reversed() *Graph {
	edges := make([]Edge, 0, len(g.targets))
	for from := range g.Len() {
		for _, to := range g.Successors(from) {
			edges = append(edges, Edge{From: to, To: from})
		}
	}
	return New(int(g.Len()), edges)
}
