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

// parts returns the specs directly below the subject, and its tasks at any depth.
func (s *subject) parts() []core.Vertex {
	if s.graph.Node(s.Vertex).Kind == sdk.KindStage {
		return list.Filter(agenda.Members(s.graph, s.Vertex), func(v core.Vertex) bool { return s.graph.Node(v).Kind.IsWork() })
	}
	parts := view.Vertices(s.graph.Walk(s.Vertices, core.Downstream, func(arc core.Arc) bool {
		return view.IsHierarchy(arc) && s.graph.Node(arc.From).Kind.IsWork() && (arc.To == s.Vertex || s.graph.Node(arc.To).Kind == sdk.KindTask)
	}))
	slices.Sort(parts)
	return parts
}

// addTasks lists the tasks in their own order, or if not all may fit, those that can start first.
func (s *subject) addTasks() (open, finished filler) {
	const fewTasks = 20
	plan, parts := s.graph.Plan(), s.parts()
	unfinished := list.Filter(parts, plan.Unfinished)
	if len(unfinished) > fewTasks {
		slices.SortStableFunc(unfinished, func(a, b core.Vertex) int {
			return cmp.Compare(list.OneIf(plan.Readiness(a) != sdk.Ready), list.OneIf(plan.Readiness(b) != sdk.Ready))
		})
	}
	s.drawn = append(s.drawn, unfinished...)
	tasksOf := func(tasks []core.Vertex, what string) *rows[taskRow] {
		where := ""
		if len(tasks) > 0 && s.graph.File(tasks[0]) == s.graph.File(tasks[len(tasks)-1]) && s.graph.Node(tasks[0]).Kind == sdk.KindTask {
			where = s.graph.File(tasks[0])
		}
		return addList(s, &s.kept.Tasks, list.Map(tasks, func(v core.Vertex) taskRow {
			return taskRow{workRow: s.workRow(v), Readiness: plan.Readiness(v), Optional: s.graph.Node(v).Optional}
		}), what, where)
	}
	return tasksOf(unfinished, "open tasks"),
		tasksOf(list.Filter(parts, func(v core.Vertex) bool { return !plan.Unfinished(v) }), "finished tasks").atMost(fewTasks)
}

func (s *subject) addRelations() (needs filler, others []filler) {
	graph, v := s.graph, s.Vertex
	ends := func(arcs []core.Arc, follow core.Follow) []core.Vertex {
		return view.Vertices(view.Neighbours(graph, v, follow, arcs))
	}
	// Of a stage, only what is unfinished is worth naming.
	isNoStage := func(other core.Vertex) bool { return graph.Node(other).Kind != sdk.KindStage }
	needed := slices.Concat(agenda.Blockers(graph, v), list.Filter(ends(graph.Out(v), core.Dependencies), isNoStage))
	dependents := slices.Concat(agenda.New(graph).Item(v).Unblocks.Listed, list.Filter(ends(graph.In(v), core.Dependencies), isNoStage))
	related := slices.Concat(ends(graph.Out(v), view.IsAssociation), ends(graph.In(v), view.IsAssociation))
	deps := s.session.Command("deps", "ref="+s.ID)
	relation := func(field **[]workRow, vertices []core.Vertex, what string) *rows[workRow] {
		slices.SortFunc(vertices, s.unfinishedFirst)
		vertices = slices.Compact(vertices)
		s.drawn = append(s.drawn, vertices...)
		return addList(s, field, list.Map(vertices, s.workRow), what, deps)
	}
	return relation(&s.kept.Needs, needed, "needs"), []filler{
		relation(&s.kept.NeededBy, dependents, "needed by").atMost(2 * shortList),
		relation(&s.kept.Related, related, "related").atMost(shortList),
		addList(s, &s.kept.ReferencedBy, s.references(), "referenced by", "").atMost(shortList),
	}
}

func (s *subject) unfinishedFirst(a, b core.Vertex) int {
	return cmp.Or(cmp.Compare(s.finishedLast(a), s.finishedLast(b)), cmp.Compare(a, b))
}

// finishedLast is a sort key: 1 for work that holds nothing up.
func (s *subject) finishedLast(v core.Vertex) int {
	return list.OneIf(!s.graph.Plan().Unfinished(v) && s.graph.Node(v).Kind != sdk.KindMissing)
}

// references gives each spec whose text, or whose tasks' text, names the subject or one of its tasks.
func (s *subject) references() []referenceRow {
	found := prose.ReferencesTo(s.graph, s.Vertex)
	for i := range found {
		found[i].From = agenda.SpecOf(s.graph, found[i].From)
	}
	slices.SortStableFunc(found, func(a, b prose.Reference) int { return s.unfinishedFirst(a.From, b.From) })
	found = slices.CompactFunc(found, func(a, b prose.Reference) bool { return a.From == b.From })
	return list.Map(found, func(one prose.Reference) referenceRow {
		return referenceRow{workRow: s.workRow(one.From), File: one.File, Line: one.Line}
	})
}
