package review

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/names"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// Item is a task, or a criterion: any other box in the text of a spec or its tasks.
type Item struct {
	// ID is the task's, or for a criterion that of the spec or task that has it.
	ID string `json:"id"`
	// Kind is task, or criterion for any other box in the text.
	Kind  ItemKind `json:"kind"`
	Title string   `json:"title"`
	File  string   `json:"file"`
	Line  int      `json:"line"`

	isDone bool
	// owner is the work that it is or belongs to, and text is all that it says.
	owner *sdk.Node
	text  string
}

// ItemKind says what an item is.
type ItemKind string

// The kinds of item.
const (
	Task      ItemKind = "task"
	Criterion ItemKind = "criterion"
)

// progress is what a change does to one spec.
type progress struct {
	ticked, left []Item
	finishes     bool
	// hadBegun says that some item was done before the change.
	hadBegun bool
}

func (c Change) progressOf(spec *attribution.Work) (p progress) {
	items := itemsOf(c.Graph, spec.Vertex)
	ticksBoxes := map[*sdk.Node]bool{spec.Node: true}
	for _, item := range items {
		ticksBoxes[item.owner] = ticksBoxes[item.owner] || item.Kind == Criterion && item.isDone && isDone(item.owner)
	}
	// An open task stands for its own criteria, and so does a finished one that ticks none of them.
	p.left = list.Filter(items, func(item Item) bool {
		return !item.isDone && !item.owner.Optional && (item.Kind == Task || ticksBoxes[item.owner])
	})
	if c.Before == nil {
		return p
	}
	// Ids may shift and titles may be reworded, so an item was done if either says so.
	doneTitles := map[string]int{}
	doneIDs := map[string]bool{}
	openTitles := map[string]bool{}
	earlier, existed := Counterpart(c.Graph, spec.Vertex, c.Before)
	if existed {
		for _, item := range itemsOf(c.Before, earlier) {
			if item.isDone {
				doneTitles[item.Title]++
				doneIDs[item.shortID()] = true
			} else {
				openTitles[item.Title] = true
			}
		}
	}
	p.hadBegun = len(doneTitles) > 0
	p.finishes = spec.Node.State.Finished() && c.edits(spec.Node) && (!existed || !c.Before.Node(earlier).State.Finished())
	for _, item := range items {
		switch {
		case !item.isDone:
		case doneTitles[item.Title] > 0:
			doneTitles[item.Title]--
		case item.Kind == Task && doneIDs[item.shortID()] && !openTitles[item.Title] && isReworded(item, items, doneTitles):
		case c.edits(item.owner):
			p.ticked = append(p.ticked, item)
		}
	}
	return p
}

// isReworded reports whether a task that was done has lost its title, as against having moved to make room for this one.
func isReworded(item Item, items []Item, doneTitles map[string]int) bool {
	for title := range doneTitles {
		isGone := !slices.ContainsFunc(items, func(other Item) bool { return other.Title == title })
		if isGone && sharesHalf(title, item.Title) {
			return true
		}
	}
	return false
}

func sharesHalf(a, b string) bool {
	first := strings.Fields(a)
	second := strings.Fields(b)
	return 2*len(list.Filter(first, func(word string) bool { return slices.Contains(second, word) })) > min(len(first), len(second))
}

func (i Item) shortID() string { return names.LastSegment(i.ID) }

// edits reports whether the change touches a file of some work. Without that, its state comes from outside git.
func (c Change) edits(node *sdk.Node) bool {
	return slices.Contains(c.Changed, node.File) ||
		slices.ContainsFunc(node.Body, func(passage sdk.Passage) bool { return slices.Contains(c.Changed, passage.File) })
}

// Counterpart finds a spec in the graph of another revision: by its id, or else by the name that it keeps in an archive.
func Counterpart(graph *core.Graph, spec core.Vertex, other *core.Graph) (core.Vertex, bool) {
	if v, found := other.ByID(graph.ID(spec)); found && other.Node(v).Kind == sdk.KindSpec {
		return v, true
	}
	node := graph.Node(spec)
	for v := range other.Len() {
		candidate := other.Node(v)
		if candidate.Kind != sdk.KindSpec || other.Origin(v).Project != graph.Origin(spec).Project {
			continue
		}
		isAlike := names.Unarchived(candidate.ID) == names.Unarchived(node.ID) || node.Title != "" && candidate.Title == node.Title
		if _, isKept := graph.ByID(other.ID(v)); !isKept && isAlike {
			return v, true
		}
	}
	return core.Nowhere, false
}

// itemsOf returns a spec's tasks, and then the other boxes.
func itemsOf(graph *core.Graph, spec core.Vertex) (items []Item) {
	type place struct {
		file string
		line int
	}
	isPart := func(arc core.Arc) bool { return view.IsHierarchy(arc) && graph.Node(arc.From).Kind != sdk.KindSpec }
	tasks := list.Filter(view.Vertices(graph.Walk([]core.Vertex{spec}, core.Downstream, isPart)), func(v core.Vertex) bool {
		return graph.Node(v).Kind == sdk.KindTask
	})
	slices.Sort(tasks)
	taken := map[place]bool{}
	for _, v := range tasks {
		node := graph.Node(v)
		taken[place{node.File, node.Line}] = true
		if node.State != sdk.StateArchived || graph.Node(spec).State == sdk.StateArchived {
			items = append(items, Item{graph.ID(v), Task, node.Title, graph.File(v), node.Line, isDone(node), node, view.Text(node)})
		}
	}
	for _, v := range append([]core.Vertex{spec}, tasks...) {
		for _, passage := range graph.Node(v).Body {
			for line := range textfile.MarkdownLines([]byte(passage.Text)) {
				at := place{passage.File, view.LineOf(passage, line)}
				if box, isBox := line.Box(); isBox && (box.Done() || box.Open()) && (passage.Embedded || !taken[at]) {
					taken[at] = true
					title := strings.TrimSpace(string(box.Text))
					items = append(items, Item{graph.ID(v), Criterion, title, graph.Origin(v).Path(at.file), at.line, box.Done(), graph.Node(v), title})
				}
			}
		}
	}
	return items
}

// isDone is false for a task that was only archived with its spec. An outcome counts, since some tools keep the status outside git.
func isDone(task *sdk.Node) bool { return task.State == sdk.StateDone || task.Outcome != "" }
