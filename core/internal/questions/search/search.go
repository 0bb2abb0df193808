// Package search finds the files, specs and tasks that match every word of a query.
package search

import (
	"context"
	"reflect"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/outline"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question finds files, specs and tasks by their words.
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

// SymbolsQuestion searches only the names of symbols, as code-graph's search_symbols does.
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

// Result is what matches a query.
type Result struct {
	// Files and Work have every word of the query, and are best first.
	Files []FileHit
	Work  []WorkHit

	request
	session *query.Session
	graph   *core.Graph
	// source names where the files' declarations came from.
	source string
	words  []string
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	if r.kind == "all" { // An answer gives this for no filter.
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
	result := &Result{
		request: *r, session: session, graph: graph, source: outline.Sources(graph, outlines), words: strings.Fields(strings.ToLower(r.query)),
	}
	result.Files = r.findFiles(graph, outlines, result.words)
	if !r.symbolsOnly {
		result.Work = findWork(graph, result.words)
	}
	answer := session.NewAnswer(graph, nil).With(result)
	if r.limit != nil {
		answer.Limit = *r.limit
	}
	return answer, nil
}
