package affected

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// link is how a change touches a spec. Among specs at one depth, it is their order.
type link uint8

const (
	byOwnFile link = iota
	byWaiting
	byFile
	byFolder
)

// touchedSpecs puts unfinished specs first, and then the nearest.
func (i *impact) touchedSpecs() []Spec {
	all := slices.Concat(i.edited, i.capabilities, i.waiting(), i.mentioning())
	slices.SortStableFunc(all, func(a, b Spec) int {
		return cmp.Or(list.LastIf(i.graph.Node(a.work).State.Finished(), i.graph.Node(b.work).State.Finished()),
			cmp.Compare(a.depth, b.depth), cmp.Compare(a.link, b.link), cmp.Compare(a.work, b.work))
	})
	seen := view.NewSet(i.graph)
	return list.Filter(all, func(spec Spec) bool {
		isFirst := !seen[spec.work]
		seen[spec.work] = true
		return isFirst && i.isWanted(spec.work)
	})
}

// newSpec starts the row for a spec, or for the spec of a task.
func (i *impact) newSpec(work core.Vertex, how link) Spec {
	spec := i.index.Spec(work)
	return Spec{ID: i.graph.ID(spec), Status: i.graph.Node(spec).Status, work: spec, link: how}
}

// editedCapability gives a weak link, since a capability is no work for a reviewer to weigh.
func (i *impact) editedCapability(v core.Vertex) Spec {
	spec := i.newSpec(v, byOwnFile)
	spec.Reason = "it is a capability, and its text is edited"
	spec.File = i.graph.File(v)
	spec.Line = i.graph.Node(v).Line
	spec.isWeak = true
	return spec
}

func capabilityFiles(graph *core.Graph, project string) map[string]core.Vertex {
	byFile := map[string]core.Vertex{}
	for v := range graph.Len() {
		if node := graph.Node(v); node.Kind == sdk.KindCapability && graph.Origin(v).Project == project {
			byFile[node.File] = v
		}
	}
	return byFile
}

func (i *impact) linkedSpec(arc core.Arc, how link, depth int, reason string) Spec {
	spec := i.newSpec(arc.From, how)
	spec.Reason = reason
	spec.File = view.ArcFile(i.graph, arc)
	spec.Line = arc.Edge.Line
	spec.depth = depth
	spec.via = arc
	spec.isWeak = i.isWeak(spec)
	return spec
}

// isWeak reports whether most specs would have such a link. Once a change reaches
// many files, nearly every spec mentions one of them, or their folder.
func (i *impact) isWeak(spec Spec) bool {
	const manyFiles = 20
	isLarge := len(i.dependents)+len(i.changed) > manyFiles
	switch spec.link {
	case byFile:
		return isLarge && spec.depth > 0 || i.index.IsCommonplace(spec.via.To)
	case byFolder:
		return true
	default:
		return false
	}
}

// waiting returns the unfinished work that needs an edited spec, directly or through other unfinished work.
func (i *impact) waiting() (specs []Spec) {
	origins := map[core.Vertex]core.Vertex{}
	edited := list.Map(i.edited, func(spec Spec) core.Vertex { return spec.work })
	for _, v := range edited {
		origins[v] = v
	}
	for _, visit := range i.graph.Walk(edited, core.Downstream, func(arc core.Arc) bool {
		return core.Dependencies(arc) && i.graph.Plan().Unfinished(arc.From)
	}) {
		origin := origins[visit.Via.To]
		origins[visit.Vertex] = origin
		reason := "depends on " + i.graph.ID(origin) + ", which is edited"
		if visit.Depth > 1 {
			reason = "indirectly " + reason
		}
		if i.isNear(visit) && i.graph.Node(visit.Vertex).Kind.IsWork() {
			specs = append(specs, i.linkedSpec(visit.Via, byWaiting, visit.Depth, reason))
		}
	}
	return specs
}

// mentioning returns the specs that mention a changed file, a dependent, or a folder of either.
func (i *impact) mentioning() (specs []Spec) {
	// Files come nearest first, so each folder keeps the link of its nearest file.
	linked := view.NewSet(i.graph)
	touch := func(target core.Vertex, how link, depth int, what string) {
		if linked[target] {
			return
		}
		linked[target] = true
		for _, arc := range i.graph.In(target) {
			if view.IsMention(arc) {
				specs = append(specs, i.linkedSpec(arc, how, depth, "mentions "+what))
			}
		}
	}
	touchFolders := func(file string, depth int, rest string) {
		for _, folder := range view.FoldersAbove(i.graph, file) {
			touch(folder, byFolder, depth, i.graph.ID(folder)+"/, which holds "+file+rest)
		}
	}
	origins := map[core.Vertex]string{}
	for _, v := range i.starts {
		origins[v] = i.graph.ID(v)
		touch(v, byFile, 0, origins[v])
	}
	for _, id := range slices.Concat(i.changed, view.IDs(i.graph, i.starts)) {
		touchFolders(id, 0, "")
	}
	for _, visit := range i.dependents {
		origins[visit.Vertex] = origins[visit.Via.To]
		rest := ", which " + verb(visit.Via) + " " + origins[visit.Vertex]
		if visit.Depth > 1 {
			rest = ", which indirectly " + verb(visit.Via) + " " + origins[visit.Vertex]
		}
		touch(visit.Vertex, byFile, visit.Depth, i.graph.ID(visit.Vertex)+rest)
		touchFolders(i.graph.ID(visit.Vertex), visit.Depth, rest)
	}
	return specs
}

func verb(arc core.Arc) string {
	if arc.Edge.Kind == sdk.Uses {
		return "uses"
	}
	return "imports"
}
