package search

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/outline"
)

// FileHit is a file that has every word in its path, its symbols or its description. Its Symbols are those that match.
type FileHit struct {
	outline.File
	Score int
	// Line is that of the symbol that matches best, or 0.
	Line int
}

// findFiles returns the matches best first. A test or a generated file comes after others that match as well.
func (r *request) findFiles(graph *core.Graph, files []outline.File, words []string) []FileHit {
	var hits []FileHit
	for _, file := range files {
		if hit := r.scoreFile(file, words); hit.Score > 0 {
			hits = append(hits, hit)
		}
	}
	isMinor := func(hit FileHit) int {
		node := graph.Node(hit.Vertex)
		return list.OneIf(!r.symbolsOnly && (node.Test || node.Generated))
	}
	slices.SortStableFunc(hits, func(a, b FileHit) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(isMinor(a), isMinor(b)))
	})
	return hits
}

const exact = 4

// closeness is [exact] for the whole text, 2 for its start, 1 for any other part.
func closeness(text, word string) int {
	switch text = strings.ToLower(text); {
	case text == word:
		return exact
	case strings.HasPrefix(text, word):
		return 2
	default:
		return list.OneIf(strings.Contains(text, word))
	}
}

// scoreFile keeps the symbols that match. Each word scores by its best symbol,
// so that many weak matches never outrank one exact name.
func (r *request) scoreFile(file outline.File, words []string) FileHit {
	const symbolWeight = 4
	const nameWeight = 3
	const maxForRepeats = 3
	matching := make([]bool, len(file.Symbols))
	total := 0
	line := 0
	nearest := 0
	for _, word := range words {
		best := 0
		count := 0
		for i, symbol := range file.Symbols {
			if r.kind != "" && symbol.Kind != "" && !strings.EqualFold(symbol.Kind, r.kind) {
				continue
			}
			if near := closeness(symbol.Name, word); near > 0 {
				matching[i] = true
				best = max(best, near)
				count++
				if near > nearest && !r.symbolsOnly {
					line = symbol.Line
					nearest = near
				}
			}
		}
		score := symbolWeight*best + min(count, maxForRepeats)
		if !r.symbolsOnly {
			name := path.Base(file.ID)
			score += nameWeight*max(closeness(name, word), closeness(strings.TrimSuffix(name, path.Ext(name)), word)) +
				closeness(file.ID, word) + min(closeness(file.Description, word), 1)
		}
		total += score
		if score == 0 {
			return FileHit{}
		}
	}
	all := file.Symbols
	file.Symbols = nil
	for i, symbol := range all {
		if matching[i] {
			file.Symbols = append(file.Symbols, symbol)
		}
	}
	return FileHit{File: file, Score: total, Line: line}
}
