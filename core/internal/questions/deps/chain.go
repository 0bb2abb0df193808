package deps

import (
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// maxChainDepth keeps the nested JSON within what common decoders accept.
const maxChainDepth = 60

// link is a node of the tree of dependencies.
type link struct {
	vertex core.Vertex
	below  []link
	// elided says why what is below is not shown: "repeated", "cycle" or "depth".
	elided string
}

// chain expands each vertex once, where it is nearest to the root, so the tree
// is no larger than the graph and holds all that lies within the depth.
func (r *Result) chain() link {
	way := core.Upstream
	arcsOf := r.Graph.Out
	if r.mode == downstream {
		way = core.Downstream
		arcsOf = r.Graph.In
	}
	depth := maxChainDepth
	if r.depth > 0 {
		depth = min(depth, r.depth)
	}
	expandedUnder := map[core.Vertex]core.Vertex{}
	for _, visit := range walk(r.Graph, r.Focus, way, depth).All {
		expandedUnder[visit.Vertex] = visit.Via.Other(visit.Vertex)
	}
	onPath := map[core.Vertex]bool{}
	var expand func(v, parent core.Vertex) link
	expand = func(v, parent core.Vertex) link {
		switch {
		case !slices.ContainsFunc(arcsOf(v), func(arc core.Arc) bool { return view.LeadsOn(r.Graph, v, core.Dependencies, arc) }):
			return link{vertex: v}
		case onPath[v]:
			return link{vertex: v, elided: "cycle"}
		case v != r.Focus && expandedUnder[v] != parent:
			return link{vertex: v, elided: "repeated"}
		case len(onPath) == depth:
			return link{vertex: v, elided: "depth"}
		}
		onPath[v] = true
		defer delete(onPath, v)
		next := view.Neighbours(r.Graph, v, core.Dependencies, arcsOf(v))
		return link{vertex: v, below: list.Map(next, func(visit core.Visit) link { return expand(visit.Vertex, v) })}
	}
	return expand(r.Focus, core.Nowhere)
}

func (l link) object(graph *core.Graph) sdk.Value {
	return query.Encode(struct {
		Path         string      `json:"path"`
		Status       string      `json:"status"`
		Dependencies []sdk.Value `json:"dependencies"`
		Elided       string      `json:"elided,omitzero"`
	}{
		graph.ID(l.vertex), view.Status(graph.Node(l.vertex)).Text,
		list.Map(l.below, func(below link) sdk.Value { return below.object(graph) }), l.elided,
	})
}

func (l link) items(graph *core.Graph, indent int, items []sdk.Item) []sdk.Item {
	text := view.Label(graph, l.vertex)
	if l.elided != "" {
		reasons := map[string]string{"cycle": " (cycle)", "repeated": " (shown elsewhere)", "depth": " (more beyond)"}
		text = append(text, report.Muted(reasons[l.elided]))
	}
	items = append(items, sdk.Item{Text: text, Indent: indent})
	for _, below := range l.below {
		items = below.items(graph, indent+1, items)
	}
	return items
}
