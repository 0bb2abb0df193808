package search

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/textindex"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// WorkHit is a spec, task or capability that has every word.
type WorkHit struct {
	Vertex core.Vertex
	Score  int
}

// The weights of a word, by where it stands. They are set by hand, so that no amount of text outweighs a whole word of the title.
const (
	idWeight        = 30
	titleWeight     = 20
	tagWeight       = 20
	wholeWordWeight = 20
	phraseWeight    = 20
	textWeight      = 25
)

// findWork returns the specs, tasks and capabilities that have every word in their names or their text, best first.
func findWork(graph *core.Graph, words []string) []WorkHit {
	var work []core.Vertex
	var hits []WorkHit
	for v := range graph.Len() {
		if kind := graph.Node(v).Kind; kind.IsWork() || kind == sdk.KindCapability {
			work = append(work, v)
			if score, matches := scoreNames(graph, v, words); matches {
				hits = append(hits, WorkHit{v, score})
			}
		}
	}
	if len(hits) == 0 {
		return nil
	}
	query := textindex.NewQuery(textindex.Field{Text: strings.Join(words, " "), Weight: 1})
	matches := textindex.New([]textindex.Query{query}, len(work), func(at int) []textindex.Field {
		return list.Map(graph.Node(work[at]).Body, func(passage sdk.Passage) textindex.Field {
			return textindex.Field{Text: passage.Text, Weight: 1}
		})
	}).Search(query)
	isTask := func(one WorkHit) int { return list.OneIf(graph.Node(one.Vertex).Kind == sdk.KindTask) }
	for i, one := range hits {
		at, _ := slices.BinarySearch(work, one.Vertex)
		score := max(1, one.Score+int(math.Ceil(float64(matches[at].Score)*float64(textWeight*len(words)))))
		hits[i].Score = score - isTask(one)*score/3 // A task's text is little more than its title again.
	}
	isFinished := func(one WorkHit) int { return list.OneIf(!graph.Plan().Unfinished(one.Vertex)) }
	slices.SortStableFunc(hits, func(a, b WorkHit) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(isFinished(a), isFinished(b)), cmp.Compare(isTask(a), isTask(b)))
	})
	return hits
}

// scoreNames scores the id, title and tags of some work, and the whole phrase. It reports whether each word is among those or in the text.
func scoreNames(graph *core.Graph, v core.Vertex, words []string) (total int, matches bool) {
	node := graph.Node(v)
	title := strings.ToLower(node.Title)
	text := strings.ToLower(view.Body(node))
	for _, word := range words {
		inID := closeness(graph.ID(v), word)
		if node.Kind == sdk.KindTask && inID < exact { // The rest of a task's id is its spec's.
			inID = exact * list.OneIf(strings.EqualFold(path.Base(node.ID), word))
		}
		isTag := list.ContainsFold(node.Tags, word) || list.ContainsFold(node.Nicknames, word) || list.ContainsFold(node.Aliases, word)
		score := max(idWeight*inID, titleWeight*closeness(title, word)) + tagWeight*list.OneIf(isTag)
		score += wholeWordWeight * list.OneIf(indexOfWord(title, word) >= 0)
		if score == 0 && indexOfWord(text, word) < 0 {
			return 0, false
		}
		total += score
	}
	if phrase := strings.Join(words, " "); len(words) > 1 {
		total += phraseWeight * (2*list.OneIf(strings.Contains(title, phrase)) + list.OneIf(strings.Contains(text, phrase)))
	}
	return total, true
}

// openChanges returns the ids of the specs that modify a capability and are not archived.
func openChanges(graph *core.Graph, capability core.Vertex) []string {
	var ids []string
	for _, arc := range graph.In(capability) {
		if arc.Edge.Kind == sdk.Modifies && graph.Node(arc.From).State != sdk.StateArchived {
			ids = append(ids, graph.ID(arc.From))
		}
	}
	return ids
}

// indexOfWord finds a word of a text that starts with a word, so that "ui" is not found in "build". It returns -1
// if there is none. In a script with no spaces, such as Chinese, a word may start anywhere.
func indexOfWord(text, word string) int {
	first, _ := utf8.DecodeRuneInString(word)
	for from := 0; ; {
		at := strings.Index(text[from:], word)
		if at < 0 {
			return -1
		}
		if before, _ := utf8.DecodeLastRuneInString(text[:from+at]); !continuesWord(before) || !continuesWord(first) {
			return from + at
		}
		from += at + 1
	}
}

func continuesWord(char rune) bool { return unicode.IsLower(char) || unicode.IsDigit(char) }

// matchingLine is where some work matches.
type matchingLine struct {
	file string
	line int
	text string
}

// bestLine finds the first line with the most words. Where the text has none, it gives the work's own place.
func bestLine(graph *core.Graph, v core.Vertex, words []string) matchingLine {
	node := graph.Node(v)
	phrase := strings.Join(words, " ")
	best := matchingLine{file: graph.File(v), line: node.Line}
	bestCount := 0
	title := strings.ToLower(node.Title)
	for _, passage := range node.Body {
		number := passage.Line
		for line := range strings.Lines(passage.Text) {
			lower := strings.ToLower(line)
			count := 0
			start := len(line)
			for _, word := range words {
				if at := indexOfWord(lower, word); at >= 0 {
					count++
					start = min(start, at)
				}
			}
			count += list.OneIf(count > 0 && strings.Contains(lower, phrase))
			// The heading only repeats the title.
			if count > bestCount && (!strings.HasPrefix(line, "# ") || !strings.Contains(lower, title)) {
				best = matchingLine{graph.Origin(v).Path(passage.File), number, excerpt(line, start)}
				bestCount = count
			}
			number += list.OneIf(!passage.Embedded)
		}
	}
	return best
}

// excerpt returns a line, or as much of it as fits from a little before an offset.
func excerpt(line string, offset int) string {
	const maxBytes = 160
	const before = 40
	if len(line) <= maxBytes || offset <= 2*before {
		return safetext.Truncate(line, maxBytes)
	}
	start := offset - before
	if space := strings.IndexByte(line[start:offset], ' '); space >= 0 {
		start += space + 1
	}
	for start < len(line) && !utf8.RuneStart(line[start]) {
		start++
	}
	return "…" + safetext.Truncate(line[start:], maxBytes)
}
