package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/frontmatter"
)

const (
	kindWaitsFor sdk.EdgeKind = "waits_for"
	// kindNeedsPinned is a blocking edge that blocks nothing, as its target is pinned.
	kindNeedsPinned sdk.EdgeKind = "needs_pinned"
)

// The types of dependency that more than one step looks for.
const (
	wordParentChild = "parent_child"
	wordWaitsFor    = "waits_for"
)

// link is a dependency entry whose ends have been looked up.
type link struct {
	edge sdk.Edge
	// to is nil if the target is not in the export.
	from, to *issue
	word     string
	anyChild bool
}

// reply returns the nodes and the edges among them.
func (e *export) reply() *sdk.LoadReply {
	links := e.links()
	gatherFamilies(links)
	reply := &sdk.LoadReply{Nodes: make([]sdk.Node, 0, len(e.issues)), Edges: make([]sdk.Edge, 0, len(links))}
	parents := map[int]*issue{}
	e.omitted = map[string]bool{}
	for _, link := range links {
		switch link.word {
		case "blocks", "conditional_blocks":
			reply.Edges = append(reply.Edges, e.blocking(reply, link))
		case wordParentChild:
			parents[len(reply.Edges)] = link.to
			reply.Edges = append(reply.Edges, link.as(sdk.ChildOf, sdk.RoleHierarchy))
			e.omit(reply, link)
		case wordWaitsFor:
			e.addGate(reply, link)
		default:
			reply.Edges = append(reply.Edges, link.as(annotationKind(link.word), sdk.RoleAssociation))
			e.omit(reply, link)
		}
	}
	e.setHolds()
	for at, parent := range parents {
		if parent == nil || parent.passesBlockers() {
			reply.Edges[at].Marks = sdk.MarkInheritsBlockers
		}
	}
	e.gatherBlockers(reply)
	reply.Nodes = e.appendNodes(reply.Nodes)
	return reply
}

func (e *export) links() []link {
	var links []link
	for _, owner := range e.issues {
		if owner.deleted() {
			continue
		}
		entries := owner.Dependencies
		namesParent := func(entry dependency) bool { return cmp.Or(entry.To, entry.ShownID) == owner.Parent }
		if owner.Parent != "" && !slices.ContainsFunc(entries, namesParent) {
			entries = append(entries, dependency{To: owner.Parent, Type: "parent-child"})
		}
		for _, entry := range entries {
			if found, ok := e.link(owner, entry); ok {
				links = append(links, found)
			}
		}
	}
	return links
}

func (e *export) link(owner *issue, entry dependency) (link, bool) {
	fromID := string(cmp.Or(entry.From, owner.ID))
	toID := string(cmp.Or(entry.To, entry.ShownID))
	from := e.byID[fromID]
	to := e.byID[toID]
	problem := sdk.Diagnostic{Severity: sdk.SeverityWarning, Code: sdk.CodeUnreadDependency, Subject: toID}
	switch {
	case toID == "":
		problem.Message = `a dependency has no "depends_on_id"`
	case from == nil || from.deleted():
		problem.Message = fmt.Sprintf("the dependency on %s has the issue_id %s, which is no issue", toID, fromID)
	case to != nil && to.deleted():
		problem.Severity = sdk.SeverityNote
		problem.Code = codeDeletedTarget
		problem.Message = toID + " is deleted, so the edge to it is left out"
		problem.Fix = "remove the dependency"
	default:
		edge := sdk.Edge{From: fromID, To: toID, File: e.file, Line: owner.line}
		if foreign, ok := strings.CutPrefix(toID, "external:"); ok && to == nil && strings.Contains(foreign, ":") {
			edge.To = foreign
		}
		// bd would take an id that starts with a hyphen for a flag.
		if fromID[0] != '-' && toID[0] != '-' {
			edge.Remove = []string{"bd", "dep", "remove", fromID, toID}
		}
		written := cmp.Or(entry.Type, entry.ShownType, "blocks")
		word := written.word()
		if word == "" || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz_") != "" || word[0] == '_' {
			word = string(sdk.Related)
			e.reportField(owner, "dependency type", written, "is not a plain word, and counts as related",
				"use a type such as blocks, parent-child or related")
		} else if word != "blocks" && word != wordWaitsFor && (word == "block" || frontmatter.LooksLikeDependency(word)) {
			e.report(owner, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: sdk.CodeUnreadDependency, Subject: toID,
				Message: fmt.Sprintf("the dependency on %s has the type %q, which blocks nothing in beads", toID, written),
				Fix:     "give it the type blocks, on the issue that must wait",
			})
		}
		return link{edge: edge, from: from, to: to, word: word, anyChild: word == wordWaitsFor && entry.Gate.word() == "any_children"}, true
	}
	problem.Fix = cmp.Or(problem.Fix, e.exportCommand())
	e.report(owner, problem)
	return link{}, false
}

func (l link) as(kind sdk.EdgeKind, role sdk.Role) sdk.Edge {
	l.edge.Kind = kind
	l.edge.Role = role
	return l.edge
}

func (e *export) blocking(reply *sdk.LoadReply, l link) sdk.Edge {
	switch {
	case e.omit(reply, l):
		l.edge.Marks = sdk.MarkWaived
	case l.to != nil && l.to.pinned():
		return l.as(kindNeedsPinned, sdk.RoleAssociation)
	case l.to == nil || !l.to.closed():
		l.from.blocked = l.from.blocked || l.to != l.from
	case l.word == "conditional_blocks" && !isFailure(l.to.CloseReason):
		l.from.unmet = fmt.Sprintf("it runs only if %s fails, and that closed without failing", l.to.ID)
	}
	return l.as(sdk.DependsOn, sdk.RoleDependency)
}

// omit reports whether a link's target is surely not in the export, and explains
// that once. It is not sure of one in another project, or if a line is unreadable.
func (e *export) omit(reply *sdk.LoadReply, l link) bool {
	target := l.edge.To
	if l.to != nil || e.namelessFaults > 0 || strings.Contains(target, ":") {
		return false
	}
	if !e.omitted[target] {
		e.omitted[target] = true
		omission := sdk.Omission{
			Reference: target, Reason: "is not in the export", Fix: "if `bd show` knows it, export again: " + e.exportCommand(),
		}
		if strings.Contains(target, "-wisp-") {
			omission.Reason = "is a wisp, and not in the export"
			omission.Fix = "bd leaves wisps out; `bd export --all` includes them"
		}
		reply.Omitted = append(reply.Omitted, omission)
	}
	return true
}

// isFailure goes by the words that beads documents for a failed close.
func isFailure(reason scalar) bool {
	text := strings.ToLower(string(reason))
	words := []string{
		"abandoned", "aborted", "blocked", "canceled", "cancelled", "error", "failed", "rejected", "timeout", "won't fix", "wontfix",
	}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// annotationKind keeps a type's own name, unless that would pass for a kind with
// another meaning.
func annotationKind(word string) sdk.EdgeKind {
	switch kind := sdk.EdgeKind(word); kind {
	case "relates_to", sdk.DependsOn, sdk.ChildOf, sdk.Imports, sdk.Inherits, sdk.Mentions, sdk.Follows, sdk.Uses:
		return sdk.Related
	default:
		return kind
	}
}
