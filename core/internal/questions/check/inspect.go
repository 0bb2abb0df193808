package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// inspect finds the problems that only check looks for.
func (r *Result) inspect(ctx context.Context) []core.Finding {
	graph := r.Graph
	findings := slices.Concat(r.importCycles(), parentCycles(ctx, graph), doneNeedsOpen(graph))
	for _, note := range []struct {
		code sdk.Code
		find func(*core.Graph) []core.Finding
	}{
		{codeStaleMention, staleMentions}, {codeIsolatedSpec, isolatedSpecs}, {codeClosable, closableSpecs}, {codeProseNeed, proseNeeds},
		{codeImpliedEdge, func(graph *core.Graph) []core.Finding { return impliedEdges(ctx, graph) }},
	} {
		if r.wants(note.code) {
			findings = append(findings, note.find(graph)...)
		}
	}
	return findings
}

func atArc(graph *core.Graph, arc core.Arc, diagnostic sdk.Diagnostic) core.Finding {
	diagnostic.File = view.ArcFile(graph, arc)
	diagnostic.Line = arc.Edge.Line
	diagnostic.Node = graph.ID(arc.From)
	diagnostic.Subject = graph.ID(arc.To)
	return core.Finding{Diagnostic: diagnostic, Vertex: arc.From}
}

// follows chooses the arcs of the cycles that are reported.
func (r *Result) follows(arc core.Arc) bool {
	return core.Stated(arc) && (!r.runtimeOnly || !arc.Edge.Marks.Any(view.NotAtRunTime))
}

// importCycles names, for each group, a cycle that can hurt at run time, or says why none can.
func (r *Result) importCycles() []core.Finding {
	graph := r.Graph
	amongCode := func(arc core.Arc) bool {
		return r.follows(arc) && !graph.Node(arc.From).Kind.IsWork() && graph.Node(arc.From).Kind != sdk.KindStage
	}
	findings := graph.CycleFindings(amongCode, sdk.SeverityWarning, codeImportCycle)
	if r.runtimeOnly || len(findings) == 0 {
		return findings
	}
	atRunTime := func(arc core.Arc) bool { return amongCode(arc) && !arc.Edge.Marks.Any(view.NotAtRunTime) }
	harmful := map[core.Vertex]core.Finding{}
	for _, finding := range graph.CycleFindings(atRunTime, sdk.SeverityWarning, codeImportCycle) {
		harmful[finding.Cycle[0]] = finding
	}
	for i := range findings {
		finding := &findings[i]
		at := slices.IndexFunc(finding.Cycle, func(member core.Vertex) bool { return harmful[member].Cycle != nil })
		if at < 0 {
			finding.Message += "; it cannot hurt at run time, as " + whyHarmless(graph, finding.Cycle)
			finding.Fix = "none is needed; `check: {runtime-only: true}` in " + config.File + " leaves out such cycles"
			finding.Advice = nil
		} else if inner := harmful[finding.Cycle[at]]; len(inner.Cycle) < len(finding.Cycle) {
			inner.Message += fmt.Sprintf("; with imports that cannot hurt at run time, the group has %d", len(finding.Cycle))
			finding.Diagnostic = inner.Diagnostic
		}
	}
	return findings
}

func whyHarmless(graph *core.Graph, members []core.Vertex) string {
	var marks sdk.Marks
	for _, member := range members {
		for _, arc := range graph.Out(member) {
			if _, inGroup := slices.BinarySearch(members, arc.To); inGroup {
				marks |= arc.Edge.Marks
			}
		}
	}
	switch {
	case marks.Any(sdk.MarkHarmless):
		return "the language allows cycles among these modules"
	case !marks.Any(sdk.MarkLazy):
		return "it needs a type-only import"
	case !marks.Any(sdk.MarkTypeOnly):
		return "it needs a lazy import"
	default:
		return "it needs a type-only or a lazy import"
	}
}

// parentCycles reports the deadlocks that dependencies alone do not show, as
// when a parent depends on a child that inherits its blockers.
func parentCycles(ctx context.Context, graph *core.Graph) (findings []core.Finding) {
	plan := graph.Plan()
	if !slices.ContainsFunc(graph.Arcs(), func(arc core.Arc) bool { return view.IsHierarchy(arc) && plan.InCycle(arc) }) {
		return nil
	}
	cuts, _ := graph.Cuts(ctx, plan.InCycle)
	plainCycles := graph.Groups(core.Stated)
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

func doneNeedsOpen(graph *core.Graph) (findings []core.Finding) {
	for _, arc := range graph.Arcs() {
		if core.Stated(arc) && graph.Node(arc.From).State.Finished() && graph.Plan().Readiness(arc.To) != "" && !graph.Node(arc.To).Unreadable {
			to := graph.ID(arc.To)
			findings = append(findings, atArc(graph, arc, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: codeDoneNeedsOpen,
				Message: graph.ID(arc.From) + " is finished, but depends on " + to + ", which is not",
				Fix:     "finish " + to + ", or: " + graph.Removal(arc),
			}))
		}
	}
	return findings
}
