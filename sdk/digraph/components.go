package digraph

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
	type frame struct{ vertex, next, entered int32 }
	const unassigned = -1
	found := Components{Of: make([]int32, g.Len()), Size: make([]int32, 0, g.Len()), Order: make([]int32, 0, g.Len())}
	lowest := make([]int32, g.Len())
	var (
		calls   []frame
		pending []int32
		clock   int32
	)
	enter := func(vertex int32) {
		clock++
		lowest[vertex], found.Of[vertex] = clock, unassigned
		calls = append(calls, frame{vertex: vertex, next: g.start[vertex], entered: clock})
		pending = append(pending, vertex)
	}
	for root := range g.Len() {
		if lowest[root] == 0 {
			enter(root)
		}
		for len(calls) > 0 {
			top := &calls[len(calls)-1]
			if top.next < g.start[top.vertex+1] {
				target := g.targets[top.next]
				if lowest[target] == 0 {
					enter(target) // the edge is looked at again on return
					continue
				}
				if found.Of[target] == unassigned {
					lowest[top.vertex] = min(lowest[top.vertex], lowest[target])
				}
				top.next++
				continue
			}
			if lowest[top.vertex] == top.entered {
				pending = found.claim(pending, top.vertex)
			}
			calls = calls[:len(calls)-1]
		}
	}
	return found
}

// claim makes a component of the pending vertices from root onward.
func (c *Components) claim(pending []int32, root int32) []int32 {
	first := len(pending) - 1
	for pending[first] != root {
		first--
	}
	for _, member := range pending[first:] {
		c.Of[member] = int32(len(c.Size))
	}
	c.Size = append(c.Size, int32(len(pending)-first))
	c.Order = append(c.Order, pending[first:]...)
	return pending[:first]
}
