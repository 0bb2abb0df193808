package view

import (
	"cmp"
	"path"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// NotAtRunTime marks the imports whose cycles cannot hurt when the program runs.
const NotAtRunTime = sdk.MarkTypeOnly | sdk.MarkLazy | sdk.MarkHarmless

// IsMention follows a spec to the paths that it names.
func IsMention(arc core.Arc) bool { return arc.Edge.Kind == sdk.Mentions }

// IsUse follows the dependencies among files that no import states.
func IsUse(arc core.Arc) bool { return arc.Edge.Kind == sdk.Uses && !ShownByDefault(arc) }

// IsHierarchy follows a child to its parent.
func IsHierarchy(arc core.Arc) bool { return arc.Edge.Role == sdk.RoleHierarchy }

// IsAssociation follows the relations among specs that neither block nor contain.
func IsAssociation(arc core.Arc) bool { return arc.Edge.Role == sdk.RoleAssociation && !IsMention(arc) }

// ShownByDefault follows every arc but those that must be asked for.
func ShownByDefault(arc core.Arc) bool { return !arc.Edge.Marks.Any(sdk.MarkOnRequest) }

// LeadsOn reports whether an arc is followed from v to another node of the project.
func LeadsOn(graph *core.Graph, v core.Vertex, follow core.Follow, arc core.Arc) bool {
	return arc.From != arc.To && follow(arc) && graph.Node(arc.Other(v)).Kind != sdk.KindExternal
}

// Neighbours returns the far end of each followed arc, once and in order.
func Neighbours(graph *core.Graph, v core.Vertex, follow core.Follow, lists ...[]core.Arc) []core.Visit {
	var found []core.Visit
	for _, arcs := range lists {
		for _, arc := range arcs {
			if LeadsOn(graph, v, follow, arc) {
				found = append(found, core.Visit{Vertex: arc.Other(v), Depth: 1, Via: arc})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b core.Visit) int { return cmp.Compare(a.Vertex, b.Vertex) })
	return slices.CompactFunc(found, func(a, b core.Visit) bool { return a.Vertex == b.Vertex })
}

// Vertices returns those that some walks reached.
func Vertices(lists ...[]core.Visit) (all []core.Vertex) {
	for _, visits := range lists {
		for _, visit := range visits {
			all = append(all, visit.Vertex)
		}
	}
	return all
}

// FoldersAbove returns the mentioned folders that hold a path, nearest first.
func FoldersAbove(graph *core.Graph, id string) (folders []core.Vertex) {
	for folder := path.Dir(id); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if v, ok := graph.ByID(folder); ok && graph.Node(v).Kind == sdk.KindFolder {
			folders = append(folders, v)
		}
	}
	return folders
}

// ArcFile returns the file in which an arc is written, as answers show it.
func ArcFile(graph *core.Graph, arc core.Arc) string {
	return graph.Origin(arc.From).Path(arc.Edge.File)
}
