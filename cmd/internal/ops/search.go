package ops

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// SearchRequest asks for the files and specs that match every word of a query.
type SearchRequest struct {
	Query string
	// SymbolsOnly looks at the names of symbols alone. Kind then narrows them,
	// where their kinds are known.
	SymbolsOnly bool
	Kind        string
}

type hit struct {
	outline
	score int
}

type hits struct {
	SearchRequest
	graph        *core.Graph
	source       string
	files, specs []hit
}

// Search ranks files by their paths, symbols and descriptions, and specs by
// their ids, titles and tags.
func (s *Session) Search(ctx context.Context, request SearchRequest) (*Answer, error) {
	words := strings.Fields(strings.ToLower(request.Query))
	if len(words) == 0 {
		return nil, fault.New(fault.Usage, "the query is empty")
	}
	more := sdk.ContentSpecs
	if request.SymbolsOnly {
		more = 0
	}
	graph, outlines, err := s.loadOutlines(ctx, more)
	if err != nil {
		return nil, err
	}
	found := hits{SearchRequest: request, graph: graph, source: sourcesOf(graph, outlines)}
	for _, one := range outlines {
		if scored := request.scoreFile(one, words); scored.score > 0 {
			found.files = append(found.files, scored)
		}
	}
	for v := range graph.Len() {
		if node := graph.Node(v); node.Kind == sdk.KindSpec {
			if score := scoreSpec(graph.ID(v), node, words); score > 0 {
				found.specs = append(found.specs, hit{outline: outline{vertex: v}, score: score})
			}
		}
	}
	for _, list := range [][]hit{found.files, found.specs} {
		slices.SortStableFunc(list, func(a, b hit) int { return cmp.Compare(b.score, a.score) })
	}
	answer := s.answer("search", graph, aboutNothing)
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
		return oneIf(strings.Contains(text, word))
	}
}

// scoreFile keeps the symbols that match. Each word scores by its best symbol,
// so that many weak matches never outrank one exact name.
func (r SearchRequest) scoreFile(file outline, words []string) hit {
	const symbolWeight, nameWeight, mostForRepeats = 4, 3, 3
	matching := make([]bool, len(file.symbols))
	total := 0
	for _, word := range words {
		best, count := 0, 0
		for i, symbol := range file.symbols {
			if r.Kind != "" && symbol.Kind != "" && !strings.EqualFold(symbol.Kind, r.Kind) {
				continue
			}
			if near := closeness(symbol.Name, word); near > 0 {
				matching[i], best, count = true, max(best, near), count+1
			}
		}
		score := symbolWeight*best + min(count, mostForRepeats)
		if !r.SymbolsOnly {
			name := path.Base(file.file)
			score += nameWeight*max(closeness(name, word), closeness(strings.TrimSuffix(name, path.Ext(name)), word)) +
				closeness(file.file, word) + min(closeness(file.description, word), 1)
		}
		if total += score; score == 0 {
			return hit{}
		}
	}
	all := file.symbols
	file.symbols = nil
	for i, symbol := range all {
		if matching[i] {
			file.symbols = append(file.symbols, symbol)
		}
	}
	return hit{outline: file, score: total}
}

func scoreSpec(id string, node *sdk.Node, words []string) (total int) {
	for _, word := range words {
		score := 3*closeness(id, word) + 2*closeness(node.Title, word)
		for _, name := range slices.Concat(node.Nicknames, node.Tags) {
			score += 2 * oneIf(strings.EqualFold(name, word))
		}
		if total += score; score == 0 {
			return 0
		}
	}
	return total
}

func (h hits) document() sdk.Object {
	document := sdk.Object{field("query", sdk.String(h.Query)), field("source", sdk.String(h.source)), field("total", sdk.Int(len(h.files)))}
	if h.SymbolsOnly {
		document = append(document, field("type", sdk.String(cmp.Or(h.Kind, "all"))))
	}
	document = append(document, field("results", table([]string{"file", "description", "symbols", "score"}, h.files, func(one hit) []sdk.Value {
		return []sdk.Value{sdk.String(one.file), sdk.String(one.description), symbolNames(one.symbols), sdk.Int(one.score)}
	})))
	if h.SymbolsOnly {
		return document
	}
	return append(document, field("specs", table([]string{"id", "title", "status", "score"}, h.specs, func(one hit) []sdk.Value {
		node := h.graph.Node(one.vertex)
		return []sdk.Value{sdk.String(h.graph.ID(one.vertex)), sdk.String(node.Title), sdk.String(node.Status), sdk.Int(one.score)}
	})))
}

func (h hits) report() []sdk.Section {
	if len(h.files)+len(h.specs) == 0 {
		return []sdk.Section{sentence(plain("Nothing matches "), code(h.Query), plain("."))}
	}
	return slices.DeleteFunc([]sdk.Section{
		{Title: "Files (from " + h.source + ")", Columns: columns("File", "Symbols", "Description"), Rows: mapped(h.files, func(one hit) []sdk.Span {
			return []sdk.Span{code(one.file), listCell(symbolNames(one.symbols)), plain(one.description)}
		})},
		{Title: "Specs", Columns: columns("Spec", "Status", "Title"), Rows: mapped(h.specs, func(one hit) []sdk.Span {
			return []sdk.Span{code(h.graph.ID(one.vertex)), statusSpan(h.graph.Node(one.vertex)), plain(h.graph.Node(one.vertex).Title)}
		})},
	}, isEmpty)
}

func (h hits) picture() sdk.Picture {
	drawing := newCanvas(h.graph, "Matches for "+h.Query, mapped(slices.Concat(h.files, h.specs), func(one hit) core.Vertex { return one.vertex }))
	drawing.connect(shownByDefault, nil)
	return drawing.Picture
}
