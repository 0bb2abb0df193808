package plan

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

func (p planned) report() []sdk.Section {
	sections := []sdk.Section{report.Sentence(report.Plain(p.headline()))}
	if len(p.Work) == 0 {
		return sections
	}
	sections = append(sections, sdk.Section{
		Title: "Status Overview", Columns: report.Shorten(1, report.Columns("Spec", "Title", "Status", "Dependencies", "Blocked By")),
		Rows: list.Map(p.Work, p.overviewRow),
	})
	if len(p.Phases) > 0 {
		phases := sdk.Section{Title: "Execution Phases", Columns: report.Columns("Phase", "Specs", "Can Start")}
		for i, members := range p.Phases {
			phases.Rows = append(phases.Rows, []sdk.Span{report.Plain(strconv.Itoa(i + 1)), report.List(abbreviate(p.Graph, "", members)),
				p.canStart(i)})
		}
		sections = append(sections, phases)
	}
	if len(p.Deadlocks) > 0 {
		sections = append(sections, p.deadlockSections()...)
	}
	if len(p.Critical) > 0 {
		sections = append(sections, sdk.Section{Title: "Critical Path", Lines: []sdk.Line{view.Chain(abbreviate(p.Graph, "", p.Critical))}})
	}
	return sections
}

func (p planned) canStart(phaseIndex int) sdk.Span {
	switch {
	case phaseIndex > 0:
		return report.Plain("after phase " + strconv.Itoa(phaseIndex))
	case slices.ContainsFunc(p.Phases[0], func(v core.Vertex) bool { return p.plan.Readiness(v) != sdk.Ready }):
		return report.Plain("now, unless on hold")
	default:
		return report.Good("now")
	}
}

func (p planned) overviewRow(v core.Vertex) []sdk.Span {
	node := p.Graph.Node(v)
	blockers := abbreviate(p.Graph, p.Graph.ID(v), p.plan.Blockers(v))
	if hold := view.Hold(p.Graph, v); hold != "" {
		blockers = append(blockers, "on hold: "+hold)
	}
	blockedBy := report.List(blockers)
	switch p.plan.Readiness(v) {
	case sdk.Ready:
		blockedBy = report.Good("READY")
	case sdk.Deadlocked:
		blockedBy.Style = sdk.StyleBad
	}
	needs := report.List(abbreviate(p.Graph, p.Graph.ID(v), p.dependencies(v)))
	return []sdk.Span{report.Code(p.Graph.ID(v)), report.Plain(node.Title), view.Status(node), needs, blockedBy}
}

// deadlockSections keeps the fixes out of the table, where a narrow terminal
// would break a command across lines.
func (p planned) deadlockSections() []sdk.Section {
	stuck := sdk.Section{Title: "Deadlocked / Unresolvable", Columns: report.Columns("Spec", "Status", "Unresolved deps", "Likely cause")}
	fixes := sdk.Section{Title: "Fixes"}
	listed := map[string]bool{}
	for _, deadlock := range p.Deadlocks {
		stuck.Rows = append(stuck.Rows, []sdk.Span{
			report.Code(p.Graph.ID(deadlock.Vertex)), view.Status(p.Graph.Node(deadlock.Vertex)),
			report.List(view.IDs(p.Graph, deadlock.Unresolved)), report.Plain(p.Cause(deadlock)),
		})
		steps := []string{p.Fix(deadlock)}
		if deadlock.Cause == core.CauseCycle {
			steps = list.Map(deadlock.Remove, p.Graph.Removal)
		}
		for _, step := range steps {
			if deadlock.Cause != core.CauseWaiting && !listed[step] {
				listed[step], fixes.Items = true, append(fixes.Items, fixItem(step, deadlock))
			}
		}
	}
	if len(fixes.Items) == 0 {
		return []sdk.Section{stuck}
	}
	return []sdk.Section{stuck, fixes}
}

// fixItem shows a command as code, and advice as prose.
func fixItem(step string, deadlock core.Deadlock) sdk.Item {
	if slices.ContainsFunc(deadlock.Remove, func(arc core.Arc) bool {
		return len(arc.Edge.Remove) > 0 && strings.Contains(step, arc.Edge.Remove[0]+" ")
	}) {
		return report.CodeItems(step)[0]
	}
	return sdk.Item{Text: sdk.Line{report.Plain(step)}}
}

// abbreviate writes "spec/T1, spec/T2" as "spec/T1, T2". before is the id that the list follows.
func abbreviate(graph *core.Graph, before string, vertices []core.Vertex) []string {
	ids := view.IDs(graph, vertices)
	for i, id := range ids {
		spec, own := path.Split(id)
		if spec != "" && graph.Node(vertices[i]).Kind != sdk.KindSpec && (strings.HasPrefix(before, spec) || before == spec[:len(spec)-1]) {
			ids[i] = own
		}
		before = id
	}
	return ids
}
