package search

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/outline"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

type output struct {
	// Query is as it was given.
	Query string `json:"query"`
	// Source names where the declarations came from.
	Source string `json:"source"`
	// Total counts the results.
	Total int `json:"total"`
	// Type is the kind of symbol that search_symbols kept.
	Type string `json:"type,omitzero"`
	// Results are the files that have every word in their path, symbols or description.
	Results []fileRow `json:"results"`
	// Specs are the specs, tasks and capabilities that have every word.
	Specs *[]specRow `json:"specs"`
	// Occurrences are, for one word or a text in double quotes, the files that have it in the same letter case: first code, then
	// tests, then the other text files that git tracks.
	Occurrences *[]Occurrence `json:"occurrences"`
	// Likely has up to ten source files to work in, best first.
	Likely *[]likelyRow `json:"likely"`
	// LikelyTests has up to ten tests that are likeliest to change.
	LikelyTests *[]likelyRow `json:"likely_tests"`
	// Similar has up to three specs and three commits that read like the query.
	Similar *[]similarRow `json:"similar"`
	// Notes say what could not be searched.
	Notes *[]string `json:"notes"`
}

type likelyRow struct {
	ID string `json:"id"`
	// Score estimates the chance that the file changes, from 0.01 to 1.
	Score  float64 `json:"score"`
	Reason string  `json:"reason"`
	// Symbols are up to three declarations that match best.
	Symbols []footprint.Symbol `json:"symbols"`
}

type similarRow struct {
	// Kind is "spec" or "commit".
	Kind string `json:"kind"`
	ID   string `json:"id"`
	// Title is a spec's title or a commit's subject.
	Title string `json:"title"`
	// Score is how much of the query it matches, from 0.01 to 1.
	Score float64 `json:"score"`
}

type fileRow struct {
	File string `json:"file"`
	// Description is the file's opening comment.
	Description string `json:"description"`
	// Symbols are those that match.
	Symbols []string `json:"symbols"`
	// Score only orders the rows.
	Score int `json:"score"`
	// Line is that of the symbol that matches best.
	Line int `json:"line,omitzero"`
}

type specRow struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
	// Score only orders the rows.
	Score int `json:"score"`
	// Kind is spec, task or capability.
	Kind sdk.NodeKind `json:"kind"`
	File string       `json:"file"`
	Line int          `json:"line"`
	// Match is the line of the text that matches best, or empty if only the names do.
	Match string `json:"match"`
	// ModifiedBy has the open changes to a capability.
	ModifiedBy []string `json:"modified_by,omitzero"`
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
			File: found.file, Line: found.line, Match: found.text, ModifiedBy: openChanges(r.graph, one.Vertex),
		}
	}))
	result.Occurrences = list.When(!r.symbolsOnly, r.Occurrences)
	rowOf := func(file footprint.File) likelyRow { return likelyRow{file.ID, file.Score, file.Reason, file.Symbols} }
	result.Likely = list.When(!r.symbolsOnly, list.Map(r.Likely.Files, rowOf))
	result.LikelyTests = list.When(!r.symbolsOnly, list.Map(r.Likely.Tests, rowOf))
	result.Similar = list.When(!r.symbolsOnly, r.similarRows())
	result.Notes = list.When(!r.symbolsOnly, append([]string{}, r.Notes...))
	return query.Encode(result)
}

func (r *Result) similarRows() []similarRow {
	rows := list.Map(r.Likely.Specs, func(one footprint.Similar[core.Vertex]) similarRow {
		return similarRow{"spec", r.graph.ID(one.Item), r.graph.Node(one.Item).Title, one.Score}
	})
	for _, one := range r.Likely.Commits {
		rows = append(rows, similarRow{"commit", one.Item.ID, one.Item.Subject, one.Score})
	}
	return rows
}

// rowsShown returns how many rows a list may have, or 0 for all.
func (r *Result) rowsShown() int {
	const onTerminal = 10
	if r.limit != nil {
		return *r.limit
	}
	return onTerminal * list.OneIf(r.session.Terminal)
}

// shortQuery is the query on one line, for a heading.
func (r *Result) shortQuery() string {
	const maxBytes = 80
	return safetext.Truncate(r.query, maxBytes)
}

// Report gives the ranking and then the exact matches. For a look-up, the matches are enough.
func (r *Result) Report() []sdk.Section {
	sections := r.matchSections()
	if !r.isLookUp() {
		sections = slices.Concat(r.likelySections(), sections, report.NonEmpty(r.similarSection()))
	}
	name := report.Code(r.shortQuery())
	if len(sections) == 0 {
		sections = []sdk.Section{report.Sentence(report.Plain("Nothing matches "), name, report.Plain(view.None(r.graph, "")))}
	} else if r.literal != "" && !r.isLookUp() {
		sections = slices.Insert(sections, 0, report.Sentence(report.Plain("No line has exactly "), name, report.Plain(".")))
	}
	if r.onlyScanned {
		sections = append(sections, report.Sentence(report.Muted(onlyScannedNote)))
	}
	return sections
}

