package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spectool/spectool/sdk"
)

func (e *export) nodes() []sdk.Node {
	// The export's latest change stands in for the clock, so that the same file
	// always gives the same answer.
	var now time.Time
	for _, issue := range e.issues {
		if updated := issue.UpdatedAt.time(); updated.After(now) {
			now = updated
		}
	}
	nodes := make([]sdk.Node, 0, len(e.issues))
	reported := map[scalar]bool{}
	for _, issue := range e.issues {
		if issue.deleted() {
			continue
		}
		node := e.node(issue)
		state, known := stateOf(issue.Status)
		if !known && !reported[issue.Status] {
			reported[issue.Status] = true
			e.report(issue, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: sdk.CodeUnknownStatus, Subject: string(issue.Status),
				Message: fmt.Sprintf("the status %q is not built into beads; every issue that has it counts as open", issue.Status),
				Fix:     "use open, in_progress, hooked, blocked, deferred, pinned or closed",
			})
		}
		if node.State = state; !state.Finished() {
			node.Hold = holdOf(issue, now)
		}
		nodes = append(nodes, node)
	}
	return nodes
}

func (e *export) node(issue *issue) sdk.Node {
	node := sdk.Node{
		ID: string(issue.ID), Kind: sdk.KindSpec, Title: string(issue.Title),
		File: e.file, Line: issue.line, Unreadable: issue.unreadable,
	}
	if _, short, _ := strings.Cut(node.ID, "-"); short != "" {
		node.Nicknames = []string{short}
	}
	if issue.unreadable {
		return node
	}
	node.Status = cmp.Or(string(issue.Status), "open")
	for _, label := range issue.Labels {
		if label == "" {
			continue
		}
		node.Tags = append(node.Tags, string(label))
		// Another project names what this issue delivers as "external:PROJECT:CAPABILITY".
		scope, capability, _ := strings.Cut(string(label), ":")
		if (scope == "provides" || scope == "export") && capability != "" {
			node.Aliases = append(node.Aliases, capability)
		}
	}
	slices.Sort(node.Aliases)
	node.Aliases = slices.Compact(node.Aliases)
	if len(node.Tags) > 0 {
		node.Area = node.Tags[0]
	}
	e.setPriority(&node, issue)
	if issue.DeferUntil != "" && issue.DeferUntil.time().IsZero() {
		e.reportField(issue, "defer_until", issue.DeferUntil, "is not a date, and is ignored", "write it as 2030-01-31 or 2030-01-31T09:00:00Z")
	}
	for _, attribute := range []sdk.Attribute{
		{Name: "issue_type", Value: cmp.Or(string(issue.Type), "task")},
		{Name: "assignee", Value: string(issue.Assignee)},
		{Name: "estimated_minutes", Value: string(issue.Minutes)},
		{Name: "defer_until", Value: string(issue.DeferUntil)},
		{Name: "spec_id", Value: string(issue.SpecID)},
		{Name: "ephemeral", Value: string(issue.Ephemeral)},
	} {
		if attribute.Value != "" {
			node.Attributes = append(node.Attributes, attribute)
		}
	}
	return node
}

func (e *export) setPriority(node *sdk.Node, issue *issue) {
	if issue.Priority == "" {
		return
	}
	digits := strings.TrimSuffix(strings.TrimPrefix(issue.Priority.word(), "p"), ".0")
	if level, err := strconv.ParseUint(digits, 10, 8); err == nil {
		node.Priority, node.Urgency = "P"+strconv.Itoa(int(level)), int(level)+1
		return
	}
	node.Priority = string(issue.Priority)
	e.reportField(issue, "priority", issue.Priority, "is not a number", "use 0 (most urgent) to 4")
}

func stateOf(status scalar) (state sdk.State, known bool) {
	switch status.word() {
	case "", "open", "blocked", "deferred", "pinned":
		return sdk.StateOpen, true
	case "in_progress", "hooked":
		return sdk.StateActive, true
	case "closed":
		return sdk.StateDone, true
	default:
		return sdk.StateOpen, false
	}
}

// holdOf says why nobody should be offered an unfinished issue, or returns "".
func holdOf(issue *issue, now time.Time) string {
	switch status := issue.Status.word(); status {
	case "blocked", "deferred", "pinned":
		return "status is " + status
	}
	switch issue.Type.word() {
	case "agent", "convoy", "event", "gate", "merge_request", "message", "molecule", "rig", "role", "slot":
		return fmt.Sprintf("type is %s, which is not work", issue.Type)
	}
	switch {
	case issue.Pinned.isTrue():
		return "it is pinned"
	case issue.Template.isTrue():
		return "it is a template"
	case issue.DeferUntil != "" && issue.DeferUntil.time().After(now):
		return "deferred until " + string(issue.DeferUntil)
	default:
		return issue.unmet
	}
}
