package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/spectool/spectool/sdk"
)

const (
	kindWaitsFor sdk.EdgeKind = "waits_for"
	// kindNeedsPinned is a blocking edge that blocks nothing, as its target is pinned.
	kindNeedsPinned sdk.EdgeKind = "needs_pinned"
)

// link is a dependency entry whose ends have been looked up.
type link struct {
	edge sdk.Edge
	// to is nil if the target is not in the export.
	from, to *issue
	word     string
	anyChild bool
}

// family is the children of one issue that can hold up a waits-for gate.
type family struct {
	children  []*issue
	anyClosed bool
}

// edges also sets each issue's unmet gate, so it comes before nodes.
func (e *export) edges() []sdk.Edge {
	links := e.links()
	families := map[*issue]family{}
	for _, link := range links {
		if link.word == "parent_child" && link.to != nil && !link.from.pinned() {
			known := families[link.to]
			families[link.to] = family{append(known.children, link.from), known.anyClosed || link.from.closed()}
		}
	}
	edges := make([]sdk.Edge, 0, len(links))
	for _, link := range links {
		switch link.word {
		case "blocks", "conditional_blocks":
			edges = append(edges, link.blocking())
		case "parent_child":
			edge := link.as(sdk.ChildOf, sdk.RoleHierarchy)
			if link.to == nil || !link.to.pinned() {
				edge.Marks = sdk.MarkInheritsBlockers
			}
			edges = append(edges, edge)
		case "waits_for":
			edges = e.appendGate(edges, link, families[link.to])
		default:
			edges = append(edges, link.as(annotationKind(link.word), sdk.RoleAssociation))
		}
	}
	return edges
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
	fromID, toID := string(cmp.Or(entry.From, owner.ID)), string(cmp.Or(entry.To, entry.ShownID))
	from, to := e.byID[fromID], e.byID[toID]
	problem := sdk.Diagnostic{Severity: sdk.SeverityWarning, Code: sdk.CodeInvalidField, Subject: toID, Fix: exportCommand}
	switch {
	case toID == "":
		problem.Message = `a dependency has no "depends_on_id"`
	case from == nil || from.deleted():
		problem.Message = fmt.Sprintf("the dependency on %s has the issue_id %s, which is no issue", toID, fromID)
	case to != nil && to.deleted():
		problem.Severity, problem.Code = sdk.SeverityNote, codeDeletedTarget
		problem.Message, problem.Fix = toID+" is deleted, so the edge to it is left out", "remove the dependency"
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
			e.reportField(owner, "dependency type", written, "is not a plain word, and counts as related", "use a type such as blocks, parent-child or related")
		}
		return link{edge: edge, from: from, to: to, word: word, anyChild: word == "waits_for" && entry.gate() == "any_children"}, true
	}
	e.report(owner, problem)
	return link{}, false
}

// gate reads the metadata, which bd stores as JSON inside a string.
func (d dependency) gate() string {
	var inner string
	metadata := []byte(d.Metadata)
	if json.Unmarshal(metadata, &inner) == nil {
		metadata = []byte(inner)
	}
	var fields struct {
		Gate scalar `json:"gate"`
	}
	if json.Unmarshal(metadata, &fields) != nil {
		return ""
	}
	return fields.Gate.word()
}

func (l link) as(kind sdk.EdgeKind, role sdk.Role) sdk.Edge {
	l.edge.Kind, l.edge.Role = kind, role
	return l.edge
}

func (l link) blocking() sdk.Edge {
	switch {
	case l.to == nil:
	case l.to.pinned():
		return l.as(kindNeedsPinned, sdk.RoleAssociation)
	case l.word == "conditional_blocks" && l.to.closed() && !isFailure(l.to.CloseReason):
		l.from.unmet = fmt.Sprintf("it runs only if %s fails, and that closed without failing", l.to.ID)
	}
	return l.as(sdk.DependsOn, sdk.RoleDependency)
}

// appendGate turns "waits for the children of X" into a dependency on each child.
func (e *export) appendGate(edges []sdk.Edge, gate link, awaited family) []sdk.Edge {
	if gate.to == nil || gate.to.unreadable {
		return append(edges, gate.as(sdk.DependsOn, sdk.RoleDependency))
	}
	edges = append(edges, gate.as(kindWaitsFor, sdk.RoleAssociation))
	switch {
	case gate.anyChild:
		// An edge cannot say "any one of these".
		if len(awaited.children) > 0 && !awaited.anyClosed {
			gate.from.unmet = fmt.Sprintf("it waits for any child of %s to close", gate.to.ID)
		}
	case len(edges)+len(awaited.children) > e.limits.Of(sdk.LimitNodes):
		// Many gates on a large family multiply.
		gate.from.unreadable = true
		e.reportFault(gate.from, e.limits.Exceeded(sdk.LimitNodes))
	default:
		for _, child := range awaited.children {
			if child != gate.from {
				gate.edge.To = string(child.ID)
				edges = append(edges, gate.as(sdk.DependsOn, sdk.RoleDependency))
			}
		}
	}
	return edges
}

// isFailure goes by the words that beads documents for a failed close.
func isFailure(reason scalar) bool {
	text := strings.ToLower(string(reason))
	words := []string{"abandoned", "aborted", "blocked", "canceled", "cancelled", "error", "failed", "rejected", "timeout", "won't fix", "wontfix"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// annotationKind keeps a type's own name, unless that would pass for a kind with
// another meaning.
func annotationKind(word string) sdk.EdgeKind {
	switch kind := sdk.EdgeKind(word); kind {
	case "relates_to", sdk.DependsOn, sdk.ChildOf, sdk.Imports, sdk.Inherits, sdk.Mentions:
		return sdk.Related
	default:
		return kind
	}
}
