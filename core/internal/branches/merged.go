package branches

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
)

// withoutMerged leaves out the branches whose changes the main line has taken in, though perhaps not their commits.
func (r *repository) withoutMerged(ctx context.Context, survey *Survey, all []*Branch) (live []*Branch) {
	r.markSquashed(ctx, all)
	for _, b := range all {
		// Only the reflog tells a branch that was just created from one that was merged by a fast-forward.
		isJustCreated := b.Ahead == 0 && b.Uncommitted == 0 && len(r.top.CommitsMadeOn(ctx, b.checkout.Branch)) == 0
		if b.Uncommitted == 0 && (b.isSquashed || b.Ahead == 0 && !isJustCreated) {
			survey.Merged++
			continue
		}
		live = append(live, b)
		if b.checkout != nil && b.checkout.problem != "" {
			survey.note("The worktree of %s %s, so only the branch's commits were read.", b.Name, b.checkout.problem)
		}
		if b.fork == "" {
			survey.doubt("This clone does not reach back to where some branches left %s, so their files and conflicts are not known.", r.base.Name)
		}
	}
	return live
}

// findLandings finds the commits of the main line that may have brought each branch in. It marks the branches
// that were plainly squashed or rebased, as most are that a remote keeps, so that they need no merge.
func (r *repository) findLandings(ctx context.Context) {
	branches := list.Filter(r.compared, func(b *Branch) bool { return b.Ahead > 0 && b.fork != "" })
	for _, b := range branches {
		// A branch whose commits add up to no change has had the main line merged back into it.
		b.isSquashed = len(b.committed) == 0 && slices.ContainsFunc(newestFirst(b.commits), func(c *git.Commit) bool { return len(c.Files) > 0 })
	}
	branches = list.Filter(branches, func(b *Branch) bool { return b.Behind > 0 && len(b.committed) > 0 })
	if len(branches) == 0 {
		return
	}
	recent, _ := r.top.LogBetween(ctx, []string{r.base.Commit}, nil, r.cutoff, git.MaxCommits) // Without it there is still the tip.
	touching := map[string][]*git.Commit{}
	for i := range recent {
		for _, file := range recent[i].Files {
			touching[file.Path] = append(touching[file.Path], &recent[i])
		}
	}
	isTouched := func(change git.FileChange) bool { return touching[change.Path] != nil }
	for _, b := range branches {
		b.landings = b.likelyLandings(touching)
		b.isSquashed = slices.ContainsFunc(b.landings, landing.repeatsBranch)
		b.mayMeetBase = b.Behind > len(recent) || slices.ContainsFunc(b.committed, isTouched)
	}
	pairs, of := landingPairs(branches, 0)
	differences, err := r.top.Differences(ctx, pairs)
	for i, b := range of {
		b.isSquashed = err == nil && !slices.ContainsFunc(differences[pairs[i]], b.hasCommitted)
	}
}

// landingPairs pairs each branch that is still in doubt with its landing of some rank.
func landingPairs(branches []*Branch, rank int) (pairs []git.Pair, of []*Branch) {
	for _, b := range branches {
		if !b.isSquashed && rank < len(b.landings) {
			pairs = append(pairs, git.Pair{A: b.landings[rank].ID, B: b.tip})
			of = append(of, b)
		}
	}
	return pairs, of
}

// markSquashed finds the other branches that were squashed or rebased. Merging such a branch into the commit
// that landed it changes nothing. The main line's tip may do too, but later edits can conflict there.
func (r *repository) markSquashed(ctx context.Context, branches []*Branch) {
	for rank := range maxLandings {
		pairs, of := landingPairs(branches, rank)
		merges, _ := r.scratch.Merges(ctx, pairs) // What could not be merged is reported with the conflicts.
		for i, b := range of {
			b.isSquashed = merges[pairs[i]].AddsNothing
		}
	}
	branches = list.Filter(branches, func(b *Branch) bool { return !b.isSquashed && b.mayMeetBase })
	r.withBase, _ = r.scratch.Merges(ctx, list.Map(branches, func(b *Branch) git.Pair { return git.Pair{A: r.base.Commit, B: b.tip} }))
	for _, b := range branches {
		b.isSquashed = r.withBase[git.Pair{A: r.base.Commit, B: b.tip}].AddsNothing
	}
}

// hasCommitted reports whether the branch's commits change the same file.
func (b *Branch) hasCommitted(change git.FileChange) bool {
	_, found := slices.BinarySearchFunc(b.committed, change.Path, func(own git.FileChange, path string) int {
		return cmp.Compare(own.Path, path)
	})
	return found
}

// maxLandings is how many commits are tried as the one that landed a branch.
const maxLandings = 3

// landing is a commit of the main line that may have brought a branch's changes in.
type landing struct {
	*git.Commit
	// similarity is the Jaccard index of its files and the branch's.
	similarity float64
	// hasAllFiles says that it changes every file that the branch does, and hasSubject that its message has
	// the subject of the branch's last commit, as after a squash or a rebase.
	hasAllFiles, hasSubject bool
	// isCertain says that it came later, and that the subject is too long to be there by chance.
	isCertain bool
}

// repeatsBranch also holds if the branch was revised on its way in, so that no merge would show it.
func (l landing) repeatsBranch() bool { return l.hasAllFiles && l.hasSubject && l.isCertain }

// likelyLandings returns the few commits that are most like the branch, given those that touch each file.
func (b *Branch) likelyLandings(touching map[string][]*git.Commit) []landing {
	const (
		minSimilarity = 0.25
		minSubject    = 16
	)
	last := b.commits[b.tip]
	for len(last.Parents) > 1 && b.commits[last.Parents[0]] != nil {
		last = b.commits[last.Parents[0]]
	}
	shared := map[*git.Commit]int{}
	for _, change := range b.committed {
		for _, commit := range touching[change.Path] {
			shared[commit]++
		}
	}
	var landings []landing
	for commit, count := range shared {
		one := landing{
			Commit: commit, similarity: float64(count) / float64(len(commit.Files)+len(b.committed)-count), hasAllFiles: count == len(b.committed),
			hasSubject: strings.Contains(commit.Subject+"\n"+commit.Body, last.Subject),
			isCertain:  commit.Time.After(last.Time) && len(last.Subject) >= minSubject,
		}
		if commit.ID != b.fork && !commit.Time.Before(last.Time) && (one.hasSubject || one.hasAllFiles || one.similarity >= minSimilarity) {
			landings = append(landings, one)
		}
	}
	slices.SortFunc(landings, func(a, b landing) int {
		return cmp.Or(list.FirstIf(a.hasSubject, b.hasSubject), cmp.Compare(b.similarity, a.similarity),
			a.Time.Compare(b.Time), cmp.Compare(a.ID, b.ID))
	})
	return list.First(landings, maxLandings)
}
