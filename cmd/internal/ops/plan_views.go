package ops

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

func (s schedule) document() sdk.Object {
	graph := s.graph
	specs := table([]string{"id", "title", "status", "deps", "readiness", "blocked_by", "unblocks"}, s.work, func(v core.Vertex) []sdk.Value {
		node := graph.Node(v)
		return []sdk.Value{
			sdk.String(graph.ID(v)), sdk.String(node.Title), sdk.String(node.Status), s.dependencies(v),
			sdk.String(s.Readiness(v)), ids(graph, s.Blockers(v)), ids(graph, s.Unblocks(v)),
		}
	})
	s.addFacts(&specs)
	const phaseColumns = 4
	phases := make(sdk.List, len(s.phases))
	for i, members := range s.phases {
		rows := table(specs.Columns[:phaseColumns], members, func(v core.Vertex) []sdk.Value {
			at, _ := slices.BinarySearch(s.work, v)
			return specs.Rows[at][:phaseColumns]
		})
		phases[i] = sdk.Object{field("phase", sdk.Int(i+1)), field("specs", rows)}
	}
	deadlocked := table([]string{"id", "status", "unresolved_deps", "cause", "fix"}, s.deadlocks, func(deadlock core.Deadlock) []sdk.Value {
		return []sdk.Value{
			sdk.String(graph.ID(deadlock.Vertex)), sdk.String(graph.Node(deadlock.Vertex).Status),
			ids(graph, deadlock.Unresolved), sdk.String(deadlock.Cause), sdk.String(s.fix(deadlock)),
		}
	})
	ready, blocked := s.counts()
	return sdk.Object{
		field("summary", sdk.Object{
			field("unfinished", sdk.Int(len(s.work))), field("ready", sdk.Int(ready)), field("blocked", sdk.Int(blocked)),
			field("deadlocked", sdk.Int(len(s.deadlocks))), field("phases", sdk.Int(len(s.phases))),
		}),
		field("specs", specs), field("phases", phases), field("deadlocked", deadlocked), field("critical_path", ids(graph, s.critical)),
	}
}

// addFacts adds a column for holds, and for each attribute that a source gives.
func (s schedule) addFacts(specs *sdk.Table) {
	const mostColumns = 40
	own := len(specs.Columns)
	set := func(row int, name, value string) {
		column := slices.Index(specs.Columns, name)
		if column < 0 && len(specs.Columns) < mostColumns {
			column, specs.Columns = len(specs.Columns), append(specs.Columns, name)
		}
		if column >= own {
			specs.Rows[row] = padded(specs.Rows[row], column+1)
			specs.Rows[row][column] = sdk.String(value)
		}
	}
	for row, v := range s.work {
		if hold := s.hold(v); hold != "" {
			set(row, "hold", hold)
		}
		for _, attribute := range s.graph.Node(v).Attributes {
			set(row, attribute.Name, attribute.Value)
		}
	}
	for row := range specs.Rows {
		specs.Rows[row] = padded(specs.Rows[row], len(specs.Columns))
	}
}

func padded(row []sdk.Value, length int) []sdk.Value {
	return append(row, make([]sdk.Value, max(length-len(row), 0))...)
}

func (s schedule) counts() (ready, blocked int) {
	for _, v := range s.work {
		if s.Readiness(v) == sdk.Ready {
			ready++
		}
	}
	return ready, len(s.work) - ready - len(s.deadlocks)
}

func (s schedule) summary() string {
	if len(s.work) == 0 && s.target != core.Nowhere {
		return "Nothing to plan: " + s.graph.ID(s.target) + " is finished."
	}
	if s.graph.Len() == 0 {
		return "Nothing to plan: the project has no specs."
	}
	if len(s.work) == 0 {
		return "Nothing to plan: no work is unfinished."
	}
	ready, blocked := s.counts()
	summary := fmt.Sprintf("%d unfinished: %d ready, %d blocked", len(s.work), ready, blocked)
	if len(s.deadlocks) > 0 {
		summary += fmt.Sprintf(", %d deadlocked", len(s.deadlocks))
	}
	return summary + "; " + Count(len(s.phases), "phase") + "."
}

func (s schedule) report() []sdk.Section {
	sections := []sdk.Section{sentence(plain(s.summary()))}
	if len(s.work) == 0 {
		return sections
	}
	sections = append(sections, sdk.Section{
		Title: "Status Overview", Columns: columns("Spec", "Title", "Status", "Dependencies", "Blocked By"), Rows: mapped(s.work, s.overviewRow),
	})
	if len(s.phases) > 0 {
		phases := sdk.Section{Title: "Execution Phases", Columns: columns("Phase", "Specs", "Can Start")}
		for i, members := range s.phases {
			phases.Rows = append(phases.Rows, []sdk.Span{plain(strconv.Itoa(i + 1)), listCell(ids(s.graph, members)), s.canStart(i)})
		}
		sections = append(sections, phases)
	}
	if len(s.deadlocks) > 0 {
		sections = append(sections, s.deadlockSections()...)
	}
	if len(s.critical) > 0 {
		sections = append(sections, sdk.Section{Title: "Critical Path", Lines: []sdk.Line{chainLine(ids(s.graph, s.critical))}})
	}
	return sections
}

