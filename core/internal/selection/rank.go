package selection

import (
	"cmp"
	"math"
	"path"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/internal/textindex"
)

// Evidence is what is known of a change, for ranking its tests.
type Evidence struct {
	// Changed are the changed files that the graph has.
	Changed []core.Vertex
	// Callers has the files that call each changed declaration.
	Callers [][]core.Vertex
	// Lines are the changed lines, if they are known.
	Lines   string
	Commits []*attribution.Commit
	// Text returns a file's text. It is called concurrently.
	Text func(path string) string
}

// Ranked is a test, with a score that is higher the more likely it is to be about a change.
type Ranked struct {
	Test  core.Vertex
	Score float64
}

// signal is one kind of evidence that a test is about a change. Each has a value from 0 to about 1.
type signal int

const (
	isChanged signal = iota
	isNamedAfter
	sharesNameWords
	sharesFolder
	importsIt
	isNear
	callsIt
	changedWithIt
	changedLately
	sharesWords
	signals
)

// weights are set by hand. A fitted model did no better on projects that it had not seen. docs/changes.md has the figures.
var weights = [signals]float64{
	isChanged: 100, isNamedAfter: 2, sharesNameWords: 2, sharesFolder: 0.3, importsIt: 1, isNear: 1.5,
	callsIt: 2, changedWithIt: 5, changedLately: 1, sharesWords: 6,
}

type values [signals]float64

func (v *values) raise(which signal, value float64) { v[which] = max(v[which], value) }

func (v *values) score() (sum float64) {
	for which, value := range v {
		sum += weights[which] * value
	}
	return sum
}

// Rank orders some tests of one project, the most likely to be about a change first.
func Rank(graph *core.Graph, tests []core.Vertex, change Evidence) []Ranked {
	// maxRead bounds the tests whose text is read. The other signals choose them.
	const maxRead = 400
	byPath := map[string]*values{}
	for _, test := range tests {
		byPath[graph.Node(test).ID] = &values{}
	}
	addStructure(graph, byPath, change)
	addHistory(graph, byPath, change)
	ranked := func() []Ranked {
		all := list.Map(tests, func(test core.Vertex) Ranked { return Ranked{test, byPath[graph.Node(test).ID].score()} })
		slices.SortStableFunc(all, func(a, b Ranked) int { return cmp.Compare(b.Score, a.Score) })
		return all
	}
	read := list.Map(list.First(ranked(), maxRead), func(one Ranked) string { return graph.Node(one.Test).ID })
	addWords(graph, byPath, read, change)
	return ranked()
}

func addStructure(graph *core.Graph, byPath map[string]*values, change Evidence) {
	raise := func(v core.Vertex, which signal, value float64) {
		if found := byPath[graph.Node(v).ID]; found != nil {
			found.raise(which, value)
		}
	}
	// The more tests share some evidence, the less it says of each.
	share := func(files []core.Vertex, which signal) {
		tests := list.Filter(files, func(v core.Vertex) bool { return isTest(graph.Node(v)) })
		for _, test := range tests {
			raise(test, which, 1/math.Sqrt(float64(len(tests))))
		}
	}
	follow := Dependencies(graph)
	subjects := map[string]bool{}
	folders := map[string]bool{}
	nameWords := map[string][]int{}
	var wordCounts []int
	for i, v := range change.Changed {
		raise(v, isChanged, 1)
		share(list.Map(list.Filter(graph.In(v), follow), func(arc core.Arc) core.Vertex { return arc.From }), importsIt)
		subjects[sourcefile.Subject(graph.Node(v).ID)] = true
		folders[path.Dir(graph.Node(v).ID)] = true
		words := wordsOfName(graph.Node(v).ID)
		wordCounts = append(wordCounts, len(words))
		for _, word := range words {
			nameWords[word] = append(nameWords[word], i)
		}
	}
	for _, callers := range change.Callers {
		share(callers, callsIt)
	}
	for _, visit := range graph.Walk(change.Changed, core.Downstream, follow) {
		raise(visit.Vertex, isNear, 1/float64(visit.Depth))
	}
	for test, found := range byPath {
		found[isNamedAfter] = float64(list.OneIf(subjects[sourcefile.Subject(test)]))
		found[sharesFolder] = float64(list.OneIf(folders[path.Dir(test)]))
		words := wordsOfName(test)
		shared := map[int]int{}
		for _, word := range words {
			for _, i := range nameWords[word] {
				shared[i]++
				found.raise(sharesNameWords, float64(shared[i])/math.Sqrt(float64(len(words)*wordCounts[i])))
			}
		}
	}
}

// addHistory estimates, for each changed file, the chance that a test changes with it. Newer commits count for more.
func addHistory(graph *core.Graph, byPath map[string]*values, change Evidence) {
	// A commit counts half as much after this many others.
	const coChangeHalfLife = 300
	const recencyHalfLife = 30
	totals := map[string]float64{}
	for _, v := range change.Changed {
		totals[graph.Node(v).ID] = 1 // This damps the estimate for a file with few commits.
	}
	together := map[[2]string]float64{}
	for _, commit := range change.Commits {
		if len(commit.Code) > attribution.Sweeping {
			continue
		}
		weight := math.Exp2(-float64(commit.Age) / coChangeHalfLife)
		tests := list.Filter(commit.Code, func(file string) bool { return byPath[file] != nil })
		for _, test := range tests {
			byPath[test].raise(changedLately, math.Exp2(-float64(commit.Age)/recencyHalfLife))
		}
		for _, file := range list.Filter(commit.Code, func(file string) bool { return totals[file] > 0 }) {
			totals[file] += weight
			for _, test := range tests {
				together[[2]string{file, test}] += weight
			}
		}
	}
	for pair, weight := range together {
		byPath[pair[1]].raise(changedWithIt, math.Sqrt(weight/totals[pair[0]]))
	}
}

// addWords compares the text of some tests with the changed lines and the names of the changed files, by BM25.
func addWords(graph *core.Graph, byPath map[string]*values, tests []string, change Evidence) {
	fields := []textindex.Field{{Text: change.Lines, Weight: 1}}
	for _, v := range change.Changed {
		fields = append(fields, textindex.Field{Text: sourcefile.Name(graph.Node(v).ID), Weight: 4})
	}
	query := textindex.NewQuery(fields...)
	matches := textindex.New([]textindex.Query{query}, len(tests), func(i int) []textindex.Field {
		return []textindex.Field{{Text: change.Text(tests[i]), Weight: 1}, {Text: sourcefile.Name(tests[i]), Weight: 10}}
	}).Search(query)
	var best float32
	for _, match := range matches {
		best = max(best, match.Score)
	}
	for i, match := range matches {
		if best > 0 {
			byPath[tests[i]][sharesWords] = float64(match.Score / best)
		}
	}
}

func wordsOfName(file string) []string {
	return slices.Compact(slices.Sorted(slices.Values(textindex.Stems(sourcefile.Name(file)))))
}
