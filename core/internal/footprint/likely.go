package footprint

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/textindex"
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
	// Branch is the name of the branch that holds the change, if that is known.
	Branch string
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
	// IsStated says that the change itself shows that it is for the spec: by its edits, its commits or its branch.
	IsStated bool
}

// candidate is a spec that a change may be for.
type candidate struct {
	Match
	request *request
	clues   clues
	// edit is the file of its text that changed, commit the change's own commit for it, and branch the one that is named for it.
	edit   string
	commit *git.Commit
	branch string
	// isPinned says that it is unfinished and states a changed file that few others do.
	isPinned bool
}

// rank counts what the change itself says for the spec, which comes before any estimate.
func (c *candidate) rank() int {
	return 2*list.OneIf(c.edit != "") + list.OneIf(c.commit != nil) + 2*list.OneIf(c.branch != "")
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
	for _, one := range list.First(all, maxLikely) {
		ceiling = min(ceiling, rounded(one.Score))
		one.Score = ceiling
		one.IsStated = one.rank() > 0
		matches = append(matches, one.Match)
	}
	return matches
}

// scored gives the candidates their probabilities, by a softmax over them and "no spec", and keeps those worth naming.
func scored(candidates []*candidate) []*candidate {
	// Each step of rank adds this much to the log-odds and to the least score. They are set by hand, so that rank nearly decides.
	const rankLogOdds = 3
	const rankScore = 0.3
	const maxFloor = 0.9
	total := math.Exp(float64(clueWeights[clueNoSpec]))
	ranked := 0
	for _, one := range candidates {
		one.Score = math.Exp(float64(one.clues.logOdds()) + rankLogOdds*float64(one.rank()))
		total += one.Score
		ranked += list.OneIf(one.rank() > 0)
	}
	for _, one := range candidates {
		one.Score /= total
		if one.rank() > 0 {
			floor := min(rankScore*float64(one.rank()), maxFloor) / math.Sqrt(float64(ranked))
			one.Score = floor + (1-floor)*one.Score
		}
	}
	return slices.DeleteFunc(candidates, func(one *candidate) bool {
		return one.Basis == "" || one.Score < minLikelyScore && one.rank() == 0 && !one.isPinned
	})
}

