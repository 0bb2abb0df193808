package why

import (
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// holds is the kind of the step from a mentioned folder to a path within it.
const holds sdk.EdgeKind = "holds"

// shortestChain prefers what is stated. Failing that it takes uses too, and then
// the parents whose blockers a child inherits.
func shortestChain(graph *core.Graph, from, to lookup.Match) []core.Arc {
	starts, ends := view.NewSet(graph, from.Vertices), view.NewSet(graph, to.Vertices)
	// Of two folders that are nested, the outer one stands for the rest of its files.
	outer, inner := starts, to
	if len(from.Vertices) < len(to.Vertices) {
		outer, inner = ends, from
	}
	for _, v := range inner.Vertices {
		outer[v] = from.ID == to.ID
	}
	if chain := search(graph, starts, ends, core.Dependencies); chain != nil {
		return chain
	}
	withUses := func(arc core.Arc) bool { return core.Dependencies(arc) || view.IsUse(arc) }
	if chain := search(graph, starts, ends, withUses); chain != nil || from.Folder != "" || to.Folder != "" {
		return chain
	}
	return graph.Path(from.Vertex, to.Vertex, func(arc core.Arc) bool {
		return core.Dependencies(arc) || arc.Edge.Marks.Any(sdk.MarkInheritsBlockers) && arc.To != to.Vertex
	})
}

// search also passes through mentions. It goes backwards, as a file has few folders above it.
func search(graph *core.Graph, starts, ends view.Set, follow core.Follow) []core.Arc {
	onward, first := make([]core.Arc, graph.Len()), core.Nowhere
	for queue := ends.Members(); len(queue) > 0 && first == core.Nowhere; queue = queue[1:] {
		reach := func(arc core.Arc) {
			if onward[arc.From].Edge != nil || ends[arc.From] && (ends[arc.To] || !starts[arc.From]) || first != core.Nowhere {
				return
			}
			onward[arc.From], queue = arc, append(queue, arc.From)
			if starts[arc.From] {
				first = arc.From
			}
		}
		for _, arc := range graph.In(queue[0]) {
			if follow(arc) || view.IsMention(arc) {
				reach(arc)
			}
		}
		if graph.Node(queue[0]).Kind == sdk.KindFile {
			for _, folder := range view.FoldersAbove(graph, graph.ID(queue[0])) {
				reach(core.Arc{From: folder, To: queue[0], Edge: &sdk.Edge{Kind: holds, Role: sdk.RoleAssociation}})
			}
		}
	}
	if first == core.Nowhere {
		return nil
	}
	chain := []core.Arc{onward[first]}
	for last := chain[0]; !ends[last.To]; last = chain[len(chain)-1] {
		chain = append(chain, onward[last.To])
	}
	return chain
}
