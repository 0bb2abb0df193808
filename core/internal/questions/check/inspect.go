package check

import (
	"context"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// inspect applies the rules that only check runs. wants chooses among the notes.
func inspect(ctx context.Context, graph *core.Graph, wants func(sdk.Code) bool) []core.Finding {
	amongCode := func(arc core.Arc) bool {
		return core.Dependencies(arc) && !graph.Node(arc.From).Kind.IsWork() && graph.Node(arc.From).Kind != sdk.KindStage
	}
	findings := slices.Concat(graph.CycleFindings(amongCode, sdk.SeverityWarning, codeImportCycle), parentCycles(ctx, graph))
	plan, stale := graph.Plan(), wants(codeStaleMention)
	for _, arc := range graph.Arcs() {
		from, to := graph.ID(arc.From), graph.ID(arc.To)
		if core.Stated(arc) && graph.Node(arc.From).State.Finished() && plan.Readiness(arc.To) != "" && !graph.Node(arc.To).Unreadable {
			findings = append(findings, atArc(graph, arc, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: codeDoneNeedsOpen,
				Message: from + " is finished, but depends on " + to + ", which is not", Fix: "finish " + to + ", or: " + graph.Removal(arc),
			}))
		}
		if stale && arc.Edge.Marks.Any(sdk.MarkGone) {
			findings = append(findings, atArc(graph, arc, sdk.Diagnostic{
				Severity: sdk.SeverityNote, Code: codeStaleMention,
				Message: from + " mentions " + arc.Edge.To + ", which does not exist", Fix: "correct the path, unless the file is still to be written",
			}))
		}
	}
	if wants(codeImpliedEdge) {
		findings = append(findings, impliedEdges(ctx, graph)...)
	}
	if wants(codeIsolatedSpec) {
		findings = append(findings, isolatedSpecs(graph)...)
	}
	return findings
}

func atArc(graph *core.Graph, arc core.Arc, diagnostic sdk.Diagnostic) core.Finding {
	diagnostic.File, diagnostic.Line = view.ArcFile(graph, arc), arc.Edge.Line
	diagnostic.Node, diagnostic.Subject = graph.ID(arc.From), graph.ID(arc.To)
	return core.Finding{Diagnostic: diagnostic, Vertex: arc.From}
}

// parentCycles reports the deadlocks that dependencies alone do not show, as
// when a parent depends on a child that inherits its blockers.
func parentCycles(ctx context.Context, graph *core.Graph) []core.Finding {
	plan, plainCycles := graph.Plan(), graph.Groups(core.Stated)
	if !slices.ContainsFunc(graph.Arcs(), func(arc core.Arc) bool { return view.IsHierarchy(arc) && plan.InCycle(arc) }) {
		return nil
	}
	cuts, _ := graph.Cuts(ctx, plan.InCycle)
	var findings []core.Finding
	for _, cut := range cuts {
		if view.IsHierarchy(cut) || !plainCycles.Contain(cut) {
			findings = append(findings, atArc(graph, cut, sdk.Diagnostic{
				Severity: sdk.SeverityError, Code: codeParentCycle, Fix: graph.Removal(cut),
				Message: graph.ID(cut.From) + " waits for " + graph.ID(cut.To) + ", which through a parent waits for it",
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
		findings = append(findings, core.Finding{Vertex: core.Nowhere, Diagnostic: view.BudgetReached("some implied edges are not listed", "check fewer projects at once")})
	}
	return findings
}

func isolatedSpecs(graph *core.Graph) []core.Finding {
	relatesSpecs := func(arc core.Arc) bool {
		return !view.IsMention(arc) && arc.From != arc.To && graph.Node(arc.From).Kind == sdk.KindSpec
	}
	var findings []core.Finding
	for v := range graph.Len() {
		node := graph.Node(v)
		if node.Kind == sdk.KindSpec && !node.Unreadable && !slices.ContainsFunc(graph.Out(v), relatesSpecs) && !slices.ContainsFunc(graph.In(v), relatesSpecs) {
			findings = append(findings, core.Finding{Vertex: v, Diagnostic: sdk.Diagnostic{
				Severity: sdk.SeverityNote, Code: codeIsolatedSpec, File: graph.File(v), Line: node.Line, Node: graph.ID(v),
				Message: graph.ID(v) + " has no relation to any other spec", Fix: "record what it depends on, if anything",
			}})
		}
	}
	return findings
}
