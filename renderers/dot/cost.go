package dot

// maxPoints is where Graphviz can begin to take five seconds. On public repositories, version 2.43
// took 0.6 s at 2,400 points, and from 0.8 s to over 12 s beyond 4,000.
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
