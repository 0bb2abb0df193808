package search

import (
	"cmp"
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

func (r results) document() sdk.Object {
	result := output{Query: r.query, Source: r.source, Total: len(r.files), Results: list.Map(r.files, func(one fileHit) fileRow {
		return fileRow{File: one.ID, Description: one.Description, Symbols: outline.Names(one.Symbols), Score: one.score, Line: one.line}
	})}
	if r.symbolsOnly {
		result.Type = cmp.Or(r.kind, "all")
	}
	result.Specs = list.When(!r.symbolsOnly, list.Map(r.work, func(one workHit) specRow {
		node, found := r.graph.Node(one.vertex), bestLine(r.graph, one.vertex, r.words)
		return specRow{
			ID: r.graph.ID(one.vertex), Title: node.Title, Status: node.Status, Score: one.score, Kind: node.Kind,
			File: found.file, Line: found.line, Match: found.text,
		}
	}))
	return query.Encode(result)
}

// rowsShown returns how many rows a list may have, or 0 for all.
func (r results) rowsShown() int {
	const onTerminal = 10
	if r.limit != nil {
		return *r.limit
	}
	return onTerminal * list.OneIf(r.session.Terminal)
}

func (r results) report() []sdk.Section {
	if len(r.files)+len(r.work) == 0 {
		return []sdk.Section{report.Sentence(report.Plain("Nothing matches "), report.Code(r.query), report.Plain(view.None(r.graph, "")))}
	}
	const shownSymbols = 3
	files, work := list.First(r.files, r.rowsShown()), list.First(r.work, r.rowsShown())
	sections := []sdk.Section{{
		Title: "Files (from " + r.source + ")", Columns: report.Shorten(2, report.Columns("File", "Symbols", "Description")),
		Rows: list.Map(files, func(one fileHit) []sdk.Span {
			symbols := report.List(outline.Names(one.Symbols))
			if len(one.Symbols) > shownSymbols && !r.symbolsOnly {
				symbols.Text = view.Some(outline.Names(one.Symbols), shownSymbols)
			}
			return []sdk.Span{report.Code(report.Place(one.ID, one.line)), symbols, report.Plain(one.Description)}
		}),
	}, r.workSection(work)}
	if moreFiles, moreWork := len(r.files)-len(files), len(r.work)-len(work); moreFiles+moreWork > 0 {
		var more []string
		if moreFiles > 0 {
			more = append(more, report.Count(moreFiles, "more file"))
		}
		if moreWork > 0 {
			more = append(more, strconv.Itoa(moreWork)+" more among specs and tasks")
		}
		sections = append(sections, report.Sentence(report.Muted(strings.Join(more, " and ")+"; "+r.session.Flag("limit=0")+" shows all.")))
	}
	return report.NonEmpty(sections...)
}

func (r results) workSection(work []workHit) sdk.Section {
	section := sdk.Section{Title: "Specs"}
	for _, one := range work {
		node := r.graph.Node(one.vertex)
		if node.Kind == sdk.KindTask {
			section.Title = "Specs and tasks"
		}
		section.Items = append(section.Items, sdk.Item{Text: append(view.Label(r.graph, one.vertex), report.Plain(" "+node.Title))})
		if found := bestLine(r.graph, one.vertex, r.words); found.text != "" {
			place := "line " + strconv.Itoa(found.line)
			if found.file != r.graph.File(one.vertex) {
				place = report.Place(found.file, found.line)
			}
			section.Items = append(section.Items, sdk.Item{Indent: 1, Text: sdk.Line{report.Muted(place + ": "), report.Plain(found.text)}})
		}
	}
	return section
}

func (r results) picture() sdk.Picture {
	files, work := r.files, r.work
	if r.limit != nil {
		files, work = list.First(files, *r.limit), list.First(work, *r.limit)
	}
	canvas := view.NewCanvas(r.graph, "Matches for "+r.query, list.Map(files, func(one fileHit) core.Vertex { return one.Vertex }))
	for _, one := range work {
		canvas.Node(one.vertex)
	}
	canvas.Connect(view.ShownByDefault, nil)
	return canvas.Picture
}
