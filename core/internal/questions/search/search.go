// Package search finds the files, specs and tasks that match every word of a query.
package search

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/outline"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question is search.
var Question = &query.Question{
	Name: "search", Summary: "Find files by path, symbol or description, and specs and tasks by their text",
	Doc:      "Every word of QUERY must match, in any letter case. The best matches come first.",
	Examples: []string{"search invoice", "search cart total --limit 3 --json"},
	ReadOnly: true,
	Tool: query.Tool{
		Name: "search_graph", Doc: "Find files by path, symbol or description, and specs and tasks by any of their text, best first.",
		When: "to find a file, a spec or a task.", Narrow: "limit, or more words in query", Core: true,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

// SymbolsQuestion is search among the names of symbols alone, as code-graph's search_symbols is.
var SymbolsQuestion = &query.Question{
	Name: "search-symbols", Summary: "Find the files that declare a symbol",
	ReadOnly: true, Offered: query.ToolOnly,
	Tool: query.Tool{
		Name: "search_symbols", Doc: "Find the files that declare a symbol whose name matches, best first." + outline.Doc,
		Narrow: "a longer query, or type",
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{symbolsOnly: true} },
}

type request struct {
	query       string
	symbolsOnly bool
	kind        string
	limit       *int
}

func (r *request) Params() []query.Param {
	params := []query.Param{
		{Name: "query", Arg: "QUERY", Required: true, Rest: true, Value: query.String(&r.query), Doc: "words that must all match, in any case"},
	}
	if r.symbolsOnly {
		return append(params, query.Param{
			Name: "type", Value: query.String(&r.kind), Doc: "keep this kind of symbol, such as function or class, where kinds are known",
		})
	}
	return append(params, query.Param{
		Name: "limit", Value: query.OptionalInt(&r.limit, 0), Doc: "show at most `N` rows of each list; 0 is no limit",
	})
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

type fileHit struct {
	outline.File
	score int
	line  int
}

type results struct {
	request
	session *query.Session
	graph   *core.Graph
	source  string
	words   []string
	files   []fileHit
	work    []workHit
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	words := strings.Fields(strings.ToLower(r.query))
	if r.kind == "all" { // which answers give for no filter
		r.kind = ""
	}
	more := sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentBodies
	if r.symbolsOnly {
		more = 0
	}
	graph, outlines, err := outline.Load(ctx, session, more)
	if err != nil {
		return nil, err
	}
	found := results{request: *r, session: session, words: words, graph: graph, source: outline.Sources(graph, outlines)}
	found.files = make([]fileHit, 0, len(outlines))
	for _, one := range outlines {
		if scored := r.scoreFile(one, words); scored.score > 0 {
			found.files = append(found.files, scored)
		}
	}
	slices.SortStableFunc(found.files, func(a, b fileHit) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(found.minorFile(a), found.minorFile(b)))
	})
	if !r.symbolsOnly {
		found.work = findWork(graph, words)
	}
	answer := session.NewAnswer(graph, nil)
	answer.Document, answer.Report, answer.Picture = found.document, found.report, found.picture
	if r.limit != nil {
		answer.Limit = *r.limit
	}
	return answer, nil
}
