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

// Components are a graph's strongly connected components.
type Components struct {
	// Of gives each vertex's component. An edge never leads to a higher number.
	Of []int32
	// Size gives each component's number of vertices.
	Size []int32
	// Order lists the vertices by component, so each comes after all it leads
	// to outside its own.
	Order []int32
}

// Cyclic reports whether the vertex lies on a cycle of two or more vertices.
func (c Components) Cyclic(vertex int32) bool { return c.Size[c.Of[vertex]] > 1 }

// Components runs Tarjan's algorithm, in linear time.
func (g *Graph) Components() Components {
	type frame struct{ vertex, next, index int32 }
	const unassigned = -1
	found := Components{Of: make([]int32, g.Len()), Size: make([]int32, 0, g.Len()), Order: make([]int32, 0, g.Len())}
	lowLink := make([]int32, g.Len())
	var (
		calls []frame
		stack []int32
		clock int32
	)
	enter := func(vertex int32) {
		clock++
		lowLink[vertex] = clock
		found.Of[vertex] = unassigned
		calls = append(calls, frame{vertex: vertex, next: g.start[vertex], index: clock})
		stack = append(stack, vertex)
	}
	for root := range g.Len() {
		if lowLink[root] == 0 {
			enter(root)
		}
		for len(calls) > 0 {
			top := &calls[len(calls)-1]
			if top.next < g.start[top.vertex+1] {
				target := g.targets[top.next]
				if lowLink[target] == 0 {
					enter(target) // the edge is looked at again on return
					continue
				}
				if found.Of[target] == unassigned {
					lowLink[top.vertex] = min(lowLink[top.vertex], lowLink[target])
				}
				top.next++
				continue
			}
			if lowLink[top.vertex] == top.index {
				stack = found.popComponent(stack, top.vertex)
			}
			calls = calls[:len(calls)-1]
		}
	}
	return found
}

// popComponent makes a component of the stack vertices from root onward.
func (c *Components) popComponent(stack []int32, root int32) []int32 {
	first := len(stack) - 1
	for stack[first] != root {
		first--
	}
	for _, member := range stack[first:] {
		c.Of[member] = int32(len(c.Size))
	}
	c.Size = append(c.Size, int32(len(stack)-first))
	c.Order = append(c.Order, stack[first:]...)
	return stack[:first]
}
