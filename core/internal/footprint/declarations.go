package footprint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/textindex"
	"github.com/spectool/spectool/sdk"
)

// declaration is the part of a file from one symbol to the next.
type declaration struct {
	file fileID
	// symbol is nil for what comes before the first.
	symbol *sdk.Symbol
	text   string
}

// declarationsOf cuts a file's text at its symbols. Each takes along the comment above it.
// A variable within a function stays part of that.
func declarationsOf(f fileID, text string, symbols []sdk.Symbol) []declaration {
	lines := slices.Collect(strings.Lines(text))
	found := []declaration{{file: f}}
	// The last declaration starts at line index first, and has its name at line index named.
	first := 0
	named := -1
	functionEnd := 0
	for i := range symbols {
		line := symbols[i].Line - 1
		isFunction := symbols[i].Kind == "function" || symbols[i].Kind == "method"
		if line <= named || line >= len(lines) || line < functionEnd && !isFunction {
			continue
		}
		if isFunction {
			functionEnd = max(functionEnd, symbols[i].EndLine)
		}
		start := line
		for start > named+1 && isCommentOrDecorator(lines[start-1]) {
			start--
		}
		found[len(found)-1].text = strings.Join(lines[first:start], "")
		found = append(found, declaration{file: f, symbol: &symbols[i]})
		first = start
		named = line
	}
	found[len(found)-1].text = strings.Join(lines[first:], "")
	return found
}

func isCommentOrDecorator(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && strings.IndexByte("/*#@", line[0]) >= 0
}

// gatherDeclarations reads some files again, to match each declaration apart and to find the text's phrases.
// In a long file, words that stand together mean more than words that are scattered.
func (e *estimate) gatherDeclarations(files []fileID) {
	const nameWeight = 4
	texts := list.Map(files, func(f fileID) string { return e.tree.Text(e.files[f].path) })
	var all []declaration
	for i, f := range files {
		all = append(all, declarationsOf(f, texts[i], e.files[f].node.Symbols)...)
		e.signals[f][signalTitleInDeclaration] = 0
		e.signals[f][signalTextInDeclaration] = 0
	}
	index := textindex.New([]textindex.Query{e.title, e.text}, len(all), func(at int) []textindex.Field {
		fields := []textindex.Field{{Text: all[at].text, Weight: 1}}
		if symbol := all[at].symbol; symbol != nil {
			fields = append(fields, textindex.Field{Text: symbol.Name, Weight: nameWeight}, textindex.Field{Text: symbol.Owner, Weight: 1})
		}
		return fields
	})
	scores := make([]float32, len(all))
	for which, query := range map[signal]textindex.Query{signalTitleInDeclaration: e.title, signalTextInDeclaration: e.text} {
		matches := index.Search(query)
		var best float32
		for _, match := range matches {
			best = max(best, match.Score)
		}
		for at, match := range matches {
			e.raise(all[at].file, which, relative(match.Score, best), match.Term)
			scores[at] += relative(match.Score, best)
		}
	}
	for at, one := range all { // What the text names comes before what only reads like it.
		if named := e.request.mention(one.file); named != nil && one.symbol != nil && one.symbol.Name == named.name {
			scores[at]++
		}
	}
	e.keepBestSymbols(all, scores)
	shared := textindex.SharedPhrases(e.request.text, texts)
	var most textindex.Shared
	for _, one := range shared {
		most = textindex.Shared{Pairs: max(most.Pairs, one.Pairs), Fours: max(most.Fours, one.Fours)}
	}
	const slack = 3 // It keeps a poor best poor.
	for i, f := range files {
		e.signals[f][signalPairs] = shared[i].Pairs / (most.Pairs + slack)
		e.signals[f][signalPhrases] = shared[i].Fours / (most.Fours + slack)
	}
}

// keepBestSymbols keeps, for each file, the few declarations that come near its best.
func (e *estimate) keepBestSymbols(all []declaration, scores []float32) {
	const maxSymbols = 3
	const leastShare = 0.4
	var order []int
	for at, one := range all {
		if one.symbol != nil && scores[at] > 0 {
			order = append(order, at)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	best := map[fileID]float32{}
	for _, at := range order {
		f := all[at].file
		best[f] = max(best[f], scores[at])
		symbol := all[at].symbol
		isRepeat := slices.ContainsFunc(e.symbols[f], func(kept Symbol) bool { return kept.Name == symbol.Name && kept.Owner == symbol.Owner })
		if len(e.symbols[f]) < maxSymbols && scores[at] >= leastShare*best[f] && !isRepeat {
			e.symbols[f] = append(e.symbols[f], Symbol{symbol.Name, symbol.Kind, symbol.Line, symbol.Owner})
		}
	}
}