// known returns those of some paths that the project has a number for, sorted.
func (p *project) known(paths []string) []fileID {
	var files []fileID
	for _, path := range paths {
		if f, known := p.byPath[path]; known {
			files = append(files, f)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (p *project) candidates(change Change) []*candidate {
	files := p.known(change.Files)
	candidates := p.shortlist(files, p.claimed(change))
	if len(candidates) == 0 {
		return nil
	}
	compared := p.newComparison(p.newCorpus(list.Map(candidates, func(one *candidate) *request { return one.request })...), files)
	for _, one := range candidates {
		compared.run(one.request)
		compared.addClues(&one.clues)
		compared.explain(one)
	}
	return candidates
}

// claimed returns the specs that a change edits, or that its commits or its branch are for.
func (p *project) claimed(change Change) map[*attribution.Work]*candidate {
	claimed := map[*attribution.Work]*candidate{}
	of := func(w *attribution.Work) *candidate {
		if claimed[w.Spec] == nil {
			claimed[w.Spec] = &candidate{}
		}
		return claimed[w.Spec]
	}
	for _, edit := range change.Edits {
		if r := p.byVertex[edit.Work]; r != nil {
			of(r.work).edit = cmp.Or(of(r.work).edit, edit.File)
		}
	}
	for _, w := range p.history.NamedByBranch(change.Branch) {
		of(w).branch = change.Branch
	}
	own := map[string]bool{}
	for i, c := range change.Commits {
		own[c.ID] = true
		for _, w := range p.history.Named(c.Subject) {
			of(w).commit = cmp.Or(of(w).commit, &change.Commits[i])
		}
	}
	for _, c := range p.history.Commits {
		for _, link := range c.Links {
			if own[c.ID] && link.Kind >= attribution.Merged {
				of(link.Work).commit = cmp.Or(of(link.Work).commit, c.Commit)
			}
		}
	}
	return claimed
}

// shortlist ranks every spec by the clues that need no footprint, and keeps the best.
func (p *project) shortlist(files []fileID, claimed map[*attribution.Work]*candidate) []*candidate {
	var paths []textindex.Field
	for _, f := range files {
		if p.isSource(f) {
			paths = append(paths, pathFields(p.files[f].path)...)
		}
	}
	query := textindex.NewQuery(paths...)
	matches := p.documents.work.Index(query).Search(query)
	var candidates []*candidate
	for i, r := range p.work {
		if !r.work.IsSpec() {
			continue
		}
		one := cmp.Or(claimed[r.work], &candidate{})
		one.request = r
		one.Work = r.work.Vertex
		one.clues = p.quickClues(r, files, matches[i].Score)
		// Finished work is not taken up again on the strength of shared words.
		if one.rank() > 0 || !r.isFinished() || one.clues[clueStated] > 0 || one.clues[clueCommitted] > 0 {
			candidates = append(candidates, one)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(b.clues.logOdds(), a.clues.logOdds()))
	})
	return list.First(candidates, maxCandidates)
}

// explain sets the basis and the reason. It leaves them empty if nothing ties the spec to the change.
func (c *comparison) explain(one *candidate) {
	switch tied := list.Filter(c.changed, c.isTied); {
	case one.edit != "":
		one.Basis = Edited
		one.Reason = EditReason(one.request.work.Node, one.edit)
		if one.commit != nil {
			one.Reason += ", and " + attribution.Cite(one.commit) + " is for it"
		}
	case one.commit != nil:
		one.Basis = Committed
		one.Reason = attribution.Cite(one.commit) + " is for it"
	case one.branch != "":
		one.Basis = Committed
		one.Reason = "the branch " + one.branch + " is named for it"
	case len(tied) > 0:
		order := []Basis{Declared, Named, Committed, Predicted}
		best := slices.MinFunc(tied, func(a, b fileID) int {
			return cmp.Or(cmp.Compare(slices.Index(order, c.basis(a)), slices.Index(order, c.basis(b))), cmp.Compare(c.lift(b), c.lift(a)))
		})
		one.Basis = c.basis(best)
		one.Reason = c.files[best].path + ": " + c.reason(best)
		if alike := list.Filter(tied, func(f fileID) bool { return c.basis(f) == one.Basis }); len(alike) > 1 {
			one.Reason += fmt.Sprintf(" (and %d more %s)", len(alike)-1, one.Basis)
		}
		one.isPinned = !one.request.isFinished() && slices.ContainsFunc(tied, func(f fileID) bool {
			return !c.isCommonplace(f) && (c.basis(f) == Declared || c.basis(f) == Named && c.files[f].namedBy <= maxLikely)
		})
	}
}

// isTied reports whether a changed file says anything for this work in particular.
func (c *comparison) isTied(f fileID) bool {
	const minLift = 0.7 // about twice as likely
	if c.basis(f) != Predicted {
		return c.basis(f) == Declared || !c.isCommonplace(f) && (c.isSource(f) || c.basis(f) == Named)
	}
	return c.isSource(f) && !c.request.isFinished() && !c.isExcluded(f) && c.hasOwnEvidence(f) && c.lift(f) >= minLift
}

// SpecsOf returns the specs that declare, name or have changed a file:
// unfinished ones first, and then those that the file means most to.
func (x *Index) SpecsOf(v core.Vertex) []Match {
	p := x.projects[x.graph.Origin(v).Project]()
	f, known := p.byPath[x.graph.Node(v).ID]
	if !known {
		return nil
	}
	var matches []Match
	for _, r := range p.work {
		if e := (&estimate{project: p, request: r}); r.work.IsSpec() && e.basis(f) != Predicted {
			matches = append(matches, Match{Work: r.work.Vertex, Basis: e.basis(f), Score: rounded(float64(e.statedScore(f))), Reason: e.reason(f)})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int {
		first := p.byVertex[a.Work]
		second := p.byVertex[b.Work]
		return cmp.Or(cmp.Compare(oneIf(first.isFinished()), oneIf(second.isFinished())), cmp.Compare(b.Score, a.Score),
			cmp.Compare(first.lastActivity(), second.lastActivity()))
	})
	return matches
}
