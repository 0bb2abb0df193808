package search

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/outline"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

func (h hits) document() sdk.Object {
	result := output{Query: h.query, Source: h.source, Total: len(h.files), Results: list.Map(h.files, func(one hit) fileRow {
		return fileRow{File: one.ID, Description: one.Description, Symbols: outline.Names(one.Symbols), Score: one.score, Line: one.line}
	})}
	if h.symbolsOnly {
		result.Type = cmp.Or(h.kind, "all")
	}
	result.Specs = list.When(!h.symbolsOnly, list.Map(h.work, func(one workHit) specRow {
		node, found := h.graph.Node(one.vertex), bestLine(h.graph, one.vertex, h.words)
		return specRow{
			ID: h.graph.ID(one.vertex), Title: node.Title, Status: node.Status, Score: one.score, Kind: node.Kind,
			File: found.file, Line: found.line, Match: found.text,
		}
	}))
	return query.Encode(result)
}

// rowsShown returns how many rows a list may have, or 0 for all.
func (h hits) rowsShown() int {
	const onTerminal = 10
	if h.limit != nil {
		return *h.limit
	}
	return onTerminal * list.OneIf(h.session.Terminal)
}

func (h hits) report() []sdk.Section {
	if len(h.files)+len(h.work) == 0 {
		return []sdk.Section{report.Sentence(report.Plain("Nothing matches "), report.Code(h.query), report.Plain(view.None(h.graph, "")))}
	}
	const shownSymbols = 3
	files, work := list.First(h.files, h.rowsShown()), list.First(h.work, h.rowsShown())
	sections := []sdk.Section{{
		Title: "Files (from " + h.source + ")", Columns: report.Shorten(2, report.Columns("File", "Symbols", "Description")),
		Rows: list.Map(files, func(one hit) []sdk.Span {
			symbols := report.List(outline.Names(one.Symbols))
			if len(one.Symbols) > shownSymbols && !h.symbolsOnly {
				symbols.Text = view.Some(outline.Names(one.Symbols), shownSymbols)
			}
			return []sdk.Span{report.Code(report.Place(one.ID, one.line)), symbols, report.Plain(one.Description)}
		}),
	}, h.workSection(work)}
	if moreFiles, moreWork := len(h.files)-len(files), len(h.work)-len(work); moreFiles+moreWork > 0 {
		var more []string
		if moreFiles > 0 {
			more = append(more, report.Count(moreFiles, "more file"))
		}
		if moreWork > 0 {
			more = append(more, strconv.Itoa(moreWork)+" more among specs and tasks")
		}
		sections = append(sections, report.Sentence(report.Muted(strings.Join(more, " and ")+"; "+h.session.Flag("limit=0")+" shows all.")))
	}
	return report.NonEmpty(sections...)
}

func (h hits) workSection(work []workHit) sdk.Section {
	section := sdk.Section{Title: "Specs"}
	for _, one := range work {
		node := h.graph.Node(one.vertex)
		if node.Kind == sdk.KindTask {
			section.Title = "Specs and tasks"
		}
		section.Items = append(section.Items, sdk.Item{Text: append(view.Label(h.graph, one.vertex), report.Plain(" "+node.Title))})
		if found := bestLine(h.graph, one.vertex, h.words); found.text != "" {
			place := "line " + strconv.Itoa(found.line)
			if found.file != h.graph.File(one.vertex) {
				place = report.Place(found.file, found.line)
			}
			section.Items = append(section.Items, sdk.Item{Indent: 1, Text: sdk.Line{report.Muted(place + ": "), report.Plain(found.text)}})
		}
	}
	return section
}

func (h hits) picture() sdk.Picture {
	files, work := h.files, h.work
	if h.limit != nil {
		files, work = list.First(files, *h.limit), list.First(work, *h.limit)
	}
	drawing := view.NewCanvas(h.graph, "Matches for "+h.query, slices.Concat(
		list.Map(files, func(one hit) core.Vertex { return one.Vertex }), list.Map(work, func(one workHit) core.Vertex { return one.vertex })))
	drawing.Connect(view.ShownByDefault, nil)
	return drawing.Picture
}
