package diff

import (
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
)

// compare fills in the lists. renames is called only if matching by name leaves something over.
func (r *Result) compare(renames func() map[string]string) {
	before := r.before
	after := r.after
	r.match(renames)
	for v := range after.Len() {
		if r.isCompared(after, v) {
			r.compareWork(r.toBefore[v], v)
		}
	}
	for old := range before.Len() {
		switch row := workOf(before, old); {
		case !r.isCompared(before, old) || r.toAfter[old] != core.Nowhere:
		case !isArchive(renames()[before.File(old)]):
			r.Removed = append(r.Removed, row)
		case before.Plan().Unfinished(old):
			row.Status = string(sdk.StateArchived)
			r.Finished = append(r.Finished, row)
		}
	}
	r.addEdges(r.edges(before, r.currentID), r.edges(after, after.ID))
	earlier := cyclicGroups(before, r.currentID)
	later := cyclicGroups(after, after.ID)
	r.CyclesAdded = notWithin(later, earlier)
	r.CyclesRemoved = notWithin(earlier, later)
	r.CriticalPath = CriticalPaths{Before: view.IDs(before, criticalPath(before)), After: view.IDs(after, criticalPath(after))}
}

func (r *Result) isCompared(graph *core.Graph, v core.Vertex) bool {
	return graph.Node(v).Kind == sdk.KindSpec || r.request.tasks && graph.Node(v).Kind == sdk.KindTask
}

func workOf(graph *core.Graph, v core.Vertex) Work {
	return Work{ID: graph.ID(v), Title: graph.Node(v).Title, Status: graph.Node(v).Status}
}

func criticalPath(graph *core.Graph) []core.Vertex {
	return graph.Plan().CriticalPath(graph.Plan().Work(core.Nowhere))
}

// cancelledStatus matches the statuses of work that ended without being done.
var cancelledStatus = lazy.Regexp(`(?i)cancel|abandon|reject|supersed|dropped|skipped|obsolete|duplicate|won.?t`)

func (r *Result) compareWork(old, v core.Vertex) {
	row := workOf(r.after, v)
	node := r.after.Node(v)
	if old == core.Nowhere {
		r.Added = append(r.Added, row)
		return
	}
	earlier := r.before.Node(old)
	wasArchived := (node.State == sdk.StateArchived || isArchive(node.File)) && !isArchive(earlier.File)
	// One of a spec's names may take over from another, as when Taskmaster's current list changes.
	hadBothNames := earlier.File == node.File && (slices.Contains(earlier.Aliases, node.ID) || slices.Contains(node.Aliases, earlier.ID))
	if r.before.ID(old) != row.ID && !wasArchived && !hadBothNames && node.Kind == sdk.KindSpec {
		r.Renamed = append(r.Renamed, Rename{From: r.before.ID(old), To: row.ID})
	}
	// Finished work has no readiness.
	was := r.before.Plan().Readiness(old)
	is := r.after.Plan().Readiness(v)
	switch {
	case earlier.Unreadable || node.Unreadable: // Its state at one end is unknown.
	case was != "" && is == "" && cancelledStatus().MatchString(node.Status):
		r.Cancelled = append(r.Cancelled, row)
	case was != "" && is == "":
		r.Finished = append(r.Finished, row)
	case was == "" && is != "":
		r.Reopened = append(r.Reopened, row)
	case is != "":
		if node.State == sdk.StateActive && earlier.State != sdk.StateActive {
			r.Started = append(r.Started, row)
		}
		if was != sdk.Ready && is == sdk.Ready {
			r.NewlyReady = append(r.NewlyReady, row)
		} else if was == sdk.Ready && is != sdk.Ready {
			r.NewlyBlocked = append(r.NewlyBlocked, row)
		}
		if node.Progress.Done > earlier.Progress.Done {
			r.Progressed = append(r.Progressed, Progress{row, earlier.Progress.Done, node.Progress.Done, node.Progress.Total})
		}
	}
}
