package footprint

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
)

const (
	// maxLikely is the most specs that a change is said to be for.
	maxLikely = 5
	// minLikelyScore is the score below which a spec is not worth naming.
	minLikelyScore = 0.03
	// maxCandidates bounds the footprints that are estimated for one change.
	maxCandidates = 50
)

// Change is a change to one project.
type Change struct {
	Project string
	// Files are paths within the project.
	Files []string
	// Edits are the specs and tasks whose own text is among them.
	Edits []Edit
	// Commits made the change, if it has been committed.
	Commits []git.Commit
}

// Edit is a change to the text of a spec or task.
type Edit struct {
	Work core.Vertex
	// File is the path as answers show it.
	File string
}

// Match is a spec that a file or a change belongs to.
type Match struct {
	Work  core.Vertex
	Basis Basis
	// Score is from 0.01 to 1.
	Score float64
	// Reason is a lower-case clause. It may quote a commit, so it is untrusted text.
	Reason string
}

// candidate is a spec that a change may be for.
type candidate struct {
	Match
	work    *work
	clues   clues
	logOdds float32
	// edit is the file of its text that changed, and commit the change's own commit for it.
	edit   string
	commit *git.Commit
	// isPinned says that it is unfinished and states a changed file that few others do.
	isPinned bool
}

// rank puts what the change itself says before any estimate.
func (c *candidate) rank() int {
	rank := 0
	if c.edit != "" {
		rank += 2
	}
	if c.commit != nil {
		rank++
	}
	return rank
}

// Likely returns at most five specs that some changes are probably for, best
// first, of those that wanted accepts. Each is tied to them by evidence of its own, so there may be none.
func (x *Index) Likely(changes []Change, wanted func(core.Vertex) bool) []Match {
	var all []*candidate
	for _, change := range changes {
		if build := x.projects[change.Project]; build != nil && len(change.Files) > 0 {
			all = append(all, scored(build().candidates(change))...)
		}
	}
	all = slices.DeleteFunc(all, func(one *candidate) bool { return !wanted(one.Work) })
	slices.SortFunc(all, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(b.Score, a.Score), cmp.Compare(a.Work, b.Work))
	})
	var matches []Match
	ceiling := 1.0
	for _, one := range all[:min(len(all), maxLikely)] {
		ceiling = min(ceiling, rounded(one.Score))
		one.Score = ceiling
		matches = append(matches, one.Match)
	}
	return matches
}

// scored shares one chance among the candidates and "none of them", and keeps those worth naming.
func scored(candidates []*candidate) []*candidate {
	const rankOdds, rankScore = 3, 0.3
	total, ranked := math.Exp(noSpecLogOdds), 0.0
	for _, one := range candidates {
		one.Score = math.Exp(float64(one.logOdds) + rankOdds*float64(one.rank()))
		total += one.Score
		if one.rank() > 0 {
			ranked++
		}
	}
	for _, one := range candidates {
		one.Score /= total
		if one.rank() > 0 {
			floor := rankScore * float64(one.rank()) / math.Sqrt(ranked)
			one.Score = floor + (1-floor)*one.Score
		}
	}
	return slices.DeleteFunc(candidates, func(one *candidate) bool {
		return one.Basis == "" || one.Score < minLikelyScore && one.rank() == 0 && !one.isPinned
	})
}

func (p *project) candidates(change Change) []*candidate {
	var files []fileID
	for _, path := range change.Files {
		if f, known := p.byPath[path]; known {
			files = append(files, f)
		}
	}
	slices.Sort(files)
	files = slices.Compact(files)
	candidates := p.shortlist(files, p.claimed(change))
	e := p.newEstimate()
	for _, one := range candidates {
		e.run(one.work)
		e.addClues(one, files)
		e.explain(one, files)
	}
	return candidates
}

// claimed returns the specs that a change edits, or that its commits are for.
func (p *project) claimed(change Change) map[*work]*candidate {
	claimed := map[*work]*candidate{}
	of := func(w *work) *candidate {
		if claimed[w.spec] == nil {
			claimed[w.spec] = &candidate{}
		}
		return claimed[w.spec]
	}
	for _, edit := range change.Edits {
		if w := p.byVertex[edit.Work]; w != nil {
			of(w).edit = cmp.Or(of(w).edit, edit.File)
		}
	}
	own := map[string]bool{}
	for i, c := range change.Commits {
		own[c.ID] = true
		for _, w := range p.names.in(c.Subject) {
			of(w).commit = cmp.Or(of(w).commit, &change.Commits[i])
		}
	}
	for _, c := range p.commits {
		for _, one := range c.purposes {
			if own[c.ID] && one.tie >= tieBranch {
				of(one.work).commit = cmp.Or(of(one.work).commit, c.Commit)
			}
		}
	}
	return claimed
}