func (s schedule) canStart(phaseIndex int) sdk.Span {
	switch {
	case phaseIndex > 0:
		return plain("after phase " + strconv.Itoa(phaseIndex))
	case slices.ContainsFunc(s.phases[0], func(v core.Vertex) bool { return s.Readiness(v) != sdk.Ready }):
		return plain("now, unless on hold")
	default:
		return good("now")
	}
}

func (s schedule) overviewRow(v core.Vertex) []sdk.Span {
	node := s.graph.Node(v)
	blockers := ids(s.graph, s.Blockers(v))
	if hold := s.hold(v); hold != "" {
		blockers = append(blockers, "on hold: "+hold)
	}
	blockedBy := listCell(blockers)
	switch s.Readiness(v) {
	case sdk.Ready:
		blockedBy = good("READY")
	case sdk.Deadlocked:
		blockedBy.Style = sdk.StyleBad
	}
	return []sdk.Span{code(s.graph.ID(v)), plain(node.Title), statusSpan(node), listCell(s.dependencies(v)), blockedBy}
}

// deadlockSections keeps the fixes out of the table, where a narrow terminal
// would break a command across lines.
func (s schedule) deadlockSections() []sdk.Section {
	stuck := sdk.Section{Title: "Deadlocked / Unresolvable", Columns: columns("Spec", "Status", "Unresolved deps", "Likely cause")}
	fixes := sdk.Section{Title: "Fixes"}
	listed := map[string]bool{}
	for _, deadlock := range s.deadlocks {
		stuck.Rows = append(stuck.Rows, []sdk.Span{
			code(s.graph.ID(deadlock.Vertex)), statusSpan(s.graph.Node(deadlock.Vertex)),
			listCell(ids(s.graph, deadlock.Unresolved)), plain(s.cause(deadlock)),
		})
		steps := []string{s.fix(deadlock)}
		if deadlock.Cause == core.CauseCycle {
			steps = mapped(deadlock.Remove, s.graph.Removal)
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
		return codeItem(step)
	}
	return sdk.Item{Text: sdk.Line{plain(step)}}
}

func (s schedule) cause(deadlock core.Deadlock) string {
	switch deadlock.Cause {
	case core.CauseMissing:
		return "missing: " + strings.Join(mapped(deadlock.Remove, func(arc core.Arc) string {
			if s.isAmbiguous(arc) {
				return arc.Edge.To + " (ambiguous)"
			}
			return arc.Edge.To
		}), ", ")
	case core.CauseUnreadable:
		return "unreadable: " + s.graph.File(deadlock.Culprit)
	case core.CauseWaiting:
		return "waiting on " + s.graph.ID(deadlock.Culprit)
	default:
		return string(deadlock.Cause)
	}
}

func (s schedule) picture() sdk.Picture {
	drawing := newCanvas(s.graph, "Plan", s.work)
	drawing.Staged, drawing.Notes = true, []string{s.summary()}
	for i, members := range s.phases {
		number := drawing.addGroup("Phase "+strconv.Itoa(i+1), false)
		for _, v := range members {
			drawing.node(v).Group = number
		}
	}
	cuts := map[*sdk.Edge]bool{}
	if len(s.deadlocks) > 0 {
		number := drawing.addGroup("Deadlocked", true)
		for _, deadlock := range s.deadlocks {
			drawing.node(deadlock.Vertex).Group = number
			for _, arc := range deadlock.Remove {
				drawing.node(arc.To).Group, cuts[arc.Edge] = number, deadlock.Cause == core.CauseCycle
			}
		}
	}
	before := map[core.Vertex]core.Vertex{}
	if len(s.critical) > 1 {
		drawing.Highlight = "critical path"
		for i, v := range s.critical {
			drawing.node(v).Highlighted, before[v] = true, s.critical[max(i-1, 0)]
		}
	}
	drawing.connect(func(arc core.Arc) bool {
		return arc.From != arc.To && (core.Dependencies(arc) || arc.Edge.Marks.Any(sdk.MarkInheritsBlockers))
	}, func(arc core.Arc, edge *sdk.PictureEdge) {
		previous, onPath := before[arc.From]
		edge.Highlighted, edge.InCycle, edge.Cut = onPath && previous == arc.To, s.InCycle(arc), cuts[arc.Edge]
	})
	return drawing.Picture
}
