package core

import (
	"context"

	"github.com/spectool/spectool/sdk/digraph"
)

// reductionBudget is in steps. It covers 100,000 nodes with three edges each.
const reductionBudget = 500_000_000

// Implied returns the followed arcs that a longer chain makes needless; without
// them everything still reaches what it did. Arcs within a cycle are kept. If a
// fixed budget of work ends first, complete is false and some are not returned.
func (g *Graph) Implied(ctx context.Context, follow Follow) (implied []Arc, complete bool) {
	var edges []digraph.Edge
	var arcs []Arc
	for _, arc := range g.out {
		if follow(arc) {
			edges, arcs = append(edges, digraph.Edge{From: int32(arc.From), To: int32(arc.To)}), append(arcs, arc)
		}
	}
	marks, complete := digraph.Implied(ctx, len(g.vertices), edges, reductionBudget)
	for i, marked := range marks {
		if marked {
			implied = append(implied, arcs[i])
		}
	}
	return implied, complete
}
