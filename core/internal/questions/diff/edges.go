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
func (c *changes) edges(graph *core.Graph, id func(core.Vertex) string) (rows []edgeRow) {
	for _, arc := range graph.Arcs() {
		if !c.isCompared(graph, arc.From) || view.IsMention(arc) {
			continue
		}
		row := edgeRow{From: id(arc.From), To: id(arc.To), Kind: arc.Edge.Kind}
		if row.Kind == sdk.Related && core.CompareIDs(row.To, row.From) < 0 { // It means the same from either end.
			row.From, row.To = row.To, row.From
		}
		rows = append(rows, row)
	}
	return rows
}

// difference returns the rows that only one list has, each once and in that list's order.
func difference(before, after []edgeRow) (added, removed []edgeRow) {
	places, isGone := make(map[edgeRow]int, len(before)), make([]bool, len(before)+len(after))
	for i, row := range before {
		if _, known := places[row]; !known {
			places[row], isGone[i] = i, true
		}
	}
	for i, row := range after {
		if at, known := places[row]; known {
			isGone[at] = false
		} else {
			places[row], added = len(before)+i, append(added, row)
		}
	}
	for i, row := range before {
		if isGone[i] {
			removed = append(removed, row)
		}
	}
	return added, removed
}

// compareFolders adds the imports that one folder has begun or ceased to make of another.
func (c *changes) compareFolders() {
	imports := func(graph *core.Graph) []edgeRow {
		files := list.Filter(view.All(graph), func(v core.Vertex) bool {
			return graph.Node(v).Kind == sdk.KindFile || graph.Node(v).Kind == sdk.KindSymbol
		})
		folders := graph.Fold(files, core.Dependencies, func(v core.Vertex) string { return path.Dir(graph.Node(v).File) })
		return list.Map(folders.Arcs(), func(arc core.Arc) edgeRow {
			return edgeRow{From: folders.ID(arc.From), To: folders.ID(arc.To), Kind: sdk.Imports}
		})
	}
	added, removed := difference(imports(c.before), imports(c.after))
	c.EdgesAdded, c.EdgesRemoved = append(c.EdgesAdded, added...), append(c.EdgesRemoved, removed...)
}

func cyclicGroups(graph *core.Graph, id func(core.Vertex) string) []cycleRow {
	return list.Map(graph.Groups(core.Stated).Members, func(members []core.Vertex) cycleRow { return cycleRow{list.Map(members, id)} })
}

// notWithin returns the groups that are no part of one of the others, so that a
// group that only shrank is not new, and one that only grew is not gone.
func notWithin(groups, others []cycleRow) []cycleRow {
	numbers := map[string]int{}
	for i, other := range others {
		for _, member := range other.Members {
			numbers[member] = i + 1
		}
	}
	return list.Filter(groups, func(group cycleRow) bool {
		first := numbers[group.Members[0]]
		return first == 0 || slices.ContainsFunc(group.Members, func(member string) bool { return numbers[member] != first })
	})
}
