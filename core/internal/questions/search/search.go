// Package search finds the files to work in for any text, and the files, specs and tasks that have each of its words.
package search

import (
	"cmp"
	"context"
	"reflect"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/outline"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question ranks the source files for a text, and finds files, specs and tasks by their words.
var Question = &query.Question{
	Name: "search", Summary: "Find the files and declarations to work in for any text, and the specs that have its words",
	Doc: `QUERY may be a word, a sentence or a whole bug report; - reads it from standard input.
The answer ranks the source files and tests for it, and lists the files, specs and tasks
that have all its words. For one word, or a text that is itself in double quotes, it also
gives the lines of code, documents and settings that have exactly that.`,
	Examples: []string{"search invoice", `search "the total is rounded twice" --json`, `search '"card declined"'`},
	ReadOnly: true,
	Tool: query.Tool{
		Name: "search_graph",
		Doc: "Give a word, a request or a whole bug report. Ranks the files and declarations to work in, with lines, and the tests apart. " +
			"Also finds files, specs and tasks that have every word. One word, or text in double quotes, gives its exact occurrences too.",
		When: "to find where to make a change, or a file, a spec or a task.", Narrow: "limit, or more words in query", Ranked: true, Core: true,
		Conclusions: []string{"likely", "likely_tests", "similar"},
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
	text := query.Param{Name: "query", Arg: "QUERY", Required: true, Rest: true, Value: query.String(&r.query)}
	if r.symbolsOnly {
		text.Doc = "words that must all match, in any case"
		return []query.Param{text, {
			Name: "type", Value: query.String(&r.kind), Doc: "keep this kind of symbol, such as function or class, where kinds are known",
		}}
	}
	text.Doc = "any text, from a word to a bug report with its stack trace"
	text.Stdin = true
	return []query.Param{text, {
		Name: "limit", Value: query.OptionalInt(&r.limit, 0), Doc: "show at most `N` rows of each list; 0 is no limit",
	}}
}

// Result is what matches a query.
type Result struct {
	// Files and Work have every word of the query, and are best first.
	Files []FileHit
	Work  []WorkHit
	// Occurrences are given for one word, or for a text in quotes.
	Occurrences []Occurrence
	// Likely is the ranking of the source files for the whole query, and what reads like it.
	Likely footprint.Found
	// Notes say what could not be searched.
	Notes []string

	request
	session *query.Session
	graph   *core.Graph
	// source names where the files' declarations came from.
	source string
	words  []string
	// literal is the text of the occurrences, or "".
	literal string
	// onlyScanned says that some project's occurrences are only those in the scanned code.
	onlyScanned bool
}

// isLookUp reports whether the query is a name or a quotation that was found, so that the exact matches are the answer.
func (r *Result) isLookUp() bool {
	return (len(r.words) == 1 || r.literal != "") && len(r.Files)+len(r.Work)+len(r.Occurrences) > 0
}

// likelyFiles returns how many files and tests to rank, or 0 for all.
func (r *request) likelyFiles() int {
	const byDefault = 10
	if r.limit != nil {
		return *r.limit
	}
	return byDefault
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	if r.kind == "all" { // An answer gives this for no filter.
		r.kind = ""
	}
	var more sdk.Content
	var loader *attribution.Loader
	if !r.symbolsOnly {
		more = sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentBodies | sdk.ContentProgress | sdk.ContentRequirements
		loader = attribution.NewLoader(ctx, &session.Layout)
		defer loader.Close()
	}
	graph, outlines, err := outline.Load(ctx, session, more)
	if err != nil {
		return nil, err
	}
	result := &Result{request: *r, session: session, graph: graph, source: outline.Sources(graph, outlines), literal: literalOf(r.query)}
	result.words = strings.Fields(strings.ToLower(cmp.Or(result.literal, r.query)))
	result.Files = r.findFiles(graph, outlines, result.words)
	if !r.symbolsOnly {
		result.Work = findWork(graph, result.words)
		history, err := loader.Index(ctx, graph)
		if err != nil {
			return nil, err
		}
		result.Likely = footprint.New(&session.Layout, graph, history, footprint.Trees(&session.Layout)).Search(r.query, r.likelyFiles())
		result.Notes = history.Notes()
		if result.literal != "" && !session.FromInput {
			result.addOccurrences(ctx, history)
		}
		if result.isLookUp() && r.limit == nil {
			result.Likely.Files = footprint.WithoutFaint(result.Likely.Files)
			result.Likely.Tests = footprint.WithoutFaint(result.Likely.Tests)
		}
	}
	answer := session.NewAnswer(graph, nil).With(result)
	if r.limit != nil {
		answer.Limit = *r.limit
	}
	return answer, nil
}
