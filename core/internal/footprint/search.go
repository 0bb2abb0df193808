package footprint

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/textindex"
)

// Found is the footprint of a text, and what reads like it.
type Found struct {
	Footprint
	// Specs and Commits are best first.
	Specs   []Similar[core.Vertex]
	Commits []Similar[*git.Commit]
}

// Similar is a spec or commit that reads like a text.
type Similar[Item any] struct {
	Item Item
	// Score is that of [textindex.Match], from 0.01 to 1.
	Score float64
}

// Search ranks the files of every project for any text, as [Index.Of] does for a spec. The text's first line is its title.
func (x *Index) Search(text string, limit int) Found {
	const maxSimilar = 3
	var found Found
	for _, name := range x.Attribution.Projects() {
		p := x.bare[name]().forText()
		e := p.estimateClosely(newReader(p).readText(text))
		ranked := e.footprint(limit)
		found.Files = append(found.Files, ranked.Files...)
		found.Tests = append(found.Tests, ranked.Tests...)
		for i, match := range e.corpus.work.Search(e.text) {
			if w := p.work[i].work; w.IsSpec() {
				found.Specs = appendSimilar(found.Specs, w.Vertex, match)
			}
		}
		for i, match := range e.corpus.commits.Search(e.text) {
			found.Commits = appendSimilar(found.Commits, p.commits[i].Commit.Commit, match)
		}
	}
	byScore := func(a, b File) int { return cmp.Compare(b.Score, a.Score) }
	slices.SortStableFunc(found.Files, byScore)
	slices.SortStableFunc(found.Tests, byScore)
	return Found{
		Footprint: Footprint{Files: list.First(found.Files, limit), Tests: list.First(found.Tests, limit)},
		Specs:     mostSimilar(found.Specs, maxSimilar), Commits: mostSimilar(found.Commits, maxSimilar),
	}
}

func appendSimilar[Item any](all []Similar[Item], item Item, match textindex.Match) []Similar[Item] {
	const leastScore = 0.05 // Below this, only a common word or two are shared.
	if match.Score < leastScore {
		return all
	}
	return append(all, Similar[Item]{item, float64(match.Score)})
}

// mostSimilar keeps at most count of those that come near the best.
func mostSimilar[Item any](all []Similar[Item], count int) []Similar[Item] {
	const leastShare = 0.6
	slices.SortStableFunc(all, func(a, b Similar[Item]) int { return cmp.Compare(b.Score, a.Score) })
	var kept []Similar[Item]
	for _, one := range list.First(all, count) {
		if one.Score >= leastShare*all[0].Score {
			kept = append(kept, Similar[Item]{one.Item, rounded(one.Score)})
		}
	}
	return kept
}
