package branches

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
)

const (
	// maxCommits bounds the commits that are read of all the active branches together.
	maxCommits = 10 * git.MaxCommits
	// maxEdits bounds the uncommitted files of one worktree whose content is merged.
	maxEdits = 2000
)

// compareWithBase finds each branch's commits and changed files. It asks git the same few
// questions however many branches there are.
func (r *repository) compareWithBase(ctx context.Context, survey *Survey, active []*candidate) ([]*Branch, error) {
	var tips []string
	for _, one := range active {
		tips = append(tips, list.Map(one.tips, func(tip git.Ref) string { return tip.Commit })...)
	}
	log, err := r.top.LogBetween(ctx, tips, []string{r.base.Commit}, time.Time{}, maxCommits)
	if err != nil {
		return nil, err
	}
	beyond := map[string]*git.Commit{}
	for i := range log {
		beyond[log[i].ID] = &log[i]
	}
	isCut := len(log) == maxCommits
	if isCut {
		survey.doubt("Only the newest %d commits of the branches were read.", maxCommits)
	}
	var branches []*Branch
	var allForks []string
	forks := map[*Branch][]string{}
	for _, one := range active {
		forks[one.Branch] = one.chooseTip(beyond)
		if isCut && beyond[one.tip] == nil {
			continue
		}
		if isCut && slices.ContainsFunc(forks[one.Branch], func(fork string) bool { return !r.baseHas(ctx, fork) }) {
			forks[one.Branch] = nil
		}
		if b := r.admit(survey, one.Branch, branches, len(forks[one.Branch]) > 0 || isCut); b != nil {
			branches = append(branches, b)
			allForks = append(allForks, forks[b]...)
		}
	}
	mainLine, err := r.top.Ancestry(ctx, r.base.Commit, slices.Compact(slices.Sorted(slices.Values(allForks))))
	if err != nil {
		return nil, err
	}
	for _, b := range branches {
		b.setFork(forks[b], mainLine)
	}
	return branches, r.addChanges(ctx, survey, branches)
}

func (r *repository) baseHas(ctx context.Context, commit string) bool {
	fork, _ := r.top.MergeBase(ctx, r.base.Commit, commit)
	return fork == commit
}

// chooseTip takes the local tip, unless a remote one has all its commits and more. It returns
// the commits of the main line that the branch builds on.
func (c *candidate) chooseTip(beyond map[string]*git.Commit) (forks []string) {
	for i, tip := range c.tips {
		commits, parents := walk(beyond, tip.Commit)
		hasEdits := c.checkout != nil && len(c.checkout.edits) > 0
		if i == 0 || !hasEdits && len(commits) > len(c.commits) && (commits[c.tip] != nil || len(c.commits) == 0) {
			c.tip = tip.Commit
			c.commits = commits
			c.LastChanged = tip.Time
			forks = parents
		}
	}
	if last := beyond[c.tip]; last != nil {
		c.LastChanged = last.Time
	}
	c.Ahead = len(c.commits)
	c.state = c.tip
	return forks
}

// walk returns the commits of a set that lead to tip, and those outside it at which the walk ends.
func walk(set map[string]*git.Commit, tip string) (reached map[string]*git.Commit, ends []string) {
	reached = map[string]*git.Commit{}
	for queue := []string{tip}; len(queue) > 0; queue = queue[1:] {
		switch id := queue[0]; {
		case set[id] == nil:
			ends = append(ends, id)
		case reached[id] == nil:
			reached[id] = set[id]
			queue = append(queue, set[id].Parents...)
		}
	}
	return reached, slices.Compact(slices.Sorted(slices.Values(ends)))
}

// admit completes a branch that is worth a closer look. For any other it counts the reason, and returns nil.
func (r *repository) admit(survey *Survey, b *Branch, earlier []*Branch, isRelated bool) *Branch {
	b.Name = r.label + b.Name
	if c := b.checkout; c != nil {
		b.IsOwn = c.Root == safefile.RealPath(r.top.Root)
		b.Uncommitted = len(c.edits)
		if c.Root != "" && c.problem != "is gone" {
			b.Worktree = safefile.Relative(r.layout.Base, c.Root)
		}
	}
	twin := slices.IndexFunc(earlier, func(other *Branch) bool { return other.tip == b.tip && other.Ahead > 0 })
	switch {
	case b.Ahead == 0 && (b.checkout == nil || b.Worktree == "" && b.checkout.Root != ""):
		survey.Merged++
	case b.Ahead > 0 && b.Uncommitted == 0 && !b.IsOwn && b.LastChanged.Before(r.cutoff):
		survey.Old++
	case !isRelated && !r.top.Shallow:
		survey.Elsewhere++
	case twin >= 0 && b.checkout == nil:
		earlier[twin].names = append(earlier[twin].names, b.names...)
	default:
		return b
	}
	return nil
}

