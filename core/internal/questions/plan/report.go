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

// Report gives the work, its phases, the deadlocks and the critical path.
func (r *Result) Report() []sdk.Section {
	sections := []sdk.Section{report.Sentence(report.Plain(r.Headline()))}
	if len(r.Work) == 0 {
		return sections
	}
	sections[0].Lines = append(sections[0].Lines, r.taskHint()...)
	stageNotes := r.stageNotes()
	sections = append(sections, sdk.Section{
		Title:   "Status Overview",
		Columns: report.Shorten(1, report.Columns("Spec", "Title", "Status", "Dependencies", "Blocked By")),
		Rows:    list.Map(r.Work, func(v core.Vertex) []sdk.Span { return r.overviewRow(v, stageNotes) }),
	})
	if len(r.Phases) > 0 {
		phases := sdk.Section{Title: "Execution Phases", Columns: report.Columns("Phase", "Specs", "Can Start")}
		for i, members := range r.Phases {
			if len(members) == 0 { // All its work lies in other projects.
				continue
			}
			phases.Rows = append(phases.Rows, []sdk.Span{report.Number(i + 1), report.List(abbreviate(r.Graph, "", members)), r.canStart(i)})
		}
		sections = append(sections, phases)
	}
	if len(r.Deadlocks) > 0 {
		sections = append(sections, r.deadlockSections()...)
	}
	if len(r.Critical) > 0 {
		sections = append(sections, sdk.Section{Title: "Critical Path", Lines: []sdk.Line{r.criticalPath()}})
	}
	return sections
}

// criticalPath gives only the ends of a path that nobody would read whole.
func (r *Result) criticalPath() sdk.Line {
	const longest = 1000
	const end = 10
	chain := func(part []core.Vertex) sdk.Line { return view.Chain(abbreviate(r.Graph, "", part)) }
	if len(r.Critical) <= longest {
		return chain(r.Critical)
	}
	gap := sdk.Line{report.Muted(fmt.Sprintf(" → (%d more) → ", len(r.Critical)-2*end))}
	return slices.Concat(chain(r.Critical[:end]), gap, chain(r.Critical[len(r.Critical)-end:]))
}

// taskHint says how to get a shorter plan, if tasks fill more than a screen.
func (r *Result) taskHint() []sdk.Line {
	const screen = 40
	if r.specsOnlyFlag == "" {
		return nil
	}
	tasks := len(list.Filter(r.Work, func(v core.Vertex) bool { return r.Graph.Node(v).Kind == sdk.KindTask }))
	if tasks <= screen {
		return nil
	}
	return []sdk.Line{{report.Muted(fmt.Sprintf("%d of these are tasks. Name a spec to plan only that, or add %s.", tasks, r.specsOnlyFlag))}}
}

func (r *Result) canStart(phaseIndex int) sdk.Span {
	switch {
	case phaseIndex > 0:
		return report.Plain("after phase " + strconv.Itoa(phaseIndex))
	case slices.ContainsFunc(r.Phases[0], func(v core.Vertex) bool { return r.plan.Readiness(v) != sdk.Ready }):
		return report.Plain("now, unless on hold")
	default:
		return report.Good("now")
	}
}

// stageNotes says what each stage waits for, since a stage has no row.
func (r *Result) stageNotes() map[core.Vertex]string {
	members := map[core.Vertex]string{}
	for v := range r.Graph.Len() {
		if r.plan.Unfinished(v) && r.Graph.Node(v).Kind == sdk.KindStage {
			members[v] = r.openMembers(v)
		}
	}
	return members
}

func (r *Result) overviewRow(v core.Vertex, stageNotes map[core.Vertex]string) []sdk.Span {
	node := r.Graph.Node(v)
	blocking := r.plan.Blockers(v)
	blockers := abbreviate(r.Graph, r.Graph.ID(v), blocking)
	for i, blocker := range blocking {
		blockers[i] += stageNotes[blocker]
	}
	if hold := view.Hold(r.Graph, v); hold != "" {
		blockers = append(blockers, "on hold: "+hold)
	}
	blockedBy := report.List(blockers)
	switch r.plan.Readiness(v) {
	case sdk.Ready:
		blockedBy = report.Good("READY")
	case sdk.Deadlocked:
		blockedBy.Style = sdk.StyleBad
	}
	needs := report.List(abbreviate(r.Graph, r.Graph.ID(v), r.dependencies(v)))
	return []sdk.Span{report.Code(r.Graph.ID(v)), report.Plain(node.Title), view.Status(node), needs, blockedBy}
}

// openMembers names the first of what a stage waits for, as in " (T003 and 2 more)".
func (r *Result) openMembers(stage core.Vertex) string {
	members := r.plan.Blockers(stage)
	if len(members) == 0 {
		return ""
	}
	first := abbreviate(r.Graph, r.Graph.ID(stage), members[:1])[0]
	if len(members) > 1 {
		return fmt.Sprintf(" (%s and %d more)", first, len(members)-1)
	}
	return " (" + first + ")"
}

// deadlockSections keeps the fixes out of the table, where a narrow terminal
// would break a command across lines.
func (r *Result) deadlockSections() []sdk.Section {
	stuck := sdk.Section{Title: "Deadlocked / Unresolvable", Columns: report.Columns("Spec", "Status", "Unresolved deps", "Likely cause")}
	fixes := sdk.Section{Title: "Fixes"}
	stuck.Rows = make([][]sdk.Span, 0, len(r.Deadlocks))
	listed := map[string]bool{}
	for _, deadlock := range r.Deadlocks {
		stuck.Rows = append(stuck.Rows, []sdk.Span{
			report.Code(r.Graph.ID(deadlock.Vertex)), view.Status(r.Graph.Node(deadlock.Vertex)),
			report.List(view.IDs(r.Graph, deadlock.Unresolved)), report.Plain(r.Cause(deadlock)),
		})
		steps := []string{r.Fix(deadlock)}
		if deadlock.Cause == core.CauseCycle {
			steps = list.Map(deadlock.Remove, r.Graph.Removal)
		}
		for _, step := range steps {
			if deadlock.Cause != core.CauseWaiting && !listed[step] {
				listed[step] = true
				fixes.Items = append(fixes.Items, fixItem(step, deadlock))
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
