package digraph

import "context"

// Implied marks the edges that a transitive reduction removes: those whose target is
// also reached through a third component. Edges inside a cycle are never implied. It reports false if the
// budget of steps ended first; the marks made by then are still right.
func Implied(ctx context.Context, vertices int, edges []Edge, budget int) (implied []bool, complete bool) {
	const batch = 64
	components := New(vertices, edges).Components()
	count := len(components.Size)
	var between, byBatch []Edge
	for index, edge := range edges {
		from := components.Of[edge.From]
		to := components.Of[edge.To]
		if from != to {
			between = append(between, Edge{From: from, To: to})
			byBatch = append(byBatch, Edge{From: to / batch, To: int32(index)})
		}
	}
	condensed := New(count, between)
	batches := New(count/batch+1, byBatch)

	// One pass finds, as bits, which of 64 targets each component reaches.
	implied = make([]bool, len(edges))
	reaches := make([]uint64, count)
	reachesIndirectly := make([]uint64, count)
	for number := range batches.Len() {
		first := number * batch
		last := int32(-1)
		for _, index := range batches.Successors(number) {
			last = max(last, components.Of[edges[index].From])
		}
		for component := first; component <= last; component++ {
			var direct, indirect uint64
			successors := condensed.Successors(component)
			for _, next := range successors {
				if next >= first {
					direct |= 1 << uint(next-first) // zero past the batch
					indirect |= reaches[next]
				}
			}
			reaches[component] = direct | indirect
			reachesIndirectly[component] = indirect
			budget -= 1 + len(successors)
		}
		for _, index := range batches.Successors(number) {
			from := components.Of[edges[index].From]
			to := components.Of[edges[index].To]
			implied[index] = reachesIndirectly[from]&(1<<uint(to-first)) != 0
		}
		if budget < 0 || ctx.Err() != nil {
			return implied, number == batches.Len()-1
		}
	}
	return implied, true
}
