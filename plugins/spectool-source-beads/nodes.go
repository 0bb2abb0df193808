package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

func (e *export) appendNodes(nodes []sdk.Node) []sdk.Node {
	reported := map[scalar]bool{}
	for _, issue := range e.issues {
		if issue.deleted() {
			continue
		}
		node := e.node(issue)
		state, known := e.stateOf(issue)
		if !known && !reported[issue.Status] {
			reported[issue.Status] = true
			e.report(issue, sdk.Diagnostic{
				Severity: sdk.SeverityWarning,
				Code:     sdk.CodeUnknownStatus,
				Subject:  string(issue.Status),
				Message: fmt.Sprintf(
					"the status %q is not built into beads; every issue that has it is unfinished, and not offered",
					issue.Status,
				),
				Fix: "set the source's option " + optionStatuses + " to what `bd config get status.custom` prints",
			})
		}
		for _, key := range issue.misspelt {
			e.report(issue, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: sdk.CodeUnreadDependency, Subject: key,
				Message: fmt.Sprintf("%+q gives no dependency: beads reads them from dependencies", key),
				Fix:     "add each with `bd dep add`, and export again",
			})
		}
		node.State = state
		node.Hold = issue.hold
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
	if issue.Assignee != "" {
		node.Assignees = []string{string(issue.Assignee)}
	}
	node.Created = textfile.ParseDate(string(issue.CreatedAt))
	node.Updated = textfile.ParseDate(string(issue.UpdatedAt))
	if e.want.Any(sdk.ContentProgress) {
		node.Progress = issue.progress()
	}
	if e.want.Any(sdk.ContentBodies) {
		node.Body = issue.body(e.file)
		if !issue.closed() && node.ID[0] != '-' { // bd would take such an id for a flag
			node.Close = []string{"bd", "close", node.ID}
		}
	}
	e.setPriority(&node, issue)
	if issue.DeferUntil != "" && issue.DeferUntil.time().IsZero() {
		e.reportField(
			issue,
			"defer_until",
			issue.DeferUntil,
			"is not a date, and is ignored",
			"write it as 2030-01-31 or 2030-01-31T09:00:00Z",
		)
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
		node.Priority = "P" + strconv.Itoa(int(level))
		node.Urgency = int(level) + 1
		return
	}
	node.Priority = string(issue.Priority)
	e.reportField(issue, "priority", issue.Priority, "is not a number", "use 0 (most urgent) to 4")
}
