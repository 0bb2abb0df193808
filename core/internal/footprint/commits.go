package footprint

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/sdk"
)

// sweeping is the number of files past which a commit says nothing of any one of them.
const sweeping = 60

// commit is a commit that changed something in the project.
type commit struct {
	*git.Commit
	// sources and others are its files under their present names, without the text of specs.
	sources, others []fileID
	// edited is the work whose text it changed, and created that whose text it only added.
	edited, created []*work
	// purposes is the work that it was made for.
	purposes []purpose
}

// weight is what a commit says of each of its source files: less, the more it has.
func (c *commit) weight() float32 {
	if len(c.sources) > sweeping {
		return 0
	}
	return min(1, sqrt(4/float32(max(1, len(c.sources)))))
}

// tie is how a commit is known to be for some work.
type tie uint8

const (
	// tiePlans writes the text of work that has not begun beside code, as when one job files the next.
	tiePlans tie = iota + 1
	// tieEdits changes its text together with code.
	tieEdits
	// tieBranch is on a branch that a merge names it for.
	tieBranch
	// tieNames names it in its message.
	tieNames
)

type purpose struct {
	work *work
	tie  tie
}

type attribution struct {
	commit int32
	tie    tie
}

// addCommits returns the files beside the source files that exist, as far as the history shows.
func (p *project) addCommits(log []git.Commit) (live []fileID) {
	// moved maps a file's earlier path to its present one.
	moved, seen := map[string]string{}, map[string]bool{}
	for i := range log {
		if len(log[i].Files) == 0 {
			continue
		}
		c := commit{Commit: &log[i]}
		moves := movesOf(c.Files)
		for _, change := range c.Files {
			if _, isMove := moves[change.Path]; isMove {
				continue
			}
			present := cmp.Or(moved[change.Path], change.Path)
			f, known := p.byPath[present]
			if known && p.isSource(f) {
				c.sources = append(c.sources, f)
			} else if w := p.owner(present); w != nil {
				c.noteText(w, change.Added)
			} else if _, isShared := p.owners[present]; !isShared {
				f = p.intern(present)
				c.others = append(c.others, f)
				if !seen[present] && !change.Deleted {
					live = append(live, f)
				}
				seen[present] = true
			}
		}
		for from, to := range moves {
			moved[from] = cmp.Or(moved[to], to)
		}
		p.addCommit(c)
	}
	return live
}

func (c *commit) noteText(w *work, isNew bool) {
	list := &c.edited
	if isNew {
		list = &c.created
	}
	if len(*list) == 0 || (*list)[len(*list)-1] != w {
		*list = append(*list, w)
	}
}

func (p *project) addCommit(c commit) {
	at := len(p.commits)
	if c.weight() > 0 {
		for _, f := range c.sources {
			p.files[f].commits = append(p.files[f].commits, int32(at))
		}
	}
	if len(c.edited)+len(c.created) <= sweeping {
		for _, w := range slices.Concat(c.edited, c.created) {
			for _, one := range []*work{w, w.spec} {
				if one.lastEdit < 0 {
					one.lastEdit = at
				}
			}
		}
	}
	p.commits = append(p.commits, c)
}

// movesOf pairs a deleted file with the one added file of its name. Git would need the files' content to do better.
func movesOf(changes []git.FileChange) map[string]string {
	if !slices.ContainsFunc(changes, func(change git.FileChange) bool { return change.Deleted }) {
		return nil
	}
	inFolder := func(file string) string { return path.Base(path.Dir(file)) + "/" + path.Base(file) }
	added, deleted := map[string][]string{}, map[string]int{}
	for _, change := range changes {
		for _, key := range []string{inFolder(change.Path), path.Base(change.Path)} {
			if change.Added {
				added[key] = append(added[key], change.Path)
			} else if change.Deleted {
				deleted[key]++
			}
		}
	}
	moves := map[string]string{}
	for _, change := range changes {
		for _, key := range []string{path.Base(change.Path), inFolder(change.Path)} {
			if change.Deleted && len(added[key]) == 1 && deleted[key] == 1 {
				moves[change.Path] = added[key][0]
			}
		}
	}
	return moves
}

// attribute gives each commit to the work that it was made for.
func (p *project) attribute(log []git.Commit) {
	p.names = newSpecNames(p.work)
	branches := branchPurposes(log, p.names)
	for i := range p.commits {
		c := &p.commits[i]
		c.purposes = c.findPurposes(p.names, branches[c.ID])
		for _, one := range c.purposes {
			for _, w := range []*work{one.work, one.work.spec} {
				if last := len(w.commits) - 1; last < 0 || w.commits[last].commit != int32(i) {
					w.commits = append(w.commits, attribution{int32(i), one.tie})
				}
			}
		}
	}
	for _, w := range p.work {
		w.changed = p.changedBy(w)
	}
}

