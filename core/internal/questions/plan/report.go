package plan

import (
	"fmt"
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
	sections[0].Lines = append(sections[0].Lines, p.shorterPlan()...)
	awaited := p.awaited()
	sections = append(sections, sdk.Section{
		Title:   "Status Overview",
		Columns: report.Shorten(1, report.Columns("Spec", "Title", "Status", "Dependencies", "Blocked By")),
		Rows:    list.Map(p.Work, func(v core.Vertex) []sdk.Span { return p.overviewRow(v, awaited) }),
	})
	if len(p.Phases) > 0 {
		phases := sdk.Section{Title: "Execution Phases", Columns: report.Columns("Phase", "Specs", "Can Start")}
		for i, members := range p.Phases {
			phases.Rows = append(phases.Rows, []sdk.Span{report.Number(i + 1), report.List(abbreviate(p.Graph, "", members)), p.canStart(i)})
		}
		sections = append(sections, phases)
	}
	if len(p.Deadlocks) > 0 {
		sections = append(sections, p.deadlockSections()...)
	}
	if len(p.Critical) > 0 {
		sections = append(sections, sdk.Section{Title: "Critical Path", Lines: []sdk.Line{p.criticalPath()}})
	}
	return sections
}

// criticalPath gives only the ends of a path that nobody would read whole.
func (p planned) criticalPath() sdk.Line {
	const longest, end = 1000, 10
	chain := func(part []core.Vertex) sdk.Line { return view.Chain(abbreviate(p.Graph, "", part)) }
	if len(p.Critical) <= longest {
		return chain(p.Critical)
	}
	gap := sdk.Line{report.Muted(fmt.Sprintf(" → (%d more) → ", len(p.Critical)-2*end))}
	return slices.Concat(chain(p.Critical[:end]), gap, chain(p.Critical[len(p.Critical)-end:]))
}

// shorterPlan says how to get less, where tasks fill more than a screen.
func (p planned) shorterPlan() []sdk.Line {
	const screen = 40
	if p.shorter == "" {
		return nil
	}
	tasks := len(list.Filter(p.Work, func(v core.Vertex) bool { return p.Graph.Node(v).Kind == sdk.KindTask }))
	if tasks <= screen {
		return nil
	}
	return []sdk.Line{{report.Muted(fmt.Sprintf("%d of these are tasks. Name a spec to plan only that, or add %s.", tasks, p.shorter))}}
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

// awaited says what each stage waits for, since a stage has no row.
func (p planned) awaited() map[core.Vertex]string {
	members := map[core.Vertex]string{}
	for v := range p.Graph.Len() {
		if p.plan.Unfinished(v) && p.Graph.Node(v).Kind == sdk.KindStage {
			members[v] = p.openMembers(v)
		}
	}
	return members
}

func (p planned) overviewRow(v core.Vertex, awaited map[core.Vertex]string) []sdk.Span {
	node, blocking := p.Graph.Node(v), p.plan.Blockers(v)
	blockers := abbreviate(p.Graph, p.Graph.ID(v), blocking)
	for i, blocker := range blocking {
		blockers[i] += awaited[blocker]
	}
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

// openMembers names the first of what a stage waits for, as in " (T003 and 2 more)".
func (p planned) openMembers(stage core.Vertex) string {
	members := p.plan.Blockers(stage)
	if len(members) == 0 {
		return ""
	}
	first := abbreviate(p.Graph, p.Graph.ID(stage), members[:1])[0]
	if len(members) > 1 {
		return fmt.Sprintf(" (%s and %d more)", first, len(members)-1)
	}
	return " (" + first + ")"
}

// deadlockSections keeps the fixes out of the table, where a narrow terminal
// would break a command across lines.
func (p planned) deadlockSections() []sdk.Section {
	stuck := sdk.Section{Title: "Deadlocked / Unresolvable", Columns: report.Columns("Spec", "Status", "Unresolved deps", "Likely cause")}
	fixes := sdk.Section{Title: "Fixes"}
	stuck.Rows = make([][]sdk.Span, 0, len(p.Deadlocks))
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
