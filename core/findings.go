package core

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// The codes of what linking finds.
const (
	// CodeMissing is an error: a dependency, relation or parent does not exist.
	CodeMissing sdk.Code = "missing-reference"
	// CodeAmbiguous is an error: a reference fits several specs.
	CodeAmbiguous sdk.Code = "ambiguous-reference"
	// CodeProjectNotLoaded is a warning: a `NAME:ref` leads to a project outside the workspace.
	CodeProjectNotLoaded sdk.Code = "project-not-loaded"
	// CodeSelfEdge is a warning: a spec or file depends on itself.
	CodeSelfEdge sdk.Code = "self-edge"
	// CodeDuplicateID is a warning: a source gave one id twice.
	CodeDuplicateID sdk.Code = "duplicate-id"
	// CodeStrayEdge is a warning: a source gave an edge from a node that it did not give.
	CodeStrayEdge sdk.Code = "stray-edge"
	// CodeSpecCycle is an error: specs or tasks depend on each other. There is one finding for each cyclic group.
	CodeSpecCycle sdk.Code = "spec-cycle"
)

// Nowhere stands in place of a vertex where there is none.
const Nowhere Vertex = -1

// Finding is a diagnostic with its place in the graph.
type Finding struct {
	sdk.Diagnostic
	// Vertex is the one that the finding is about, or [Nowhere].
	Vertex Vertex
	// Cycle lists the members of the cyclic group, for a finding about one.
	Cycle []Vertex

	outOfScope bool
}

// Findings returns what the sources reported, what linking found, and the
// cycles among work.
func (g *Graph) Findings() []Finding { return slices.Concat(g.findings, g.workCycles()) }

// Explain completes a finding with the advice that is costly to work out, so
// that only findings that are shown pay for it.
func (g *Graph) Explain(finding Finding) sdk.Diagnostic {
	if finding.Code == CodeMissing && finding.Vertex != Nowhere && finding.Fix == "" {
		finding.Fix = "correct the reference, or remove it"
		if likely := g.suggest(finding.Subject, finding.Vertex); len(likely) > 0 {
			spellings := list.Map(likely, func(v Vertex) string { return g.referenceTo(v, finding.Vertex) })
			finding.Fix = "did you mean " + strings.Join(spellings, " or ") + "? If not, remove the reference"
		}
	}
	return finding.Diagnostic
}

// referenceTo returns what one vertex's file must say to mean another.
func (g *Graph) referenceTo(target, from Vertex) string {
	if origin := g.Origin(target); origin != g.Origin(from) && !origin.Qualified && origin.Plan == "" {
		return origin.Source + ":" + g.Node(target).ID
	}
	return g.ID(target)
}

func (l *linker) report(part *linkedPart, about Vertex, diagnostic sdk.Diagnostic) {
	inScope := part.covers(diagnostic.File)
	diagnostic.File = part.Path(diagnostic.File)
	if about != Nowhere {
		diagnostic.Node = l.ID(about)
		inScope = l.InScope(about)
	}
	l.findings = append(l.findings, Finding{Diagnostic: diagnostic, Vertex: about, outOfScope: !inScope})
}

func (l *linker) reportAtEdge(from Vertex, edge *sdk.Edge, diagnostic sdk.Diagnostic) {
	diagnostic.File = edge.File
	diagnostic.Line = edge.Line
	diagnostic.Subject = edge.To
	l.report(l.vertices[from].part, from, diagnostic)
}

func (l *linker) reportUnresolved(from Vertex, edge *sdk.Edge, matches []Vertex) {
	problem := sdk.Diagnostic{
		Severity: sdk.SeverityError, Code: CodeMissing,
		Message: l.ID(from) + " " + verb(edge) + " " + edge.To + ", which does not exist",
	}
	omission, omitted := l.Omission(Arc{From: from, Edge: edge})
	if omitted {
		problem.Message = l.ID(from) + " " + verb(edge) + " " + edge.To + ", which " + omission.Reason
		problem.Fix = omission.Fix
	}
	if edge.Kind == sdk.Follows || edge.Marks.Any(sdk.MarkWaived) || omitted && edge.Role != sdk.RoleDependency {
		problem.Severity = sdk.SeverityWarning // since it blocks nothing
	}
	if len(matches) > 1 {
		problem.Code = CodeAmbiguous
		problem.Fix = "write the full id"
		problem.Message = l.ID(from) + " " + verb(edge) + " " + edge.To + ", which could be " + l.list(matches, " or ")
	}
	l.reportAtEdge(from, edge, problem)
}

