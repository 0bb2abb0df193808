package evidence

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/sdk"
)

// Tracker is the work that one source reads in one project.
type Tracker struct {
	// Project is the name of the project, or of the plan in one of its subfolders.
	Source, Project   string
	Specs, Unfinished int
	// Stopped says that it was in use, and was then left while the project went on.
	Stopped bool
	activity
	isBegun bool
}

// activity is the last that was done to some work.
type activity struct {
	// LastChanged is zero if it is not known.
	LastChanged time.Time
	// orEarlier says that the history which was read goes back no further.
	orEarlier bool
	shownBy   Evidence
}

// Day returns the day of the last change, or "" if it is not known.
func (a *activity) Day() string {
	if a.LastChanged.IsZero() || a.orEarlier {
		return ""
	}
	return a.when()
}

func (a *activity) when() string { return a.LastChanged.Format(time.DateOnly) }

func (a *activity) addCommit(commit *attribution.Commit) {
	if commit.Time.After(a.LastChanged) {
		*a = activity{LastChanged: commit.Time, shownBy: commitEvidence(LastChange, commit)}
	}
}

// addDates takes the dates that work states, since they may not be committed yet.
func (a *activity) addDates(node *sdk.Node) {
	if date, ok := parseDate(max(node.Created, node.Updated)); ok && date.After(a.LastChanged) {
		stated := Evidence{Kind: LastChange, Text: "dated " + date.Format(time.DateOnly), File: node.File, Line: node.Line}
		*a = activity{LastChanged: date, shownBy: stated}
	}
}

func isBegun(node *sdk.Node) bool {
	return node.State == sdk.StateActive || node.State.Finished() || node.Progress.Done > 0
}

func (a *audit) findTrackers() map[*core.Part]*Tracker {
	trackers := map[*core.Part]*Tracker{}
	// hasNew marks those with unfinished work that is not committed yet.
	hasNew := map[*Tracker]bool{}
	unfinishedFile := map[*Tracker]string{}
	for _, work := range a.work.Work {
		if !a.Graph.InScope(work.Vertex) {
			continue
		}
		part := a.Graph.Origin(work.Vertex)
		if trackers[part] == nil {
			trackers[part] = &Tracker{Source: part.Source, Project: part.Name()}
			a.Trackers = append(a.Trackers, trackers[part])
		}
		tracker := trackers[part]
		tracker.isBegun = tracker.isBegun || isBegun(work.Node)
		tracker.addDates(work.Node)
		if edits := a.edits[work.Node.File]; len(edits) > 0 {
			tracker.addCommit(a.commits[edits[len(edits)-1]])
		}
		if len(work.Edits) > 0 {
			tracker.addCommit(work.Edits[0])
		}
		if work.Node.Kind == sdk.KindSpec {
			tracker.Specs++
			if a.Graph.Plan().Unfinished(work.Vertex) {
				tracker.Unfinished++
				unfinishedFile[tracker] = work.Node.File
				hasNew[tracker] = hasNew[tracker] || a.tracked != nil && !a.tracked[work.Node.File] && len(work.Edits) == 0
			}
		}
	}
	for tracker, file := range unfinishedFile {
		if a.tracked[file] {
			tracker.activity = a.orOlder(tracker.activity, file)
		}
	}
	for _, tracker := range trackers {
		// Another tracker of the same plan shows that time went on, even without git, and that this one was replaced.
		var successor time.Time
		for _, other := range trackers {
			if other.Project == tracker.Project && other.LastChanged.After(successor) {
				successor = other.LastChanged
			}
		}
		tracker.Stopped = !hasNew[tracker] && (tracker.isBegun && a.isIdle(tracker.activity, a.now()) || a.isIdle(tracker.activity, successor))
	}
	return trackers
}

// orOlder is for a file that no commit which was read has changed. It is either older than them all, or not yet committed.
func (a *audit) orOlder(last activity, file string) activity {
	if !a.tracked[file] {
		return activity{}
	}
	if oldest := a.commits[0]; last.LastChanged.Before(oldest.Time) {
		last = activity{LastChanged: oldest.Time, orEarlier: true, shownBy: Evidence{Kind: LastChange, Commit: git.Short(oldest.ID), File: file}}
		last.shownBy.Text = "unchanged since " + last.when() + ", where the history that was read begins"
	}
	return last
}

