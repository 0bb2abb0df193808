package dot

// maxPoints is where Graphviz begins to take more than five seconds. See docs/formats.md.
const maxPoints = 8000

// stalls estimates how many points Graphviz must place: one for each node, and one
// for each rank that an edge crosses. Its time grows faster than their square.
func (c *canvas) stalls() bool {
	if len(c.Nodes)+len(c.Edges) > maxPoints {
		return true
	}
	needs := make([][]int, len(c.Nodes))
	for i := range c.Edges {
		if edge := &c.Edges[i]; c.Orders(edge) {
			needs[edge.From] = append(needs[edge.From], edge.To)
		}
	}
	// A rank is the length of the longest chain from a node. A cycle is cut where it closes.
	ranks := make([]int, len(c.Nodes))
	var rankOf func(node int) int
	rankOf = func(node int) int {
		if ranks[node] == 0 {
			rank := 1
			ranks[node] = rank
			for _, needed := range needs[node] {
				rank = max(rank, rankOf(needed)+1)
			}
			ranks[node] = rank
		}
		return ranks[node]
	}
	crossed := 0
	for i := range c.Edges {
		from, to := rankOf(c.Edges[i].From), rankOf(c.Edges[i].To)
		crossed += max(from-to, to-from, 1)
	}
	if c.hasLabels() { // Labels get ranks of their own.
		crossed *= 2
	}
	return len(c.Nodes)+crossed > maxPoints
}
