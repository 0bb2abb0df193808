package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
)

const (
	firstFiles = 10
	firstSpecs = 3
	// nearby is how far apart two specs may be in the order of work and still count as a pair.
	nearby = 7
)

// result is what spectool answered at a point. A place counts from 1, and is 0 for none.
type result struct {
	*point
	files, tests []footprint.File
	samples      footprint.Samples
	place        int
	// editsOnlyIt says that the spec's first commit edits it and no other spec.
	editsOnlyIt    bool
	placeForCommit int
}

func ids(files []footprint.File) []string {
	return list.Map(files, func(file footprint.File) string { return file.ID })
}

// listed returns the files and the tests as one list, best first.
func (r result) listed() []footprint.File {
	all := slices.Concat(r.files, r.tests)
	slices.SortStableFunc(all, func(a, b footprint.File) int { return cmp.Compare(b.Score, a.Score) })
	return all
}

// recall is the mean share of the right files of a kind, or of ten if there are more, that are among the first ten of that kind.
func recall(results []result, isOfKind func(string) bool) string {
	var sum, cases float64
	for _, one := range results {
		right := list.Filter(one.Right, isOfKind)
		first := list.First(list.Filter(ids(one.listed()), isOfKind), firstFiles)
		if hits := list.Filter(first, func(file string) bool { return slices.Contains(right, file) }); len(right) > 0 {
			sum += float64(len(hits)) / float64(min(len(right), firstFiles))
			cases++
		}
	}
	return fmt.Sprintf("%.1f%%", 100*sum/max(cases, 1))
}

func isNoTest(file string) bool { return !isTest(file) }

type pair struct {
	risk   float64
	shares bool
}

// pairs returns the specs that were worked on near each other, safest first.
func pairs(results []result) []pair {
	var all []pair
	for i, a := range results {
		for _, b := range results[i+1 : min(len(results), i+1+nearby)] {
			shares := slices.ContainsFunc(a.Right, func(file string) bool { return slices.Contains(b.Right, file) })
			all = append(all, pair{footprint.Risk(list.First(a.listed(), firstFiles), list.First(b.listed(), firstFiles)), shares})
		}
	}
	slices.SortStableFunc(all, func(a, b pair) int { return cmp.Compare(a.risk, b.risk) })
	return all
}

func share[T any](all []T, holds func(T) bool) string {
	if len(all) == 0 {
		return "no cases"
	}
	count := 0
	for _, one := range all {
		if holds(one) {
			count++
		}
	}
	return fmt.Sprintf("%.1f%% (%d of %d)", 100*float64(count)/float64(len(all)), count, len(all))
}

func requestReport(results []result) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Requests replayed: %d\n", len(results))
	for _, first := range []int{1, 3, 5, firstFiles} {
		fmt.Fprintf(&text, "All right source files in the first %d: %s\n", first, share(results, func(one result) bool {
			listed := list.First(ids(one.files), first)
			return !slices.ContainsFunc(one.Right, func(file string) bool { return isNoTest(file) && !slices.Contains(listed, file) })
		}))
	}
	return text.String()
}

func specReport(results []result) string {
	commits := list.Filter(results, func(one result) bool { return one.editsOnlyIt })
	near := pairs(results)
	shares := func(one pair) bool { return one.shares }
	return strings.Join([]string{
		fmt.Sprintf("Specs replayed: %d", len(results)),
		"Right files in the first ten of show: " + recall(results, isSource),
		"The same, of source files alone: " + recall(results, isNoTest),
		"The same, of tests alone: " + recall(results, isTest),
		"Right spec in the first three of likely: " + share(results, func(one result) bool { return one.place > 0 && one.place <= firstSpecs }),
		"Right spec first, for a whole commit that edits it: " + share(commits, func(one result) bool { return one.placeForCommit == 1 }),
		"Nearby pairs that shared a file: " + share(near, shares),
		"The same, in the third rated safest: " + share(near[:len(near)/3], shares),
	}, "\n") + "\n"
}
