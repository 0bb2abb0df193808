package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/footprint"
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
	files []footprint.File
	place int
	// editsOnlyIt says that the spec's first commit edits it and no other spec.
	editsOnlyIt    bool
	placeForCommit int
}

// recall is the share of the right files, or of ten if there are more, that were listed.
func (r result) recall() float64 {
	hits := 0
	for _, file := range r.files {
		if slices.Contains(r.Right, file.ID) {
			hits++
		}
	}
	return float64(hits) / float64(min(len(r.Right), firstFiles))
}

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
			all = append(all, pair{footprint.Risk(a.files, b.files), shares})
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

func report(results []result) string {
	var recall float64
	for _, one := range results {
		recall += one.recall() / float64(len(results))
	}
	commits := slices.DeleteFunc(slices.Clone(results), func(one result) bool { return !one.editsOnlyIt })
	near, shares := pairs(results), func(one pair) bool { return one.shares }
	return strings.Join([]string{
		fmt.Sprintf("Specs replayed: %d", len(results)),
		fmt.Sprintf("Right files in the first ten of show: %.1f%%", 100*recall),
		"Right spec in the first three of likely: " + share(results, func(one result) bool { return one.place > 0 && one.place <= firstSpecs }),
		"Right spec first, for a whole commit that edits it: " + share(commits, func(one result) bool { return one.placeForCommit == 1 }),
		"Nearby pairs that shared a file: " + share(near, shares),
		"The same, in the third rated safest: " + share(near[:len(near)/3], shares),
	}, "\n") + "\n"
}
