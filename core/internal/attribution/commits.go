package attribution

import (
	"cmp"
	"path"
	"slices"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/sdk/safetext"
)

// Sweeping is the number of files past which a commit is taken for a reformatting, an import or the like.
const Sweeping = 60

// Commit is a commit, and what it did to the project's code and specs.
type Commit struct {
	*git.Commit
	// Age is its index in [Project.Commits], so 0 is the newest.
	Age int
	// Code and Others are its files under their present paths, without moves and the text of specs. They may be gone by now.
	Code, Others []string
	// Edited is the work whose text it changed, and Created the work to whose text it added a file.
	Edited, Created []*Work
	// Links has the work that it was made for.
	Links []Link
	// Landing is the commit of the main line, which is HEAD's first parents, that brought it in: itself, or a merge.
	// It is nil if the history that was read does not show one.
	Landing *Commit
}

// IsSweepOfSpecs reports whether the commit changed the text of so much work that it says nothing of any.
func (c *Commit) IsSweepOfSpecs() bool { return len(c.Edited)+len(c.Created) > Sweeping }

// Cite gives a commit's short id and the start of its subject, on one line.
func Cite(c *git.Commit) string {
	const maxBytes = 52
	return git.Short(c.ID) + ` "` + safetext.Truncate(safetext.Clean(c.Subject), maxBytes) + `"`
}

func (p *Project) addCommits(log []git.Commit) {
	// moved maps a file's earlier path to its present one.
	moved := map[string]string{}
	seen := map[string]bool{}
	for i := range log {
		c := &Commit{Commit: &log[i], Age: i}
		moves := movesOf(c.Files)
		for _, change := range c.Files {
			if _, isMove := moves[change.Path]; isMove {
				continue
			}
			present := cmp.Or(moved[change.Path], change.Path)
			if p.addFile(c, present, change.Added) && !seen[present] {
				seen[present] = true
				if !change.Deleted {
					p.Paths = append(p.Paths, present)
				}
			}
		}
		for from, to := range moves {
			moved[from] = cmp.Or(moved[to], to)
		}
		for _, w := range slices.Concat(c.Edited, c.Created) {
			w.Edits = appendOnce(w.Edits, c)
			w.Spec.Edits = appendOnce(w.Spec.Edits, c)
		}
		p.Commits = append(p.Commits, c)
	}
}

// addFile sorts a file into one of the commit's lists, and reports whether it is other than the text of a spec.
func (p *Project) addFile(c *Commit, file string, isNew bool) bool {
	if sourcefile.IsCode(file) {
		c.Code = append(c.Code, file)
		return true
	}
	switch owner := p.owner(file); {
	case owner != nil && isNew:
		c.Created = appendOnce(c.Created, owner)
	case owner != nil:
		c.Edited = appendOnce(c.Edited, owner)
	case p.shared[file] == nil:
		c.Others = append(c.Others, file)
		return true
	}
	return false
}

// appendOnce adds an item unless it is already the last.
func appendOnce[Item comparable](items []Item, item Item) []Item {
	if len(items) > 0 && items[len(items)-1] == item {
		return items
	}
	return append(items, item)
}

// movesOf pairs a deleted file with the one added file of its name. Git would need the files' content to do better.
func movesOf(changes []git.FileChange) map[string]string {
	removals := list.Filter(changes, func(change git.FileChange) bool { return change.Deleted })
	if len(removals) == 0 {
		return nil
	}
	keys := func(file string) []string {
		return []string{path.Base(file), path.Base(path.Dir(file)) + "/" + path.Base(file)}
	}
	added := map[string][]string{}
	deleted := map[string]int{}
	for _, change := range changes {
		for _, key := range keys(change.Path) {
			if change.Added {
				added[key] = append(added[key], change.Path)
			} else if change.Deleted {
				deleted[key]++
			}
		}
	}
	moves := map[string]string{}
	for _, change := range removals {
		for _, key := range keys(change.Path) {
			if len(added[key]) == 1 && deleted[key] == 1 {
				moves[change.Path] = added[key][0]
			}
		}
	}
	return moves
}
