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
func (s *subject) describeCode(ctx context.Context) {
	graph := s.graph
	s.whole = output{ID: s.ID, Kind: sdk.KindFolder, Attributes: sdk.Object{}, Notes: s.index.Notes()}
	s.paths = view.IDs(graph, s.Vertices)
	inside := view.NewSet(graph, s.Vertices)
	var contents filler
	if s.Folder != "" {
		contents = s.addMembers(inside)
	} else {
		contents = s.describeFile()
	}
	deps := s.session.Command("deps", "ref="+s.ID)
	importers := addList(s, &s.kept.Importers, s.imports(inside, graph.In), "importers", deps).atMost(3 * shortList)
	imports := addList(s, &s.kept.Imports, s.imports(inside, graph.Out), "imports", deps).atMost(3 * shortList)
	specs := addList(s, &s.kept.Specs, s.specs(), "specs", "").atMost(shortList)
	tests := s.addTests(slices.Repeat([]float64{1}, len(s.paths)))
	s.steps = []step{{contents, 35}, {specs, 20}, {importers, 20}, {tests, 10}, {s.addLessons(ctx), 10}, {imports, 10}}
	for _, next := range s.steps {
		s.steps = append(s.steps, step{next.filler, 100})
	}
}

// findAmongSymbols finds a file of which a source gives only the symbols, by its path or an end of it that no other has.
func (s *subject) findAmongSymbols(file string) (lookup.Match, bool) {
	symbols := list.Filter(view.All(s.graph), func(v core.Vertex) bool {
		return s.graph.Node(v).Kind == sdk.KindSymbol && strings.HasSuffix("/"+s.graph.File(v), "/"+file)
	})
	if len(symbols) == 0 || outline.FileID(s.graph, symbols[0]) != outline.FileID(s.graph, symbols[len(symbols)-1]) {
		return lookup.Match{}, false
	}
	return lookup.Match{ID: outline.FileID(s.graph, symbols[0]), Vertex: symbols[0], Vertices: symbols}, true
}

func (s *subject) describeFile() filler {
	node := s.graph.Node(s.Vertex)
	s.whole.Kind, s.whole.Title, s.whole.File, s.whole.Line = node.Kind, s.clip(node.Title), s.graph.File(s.Vertex), node.Line
	s.whole.Tags, s.whole.Attributes = list.First(node.Tags, shortList), s.attributes()
	declared := node.Symbols
	if s.ID != s.graph.ID(s.Vertex) {
		s.whole = output{ID: s.ID, Kind: sdk.KindFile, File: s.whole.File, Attributes: sdk.Object{}, Notes: s.whole.Notes}
		declared = list.Map(s.Vertices, func(v core.Vertex) sdk.Symbol {
			return sdk.Symbol{Name: s.graph.Node(v).Title, Line: s.graph.Node(v).Line}
		})
		slices.SortStableFunc(declared, func(a, b sdk.Symbol) int { return cmp.Compare(a.Line, b.Line) })
	}
	switch {
	case slices.ContainsFunc(s.graph.In(s.Vertex), func(arc core.Arc) bool { return arc.Edge.Marks.Any(sdk.MarkGone) }):
		s.whole.Reason = "it does not exist"
	case node.Generated:
		s.whole.Reason = "a program writes it, so do not edit it"
	}
	symbols := list.Map(declared, func(symbol sdk.Symbol) symbolRow {
		return symbolRow{Name: safetext.Truncate(symbol.Name, maxTitle), Kind: symbol.Kind, Line: symbol.Line}
	})
	where := s.session.Command("symbols", "file="+s.ID)
	return addList(s, &s.kept.Symbols, symbols, "symbols", where)
}

// addMembers lists a folder's files, first those that the rest of the code uses most.
func (s *subject) addMembers(inside view.Set) filler {
	var members []memberRow
	for _, v := range s.Vertices {
		outside := view.Neighbours(s.graph, v, func(arc core.Arc) bool { return s.isImport(arc) && !inside[arc.From] }, s.graph.In(v))
		if id := outline.FileID(s.graph, v); len(members) == 0 || members[len(members)-1].ID != id {
			members = append(members, memberRow{ID: id})
		}
		last := &members[len(members)-1]
		last.Importers += len(outside)
		if s.graph.Node(v).Kind == sdk.KindFile {
			last.Title = safetext.Truncate(s.graph.Node(v).Title, maxTitle/2)
		}
	}
	slices.SortStableFunc(members, func(a, b memberRow) int { return cmp.Compare(b.Importers, a.Importers) })
	s.whole.Title, s.whole.File = report.Count(len(members), "file"), s.graph.Origin(s.Vertices[0]).Path(s.Folder)
	return addList(s, &s.kept.Members, members, "files", "").atMost(3 * shortList)
}

func (s *subject) isImport(arc core.Arc) bool {
	return !s.graph.Node(arc.From).Kind.IsWork() && (core.Dependencies(arc) || arc.Edge.Kind == sdk.Uses)
}

// imports gives the far end of each arc that crosses the subject's border, with tests and outside packages last.
func (s *subject) imports(inside view.Set, arcsOf func(core.Vertex) []core.Arc) []importRow {
	var found []core.Visit
	for _, v := range s.Vertices {
		for _, arc := range arcsOf(v) {
			if s.isImport(arc) && !inside[arc.Other(v)] {
				found = append(found, core.Visit{Vertex: arc.Other(v), Via: arc})
			}
		}
	}
	isMinor := func(visit core.Visit) int {
		return list.OneIf(s.graph.Node(visit.Vertex).Test || s.graph.Node(visit.Vertex).Kind == sdk.KindExternal)
	}
	slices.SortStableFunc(found, func(a, b core.Visit) int {
		return cmp.Or(cmp.Compare(isMinor(a), isMinor(b)), cmp.Compare(a.Vertex, b.Vertex))
	})
	found = slices.CompactFunc(found, func(a, b core.Visit) bool { return a.Vertex == b.Vertex })
	s.drawn = append(s.drawn, view.Vertices(found)...)
	return list.Map(found, func(visit core.Visit) importRow {
		return importRow{ID: s.graph.ID(visit.Vertex), Kind: visit.Via.Edge.Kind, Line: visit.Via.Edge.Line}
	})
}

// specs gives the specs that bear on the subject: the unfinished first, and for a folder those that bear on most of it.
func (s *subject) specs() []specRow {
	const maxFilesAsked = 200
	var matches []footprint.Match
	weights := map[core.Vertex]float64{}
	for _, v := range list.First(s.Vertices, maxFilesAsked) {
		for _, match := range s.index.SpecsOf(v) {
			if weights[match.Work] == 0 {
				if s.Folder != "" {
					match.Reason = s.graph.ID(v) + ": " + match.Reason
				}
				matches = append(matches, match)
			}
			weights[match.Work] += match.Score
		}
	}
	slices.SortStableFunc(matches, func(a, b footprint.Match) int {
		return cmp.Or(cmp.Compare(s.finishedLast(a.Work), s.finishedLast(b.Work)), cmp.Compare(weights[b.Work], weights[a.Work]))
	})
	return list.Map(matches, func(match footprint.Match) specRow {
		return specRow{workRow: s.workRow(match.Work), Basis: match.Basis, Reason: safetext.Truncate(match.Reason, maxTitle)}
	})
}
