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
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

type workHit struct {
	vertex core.Vertex
	score  int
}

// The weights of a word, by where it stands. No amount of text outweighs a whole word of the title.
const (
	idWeight, titleWeight, tagWeight = 30, 20, 20
	wholeWordWeight, phraseWeight    = 20, 20
	textWeight                       = 25
)

// candidate is work in which every word occurs.
type candidate struct {
	workHit
	// counts says how often each word is in its text, which has so many bytes.
	counts []int
	length int
}

// findWork returns the specs and tasks that have every word in their names or their text, best first.
func findWork(graph *core.Graph, words []string) []workHit {
	var candidates []candidate
	holders, texts, bytes := make([]int, len(words)), 0, 0
	for v := range graph.Len() {
		if !graph.Node(v).Kind.IsWork() {
			continue
		}
		one, matches := weigh(graph, v, words)
		texts, bytes = texts+1, bytes+one.length
		for i, count := range one.counts {
			holders[i] += list.OneIf(count > 0)
		}
		if matches {
			candidates = append(candidates, one)
		}
	}
	// The text counts as in BM25: a rare word for more, each repeat for less, and a long text for less.
	found := list.Map(candidates, func(one candidate) workHit {
		const saturation, lengthShare = 1.2, 0.75
		damping, score := saturation*(1-lengthShare+lengthShare*float64(one.length*texts)/float64(max(bytes, 1))), 0.0
		for i, count := range one.counts {
			rarity := math.Log(1+float64(texts)/float64(max(holders[i], 1))) / math.Log(1+float64(texts))
			score += textWeight * (1 + rarity) / 2 * float64(count) / (float64(count) + damping)
		}
		one.score += int(math.Ceil(score))
		if graph.Node(one.vertex).Kind == sdk.KindTask {
			one.score -= one.score / 3 // Its text is little more than its title again.
		}
		return one.workHit
	})
	isFinished := func(one workHit) int { return list.OneIf(!graph.Plan().Unfinished(one.vertex)) }
	isTask := func(one workHit) int { return list.OneIf(graph.Node(one.vertex).Kind == sdk.KindTask) }
	slices.SortStableFunc(found, func(a, b workHit) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(isFinished(a), isFinished(b)), cmp.Compare(isTask(a), isTask(b)))
	})
	return found
}

func weigh(graph *core.Graph, v core.Vertex, words []string) (one candidate, matches bool) {
	node, phrase := graph.Node(v), strings.Join(words, " ")
	one = candidate{workHit: workHit{vertex: v}, counts: make([]int, len(words))}
	hasPhrase := false
	for _, passage := range node.Body {
		text := strings.ToLower(passage.Text)
		one.length, hasPhrase = one.length+len(text), hasPhrase || len(words) > 1 && strings.Contains(text, phrase)
		for i, word := range words {
			one.counts[i] += occurrences(text, word)
		}
	}
	matches = true
	title := strings.ToLower(node.Title)
	for i, word := range words {
		inID := closeness(graph.ID(v), word)
		if node.Kind == sdk.KindTask && inID < exact { // The rest of a task's id is its spec's.
			inID = exact * list.OneIf(strings.EqualFold(path.Base(node.ID), word))
		}
		isTag := list.ContainsFold(node.Tags, word) || list.ContainsFold(node.Nicknames, word) || list.ContainsFold(node.Aliases, word)
		score := max(idWeight*inID, titleWeight*closeness(title, word)) + tagWeight*list.OneIf(isTag)
		score += wholeWordWeight * list.OneIf(occurrences(title, word) > 0)
		one.score, matches = one.score+score, matches && score+one.counts[i] > 0
	}
	if len(words) > 1 {
		one.score += phraseWeight * (2*list.OneIf(strings.Contains(title, phrase)) + list.OneIf(hasPhrase))
	}
	return one, matches
}

// occurrences counts the words of a text that start with a word, so that "ui" is not found in "build".
func occurrences(text, word string) (count int) {
	for at := indexOfWord(text, word, 0); at >= 0; at = indexOfWord(text, word, at+len(word)) {
		count++
	}
	return count
}

// indexOfWord returns -1 if there is none. A script with no spaces, such as Chinese, has no starts of words to go by.
func indexOfWord(text, word string, from int) int {
	first, _ := utf8.DecodeRuneInString(word)
	for {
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
	node, phrase := graph.Node(v), strings.Join(words, " ")
	best, bestCount, title := matchingLine{file: graph.File(v), line: node.Line}, 0, strings.ToLower(node.Title)
	for _, passage := range node.Body {
		number := passage.Line
		for line := range strings.Lines(passage.Text) {
			lower, count, start := strings.ToLower(line), 0, len(line)
			for _, word := range words {
				if at := indexOfWord(lower, word, 0); at >= 0 {
					count, start = count+1, min(start, at)
				}
			}
			count += list.OneIf(count > 0 && strings.Contains(lower, phrase))
			// The heading only repeats the title.
			if count > bestCount && (!strings.HasPrefix(line, "# ") || !strings.Contains(lower, title)) {
				best, bestCount = matchingLine{graph.Origin(v).Path(passage.File), number, excerpt(line, start)}, count
			}
			number += list.OneIf(!passage.Embedded)
		}
	}
	return best
}

// excerpt returns a line, or as much of it as fits from a little before an offset.
func excerpt(line string, offset int) string {
	const maxBytes, before = 160, 40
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