// shortlist ranks every spec by the clues that need no estimate, and keeps the best.
func (p *project) shortlist(files []fileID, claimed map[*work]*candidate) []*candidate {
	matches := p.search.work.matches(p.search.work.query(p.wordsOf(files)))
	var candidates []*candidate
	for i, w := range p.work {
		if w.spec != w {
			continue
		}
		one := candidate{}
		if claimed[w] != nil {
			one = *claimed[w]
		}
		one.work, one.Work, one.clues = w, w.vertex, p.quickClues(w, files, matches[i].likeness)
		// Finished work is not taken up again on the strength of a likeness.
		if one.rank() > 0 || !w.node.State.Finished() || one.clues[clueStated] > 0 || one.clues[clueCommitted] > 0 {
			one.logOdds = one.clues.weigh(&shortlistWeights)
			candidates = append(candidates, &one)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(b.logOdds, a.logOdds))
	})
	return candidates[:min(len(candidates), maxCandidates)]
}

// explain sets the basis and the reason. It leaves them empty if nothing ties the spec to the change.
func (e *estimate) explain(c *candidate, files []fileID) {
	tied := slices.DeleteFunc(slices.Clone(files), func(f fileID) bool { return !e.isTied(f) })
	switch {
	case c.edit != "":
		c.Basis, c.Reason = Edited, EditReason(c.work.node, c.edit)
		if c.commit != nil {
			c.Reason += ", and " + cite(c.commit) + " is for it"
		}
	case c.commit != nil:
		c.Basis, c.Reason = Committed, cite(c.commit)+" is for it"
	case len(tied) > 0:
		order := []Basis{Declared, Named, Committed, Predicted}
		best := slices.MinFunc(tied, func(a, b fileID) int {
			return cmp.Or(cmp.Compare(slices.Index(order, e.basis(a)), slices.Index(order, e.basis(b))), cmp.Compare(e.lift(b), e.lift(a)))
		})
		c.Basis, c.Reason = e.basis(best), e.files[best].path+": "+e.reason(best)+e.others(tied, best)
		c.isPinned = !c.work.node.State.Finished() && slices.ContainsFunc(tied, func(f fileID) bool {
			return !e.isCommonplace(f) && (e.basis(f) == Declared || e.basis(f) == Named && e.files[f].namedBy <= maxLikely)
		})
	}
}

// isTied reports whether a changed file says anything for this work in particular.
func (e *estimate) isTied(f fileID) bool {
	const minLift = 0.7
	if e.basis(f) != Predicted {
		return e.basis(f) == Declared || !e.isCommonplace(f) && (e.isSource(f) || e.basis(f) == Named)
	}
	return e.isSource(f) && !e.work.node.State.Finished() && e.evidence[f][signalSpared] == 0 && e.hasOwnEvidence(f) && e.lift(f) >= minLift
}

// SpecsOf returns the specs that declare, name or have changed a file:
// unfinished ones first, and then those that the file means most to.
func (x *Index) SpecsOf(v core.Vertex) []Match {
	p := x.projects[x.graph.Origin(v).Project]()
	f, known := p.byPath[x.graph.Node(v).ID]
	if !known {
		return nil
	}
	matches := map[*work]Match{}
	for _, w := range p.work {
		e := &estimate{project: p, work: w}
		if w.spec == w && e.basis(f) != Predicted {
			matches[w] = Match{w.vertex, e.basis(f), rounded(float64(e.statedScore(f))), e.reason(f)}
		}
	}
	var sorted []Match
	for _, w := range slices.SortedFunc(maps.Keys(matches), func(a, b *work) int {
		return cmp.Or(cmp.Compare(oneIf(a.node.State.Finished()), oneIf(b.node.State.Finished())),
			cmp.Compare(matches[b].Score, matches[a].Score), cmp.Compare(a.lastActivity(), b.lastActivity()), cmp.Compare(a.vertex, b.vertex))
	}) {
		sorted = append(sorted, matches[w])
	}
	return sorted
}

// Owners returns the work whose text is in a project's file. For a file that
// several specs share, that is all of them.
func (x *Index) Owners(project, file string) []core.Vertex {
	build := x.projects[project]
	if build == nil {
		return nil
	}
	p := build()
	if f, known := p.byPath[file]; known && p.isSource(f) {
		return nil
	}
	if w := p.owner(file); w != nil {
		return []core.Vertex{w.vertex}
	}
	return p.shared[file]
}
