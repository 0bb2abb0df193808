package affected

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// way is how a change touches a spec. Among specs at one depth, it is their order.
type way uint8

const (
	byOwnFile way = iota
	byWaiting
	byFile
	byFolder
)

// touchedSpec is a spec with its nearest tie to the change.
type touchedSpec struct {
	work  core.Vertex
	way   way
	depth int
	// via is its mention or its dependency, unless it is edited itself.
	via    core.Arc
	reason string
	// file and line say where the tie is written.
	file string
	line int
}

// touchedSpecs puts unfinished specs first, and then the nearest.
func (i *impact) touchedSpecs() []touchedSpec {
	all := slices.Concat(i.edited, i.waiting(), i.mentioning())
	slices.SortStableFunc(all, func(a, b touchedSpec) int {
		return cmp.Or(cmp.Compare(list.OneIf(i.graph.Node(a.work).State.Finished()), list.OneIf(i.graph.Node(b.work).State.Finished())),
			cmp.Compare(a.depth, b.depth), cmp.Compare(a.way, b.way), cmp.Compare(a.work, b.work))
	})
	seen := view.NewSet(i.graph)
	return list.Filter(all, func(spec touchedSpec) bool {
		isFirst := !seen[spec.work]
		seen[spec.work] = true
		return isFirst && i.isWanted(spec.work)
	})
}

func (i *impact) tie(arc core.Arc, how way, depth int, reason string) touchedSpec {
	return touchedSpec{
		work: i.index.Spec(arc.From), way: how, depth: depth, via: arc, reason: reason, file: view.ArcFile(i.graph, arc), line: arc.Edge.Line,
	}
}

// waiting returns the unfinished work that needs an edited spec, directly or through other unfinished work.
func (i *impact) waiting() (specs []touchedSpec) {
	origins := map[core.Vertex]core.Vertex{}
	edited := list.Map(i.edited, func(spec touchedSpec) core.Vertex { return spec.work })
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
			specs = append(specs, i.tie(visit.Via, byWaiting, visit.Depth, reason))
		}
	}
	return specs
}

// mentioning returns the specs that mention a changed file, a dependent, or a folder of either.
func (i *impact) mentioning() (specs []touchedSpec) {
	// Files come nearest first, so each folder is settled by its first.
	settled := view.NewSet(i.graph)
	touch := func(target core.Vertex, how way, depth int, what string) {
		if settled[target] {
			return
		}
		settled[target] = true
		for _, arc := range i.graph.In(target) {
			if view.IsMention(arc) {
				specs = append(specs, i.tie(arc, how, depth, "mentions "+what))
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
