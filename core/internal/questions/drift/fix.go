package drift

import (
	"cmp"
	"strconv"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
)

// closeFix says how to mark work as finished. A spec's open tasks come first, since its tool may not close it before them.
func closeFix(graph *core.Graph, v core.Vertex) string {
	open := list.Filter(agenda.AllParts(graph, v), graph.Plan().Unfinished)
	own := closeStep(graph, v)
	switch {
	case len(open) == 0:
		return cmp.Or(own, "mark it as finished at "+placeOf(graph, v))
	case own == "":
		return closeTasks(graph, open)
	default:
		return closeTasks(graph, open) + "; then " + own
	}
}

// dropFix says how to take work out of the plan.
func dropFix(graph *core.Graph, v core.Vertex) string {
	fix := "mark it as deferred or dropped at " + placeOf(graph, v)
	if command := graph.Origin(v).Command(graph.Node(v).Close); command != "" {
		return fix + "; to close it: " + command
	}
	return fix
}

// closeStep returns the command or the edit that the work's source gives, or "".
func closeStep(graph *core.Graph, v core.Vertex) string {
	node := graph.Node(v)
	if command := graph.Origin(v).Command(node.Close); command != "" {
		return command
	}
	if node.CloseEdit != "" {
		return node.CloseEdit + " at " + placeOf(graph, v)
	}
	return ""
}

func closeTasks(graph *core.Graph, tasks []core.Vertex) string {
	const maxLines = 6
	first := cmp.Or(closeStep(graph, tasks[0]), "mark "+graph.ID(tasks[0])+" as finished at "+placeOf(graph, tasks[0]))
	rest := tasks[1:]
	switch {
	case len(rest) == 0:
		return first
	case len(graph.Node(tasks[0]).Close) == 0 && graph.File(rest[len(rest)-1]) == graph.File(tasks[0]):
		lines := list.Map(rest, func(v core.Vertex) string { return strconv.Itoa(graph.Node(v).Line) })
		return first + ", and likewise at " + report.Some(lines, maxLines)
	default:
		return first + ", and likewise for " + report.Some(view.IDs(graph, rest), maxLines)
	}
}

func placeOf(graph *core.Graph, v core.Vertex) string {
	return cmp.Or(report.Place(graph.File(v), graph.Node(v).Line), "its tracker")
}
