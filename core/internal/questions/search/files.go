package search

import (
	"path"
	"strings"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/outline"
)

// minorFile is 1 for a test or a generated file, which comes after others that match as well.
func (r results) minorFile(file fileHit) int {
	node := r.graph.Node(file.Vertex)
	return list.OneIf(!r.symbolsOnly && (node.Test || node.Generated))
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
func (r *request) scoreFile(file outline.File, words []string) fileHit {
	const symbolWeight, nameWeight, maxForRepeats = 4, 3, 3
	matching := make([]bool, len(file.Symbols))
	total, line, nearest := 0, 0, 0
	for _, word := range words {
		best, count := 0, 0
		for i, symbol := range file.Symbols {
			if r.kind != "" && symbol.Kind != "" && !strings.EqualFold(symbol.Kind, r.kind) {
				continue
			}
			if near := closeness(symbol.Name, word); near > 0 {
				matching[i], best, count = true, max(best, near), count+1
				if near > nearest && !r.symbolsOnly {
					line, nearest = symbol.Line, near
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
			return fileHit{}
		}
	}
	all := file.Symbols
	file.Symbols = nil
	for i, symbol := range all {
		if matching[i] {
			file.Symbols = append(file.Symbols, symbol)
		}
	}
	return fileHit{File: file, score: total, line: line}
}