// setFork takes the newest of the forks, which is the one that the main line has gone least far beyond.
func (b *Branch) setFork(forks []string, mainLine map[string][]string) {
	reach := func(starts ...string) int {
		seen := map[string]bool{}
		for queue := slices.Clone(starts); len(queue) > 0; queue = queue[1:] {
			if parents, inLine := mainLine[queue[0]]; inLine && !seen[queue[0]] {
				seen[queue[0]] = true
				queue = append(queue, parents...)
			}
		}
		return len(seen)
	}
	best := -1
	for _, fork := range forks {
		if reached := reach(fork); reached > best {
			best = reached
			b.fork = fork
		}
	}
	if b.fork != "" {
		b.Behind = len(mainLine) - reach(forks...)
	}
}

// addChanges commits each worktree's edits in the scratch repository, and compares every branch with its fork.
func (r *repository) addChanges(ctx context.Context, survey *Survey, branches []*Branch) error {
	failures := make([]error, len(branches))
	_ = parallel.Each(ctx, len(branches), func(_ *struct{}, i int) {
		if b := branches[i]; b.Uncommitted > 0 {
			var commit string
			commit, failures[i] = r.scratch.CommitEdits(ctx, b.checkout.opened, r.mergeable(b.checkout))
			b.state = cmp.Or(commit, b.tip)
		}
	})
	var pairs []git.Pair
	for i, b := range branches {
		if failures[i] != nil {
			survey.doubt("The uncommitted edits of %s were not merged, because %v.", b.Name, failures[i])
		}
		if b.fork != "" {
			pairs = append(pairs, git.Pair{A: b.fork, B: b.tip}, git.Pair{A: b.fork, B: b.state})
		}
	}
	differences, err := r.scratch.View(r.top).Differences(ctx, pairs)
	for _, b := range branches {
		b.committed = differences[git.Pair{A: b.fork, B: b.tip}]
		b.changes = map[string]git.FileChange{}
		for _, path := range b.edits() {
			b.changes[path] = git.FileChange{Path: path}
		}
		for _, change := range differences[git.Pair{A: b.fork, B: b.state}] {
			b.changes[change.Path] = change
		}
	}
	return err
}

func (b *Branch) edits() []string {
	if b.checkout == nil {
		return nil
	}
	return b.checkout.edits
}

// mergeable leaves out edits that are too many or too large to copy, such as build output that nobody ignored.
func (r *repository) mergeable(c *checkout) []string {
	return list.Filter(list.First(c.edits, maxEdits), func(path string) bool {
		info, err := os.Lstat(filepath.Join(c.Root, path))
		return err != nil || !info.IsDir() && info.Size() <= int64(r.layout.Limits.Of(sdk.LimitSourceFileBytes))
	})
}

func (r *repository) shownAll(paths []string) []string {
	return slices.DeleteFunc(list.Map(paths, r.shown), func(file string) bool { return file == "" })
}

// mainLineAhead returns the main line as a branch off the commit that is checked out, or nil if that has all of it.
// Work that was merged since still looks unfinished in this checkout.
func (r *repository) mainLineAhead(ctx context.Context) *Branch {
	if r.top.Head == "" || r.top.Head == r.base.Commit {
		return nil
	}
	fork, _ := r.top.MergeBase(ctx, r.top.Head, r.base.Commit)
	if fork == "" || fork == r.base.Commit {
		return nil
	}
	b := &Branch{Name: r.label + r.base.Name, repository: r, tip: r.base.Commit, state: r.base.Commit, fork: fork}
	pair := git.Pair{A: fork, B: b.tip}
	differences, _ := r.top.Differences(ctx, []git.Pair{pair}) // Without them, the plan stands as it is written here.
	b.changes = map[string]git.FileChange{}
	for _, change := range differences[pair] {
		b.changes[change.Path] = change
		if !sourcefile.IsCode(change.Path) {
			b.ownPaths = append(b.ownPaths, change.Path)
		}
	}
	return b
}
