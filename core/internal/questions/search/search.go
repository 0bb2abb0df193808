// Package search finds the files and specs that match every word of a query.
package search

import (
	"cmp"
	"context"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/outline"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

const fromMap = " Reads the stored map, or scans the code if there is none."

// Question is search.
var Question = &query.Question{
	Name: "search", Summary: "Find files by path, symbol or description, and specs by title",
	Examples: []string{"search invoice", "search cart total --json"},
	ReadOnly: true,
	Tool: query.Tool{
		Name: "search_graph", Doc: "Find files by path, symbol or description, and specs by id, title or tag, best first." + fromMap,
		When: "to find a file or a spec by name.", Narrow: "more words in query", Core: true,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

// SymbolsQuestion is search among the names of symbols alone, as code-graph's search_symbols is.
var SymbolsQuestion = &query.Question{
	Name: "search-symbols", Summary: "Find the files that declare a symbol",
	ReadOnly: true, Offered: query.ToolOnly,
	Tool: query.Tool{
		Name: "search_symbols", Doc: "Find the files that declare a symbol whose name matches, best first." + fromMap,
		Narrow: "a longer query, or type",
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{symbolsOnly: true} },
}

type request struct {
	query       string
	symbolsOnly bool
	kind        string
}

func (r *request) Params() []query.Param {
	params := []query.Param{
		{Name: "query", Arg: "QUERY", Required: true, Rest: true, Value: query.String(&r.query), Doc: "words that must all match, in any case"},
	}
	if r.symbolsOnly {
		params = append(params, query.Param{
			Name: "type", Value: query.String(&r.kind), Doc: "keep this kind of symbol, such as function or class, where kinds are known",
		})
	}
	return params
}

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
}

type specRow struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
	Score  int    `json:"score"`
}

type hit struct {
	outline.File
	score int
}

type hits struct {
	request
	graph        *core.Graph
	source       string
	files, specs []hit
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	words := strings.Fields(strings.ToLower(r.query))
	if r.kind == "all" { // which answers give for no filter
		r.kind = ""
	}
	more := sdk.ContentSpecs
	if r.symbolsOnly {
		more = 0
	}
	graph, outlines, err := outline.Load(ctx, session, more)
	if err != nil {
		return nil, err
	}
	found := hits{request: *r, graph: graph, source: outline.Sources(graph, outlines)}
	for _, one := range outlines {
		if scored := r.scoreFile(one, words); scored.score > 0 {
			found.files = append(found.files, scored)
		}
	}
	for v := range graph.Len() {
		if node := graph.Node(v); node.Kind == sdk.KindSpec {
			if score := scoreSpec(graph.ID(v), node, words); score > 0 {
				found.specs = append(found.specs, hit{File: outline.File{Vertex: v}, score: score})
			}
		}
	}
	for _, ranked := range [][]hit{found.files, found.specs} {
		slices.SortStableFunc(ranked, func(a, b hit) int { return cmp.Compare(b.score, a.score) })
	}
	answer := session.NewAnswer(graph, nil)
	answer.Document, answer.Report, answer.Picture = found.document, found.report, found.picture
	return answer, nil
}

// closeness is 4 for the whole text, 2 for its start, 1 for any other part.
func closeness(text, word string) int {
	switch text = strings.ToLower(text); {
	case text == word:
		return 4
	case strings.HasPrefix(text, word):
		return 2
	default:
		return list.OneIf(strings.Contains(text, word))
	}
}

// scoreFile keeps the symbols that match. Each word scores by its best symbol,
// so that many weak matches never outrank one exact name.
func (r *request) scoreFile(file outline.File, words []string) hit {
	const symbolWeight, nameWeight, maxForRepeats = 4, 3, 3
	matching := make([]bool, len(file.Symbols))
	total := 0
	for _, word := range words {
		best, count := 0, 0
		for i, symbol := range file.Symbols {
			if r.kind != "" && symbol.Kind != "" && !strings.EqualFold(symbol.Kind, r.kind) {
				continue
			}
			if near := closeness(symbol.Name, word); near > 0 {
				matching[i], best, count = true, max(best, near), count+1
			}
		}
		score := symbolWeight*best + min(count, maxForRepeats)
		if !r.symbolsOnly {
			name := path.Base(file.ID)
			score += nameWeight*max(closeness(name, word), closeness(strings.TrimSuffix(name, path.Ext(name)), word)) +
				closeness(file.ID, word) + min(closeness(file.Description, word), 1)
		}
		if total += score; score == 0 {
			return hit{}
		}
	}
	all := file.Symbols
	file.Symbols = nil
	for i, symbol := range all {
		if matching[i] {
			file.Symbols = append(file.Symbols, symbol)
		}
	}
	return hit{File: file, score: total}
}

func scoreSpec(id string, node *sdk.Node, words []string) (total int) {
	for _, word := range words {
		score := 3*closeness(id, word) + 2*closeness(node.Title, word)
		for _, name := range slices.Concat(node.Nicknames, node.Tags) {
			score += 2 * list.OneIf(strings.EqualFold(name, word))
		}
		if total += score; score == 0 {
			return 0
		}
	}
	return total
}

func (h hits) document() sdk.Object {
	result := output{Query: h.query, Source: h.source, Total: len(h.files), Results: list.Map(h.files, func(one hit) fileRow {
		return fileRow{File: one.ID, Description: one.Description, Symbols: outline.Names(one.Symbols), Score: one.score}
	})}
	if h.symbolsOnly {
		result.Type = cmp.Or(h.kind, "all")
	}
	result.Specs = list.When(!h.symbolsOnly, list.Map(h.specs, func(one hit) specRow {
		node := h.graph.Node(one.Vertex)
		return specRow{ID: h.graph.ID(one.Vertex), Title: node.Title, Status: node.Status, Score: one.score}
	}))
	return query.Encode(result)
}

func (h hits) report() []sdk.Section {
	if len(h.files)+len(h.specs) == 0 {
		return []sdk.Section{report.Sentence(report.Plain("Nothing matches "), report.Code(h.query), report.Plain("."))}
	}
	return report.NonEmpty([]sdk.Section{
		{Title: "Files (from " + h.source + ")", Columns: report.Shorten(2, report.Columns("File", "Symbols", "Description")), Rows: list.Map(h.files, func(one hit) []sdk.Span {
			return []sdk.Span{report.Code(one.ID), report.List(outline.Names(one.Symbols)), report.Plain(one.Description)}
		})},
		{Title: "Specs", Columns: report.Shorten(2, report.Columns("Spec", "Status", "Title")), Rows: list.Map(h.specs, func(one hit) []sdk.Span {
			return []sdk.Span{report.Code(h.graph.ID(one.Vertex)), view.Status(h.graph.Node(one.Vertex)), report.Plain(h.graph.Node(one.Vertex).Title)}
		})},
	}...)
}

func (h hits) picture() sdk.Picture {
	drawing := view.NewCanvas(h.graph, "Matches for "+h.query, list.Map(slices.Concat(h.files, h.specs), func(one hit) core.Vertex { return one.Vertex }))
	drawing.Connect(view.ShownByDefault, nil)
	return drawing.Picture
}
