package footprint

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

const (
	// comparedFiles is how many of the likeliest files of each footprint are compared.
	comparedFiles = 10
	// tolerableRisk is how much more risk is borne for the sake of more pressing work.
	tolerableRisk = 0.05
	// notableRisk is the risk from which a pair is worth reporting.
	notableRisk = 0.05
	// lookahead bounds how many candidates are weighed for each pick.
	lookahead = 40
)

// Choice is work that can go on side by side.
type Choice struct {
	// Picks are in the order of the candidates.
	Picks []Pick
	// Conflicts are the risks that remain among the picks, and between a pick
	// (A) and work in progress (B), greatest first.
	Conflicts []Conflict
	// Passed has a row for each candidate (A) that was weighed and left out, though it is more pressing than a pick or
	// the picks are too few. B is the pick or the work in progress that it would meet.
	Passed []Conflict
}

// Pick is chosen work and its likeliest files.
type Pick struct {
	Work  core.Vertex
	Files []File
}

// Conflict is the chance that two pieces of work change the same file.
type Conflict struct {
	A, B core.Vertex
	// Files are ids, the likeliest to be shared first.
	Files []string
	// Risk is from 0.01 to 1.
	Risk float64
	// Stated says that both declare or name the Files. Risk is then 1.
	Stated bool
	// InProgress says that B is work in progress rather than a pick.
	InProgress bool
	// Branch is set in place of B, which is then [core.Nowhere], if it is a branch that has changed the Files.
	Branch string
}

// Busy is a branch or worktree, and the files that it has changed.
type Busy struct {
	Branch string
	// Files are ids, and For has the ids of the work that the branch is for.
	Files, For []string
}

// Risk estimates the chance that two footprints meet in a file.
func Risk(a, b []File) float64 {
	risk, _ := overlap(a, b)
	return risk
}

func overlap(a, b []File) (risk float64, shared []File) {
	apart := 1.0
	for _, one := range a {
		if at := slices.IndexFunc(b, func(other File) bool { return other.ID == one.ID }); at >= 0 {
			both := one.Score * b[at].Score
			apart *= 1 - both
			shared = append(shared, File{ID: one.ID, Score: both})
		}
	}
	slices.SortStableFunc(shared, func(a, b File) int { return cmp.Compare(b.Score, a.Score) })
	return 1 - apart, shared
}

// claim is what a piece of work is expected to change.
type claim struct {
	vertex core.Vertex
	// work is nil for a vertex that is no spec or task.
	work *attribution.Work
	// ids are those of the work and of its spec.
	ids   []string
	files []File
	// stated has the ids of the files that it declares or names, and inherited those that a field of its spec lists. Both are sorted.
	stated, inherited []string
	inProgress        bool
	// busy is set in place of work for a branch.
	busy *Busy
}

// claims estimates some work at once, since that reads each project's source files only once.
func (x *Index) claims(vertices []core.Vertex) []*claim {
	requests := map[*project][]*request{}
	for _, v := range vertices {
		if p, r := x.request(v); r != nil {
			requests[p] = append(requests[p], r)
		}
	}
	estimates := map[*project]*estimate{}
	for p, all := range requests {
		estimates[p] = p.newEstimate(p.newCorpus(all...))
	}
	return list.Map(vertices, func(v core.Vertex) *claim {
		p, r := x.request(v)
		if r == nil {
			return &claim{vertex: v}
		}
		e := estimates[p]
		e.run(r)
		found := &claim{vertex: v, work: r.work, files: e.listed(comparedFiles, anyFile)}
		found.ids = []string{x.graph.ID(v), x.graph.ID(r.work.Spec.Vertex)}
		for _, one := range r.mentions {
			// A guess is not shown as a fact, but it is enough to keep work apart.
			if one.declared || (one.isStated() || one.strongest == byGuess) && !p.isCommonplace(one.file) {
				found.stated = append(found.stated, p.qualifier+p.files[one.file].path)
			}
		}
		slices.Sort(found.stated)
		found.inherited = x.declaredBy(r.work.Spec.Vertex)
		return found
	})
}

// declaredBy returns the ids of the files that a spec's own fields list, such as the capabilities that an OpenSpec change edits.
func (x *Index) declaredBy(spec core.Vertex) []string {
	var ids []string
	for _, arc := range x.graph.Out(spec) {
		isDeclared := slices.ContainsFunc(x.graph.Written(arc), func(edge *sdk.Edge) bool { return edge.Marks.Any(sdk.MarkDeclared) })
		if arc.Edge.Kind == sdk.Mentions && isDeclared && x.graph.Node(arc.To).Kind != sdk.KindFolder {
			ids = append(ids, x.graph.ID(arc.To))
		}
	}
	slices.Sort(ids)
	return ids
}

// states reports whether a claims a file against b. The tasks of one spec do not claim what it lists against each other.
func (a *claim) states(file string, b *claim) bool {
	_, isStated := slices.BinarySearch(a.stated, file)
	_, isInherited := slices.BinarySearch(a.inherited, file)
	return isStated || isInherited && (b.work == nil || b.work.Spec != a.work.Spec)
}

