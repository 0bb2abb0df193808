package attribution

import (
	"slices"
	"strings"
	"time"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// Link says that a commit was made for some work.
type Link struct {
	Work   *Work
	Commit *Commit
	Kind   LinkKind
}

// LinkKind is how a link is known. A greater one is surer.
type LinkKind uint8

// The kinds of link.
const (
	// Planned means that the commit changes code, and writes the text of work that has not begun. It may only be filing the next job.
	Planned LinkKind = iota + 1
	// Edited means that it changes the work's text together with code.
	Edited
	// Merged means that it came in by the merge of a branch that is named for the work.
	Merged
	// Named means that its message names the work.
	Named
)

// link gives each commit to the work that it was made for.
func (p *Project) link() {
	merged := p.followMerges()
	for _, c := range p.Commits {
		if len(c.Files) == 0 {
			continue
		}
		c.Links = p.linksOf(c, merged[c])
		for _, link := range c.Links {
			for _, w := range []*Work{link.Work, link.Work.Spec} {
				if len(w.Links) == 0 || w.Links[len(w.Links)-1].Commit != c {
					w.Links = append(w.Links, link)
				}
			}
		}
	}
}

// linksOf takes the work that the commit's branch is named for, if any.
func (p *Project) linksOf(c *Commit, branch []*Work) []Link {
	predates := func(w *Work) bool { return p.predates(c, w) }
	if named := slices.DeleteFunc(p.namedBy(c), predates); len(named) > 0 {
		return newLinks(c, named, Named)
	}
	switch branch = slices.DeleteFunc(slices.Clone(branch), predates); {
	case len(branch) > 0:
		return newLinks(c, branch, Merged)
	case len(c.Code) == 0 || len(c.Code) > Sweeping:
		return nil
	case len(c.Edited) > 0:
		links := newLinks(c, c.Edited, Edited)
		for i, link := range links {
			if w := link.Work; w.Node.State == sdk.StateOpen && w.Spec.Node.State == sdk.StateOpen && w.Node.Progress.Done == 0 {
				links[i].Kind = Planned
			}
		}
		return links
	}
	links := newLinks(c, c.Created, Planned)
	for i, link := range links {
		if link.Work.Node.State.Finished() && len(link.Work.Links) == 0 { // It was written up and done at once.
			links[i].Kind = Edited
		}
	}
	return links
}

// newLinks gives none for a commit that touches several specs without naming them, which is housekeeping.
func newLinks(c *Commit, work []*Work, kind LinkKind) []Link {
	const maxSpecs = 2
	specs := map[*Work]bool{}
	for _, w := range work {
		specs[w.Spec] = true
	}
	if kind != Named && len(specs) > maxSpecs {
		return nil
	}
	return list.Map(work, func(w *Work) Link { return Link{w, c, kind} })
}

// namedBy returns the work that a commit's message says it is for. A body also names the work that came
// before, so it counts only if it names one spec, and does so in a trailer or while the commit edits that spec.
func (p *Project) namedBy(c *Commit) []*Work {
	if named := p.Named(c.Subject); len(named) > 0 {
		return named
	}
	hasTrailer := len(p.Named(trailers(c.Body))) > 0
	if !hasTrailer && len(c.Edited) == 0 {
		return nil
	}
	named := p.Named(c.Body)
	if len(named) == 0 || slices.ContainsFunc(named, func(w *Work) bool { return w.Spec != named[0].Spec }) {
		return nil
	}
	if hasTrailer || slices.ContainsFunc(c.Edited, func(w *Work) bool { return w.Spec == named[0].Spec }) {
		return named
	}
	return nil
}

// predates reports whether a commit is over a year older than a spec such as "012-search", and so means something else by 12.
func (p *Project) predates(c *Commit, w *Work) bool {
	const year = 365 * 24 * time.Hour
	if leadingNumber(w.Spec) == "" || strings.Contains(c.Subject, w.Spec.Node.ID) {
		return false
	}
	written := p.Commits[0] // A spec that no commit touches is new.
	if edits := w.Spec.Edits; len(edits) > 0 {
		written = edits[len(edits)-1]
	}
	return written.Time.Sub(c.Time) > year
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

// followMerges sets each commit's Landing, and maps those that a merge brought in to the work that the merge's subject names.
func (p *Project) followMerges() map[*Commit][]*Work {
	merged := map[*Commit][]*Work{}
	if len(p.Commits) == 0 {
		return merged
	}
	unvisited := make(map[string]*Commit, len(p.Commits))
	for _, c := range p.Commits {
		unvisited[c.ID] = c
	}
	var follow func(tip string, landing *Commit, named []*Work)
	follow = func(tip string, landing *Commit, named []*Work) {
		// Oldest first, since a commit belongs to the first merge that brought it in.
		for _, c := range slices.Backward(takeFirstParents(unvisited, tip)) {
			c.Landing = landing
			if landing == nil {
				c.Landing = c
			}
			merged[c] = named
			if len(c.Parents) > 1 {
				source, _, _ := strings.Cut(c.Subject, " into ")
				follow(c.Parents[1], c.Landing, p.Named(source))
			}
		}
	}
	follow(p.Commits[0].ID, nil, nil)
	return merged
}

// takeFirstParents removes a commit and its first parents from a set, and returns them newest first.
func takeFirstParents(commits map[string]*Commit, id string) []*Commit {
	var line []*Commit
	for c := commits[id]; c != nil; c = commits[c.Parents[0]] {
		delete(commits, c.ID)
		line = append(line, c)
		if len(c.Parents) == 0 {
			break
		}
	}
	return line
}
