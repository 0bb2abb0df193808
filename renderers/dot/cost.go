package dot

// maxPoints is where Graphviz can begin to take five seconds. See docs/formats.md.
const maxPoints = 4000

// stalls estimates how many points Graphviz must place: one for each node, and one
// for each rank that an edge crosses. Its time grows faster than their square.
func (c *canvas) stalls() bool {
	if len(c.Nodes)+len(c.Edges) > maxPoints {
		return true
	}
	ranks := c.Ranks()
	crossed := 0
	for i := range c.Edges {
		from := ranks[c.Edges[i].From]
		to := ranks[c.Edges[i].To]
		crossed += max(from-to, to-from, 1)
	}
	if c.hasLabels() && !c.Layered() { // Labels get ranks of their own.
		crossed *= 2
	}
	return len(c.Nodes)+crossed > maxPoints
}
