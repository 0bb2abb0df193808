package evidence

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/report"
)

// presence is how a name stands in the code, compared with when a spec was written.
type presence uint8

const (
	// existing says nothing either way: the name was there before, or it cannot be told.
	existing presence = iota
	added
	missing
)

// mention is a name in a spec, and where the code has it.
type mention struct {
	Name
	// written is the moment at which the name was planned.
	written  int
	presence presence
	place
	// sample is its file, or for a folder the oldest file in it.
	sample string
	// introducedBy is the first task or box that mentions it, apart from those that only test it.
	introducedBy *step
	// mentionedAt is the step or the spec that first mentions it.
	mentionedAt place
	// isTested says that a test file has it, or is it.
	isTested bool
	// isOwn says that one of the spec's commits changed its file.
	isOwn bool
}

// place is a line of a file, or with line 0 a whole file.
type place struct {
	file string
	line int
}

type mentions []*mention

func (ms mentions) with(wanted presence) mentions {
	return list.Filter(ms, func(m *mention) bool { return m.presence == wanted })
}

func (ms mentions) count(wanted presence) float64 { return float64(len(ms.with(wanted))) }

func (ms mentions) own() mentions { return list.Filter(ms, func(m *mention) bool { return m.isOwn }) }

// missingWeight counts what is missing. Planned paths are often wrong, and a name in prose may be that of a product.
func (ms mentions) missingWeight() (weight float64) {
	for _, m := range ms.with(missing) {
		switch {
		case m.IsPath:
			weight += 0.5
		case m.Quoted:
			weight++
		default:
			weight += 0.3
		}
	}
	return weight
}

// addedShare is the share of the new names that exist. It is smoothed, so that a few names give less than many.
func (ms mentions) addedShare() float64 {
	return (ms.count(added) + 1) / (ms.count(added) + ms.missingWeight() + 2)
}

// best puts first what a reader can check most easily: quoted names in the spec's own commits.
func (ms mentions) best() mentions {
	rank := func(m *mention) int { return 2*list.OneIf(!m.isOwn) + list.OneIf(!m.Quoted) + placeRank(m.file) }
	sorted := slices.Clone(ms)
	slices.SortStableFunc(sorted, func(a, b *mention) int { return cmp.Compare(rank(a), rank(b)) })
	return sorted
}

// String names the best two, and counts the rest.
func (ms mentions) String() string {
	return report.Some(list.Map(ms.best(), func(m *mention) string { return m.Text }), 2)
}

// evidence gives a few of the names that were added, and a few that are missing.
func (ms mentions) evidence() (evidence []Evidence) {
	const maxEach = 3
	for _, m := range list.First(ms.with(added).best(), maxEach) {
		evidence = append(evidence, Evidence{Kind: Added, Text: m.Text, File: m.file, Line: m.line})
	}
	for _, m := range list.First(ms.with(missing).best(), maxEach) {
		evidence = append(evidence, Evidence{Kind: Missing, Text: m.Text, File: m.mentionedAt.file, Line: m.mentionedAt.line})
	}
	return evidence
}
