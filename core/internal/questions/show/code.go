package show

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/outline"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// describeCode describes a file, a folder, a symbol or an outside package.
func (r *Result) describeCode(ctx context.Context) {
	graph := r.graph
	r.whole = Output{ID: r.ID, Kind: sdk.KindFolder, Attributes: sdk.Object{}, Notes: r.index.Notes()}
	r.paths = view.IDs(graph, r.Vertices)
	inside := view.NewSet(graph, r.Vertices)
	var contents filler
	if r.Folder != "" {
		contents = r.addMembers(inside)
	} else {
		contents = r.describeFile()
	}
	deps := r.session.Command("deps", "ref="+r.ID)
	importers := addList(r, &r.kept.Importers, r.imports(inside, graph.In), "importers", deps).atMost(3 * shortList)
	imports := addList(r, &r.kept.Imports, r.imports(inside, graph.Out), "imports", deps).atMost(3 * shortList)
	specs := addList(r, &r.kept.Specs, r.specs(), "specs", "").atMost(shortList)
	tests := r.addTests(slices.Repeat([]float64{1}, len(r.paths)))
	r.steps = []step{{contents, 35}, {specs, 20}, {importers, 20}, {tests, 10}, {r.addLessons(ctx), 10}, {imports, 10}}
	for _, next := range r.steps {
		r.steps = append(r.steps, step{next.filler, 100})
	}
}

// findAmongSymbols finds a file of which a source gives only the symbols, by its path or an end of it that no other has.
func (r *Result) findAmongSymbols(file string) (lookup.Match, bool) {
	symbols := list.Filter(view.All(r.graph), func(v core.Vertex) bool {
		return r.graph.Node(v).Kind == sdk.KindSymbol && strings.HasSuffix("/"+r.graph.File(v), "/"+file)
	})
	if len(symbols) == 0 || outline.FileID(r.graph, symbols[0]) != outline.FileID(r.graph, symbols[len(symbols)-1]) {
		return lookup.Match{}, false
	}
	return lookup.Match{ID: outline.FileID(r.graph, symbols[0]), Vertex: symbols[0], Vertices: symbols}, true
}

func (r *Result) describeFile() filler {
	node := r.graph.Node(r.Vertex)
	r.whole.Kind = node.Kind
	r.whole.Title = r.clip(node.Title)
	r.whole.File = r.graph.File(r.Vertex)
	r.whole.Line = node.Line
	r.whole.Tags = list.First(node.Tags, shortList)
	r.whole.Attributes = r.attributes()
	declared := node.Symbols
	if r.ID != r.graph.ID(r.Vertex) {
		r.whole = Output{ID: r.ID, Kind: sdk.KindFile, File: r.whole.File, Attributes: sdk.Object{}, Notes: r.whole.Notes}
		declared = list.Map(r.Vertices, func(v core.Vertex) sdk.Symbol {
			return sdk.Symbol{Name: r.graph.Node(v).Title, Line: r.graph.Node(v).Line}
		})
		slices.SortStableFunc(declared, func(a, b sdk.Symbol) int { return cmp.Compare(a.Line, b.Line) })
	}
	switch {
	case slices.ContainsFunc(r.graph.In(r.Vertex), func(arc core.Arc) bool { return arc.Edge.Marks.Any(sdk.MarkGone) }):
		r.whole.Reason = "it does not exist"
	case node.Generated:
		r.whole.Reason = "a program writes it, so do not edit it"
	}
	symbols := list.Map(declared, func(symbol sdk.Symbol) symbolRow {
		return symbolRow{Name: safetext.Truncate(symbol.Name, maxTitle), Kind: symbol.Kind, Line: symbol.Line}
	})
	where := r.session.Command("symbols", "file="+r.ID)
	return addList(r, &r.kept.Symbols, symbols, "symbols", where)
}

// addMembers lists a folder's files, first those that the rest of the code uses most.
func (r *Result) addMembers(inside view.Set) filler {
	var members []memberRow
	for _, v := range r.Vertices {
		outside := view.Neighbours(r.graph, v, func(arc core.Arc) bool { return r.isImport(arc) && !inside[arc.From] }, r.graph.In(v))
		if id := outline.FileID(r.graph, v); len(members) == 0 || members[len(members)-1].ID != id {
			members = append(members, memberRow{ID: id})
		}
		last := &members[len(members)-1]
		last.Importers += len(outside)
		if r.graph.Node(v).Kind == sdk.KindFile {
			last.Title = safetext.Truncate(r.graph.Node(v).Title, maxTitle/2)
		}
	}
	slices.SortStableFunc(members, func(a, b memberRow) int { return cmp.Compare(b.Importers, a.Importers) })
	r.whole.Title = report.Count(len(members), "file")
	r.whole.File = r.graph.Origin(r.Vertices[0]).Path(r.Folder)
	return addList(r, &r.kept.Members, members, "files", "").atMost(3 * shortList)
}

func (r *Result) isImport(arc core.Arc) bool {
	return !r.graph.Node(arc.From).Kind.IsWork() && (core.Dependencies(arc) || arc.Edge.Kind == sdk.Uses)
}

// imports gives the far end of each arc that crosses the subject's border, with tests and outside packages last.
func (r *Result) imports(inside view.Set, arcsOf func(core.Vertex) []core.Arc) []importRow {
	var found []core.Visit
	for _, v := range r.Vertices {
		for _, arc := range arcsOf(v) {
			if r.isImport(arc) && !inside[arc.Other(v)] {
				found = append(found, core.Visit{Vertex: arc.Other(v), Via: arc})
			}
		}
	}
	isMinor := func(visit core.Visit) int {
		return list.OneIf(r.graph.Node(visit.Vertex).Test || r.graph.Node(visit.Vertex).Kind == sdk.KindExternal)
	}
	slices.SortStableFunc(found, func(a, b core.Visit) int {
		return cmp.Or(cmp.Compare(isMinor(a), isMinor(b)), cmp.Compare(a.Vertex, b.Vertex))
	})
	found = slices.CompactFunc(found, func(a, b core.Visit) bool { return a.Vertex == b.Vertex })
	r.drawn = append(r.drawn, view.Vertices(found)...)
	return list.Map(found, func(visit core.Visit) importRow {
		return importRow{ID: r.graph.ID(visit.Vertex), Kind: visit.Via.Edge.Kind, Line: visit.Via.Edge.Line}
	})
}

// specs gives the specs that bear on the subject: the unfinished first, and for a folder those that bear on most of it.
func (r *Result) specs() []specRow {
	const maxFilesAsked = 200
	var matches []footprint.Match
	weights := map[core.Vertex]float64{}
	for _, v := range list.First(r.Vertices, maxFilesAsked) {
		for _, match := range r.index.SpecsOf(v) {
			if weights[match.Work] == 0 {
				if r.Folder != "" {
					match.Reason = r.graph.ID(v) + ": " + match.Reason
				}
				matches = append(matches, match)
			}
			weights[match.Work] += match.Score
		}
	}
	slices.SortStableFunc(matches, func(a, b footprint.Match) int {
		return cmp.Or(cmp.Compare(r.finishedLast(a.Work), r.finishedLast(b.Work)), cmp.Compare(weights[b.Work], weights[a.Work]))
	})
	return list.Map(matches, func(match footprint.Match) specRow {
		return specRow{workRow: r.workRow(match.Work), Basis: match.Basis, Reason: safetext.Truncate(match.Reason, maxTitle)}
	})
}
