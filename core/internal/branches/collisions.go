package branches

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
)

// maxQuickBranches bounds the branches that are merged with each other unless all conflicts are asked for.
const maxQuickBranches = 12

// Kind says how badly two branches collide.
type Kind string

// The kinds of collision.
const (
	// Conflict means that git cannot merge them.
	Conflict Kind = "conflict"
	// Overlap means that they change the same files, and git merges them or could not be asked.
	Overlap Kind = "overlap"
)

// Collision is two branches that meet, or a branch that conflicts with the main line, which is then B.
type Collision struct {
	// A is a branch.
	A string `json:"a"`
	// B is another branch, or the main line.
	B string `json:"b"`
	// Files are those in which the two meet.
	Files []string `json:"files"`
	// Kind is "conflict" if git cannot merge them, and otherwise "overlap".
	Kind Kind `json:"kind"`
	// Predicted says that A has only begun, and will probably reach the files.
	Predicted bool `json:"predicted"`
}

func (s *Survey) sortCollisions() {
	slices.SortStableFunc(s.Collisions, func(a, b Collision) int {
		return cmp.Or(list.FirstIf(a.Kind == Conflict, b.Kind == Conflict), cmp.Compare(len(b.Files), len(a.Files)),
			core.CompareIDs(a.A, b.A), core.CompareIDs(a.B, b.B))
	})
}

// ConflictsOf returns the branches that git cannot merge with a branch. The main line may be among them.
func (s *Survey) ConflictsOf(b *Branch) (names []string) {
	for _, collision := range s.Collisions {
		switch {
		case collision.Kind != Conflict:
		case collision.A == b.Name:
			names = append(names, collision.B)
		case collision.B == b.Name:
			names = append(names, collision.A)
		}
	}
	slices.SortFunc(names, core.CompareIDs)
	return names
}

// BaseName is the name of the branch's main line.
func (b *Branch) BaseName() string { return b.repository.label + b.repository.base.Name }

// addCollisions has git merge each branch with the main line, and with each branch that it shares a file with.
func (r *repository) addCollisions(ctx context.Context, survey *Survey, live []*Branch) {
	branches := list.Filter(live, func(b *Branch) bool { return b.fork != "" && len(b.changes) > 0 })
	if r.options.Scope != AllConflicts {
		branches = list.First(list.Filter(branches, (*Branch).hasWork), maxQuickBranches)
	}
	var pairs []git.Pair
	for _, b := range branches {
		if _, tried := r.withBase[b.withBase()]; b.Behind > 0 && !tried {
			pairs = append(pairs, b.withBase())
		}
	}
	meetings := findMeetings(branches)
	for _, meeting := range meetings {
		pairs = append(pairs, git.Pair{A: meeting[0].state, B: meeting[1].state})
	}
	merges, err := r.scratch.Merges(ctx, pairs)
	if err != nil {
		survey.doubt("Some merges could not be tried, so an overlap may be a conflict: %v.", err)
	}
	maps.Copy(merges, r.withBase)
	for _, b := range branches {
		if merge, tried := merges[b.withBase()]; tried && !merge.Clean {
			survey.Collisions = append(survey.Collisions, Collision{A: b.Name, B: b.BaseName(), Files: r.shownAll(merge.Conflicts), Kind: Conflict})
		}
	}
	for _, meeting := range meetings {
		if collision, collide := r.collisionOf(meeting[0], meeting[1], merges); collide {
			survey.Collisions = append(survey.Collisions, collision)
		}
	}
}

func (b *Branch) withBase() git.Pair { return git.Pair{A: b.repository.base.Commit, B: b.state} }

// findMeetings returns the pairs of branches that change the same file, or where one adds a file to
// a folder that the other moves away or turns into a file. No other pair can conflict.
func findMeetings(branches []*Branch) (meetings [][2]*Branch) {
	changing := map[string][]int{}
	for i, b := range branches {
		places := map[string]bool{}
		for file, change := range b.changes {
			places[file] = true
			if change.Deleted {
				places[path.Dir(file)] = true
			}
		}
		for place := range places {
			changing[place] = append(changing[place], i)
		}
	}
	found := map[[2]int]bool{}
	for i, b := range branches {
		for file, change := range b.changes {
			for place := file; place != "."; place = path.Dir(place) {
				for _, other := range changing[place] {
					found[[2]int{min(i, other), max(i, other)}] = true
				}
				if !change.Added {
					break
				}
			}
		}
	}
	for _, pair := range slices.SortedFunc(maps.Keys(found), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		if pair[0] != pair[1] {
			meetings = append(meetings, [2]*Branch{branches[pair[0]], branches[pair[1]]})
		}
	}
	return meetings
}

func (r *repository) collisionOf(a, b *Branch, merges map[git.Pair]git.Merge) (_ Collision, collide bool) {
	// Where the two left the main line at different commits, their merge also meets what lies between.
	isTheirs := func(file string) bool {
		_, inA := a.changes[file]
		_, inB := b.changes[file]
		return inA && inB || !slices.Contains(merges[a.withBase()].Conflicts, file) && !slices.Contains(merges[b.withBase()].Conflicts, file)
	}
	merge, tried := merges[git.Pair{A: a.state, B: b.state}]
	if conflicts := list.Filter(merge.Conflicts, isTheirs); len(conflicts) > 0 || tried && !merge.Clean && len(merge.Conflicts) == 0 {
		return Collision{A: a.Name, B: b.Name, Files: r.shownAll(conflicts), Kind: Conflict}, true
	}
	if a.sharesCommits(b) {
		return Collision{}, false
	}
	shared := r.shownAll(list.Filter(a.ownPaths, func(file string) bool {
		_, found := slices.BinarySearch(b.ownPaths, file)
		return found
	}))
	return Collision{A: a.Name, B: b.Name, Files: shared, Kind: Overlap}, len(shared) > 0
}

// sharesCommits reports whether one of two branches builds on the other's own work.
func (b *Branch) sharesCommits(other *Branch) bool {
	return slices.ContainsFunc(b.ownCommits, func(c *git.Commit) bool { return other.commits[c.ID] != nil }) ||
		slices.ContainsFunc(other.ownCommits, func(c *git.Commit) bool { return b.commits[c.ID] != nil })
}