// FilesOf returns the likeliest files and tests of each spec or task, without their declarations. It reads the source files once for all.
func (x *Index) FilesOf(work []core.Vertex) [][]File {
	return list.Map(x.claims(work), func(one *claim) []File { return one.files })
}

func (x *Index) busyClaim(busy Busy) *claim {
	found := &claim{vertex: core.Nowhere, inProgress: true, busy: &busy}
	for _, id := range slices.Sorted(slices.Values(busy.Files)) {
		if v, known := x.graph.ByID(id); !known || !x.IsCommonplace(v) {
			found.stated = append(found.stated, id)
			found.files = append(found.files, File{ID: id, Basis: Committed, Score: 1})
		}
	}
	return found
}

// isRival reports whether b is other work than a. A spec's footprint holds those of its tasks.
func (a *claim) isRival(b *claim) bool {
	switch {
	case a.work == nil:
		return false
	case b.busy != nil:
		return !slices.ContainsFunc(a.ids, func(id string) bool { return slices.Contains(b.busy.For, id) })
	}
	return b.work != nil && !slices.Contains(a.work.Parts, b.work) && !slices.Contains(b.work.Parts, a.work)
}

func (a *claim) against(b *claim) Conflict {
	const maxFiles = 5
	conflict := Conflict{A: a.vertex, B: b.vertex, InProgress: b.inProgress}
	if b.busy != nil {
		conflict.Branch = b.busy.Branch
	}
	if !a.isRival(b) {
		return conflict
	}
	risk, shared := overlap(a.files, b.files)
	var likeliest []string
	for _, file := range shared {
		if file.Score >= shared[0].Score/10 {
			likeliest = append(likeliest, file.ID)
		}
	}
	for _, file := range slices.Concat(likeliest, a.stated, a.inherited) {
		if a.states(file, b) && b.states(file, a) && !slices.Contains(conflict.Files, file) {
			conflict.Files = append(conflict.Files, file)
		}
	}
	switch {
	case len(conflict.Files) > 0:
		conflict.Risk = 1
		conflict.Stated = true
	case len(shared) > 0:
		conflict.Risk = min(0.99, rounded(risk))
		conflict.Files = likeliest[:min(len(likeliest), maxFiles)]
	}
	return conflict
}

// worst returns the greatest conflict with any of the others.
func (a *claim) worst(others []*claim) (worst Conflict) {
	for _, other := range others {
		if conflict := a.against(other); conflict.Risk > worst.Risk {
			worst = conflict
		}
	}
	return worst
}

// Parallel picks up to n of the candidates, which come most pressing first. Each
// pick is the first whose risk against earlier picks, the work in progress and the branches is
// not much above the least. Two that state the same file are
// never picked. A candidate that is itself in progress is not picked again.
func (x *Index) Parallel(candidates, inProgress []core.Vertex, n int, branches ...Busy) Choice {
	waiting := list.Filter(candidates, func(v core.Vertex) bool { return !slices.Contains(inProgress, v) })
	first := x.claims(slices.Concat(inProgress, list.First(waiting, n+lookahead)))
	taken := slices.Clone(first[:len(inProgress)])
	for _, one := range taken {
		one.inProgress = true
	}
	taken = append(taken, list.Map(branches, x.busyClaim)...)
	// claims has those of the first that wait, of which so many were weighed.
	claims := first[len(inProgress):]
	weighed := 0
	picked := map[*claim]bool{}
	for len(picked) < n {
		var options []*claim
		var risks []float64
		for i := 0; i < len(waiting) && len(options) < lookahead && (len(risks) == 0 || risks[0] > tolerableRisk); i++ {
			if i == len(claims) {
				claims = append(claims, x.claims(list.First(waiting[i:], len(claims)))...)
			}
			weighed = max(weighed, i+1)
			if conflict := claims[i].worst(taken); !picked[claims[i]] && !conflict.Stated {
				options = append(options, claims[i])
				risks = append(risks, conflict.Risk)
			}
		}
		if len(options) == 0 {
			break
		}
		bearable := slices.Min(risks) + tolerableRisk
		best := options[slices.IndexFunc(risks, func(risk float64) bool { return risk <= bearable })]
		picked[best] = true
		taken = append(taken, best)
	}
	return newChoice(claims[:weighed], picked, taken[:len(inProgress)+len(branches)], n)
}

func newChoice(weighed []*claim, picked map[*claim]bool, inProgress []*claim, n int) (choice Choice) {
	picks := slices.DeleteFunc(slices.Clone(weighed), func(one *claim) bool { return !picked[one] })
	for _, one := range weighed {
		switch {
		case picked[one]:
			choice.Picks = append(choice.Picks, Pick{one.vertex, one.files})
			for _, other := range slices.Concat(picks[len(choice.Picks):], inProgress) {
				if conflict := one.against(other); conflict.Risk >= notableRisk {
					choice.Conflicts = append(choice.Conflicts, conflict)
				}
			}
		case len(choice.Picks) < n:
			choice.Passed = append(choice.Passed, one.worst(slices.Concat(picks, inProgress)))
		}
	}
	slices.SortStableFunc(choice.Conflicts, func(a, b Conflict) int { return cmp.Compare(b.Risk, a.Risk) })
	return choice
}
