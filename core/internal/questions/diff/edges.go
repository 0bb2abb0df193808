package diff

import (
	"path"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// edges lists the relations of the work that is compared.
func (r *Result) edges(graph *core.Graph, id func(core.Vertex) string) (rows []Edge) {
	for _, arc := range graph.Arcs() {
		if !r.isCompared(graph, arc.From) || view.IsMention(arc) {
			continue
		}
		row := Edge{From: id(arc.From), To: id(arc.To), Kind: arc.Edge.Kind}
		if row.Kind == sdk.Related && core.CompareIDs(row.To, row.From) < 0 { // It means the same from either end.
			row.From, row.To = row.To, row.From
		}
		rows = append(rows, row)
	}
	return rows
}

// addEdges records the edges that only one of two lists has.
func (r *Result) addEdges(before, after []Edge) {
	r.EdgesAdded = append(r.EdgesAdded, difference(after, before)...)
	r.EdgesRemoved = append(r.EdgesRemoved, difference(before, after)...)
}

// difference returns the edges that others lacks, each once.
func difference(edges, others []Edge) []Edge {
	seen := make(map[Edge]bool, len(others))
	for _, edge := range others {
		seen[edge] = true
	}
	return list.Filter(edges, func(edge Edge) bool {
		isNew := !seen[edge]
		seen[edge] = true
		return isNew
	})
}

// compareFolders adds the imports that one folder has begun or ceased to make of another.
func (r *Result) compareFolders() {
	imports := func(graph *core.Graph) []Edge {
		files := list.Filter(view.All(graph), func(v core.Vertex) bool {
			return graph.Node(v).Kind == sdk.KindFile || graph.Node(v).Kind == sdk.KindSymbol
		})
		folders := graph.Fold(files, core.Dependencies, func(v core.Vertex) string { return path.Dir(graph.Node(v).File) })
		return list.Map(folders.Arcs(), func(arc core.Arc) Edge {
			return Edge{From: folders.ID(arc.From), To: folders.ID(arc.To), Kind: sdk.Imports}
		})
	}
	r.addEdges(imports(r.before), imports(r.after))
}

func cyclicGroups(graph *core.Graph, id func(core.Vertex) string) []Cycle {
	return list.Map(graph.Groups(core.Stated).Members, func(members []core.Vertex) Cycle { return Cycle{list.Map(members, id)} })
}

// notWithin returns the groups that are no part of one of the others, so that a
// group that only shrank is not new, and one that only grew is not gone.
func notWithin(groups, others []Cycle) []Cycle {
	numbers := map[string]int{}
	for i, other := range others {
		for _, member := range other.Members {
			numbers[member] = i + 1
		}
	}
	return list.Filter(groups, func(group Cycle) bool {
		first := numbers[group.Members[0]]
		return first == 0 || slices.ContainsFunc(group.Members, func(member string) bool { return numbers[member] != first })
	})
}
