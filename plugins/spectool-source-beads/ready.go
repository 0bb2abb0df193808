package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spectool/spectool/sdk"
)

// The categories of a custom status that matter here.
const (
	categoryOffered = "active"
	categoryStarted = "wip"
)

func (i *issue) deleted() bool { return i.status == "tombstone" }
func (i *issue) closed() bool  { return i.status == "closed" }

// pinned issues stay open for good, so beads lets them block nothing.
func (i *issue) pinned() bool { return i.status == "pinned" }

// active is bd's word for an issue that can block, and be blocked.
func (i *issue) active() bool { return !i.closed() && !i.pinned() }

// latestChange stands in for the clock, so that the same file always gives the same answer.
func (e *export) latestChange() (latest time.Time) {
	for _, issue := range e.issues {
		if updated := issue.UpdatedAt.time(); updated.After(latest) {
			latest = updated
		}
	}
	return latest
}

// setHolds says why each unfinished issue is not offered, and finds those that
// keep their children waiting. It comes after the edges, which tell what is blocked.
func (e *export) setHolds() {
	now := e.latestChange()
	var waiting []*issue
	for _, issue := range e.issues {
		if issue.closed() || issue.deleted() {
			continue
		}
		deferral := ""
		if issue.DeferUntil != "" && issue.DeferUntil.time().After(now) {
			deferral = "deferred until " + string(issue.DeferUntil)
		}
		issue.hold = cmp.Or(deferral, e.ownHold(issue), issue.unmet)
		if deferral != "" || issue.active() && (issue.blocked || issue.unmet != "") {
			issue.holdsChildren = true
			waiting = append(waiting, issue)
		}
	}
	for at := 0; at < len(waiting); at++ {
		for _, child := range waiting[at].children {
			if child.active() && !child.holdsChildren {
				child.holdsChildren = true
				waiting = append(waiting, child)
			}
		}
	}
}

// passesBlockers reports whether a parent's children inherit from it. They would
// inherit its hold as well, and in bd a molecule or a blocked status holds no
// child. So a held parent passes nothing on, unless its children must wait anyway.
func (i *issue) passesBlockers() bool { return i.hold == "" || i.holdsChildren }

// ownHold gives the reasons for which bd leaves out an issue, but not its children.
func (e *export) ownHold(issue *issue) string {
	switch issue.status {
	case "", "open", "in_progress", "hooked":
	case "blocked", "deferred", "pinned":
		return "status is " + issue.status
	default:
		if e.categories[issue.status] != categoryOffered {
			return "status is " + string(issue.Status)
		}
	}
	switch issue.Type.word() {
	case "agent", "gate", "merge_request", "message", "molecule", "rig", "role":
		return fmt.Sprintf("type is %s, which is not work", issue.Type)
	}
	switch {
	case issue.Pinned.isTrue():
		return "it is pinned"
	case issue.Template.isTrue():
		return "it is a template"
	case issue.Ephemeral.isTrue():
		return "it is ephemeral"
	default:
		return ""
	}
}

// stateOf counts only "closed" as finished: in bd a custom status blocks, whatever its category.
func (e *export) stateOf(issue *issue) (state sdk.State, known bool) {
	switch issue.status {
	case "", "open", "blocked", "deferred", "pinned":
		return sdk.StateOpen, true
	case "in_progress", "hooked":
		return sdk.StateActive, true
	case "closed":
		return sdk.StateDone, true
	}
	category, known := e.categories[issue.status]
	if category == categoryStarted {
		return sdk.StateActive, true
	}
	return sdk.StateOpen, known
}
