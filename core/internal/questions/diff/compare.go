package diff

import (
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// changes is how one graph differs from an earlier one.
type changes struct {
	output
	before, after *core.Graph
	withTasks     bool
	// now gives each earlier vertex its later self, and was the reverse, or Nowhere.
	now, was []core.Vertex
}

func compare(before, after *core.Graph, withTasks bool, renames func() map[string]string) *changes {
	c := &changes{before: before, after: after, withTasks: withTasks}
	c.match(renames)
	for v := range after.Len() {
		if c.isCompared(after, v) {
			c.compareWork(c.was[v], v)
		}
	}
	for old := range before.Len() {
		switch row := rowOf(before, old); {
		case !c.isCompared(before, old) || c.now[old] != core.Nowhere:
		case !isArchive(renames()[before.File(old)]):
			c.Removed = append(c.Removed, row)
		case before.Plan().Unfinished(old):
			row.Status = string(sdk.StateArchived)
			c.Finished = append(c.Finished, row)
		}
	}
	c.EdgesAdded, c.EdgesRemoved = difference(c.edges(before, c.currentID), c.edges(after, after.ID))
	earlier, later := cyclicGroups(before, c.currentID), cyclicGroups(after, after.ID)
	c.CyclesAdded, c.CyclesRemoved = notWithin(later, earlier), notWithin(earlier, later)
	c.CriticalPath = criticalPaths{Before: view.IDs(before, criticalPath(before)), After: view.IDs(after, criticalPath(after))}
	return c
}

func (c *changes) isCompared(graph *core.Graph, v core.Vertex) bool {
	return graph.Node(v).Kind == sdk.KindSpec || c.withTasks && graph.Node(v).Kind == sdk.KindTask
}

func rowOf(graph *core.Graph, v core.Vertex) workRow {
	return workRow{ID: graph.ID(v), Title: graph.Node(v).Title, Status: graph.Node(v).Status}
}

func criticalPath(graph *core.Graph) []core.Vertex {
	return graph.Plan().CriticalPath(graph.Plan().Work(core.Nowhere))
}

func (c *changes) compareWork(old, v core.Vertex) {
	row, node := rowOf(c.after, v), c.after.Node(v)
	if old == core.Nowhere {
		c.Added = append(c.Added, row)
		return
	}
	earlier := c.before.Node(old)
	wasArchived := (node.State == sdk.StateArchived || isArchive(node.File)) && !isArchive(earlier.File)
	if c.before.ID(old) != row.ID && !wasArchived && node.Kind == sdk.KindSpec {
		c.Renamed = append(c.Renamed, renameRow{From: c.before.ID(old), To: row.ID})
	}
	was, is := c.before.Plan().Readiness(old), c.after.Plan().Readiness(v)
	switch {
	case earlier.Unreadable || node.Unreadable: // Its state at one end is unknown.
	case was != "" && is == "":
		c.Finished = append(c.Finished, row)
	case was == "" && is != "":
		c.Reopened = append(c.Reopened, row)
	case is != "":
		if node.State == sdk.StateActive && earlier.State != sdk.StateActive {
			c.Started = append(c.Started, row)
		}
		if was != sdk.Ready && is == sdk.Ready {
			c.NewlyReady = append(c.NewlyReady, row)
		} else if was == sdk.Ready && is != sdk.Ready {
			c.NewlyBlocked = append(c.NewlyBlocked, row)
		}
		if node.Progress.Done > earlier.Progress.Done {
			c.Progressed = append(c.Progressed, progressRow{row, earlier.Progress.Done, node.Progress.Done, node.Progress.Total})
		}
	}
}