func (r *Result) likelySections() []sdk.Section {
	const shownTests = 3
	section := func(title string, files []footprint.File) sdk.Section {
		section := sdk.Section{Title: title}
		for _, file := range files {
			why := report.Muted(fmt.Sprintf("  %.2f, %s", file.Score, file.Reason))
			section.Items = append(section.Items, sdk.Item{Text: sdk.Line{report.Code(file.ID), why}})
			if len(file.Symbols) > 0 {
				section.Items = append(section.Items, sdk.Item{Indent: 1, Text: sdk.Line{report.List(list.Map(file.Symbols, footprint.Symbol.String))}})
			}
		}
		return section
	}
	files := r.Likely.Files
	tests := r.Likely.Tests
	if r.limit == nil {
		files = footprint.WithoutFaint(files)
		tests = list.First(footprint.WithoutFaint(tests), shownTests)
	}
	return report.NonEmpty(section("Files to work in", files), section("Likeliest tests", tests))
}

// similarSection leaves out the specs that are listed as exact matches.
func (r *Result) similarSection() sdk.Section {
	section := sdk.Section{Title: "Reads alike"}
	for _, one := range r.Likely.Specs {
		if !slices.ContainsFunc(list.First(r.Work, r.rowsShown()), func(hit WorkHit) bool { return hit.Vertex == one.Item }) {
			section.Items = append(section.Items, r.workItem(one.Item))
		}
	}
	for _, one := range r.Likely.Commits {
		section.Items = append(section.Items, sdk.Item{Text: sdk.Line{report.Code(git.Short(one.Item.ID)), report.Plain(" " + one.Item.Subject)}})
	}
	return section
}

func (r *Result) workItem(v core.Vertex) sdk.Item {
	item := sdk.Item{Text: append(view.Label(r.graph, v), report.Plain(" "+r.graph.Node(v).Title))}
	if changes := openChanges(r.graph, v); len(changes) > 0 {
		item.Text = append(item.Text, report.Muted(" (modified by "+strings.Join(changes, ", ")+")"))
	}
	return item
}

func (r *Result) matchSections() []sdk.Section {
	const shownSymbols = 3
	files := list.First(r.Files, r.rowsShown())
	occurrences := list.First(r.Occurrences, r.rowsShown())
	work := list.First(r.Work, r.rowsShown())
	sections := []sdk.Section{{
		Title: "Files (from " + r.source + ")", Columns: report.Shorten(2, report.Columns("File", "Symbols", "Description")),
		Rows: list.Map(files, func(one FileHit) []sdk.Span {
			symbols := report.List(outline.Names(one.Symbols))
			if len(one.Symbols) > shownSymbols && !r.symbolsOnly {
				symbols.Text = report.Some(outline.Names(one.Symbols), shownSymbols)
			}
			return []sdk.Span{report.Code(report.Place(one.ID, one.Line)), symbols, report.Plain(one.Description)}
		}),
	}, {Title: "Lines that have it", Items: list.Map(occurrences, occurrenceItem)}, r.workSection(work)}
	var more []string
	if count := len(r.Files) - len(files); count > 0 {
		more = append(more, report.Count(count, "more file"))
	}
	if count := len(r.Occurrences) - len(occurrences); count > 0 {
		more = append(more, "lines in "+report.Count(count, "more file"))
	}
	if count := len(r.Work) - len(work); count > 0 {
		more = append(more, strconv.Itoa(count)+" more among specs and tasks")
	}
	if len(more) > 0 {
		leftOut := "Left out: " + strings.Join(more, ", ") + "; " + r.session.Flag("limit=0") + " shows all."
		sections = append(sections, report.Sentence(report.Muted(leftOut)))
	}
	return report.NonEmpty(sections...)
}

func occurrenceItem(one Occurrence) sdk.Item {
	const shownLines = 5
	line := sdk.Line{report.Code(report.Place(one.File, one.Lines[0])), report.Plain("  " + one.Text)}
	if len(one.Lines) > 1 {
		line = append(line, report.Muted(" (also at "+report.Some(list.Map(one.Lines[1:], strconv.Itoa), shownLines)+")"))
	}
	return sdk.Item{Text: line}
}

func (r *Result) workSection(work []WorkHit) sdk.Section {
	section := sdk.Section{Title: "Specs"}
	for _, one := range work {
		node := r.graph.Node(one.Vertex)
		if node.Kind == sdk.KindTask {
			section.Title = "Specs and tasks"
		}
		section.Items = append(section.Items, r.workItem(one.Vertex))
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
	canvas := view.NewCanvas(r.graph, "Matches for "+r.shortQuery(), list.Map(files, func(one FileHit) core.Vertex { return one.Vertex }))
	for _, one := range work {
		canvas.Node(one.Vertex)
	}
	for _, file := range r.Likely.Files {
		if v, known := r.graph.ByID(file.ID); known && len(r.words) > 1 {
			canvas.Node(v)
		}
	}
	canvas.Connect(view.ShownByDefault, nil)
	return canvas.Picture
}
