package show

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/prose"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// addTasks lists the tasks in their own order, or if not all may fit, those that can start first.
func (r *Result) addTasks() (open, finished filler) {
	const fewTasks = 20
	plan := r.graph.Plan()
	parts := agenda.AllParts(r.graph, r.Vertex)
	unfinished := list.Filter(parts, plan.Unfinished)
	if len(unfinished) > fewTasks {
		slices.SortStableFunc(unfinished, func(a, b core.Vertex) int {
			return list.LastIf(plan.Readiness(a) != sdk.Ready, plan.Readiness(b) != sdk.Ready)
		})
	}
	r.drawn = append(r.drawn, unfinished...)
	tasksOf := func(tasks []core.Vertex, what string) *rows[taskRow] {
		where := ""
		if len(tasks) > 0 && r.graph.File(tasks[0]) == r.graph.File(tasks[len(tasks)-1]) && r.graph.Node(tasks[0]).Kind == sdk.KindTask {
			where = r.graph.File(tasks[0])
		}
		return addList(r, &r.kept.Tasks, list.Map(tasks, func(v core.Vertex) taskRow {
			row := taskRow{workRow: r.workRow(v), Readiness: plan.Readiness(v), Optional: r.graph.Node(v).Optional}
			if action := r.agenda.Item(v).Action; action.IsFromEvidence() {
				row.Action = action
			}
			return row
		}), what, where)
	}
	return tasksOf(unfinished, "open tasks"),
		tasksOf(list.Filter(parts, func(v core.Vertex) bool { return !plan.Unfinished(v) }), "finished tasks").atMost(fewTasks)
}

func (r *Result) addRelations(references []referenceRow) (needs filler, others []filler) {
	graph := r.graph
	v := r.Vertex
	ends := func(arcs []core.Arc, follow core.Follow) []core.Vertex {
		return view.Vertices(view.Neighbours(graph, v, follow, arcs))
	}
	// Of a stage, only what is unfinished is worth naming.
	isNoStage := func(other core.Vertex) bool { return graph.Node(other).Kind != sdk.KindStage }
	needed := slices.Concat(r.agenda.Item(v).Blockers(), list.Filter(ends(graph.Out(v), core.Dependencies), isNoStage))
	dependents := slices.Concat(r.agenda.Item(v).Unblocks.Listed, list.Filter(ends(graph.In(v), core.Dependencies), isNoStage))
	related := slices.Concat(ends(graph.Out(v), view.IsAssociation), ends(graph.In(v), view.IsAssociation))
	deps := r.session.Command("deps", "ref="+r.ID)
	relation := func(field **[]workRow, vertices []core.Vertex, what string) *rows[workRow] {
		slices.SortFunc(vertices, r.unfinishedFirst)
		vertices = slices.Compact(vertices)
		r.drawn = append(r.drawn, vertices...)
		return addList(r, field, list.Map(vertices, r.workRow), what, deps)
	}
	return relation(&r.kept.Needs, needed, "needs"), []filler{
		relation(&r.kept.NeededBy, dependents, "needed by").atMost(2 * shortList),
		relation(&r.kept.Related, related, "related").atMost(shortList),
		addList(r, &r.kept.ReferencedBy, references, "referenced by", "").atMost(shortList),
	}
}

func (r *Result) unfinishedFirst(a, b core.Vertex) int {
	return cmp.Or(cmp.Compare(r.finishedLast(a), r.finishedLast(b)), cmp.Compare(a, b))
}

// finishedLast is a sort key: 1 for work that holds nothing up.
func (r *Result) finishedLast(v core.Vertex) int {
	return list.OneIf(!r.graph.Plan().Unfinished(v) && r.graph.Node(v).Kind != sdk.KindMissing)
}

// references gives each spec whose text, or whose tasks' text, names the subject or one of its tasks.
func (r *Result) references() []referenceRow {
	found := prose.ReferencesTo(r.graph, r.Vertex)
	for i := range found {
		found[i].From = agenda.SpecOf(r.graph, found[i].From)
	}
	slices.SortStableFunc(found, func(a, b prose.Reference) int { return r.unfinishedFirst(a.From, b.From) })
	found = slices.CompactFunc(found, func(a, b prose.Reference) bool { return a.From == b.From })
	return list.Map(found, func(one prose.Reference) referenceRow {
		return referenceRow{workRow: r.workRow(one.From), File: one.File, Line: one.Line}
	})
}