func (a *audit) isIdle(last activity, now time.Time) bool {
	return !a.asWritten && !last.LastChanged.IsZero() && now.Sub(last.LastChanged) >= a.stalledAfter
}

// isActivity is false for housekeeping: an edit to many specs or files at once, or to a side document by other work.
func (c *claim) isActivity(edit *attribution.Commit) bool {
	const maxSpecs = 2
	if len(edit.Edited)+len(edit.Created) > maxSpecs || len(edit.Code) > attribution.Sweeping {
		return false
	}
	return len(edit.Code) == 0 || slices.ContainsFunc(edit.Files, func(change git.FileChange) bool {
		return slices.ContainsFunc(c.Parts, func(part *attribution.Work) bool { return part.Node.File == change.Path })
	})
}

func (a *audit) lastActivity(c *claim) (last activity) {
	for i, commit := range c.Edits {
		if i == len(c.Edits)-1 || c.isActivity(commit) {
			last.addCommit(commit)
		}
	}
	for _, part := range c.Parts {
		last.addDates(part.Node)
	}
	switch edits := a.edits[c.Node.File]; {
	case len(c.Edits) > 0:
	case len(edits) == 0:
		last = a.orOlder(last, c.Node.File)
	case c.Node.Updated == "": // In a file that specs share, any edit may have been to this one.
		last.addCommit(a.commits[edits[len(edits)-1]])
	}
	for _, one := range c.steps {
		if one.prescribed != nil {
			last.addCommit(one.prescribed)
		}
	}
	for _, link := range c.Links {
		if link.Kind >= attribution.Merged {
			last.addCommit(link.Commit)
		}
	}
	return last
}

// isWorkOnIt reports whether a commit names a spec, and does more than plan it.
func isWorkOnIt(link attribution.Link) bool {
	files := slices.Concat(link.Commit.Code, link.Commit.Others)
	return link.Kind >= attribution.Merged && len(link.Commit.Created) == 0 && slices.ContainsFunc(files, isSearched)
}

// judgeStalled finds work that was begun and then left. An idea that nobody began has not stalled, unless its whole tracker has.
func (a *audit) judgeStalled(c *claim, tracker *Tracker, isPartlyBuilt bool) (Finding, bool) {
	if tracker.Stopped {
		reason := fmt.Sprintf("its tracker, %s, has not changed since %s", tracker.Source, tracker.when())
		return a.stalledFinding(reason, tracker.activity), true
	}
	begun := isPartlyBuilt || slices.ContainsFunc(c.Parts, func(part *attribution.Work) bool { return isBegun(part.Node) }) ||
		slices.ContainsFunc(c.Links, isWorkOnIt)
	// Work that waits for something has not been left, and an epic goes on in its parts.
	if !begun || c.HasChildSpecs || a.Graph.Plan().Readiness(c.Vertex) != sdk.Ready {
		return Finding{}, false
	}
	last := a.lastActivity(c)
	if !a.isIdle(last, a.now()) {
		return Finding{}, false
	}
	reason := "begun, and untouched since " + last.when()
	if c.progress.Done > 0 {
		reason = c.progress.Count() + ", and untouched since " + last.when()
	}
	return a.stalledFinding(reason, last), true
}

// stalledFinding scores 0.5 at the limit, and more the longer the work has lain.
func (a *audit) stalledFinding(reason string, last activity) Finding {
	idle := max(a.now().Sub(last.LastChanged), a.stalledAfter)
	score := float64(idle) / float64(idle+a.stalledAfter)
	return Finding{agenda.Finding{Action: agenda.Stalled, Reason: reason}, rounded(score), []Evidence{last.shownBy}}
}

func rounded(score float64) float64 { return math.Round(100*score) / 100 }

// markLeftOut finds the tasks that a spec went without, once it has long been built.
func (a *audit) markLeftOut(c *claim, left []*step) {
	last := a.lastActivity(c)
	if !a.isIdle(last, a.now()) {
		return
	}
	for _, one := range left {
		if one.task != nil && one.isMissing() {
			finding := a.stalledFinding("its spec looks built, but without "+one.mentions.with(missing).String(), last)
			finding.Evidence = append(finding.Evidence, one.mentions.evidence()...)
			a.record(one.task, finding)
		}
	}
}
