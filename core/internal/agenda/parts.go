package agenda

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// Progress is [sdk.Progress] in a document.
type Progress struct {
	// Done counts the finished parts.
	Done int `json:"done"`
	// Total counts all the parts that may not be skipped.
	Total int `json:"total"`
}

func (p Progress) isPartial() bool { return p.Done > 0 && p.Done < p.Total }

func (p Progress) share() float64 { return float64(p.Done) / float64(max(p.Total, 1)) }

// Count words the progress, as in "3/6 done".
func (p Progress) Count() string { return fmt.Sprintf("%d/%d done", p.Done, p.Total) }

// Parts returns the specs and tasks directly below some work.
func Parts(graph *core.Graph, v core.Vertex) (parts []core.Vertex) {
	for _, arc := range graph.In(v) {
		if joinsWork(graph, arc) {
			parts = append(parts, arc.From)
		}
	}
	return slices.Compact(parts)
}

// AllParts returns the specs directly below some work and its tasks at any depth, or a stage's members.
func AllParts(graph *core.Graph, v core.Vertex) []core.Vertex {
	if isStage(graph, v) {
		return list.Filter(Members(graph, v), func(member core.Vertex) bool { return graph.Node(member).Kind.IsWork() })
	}
	var parts []core.Vertex
	seen := map[core.Vertex]bool{v: true}
	for queue := Parts(graph, v); len(queue) > 0; queue = queue[1:] {
		if part := queue[0]; !seen[part] {
			seen[part] = true
			parts = append(parts, part)
			if graph.Node(part).Kind == sdk.KindTask {
				queue = append(queue, Parts(graph, part)...)
			}
		}
	}
	slices.Sort(parts)
	return parts
}

// Parent returns the work that this is a part of, or [core.Nowhere].
func Parent(graph *core.Graph, v core.Vertex) core.Vertex {
	for _, arc := range graph.Out(v) {
		if joinsWork(graph, arc) {
			return arc.To
		}
	}
	return core.Nowhere
}

func joinsWork(graph *core.Graph, arc core.Arc) bool {
	return arc.Edge.Role == sdk.RoleHierarchy && arc.From != arc.To && graph.Node(arc.From).Kind.IsWork() && graph.Node(arc.To).Kind.IsWork()
}

// maxNesting bounds the walk from a task up to its spec, since tasks may be parts of each other.
const maxNesting = 16

// SpecOf returns the spec that a task belongs to. For anything else it returns v.
func SpecOf(graph *core.Graph, v core.Vertex) core.Vertex {
	for range maxNesting {
		parent := Parent(graph, v)
		if parent == core.Nowhere || graph.Node(v).Kind == sdk.KindSpec {
			break
		}
		v = parent
	}
	return v
}

// tally is how far some work has come.
type tally struct {
	Progress
	// ofParts says that it counts specs or tasks, and not the boxes in the text.
	ofParts bool
	// openParts counts the unfinished parts in the graph that may not be skipped.
	openParts int
}

func tallyOf(graph *core.Graph, v core.Vertex) tally {
	node := graph.Node(v)
	var specs, tasks Progress
	var counted tally
	for _, part := range Parts(graph, v) {
		unfinished := graph.Plan().Unfinished(part)
		if unfinished && graph.Node(part).Optional {
			continue
		}
		sum := &specs
		if graph.Node(part).Kind == sdk.KindTask {
			sum = &tasks
		}
		sum.Total++
		sum.Done += list.OneIf(!unfinished)
		counted.openParts += list.OneIf(unfinished)
	}
	counted.ofParts = node.HasTasks || specs.Total+tasks.Total > 0
	// The source's own count includes nested tasks, and those that were not read.
	if node.Progress.Total > 0 && (node.HasTasks || !counted.ofParts) {
		tasks = Progress(node.Progress)
	}
	counted.Progress = Progress{Done: specs.Done + tasks.Done, Total: specs.Total + tasks.Total}
	return counted
}

func (t tally) isComplete() bool { return t.openParts == 0 && t.Total > 0 && t.Done == t.Total }

// mayClose is false for work on hold, which lacks something beyond its parts, such as a check that failed.
func mayClose(node *sdk.Node) bool { return !node.Unreadable && node.Hold == "" }

// ProgressOf counts the finished parts of some work or, if it has none, the ticked
// boxes in its text. The graph needs [sdk.ContentProgress].
func ProgressOf(graph *core.Graph, v core.Vertex) Progress { return tallyOf(graph, v).Progress }

// Closable reports whether work is unfinished although every part of it is finished.
// The graph needs [sdk.ContentProgress].
func Closable(graph *core.Graph, v core.Vertex) bool {
	return graph.Plan().Readiness(v) != "" && mayClose(graph.Node(v)) && tallyOf(graph, v).isComplete()
}