func (c *commit) findPurposes(names specNames, branch []*work) []purpose {
	const maxSpecs = 2
	all := func(list []*work, how tie) (purposes []purpose) {
		specs := map[*work]bool{}
		for _, w := range list {
			specs[w.spec], purposes = true, append(purposes, purpose{w, how})
		}
		if how != tieNames && len(specs) > maxSpecs {
			return nil
		}
		return purposes
	}
	if named := names.in(c.Subject); len(named) > 0 {
		return all(named, tieNames)
	}
	if named := names.in(c.Body); len(named) > 0 && !slices.ContainsFunc(named, func(w *work) bool { return w.spec != named[0].spec }) {
		// A body also names the work that came before. Its text changing too, or a trailer, shows that it is meant.
		if len(names.in(trailers(c.Body))) > 0 || slices.ContainsFunc(c.edited, func(w *work) bool { return w.spec == named[0].spec }) {
			return all(named, tieNames)
		}
	}
	switch {
	case len(branch) > 0:
		return all(branch, tieBranch)
	case len(c.sources) == 0 || c.weight() == 0:
		return nil
	case len(c.edited) > 0:
		purposes := all(c.edited, tieEdits)
		for i, one := range purposes {
			if one.work.node.State == sdk.StateOpen && one.work.spec.node.State == sdk.StateOpen && one.work.node.Progress.Done == 0 {
				purposes[i].tie = tiePlans
			}
		}
		return purposes
	}
	purposes := all(c.created, tiePlans)
	for i, one := range purposes {
		if one.work.node.State.Finished() && len(one.work.commits) == 0 { // It was written up and done at once.
			purposes[i].tie = tieEdits
		}
	}
	return purposes
}

// trailers returns the short lines of a body, such as "Closes task-12" or "Spec: 012-search".
func trailers(body string) string {
	const maxWords = 5
	var kept strings.Builder
	for line := range strings.Lines(body) {
		if strings.Count(strings.TrimSpace(line), " ") < maxWords {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// branchPurposes maps each commit that a merge brought in to the work that the merge's subject names.
func branchPurposes(log []git.Commit, names specNames) map[string][]*work {
	byID := make(map[string]*git.Commit, len(log))
	for i := range log {
		byID[log[i].ID] = &log[i]
	}
	// take returns the commits along first parents that have not been taken yet, newest first.
	take := func(id string) (line []*git.Commit) {
		for c := byID[id]; c != nil; c = byID[id] {
			delete(byID, id)
			line, id = append(line, c), ""
			if len(c.Parents) > 0 {
				id = c.Parents[0]
			}
		}
		return line
	}
	purposes := map[string][]*work{}
	if len(log) == 0 {
		return purposes
	}
	for lines := [][]*git.Commit{take(log[0].ID)}; len(lines) > 0; lines = lines[1:] {
		for _, merge := range slices.Backward(lines[0]) {
			if len(merge.Parents) < 2 {
				continue
			}
			source, _, _ := strings.Cut(merge.Subject, " into ")
			branch, named := take(merge.Parents[1]), names.in(source)
			for _, c := range branch {
				purposes[c.ID] = named
			}
			lines = append(lines, branch)
		}
	}
	return purposes
}

// changedBy returns the files of the commits for some work, sorted by file. A
// file's weight is that of its most telling commit.
func (p *project) changedBy(w *work) []share {
	var shares []share
	for _, one := range w.commits {
		c := &p.commits[one.commit]
		weight := min(1, sqrt(12/float32(max(1, len(c.sources)))))
		switch one.tie {
		case tiePlans:
			continue
		case tieEdits:
			weight *= 0.8
		}
		for _, files := range [][]fileID{c.sources, c.others} {
			for _, f := range files[:min(len(files), 5*sweeping)] {
				shares = append(shares, share{f, weight, one.commit})
			}
		}
	}
	slices.SortStableFunc(shares, func(a, b share) int { return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(b.weight, a.weight)) })
	return slices.CompactFunc(shares, func(a, b share) bool { return a.file == b.file })
}

func (w *work) hasChangedSources(p *project) bool {
	return len(w.changed) > 0 && p.isSource(w.changed[0].file)
}

func (w *work) change(f fileID) *share {
	if at, found := slices.BinarySearchFunc(w.changed, f, func(s share, f fileID) int { return cmp.Compare(s.file, f) }); found {
		return &w.changed[at]
	}
	return nil
}
