package check

import (
	"context"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/prose"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

func noteOn(graph *core.Graph, v core.Vertex, code sdk.Code, predicate, fix string) core.Finding {
	return core.Finding{Vertex: v, Diagnostic: sdk.Diagnostic{
		Severity: sdk.SeverityNote, Code: code, File: graph.File(v), Line: graph.Node(v).Line, Node: graph.ID(v),
		Message: graph.ID(v) + " " + predicate, Fix: fix,
	}}
}

// staleMentions passes over work that has not started, and so may yet create the file.
func staleMentions(graph *core.Graph) (findings []core.Finding) {
	for _, arc := range graph.Arcs() {
		if arc.Edge.Marks.Any(sdk.MarkGone) && (graph.Node(arc.From).State != sdk.StateOpen || !graph.Plan().Unfinished(arc.From)) {
			findings = append(findings, atArc(graph, arc, sdk.Diagnostic{
				Severity: sdk.SeverityNote, Code: codeStaleMention, Fix: "correct the path, unless the file is still to be written",
				Message: graph.ID(arc.From) + " mentions " + arc.Edge.To + ", which does not exist",
			}))
		}
	}
	return findings
}

func impliedEdges(ctx context.Context, graph *core.Graph) []core.Finding {
	implied, complete := graph.Implied(ctx, func(arc core.Arc) bool { return core.Stated(arc) && graph.Node(arc.From).Kind.IsWork() })
	findings := list.Map(implied, func(arc core.Arc) core.Finding {
		return atArc(graph, arc, sdk.Diagnostic{
			Severity: sdk.SeverityNote, Code: codeImpliedEdge, Fix: graph.Removal(arc),
			Message: graph.ID(arc.From) + " already needs " + graph.ID(arc.To) + " through another dependency",
		})
	})
	if !complete {
		warning := view.BudgetReached("some implied edges are not listed", "check fewer projects at once")
		findings = append(findings, core.Finding{Vertex: core.Nowhere, Diagnostic: warning})
	}
	return findings
}

func isolatedSpecs(graph *core.Graph) (findings []core.Finding) {
	relatesSpecs := func(arc core.Arc) bool {
		return !view.IsMention(arc) && arc.From != arc.To && graph.Node(arc.From).Kind == sdk.KindSpec
	}
	for v := range graph.Len() {
		isRelated := slices.ContainsFunc(graph.Out(v), relatesSpecs) || slices.ContainsFunc(graph.In(v), relatesSpecs)
		if node := graph.Node(v); node.Kind == sdk.KindSpec && !node.Unreadable && !isRelated {
			findings = append(findings, noteOn(graph, v, codeIsolatedSpec, "has no relation to any other spec",
				"record what it depends on, if anything"))
		}
	}
	return findings
}

func closableSpecs(graph *core.Graph) (findings []core.Finding) {
	for v := range graph.Len() {
		if graph.Node(v).Kind == sdk.KindSpec && agenda.Closable(graph, v) {
			predicate := "is unfinished, but all its parts are finished (" + agenda.ProgressOf(graph, v).Count() + ")"
			findings = append(findings, noteOn(graph, v, codeClosable, predicate, "mark it as finished, or add what is left to do"))
		}
	}
	return findings
}

// proseNeeds passes over finished work, whose order no longer matters.
func proseNeeds(graph *core.Graph) (findings []core.Finding) {
	for _, said := range prose.Unstated(graph) {
		if graph.Plan().Unfinished(said.From) {
			from := graph.ID(said.From)
			to := graph.ID(said.To)
			findings = append(findings, core.Finding{Vertex: said.From, Diagnostic: sdk.Diagnostic{
				Severity: sdk.SeverityNote, Code: codeProseNeed, File: said.File, Line: said.Line, Node: from, Subject: to,
				Message: "the text of " + from + " says that it depends on " + to + ", but its fields do not",
				Fix:     "record the dependency, so that it counts in the plan",
			}})
		}
	}
	return findings
}