func (l *linker) reportUnloadedProject(from Vertex, edge *sdk.Edge, project string) {
	l.reportAtEdge(from, edge, sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: CodeProjectNotLoaded,
		Message: fmt.Sprintf("%s %s %s, but the project %s is not loaded", l.ID(from), verb(edge), edge.To, project),
		Fix:     "load " + project + " too, under projects in spectool.yaml",
		Advice: &sdk.Advice{
			Before: "load " + project + " too: with ", After: ", or under projects in spectool.yaml",
			Arguments: []sdk.Argument{{Name: "another-project"}},
		},
	})
}

func (l *linker) reportSelfEdge(v Vertex, edge *sdk.Edge) {
	if kind := l.Node(v).Kind; kind == sdk.KindSymbol || edge.Kind == sdk.Mentions {
		return // recursion is no mistake
	}
	l.reportAtEdge(v, edge, sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: CodeSelfEdge,
		Message: l.ID(v) + " " + verb(edge) + " itself, which blocks nothing",
		Fix:     l.Removal(Arc{From: v, To: v, Edge: edge}),
	})
}

func (l *linker) reportDuplicateID(first Vertex, second *sdk.Node) {
	l.report(l.vertices[first].part, first, sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: CodeDuplicateID, File: second.File, Line: second.Line, Subject: second.ID,
		Message: fmt.Sprintf("%s is also the id of %s; the two count as one", second.ID, l.File(first)),
		Fix:     "give one of them another id",
	})
}

func (l *linker) reportStrayEdge(part *linkedPart, edge *sdk.Edge) {
	l.report(part, Nowhere, sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: CodeStrayEdge, File: edge.File, Line: edge.Line, Subject: edge.From,
		Message: fmt.Sprintf("the source %s gave an edge from %s, which is not one of its nodes", part.Source, edge.From),
		Fix:     "report this to the source's author",
	})
}

func (g *Graph) findWorkCycles() []Finding {
	amongWork := func(arc Arc) bool {
		return Stated(arc) && arc.From != arc.To && (g.Node(arc.From).Kind.IsWork() || g.Node(arc.From).Kind == sdk.KindStage)
	}
	return g.CycleFindings(amongWork, sdk.SeverityError, CodeSpecCycle)
}

func verb(edge *sdk.Edge) string {
	switch edge.Kind {
	case sdk.DependsOn:
		return "depends on"
	case sdk.Follows:
		return "follows"
	case sdk.Related:
		return "is related to"
	case sdk.ChildOf:
		return "has as its parent"
	case sdk.Imports:
		return "imports"
	case sdk.Uses:
		return "uses"
	default:
		return "has a " + string(edge.Kind) + " edge to"
	}
}

// list joins the first few ids.
func (g *Graph) list(vertices []Vertex, separator string) string {
	const most = 12
	ids := list.Map(list.First(vertices, most), g.ID)
	if len(vertices) > most {
		ids = append(ids, fmt.Sprintf("(%d more)", len(vertices)-most))
	}
	return strings.Join(ids, separator)
}

// IsUnread reports whether a diagnostic says that something should have been read and was not.
func IsUnread(found sdk.Diagnostic) bool {
	return found.Unread || found.Code == sdk.CodeUnreadableFile || found.Code == sdk.CodeLimitExceeded
}

// Unread returns what the part's source should have read and did not, with paths as answers show them.
func (p *Part) Unread() (unread []sdk.Diagnostic) {
	for _, found := range p.Reply.Diagnostics {
		if IsUnread(found) {
			found.File = p.Path(found.File)
			unread = append(unread, found)
		}
	}
	return unread
}

// Unread returns what should have been read and was not. An answer may claim
// "none" or "all clear" only if this is empty.
func (g *Graph) Unread() (unread []sdk.Diagnostic) {
	for _, finding := range g.findings {
		if IsUnread(finding.Diagnostic) {
			unread = append(unread, finding.Diagnostic)
		}
	}
	return unread
}
