package branches

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
)

// findStacks sets each branch's own commits, and the live branch that it builds on.
func findStacks(live, all []*Branch) {
	byTip := map[string][]*Branch{}
	for _, b := range all {
		byTip[b.tip] = append(byTip[b.tip], b)
	}
	for _, b := range all {
		own := maps.Clone(b.commits)
		for _, id := range slices.Sorted(maps.Keys(b.commits)) {
			for _, below := range byTip[id] {
				// Of two worktrees on one commit, the one that only has edits builds on the other.
				if below == b || id == b.tip && (b.Uncommitted == 0 || below.Uncommitted > 0) {
					continue
				}
				maps.DeleteFunc(own, func(id string, _ *git.Commit) bool { return below.commits[id] != nil })
				if slices.Contains(live, below) && (b.StackedOn == nil || below.Ahead > b.StackedOn.Ahead) {
					b.StackedOn = below
				}
			}
		}
		b.ownCommits = newestFirst(own)
	}
}

// findOutrunStacks finds the branches that are stacked on one which has gone on since. Git does not
// record which of two such branches the shared commits belong to, except in the reflog of a local one.
func (r *repository) findOutrunStacks(ctx context.Context, live []*Branch) {
	byFirstCommit := map[string][]*Branch{}
	for _, b := range live {
		if len(b.ownCommits) > 0 {
			first := b.ownCommits[len(b.ownCommits)-1].ID
			byFirstCommit[first] = append(byFirstCommit[first], b)
		}
	}
	for first, group := range byFirstCommit {
		if len(group) == 1 {
			continue
		}
		at := slices.IndexFunc(group, func(b *Branch) bool {
			return b.isLocal && slices.Contains(r.top.CommitsMadeOn(ctx, b.names[0]), first)
		})
		if at < 0 {
			continue
		}
		for _, b := range group {
			if below := group[at]; b != below && b.tip != below.tip {
				b.StackedOn = below
				b.ownCommits = list.Filter(b.ownCommits, func(c *git.Commit) bool { return below.commits[c.ID] == nil })
			}
		}
	}
}

func newestFirst(commits map[string]*git.Commit) []*git.Commit {
	return slices.SortedFunc(maps.Values(commits), func(a, b *git.Commit) int {
		return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.ID, b.ID))
	})
}

// pathsOf returns the branch's changed files that some of its commits, or its uncommitted edits, touch.
func (b *Branch) pathsOf(commits []*git.Commit) []string {
	if len(commits) == b.Ahead && !b.isSquashed {
		return slices.Sorted(maps.Keys(b.changes))
	}
	paths := slices.Clone(b.edits())
	for _, commit := range commits {
		for _, file := range commit.Files {
			if _, stillDiffers := b.changes[file.Path]; stillDiffers {
				paths = append(paths, file.Path)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

func (r *repository) addFiles(live []*Branch) {
	for _, b := range live {
		if b.isSquashed {
			b.ownCommits = nil
		}
		b.ownPaths = b.pathsOf(b.ownCommits)
		b.Files = r.shownAll(b.ownPaths)
	}
}
