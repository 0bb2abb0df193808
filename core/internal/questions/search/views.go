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

type output struct {
	Query   string     `json:"query"`
	Source  string     `json:"source"`
	Total   int        `json:"total"`
	Type    string     `json:"type,omitzero"`
	Results []fileRow  `json:"results"`
	Specs   *[]specRow `json:"specs"`
}

type fileRow struct {
	File        string   `json:"file"`
	Description string   `json:"description"`
	Symbols     []string `json:"symbols"`
	Score       int      `json:"score"`
	// Line is that of the symbol that matches best.
	Line int `json:"line,omitzero"`
}

type specRow struct {
	ID     string       `json:"id"`
	Title  string       `json:"title"`
	Status string       `json:"status"`
	Score  int          `json:"score"`
	Kind   sdk.NodeKind `json:"kind"`
	File   string       `json:"file"`
	Line   int          `json:"line"`
	// Match is the line of the text that matches best, or empty if only the names do.
	Match string `json:"match"`
}

// Document lists every match.
func (r *Result) Document() sdk.Object {
	result := output{Query: r.query, Source: r.source, Total: len(r.Files), Results: list.Map(r.Files, func(one FileHit) fileRow {
		return fileRow{File: one.ID, Description: one.Description, Symbols: outline.Names(one.Symbols), Score: one.Score, Line: one.Line}
	})}
	if r.symbolsOnly {
		result.Type = cmp.Or(r.kind, "all")
	}
	result.Specs = list.When(!r.symbolsOnly, list.Map(r.Work, func(one WorkHit) specRow {
		node := r.graph.Node(one.Vertex)
		found := bestLine(r.graph, one.Vertex, r.words)
		return specRow{
			ID: r.graph.ID(one.Vertex), Title: node.Title, Status: node.Status, Score: one.Score, Kind: node.Kind,
			File: found.file, Line: found.line, Match: found.text,
		}
	}))
	return query.Encode(result)
}

// rowsShown returns how many rows a list may have, or 0 for all.
func (r *Result) rowsShown() int {
	const onTerminal = 10
	if r.limit != nil {
		return *r.limit
	}
	return onTerminal * list.OneIf(r.session.Terminal)
}

// Report lists the files, and then the specs and tasks.
func (r *Result) Report() []sdk.Section {
	if len(r.Files)+len(r.Work) == 0 {
		return []sdk.Section{report.Sentence(report.Plain("Nothing matches "), report.Code(r.query), report.Plain(view.None(r.graph, "")))}
	}
	const shownSymbols = 3
	files := list.First(r.Files, r.rowsShown())
	work := list.First(r.Work, r.rowsShown())
	sections := []sdk.Section{{
		Title: "Files (from " + r.source + ")", Columns: report.Shorten(2, report.Columns("File", "Symbols", "Description")),
		Rows: list.Map(files, func(one FileHit) []sdk.Span {
			symbols := report.List(outline.Names(one.Symbols))
			if len(one.Symbols) > shownSymbols && !r.symbolsOnly {
				symbols.Text = view.Some(outline.Names(one.Symbols), shownSymbols)
			}
			return []sdk.Span{report.Code(report.Place(one.ID, one.Line)), symbols, report.Plain(one.Description)}
		}),
	}, r.workSection(work)}
	var more []string
	if count := len(r.Files) - len(files); count > 0 {
		more = append(more, report.Count(count, "more file"))
	}
	if count := len(r.Work) - len(work); count > 0 {
		more = append(more, strconv.Itoa(count)+" more among specs and tasks")
	}
	if len(more) > 0 {
		sections = append(sections, report.Sentence(report.Muted(strings.Join(more, " and ")+"; "+r.session.Flag("limit=0")+" shows all.")))
	}
	return report.NonEmpty(sections...)
}

func (r *Result) workSection(work []WorkHit) sdk.Section {
	section := sdk.Section{Title: "Specs"}
	for _, one := range work {
		node := r.graph.Node(one.Vertex)
		if node.Kind == sdk.KindTask {
			section.Title = "Specs and tasks"
		}
		section.Items = append(section.Items, sdk.Item{Text: append(view.Label(r.graph, one.Vertex), report.Plain(" "+node.Title))})
		if found := bestLine(r.graph, one.Vertex, r.words); found.text != "" {
			place := "line " + strconv.Itoa(found.line)
			if found.file != r.graph.File(one.Vertex) {
				place = report.Place(found.file, found.line)
			}
			section.Items = append(section.Items, sdk.Item{Indent: 1, Text: sdk.Line{report.Muted(place + ": "), report.Plain(found.text)}})
		}
	}
	return section
}

// Picture draws the matches and the edges between them.
func (r *Result) Picture() sdk.Picture {
	files := r.Files
	work := r.Work
	if r.limit != nil {
		files = list.First(files, *r.limit)
		work = list.First(work, *r.limit)
	}
	canvas := view.NewCanvas(r.graph, "Matches for "+r.query, list.Map(files, func(one FileHit) core.Vertex { return one.Vertex }))
	for _, one := range work {
		canvas.Node(one.Vertex)
	}
	canvas.Connect(view.ShownByDefault, nil)
	return canvas.Picture
}
