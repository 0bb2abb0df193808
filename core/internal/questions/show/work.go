package show

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/schedule"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

const (
	// footprintFiles is how many files are listed for some work.
	footprintFiles = 10
	// maxTitle bounds the title in a row, and maxValue any other text that the project gives.
	maxTitle, maxValue = 200, 300
	// shortList is how many rows a list of hints has under the usual budget.
	shortList = 8
)

func (s *subject) describeWork(ctx context.Context) {
	graph, v, node := s.graph, s.Vertex, s.graph.Node(s.Vertex)
	s.whole = output{
		ID: s.ID, Kind: node.Kind, Title: s.clip(node.Title), Status: node.Status, Readiness: graph.Plan().Readiness(v),
		File: graph.File(v), Line: node.Line, Progress: new(agenda.ProgressOf(graph, v)), Priority: node.Priority,
		Tags: list.First(node.Tags, 20), Assignees: list.First(node.Assignees, 20), Attributes: s.attributes(), Notes: s.index.Notes(),
	}
	if parent := agenda.Parent(graph, v); parent != core.Nowhere {
		s.whole.Parent, s.drawn = new(s.workRow(parent)), append(s.drawn, parent)
	}
	s.explain(ctx)

	s.body, s.context = divide(graph.Origin(v), node.Body), divide(graph.Origin(v), nil)
	if spec := agenda.SpecOf(graph, v); spec != v {
		s.context = divide(graph.Origin(spec), graph.Node(spec).Body)
	}
	s.body.name, s.body.put = "text", func(document *output, kept string) { document.Body = kept }
	s.context.name, s.context.put = "the spec's text", func(document *output, kept string) { document.Context = kept }
	s.stocks = append(s.stocks, s.body, s.context)

	open, finished := s.offerTasks()
	needs, others := s.offerRelations()
	files, hints := s.offerFootprint()
	s.order(needs, open, files, finished, slices.Concat([]supply{s.offerLessons(ctx)}, others, hints))
}

// order says what is kept first. Each part gets a share before any gets all that it wants.
func (s *subject) order(needs, open, files, finished supply, hints []supply) {
	const ample = 2000
	own := func(of worth) supply { return portion{s.body, of} }
	above := func(of worth) supply { return portion{s.context, of} }
	if s.budget >= ample {
		s.steps = append(s.steps, step{files, 50})
	}
	if s.whole.Readiness == "" { // Of finished work, a reader wants to know what it was.
		s.steps = append(s.steps, step{own(summary), 40})
	}
	s.steps = append(s.steps, []step{{needs, 10}, {own(criteria), 45}, {open, 30}, {own(summary), 15}, {own(criteria), 60}, {open, 45}}...)
	if s.budget < ample {
		s.steps = append(s.steps, step{own(criteria), 100}, step{open, 100}, step{files, 20})
	}
	for _, hint := range hints {
		s.steps = append(s.steps, step{hint, 4})
	}
	s.steps = append(s.steps, []step{
		{own(criteria), 100}, {open, 100}, {needs, 100}, {own(requirements), 25}, {own(summary), 30}, {own(detail), 25},
		{above(summary), 10}, {above(criteria), 15}, {own(requirements), 100}, {own(summary), 100}, {own(detail), 100},
		{above(requirements), 15}, {files, 100}, {finished, 10}, {own(background), 100},
	}...)
	for _, hint := range append(hints, finished) {
		s.steps = append(s.steps, step{hint, 100})
	}
	// Of a task's spec, only what bears on every task is repeated.
	if s.budget == 0 || s.budget > defaultBudget {
		for of := range background + 1 {
			s.steps = append(s.steps, step{above(of), 100})
		}
	} else {
		s.steps = append(s.steps, step{above(summary), 20}, step{above(criteria), 25})
	}
}

func (s *subject) clip(text string) string {
	if s.budget == 0 {
		return text
	}
	return view.Clip(text, maxValue)
}

func (s *subject) attributes() sdk.Object {
	const maxAttributes = 20
	node, attributes := s.graph.Node(s.Vertex), sdk.Object{}
	dated := []sdk.Attribute{
		{Name: "area", Value: node.Area}, {Name: "created", Value: string(node.Created)}, {Name: "updated", Value: string(node.Updated)},
	}
	for _, one := range slices.Concat(list.First(node.Attributes, maxAttributes), dated) {
		if one.Value != "" && !slices.ContainsFunc(attributes, func(field sdk.Field) bool { return field.Name == one.Name }) {
			attributes = append(attributes, sdk.Field{Name: one.Name, Value: sdk.String(s.clip(one.Value))})
		}
	}
	return attributes
}

func (s *subject) workRow(v core.Vertex) workRow {
	node := s.graph.Node(v)
	return workRow{ID: s.graph.ID(v), Title: view.Clip(node.Title, maxTitle), Status: view.Status(node).Text}
}

// explain says why the work waits, or what it calls for.
func (s *subject) explain(ctx context.Context) {
	const maxBlockers = 5
	graph, v, plan := s.graph, s.Vertex, s.graph.Plan()
	if s.whole.Readiness == "" {
		if node := graph.Node(v); node.Kind == sdk.KindTask && !node.State.Finished() {
			s.whole.Reason = "the work that it is a part of is finished"
		}
		return
	}
	item := agenda.Rank(graph, []core.Vertex{v})[0]
	s.whole.Action = item.Action
	if item.Action == agenda.Children && graph.Node(v).HasTasks && !agenda.PlansTasks(s.session, graph.Origin(v).Source) {
		s.whole.Action = agenda.Work // as next offers it
	}
	var reasons []string
	if s.whole.Readiness == sdk.Deadlocked {
		planned := schedule.New(ctx, s.session, graph, v)
		deadlock := planned.Deadlocks[slices.IndexFunc(planned.Deadlocks, func(one core.Deadlock) bool { return one.Vertex == v })]
		reasons = append(reasons, s.clip(planned.Cause(deadlock)), "fix: "+planned.Fix(deadlock))
	}
	if blockers := agenda.Blockers(graph, v); len(blockers) > 0 {
		waits := "waits for " + view.Some(view.IDs(graph, blockers), maxBlockers)
		if direct := plan.Blockers(v); len(direct) == 1 && graph.Node(direct[0]).Kind == sdk.KindStage && graph.Node(direct[0]).Title != "" {
			waits += " (" + view.Clip(graph.Node(direct[0]).Title, 60) + ")"
		}
		reasons = slices.Insert(reasons, 0, waits)
	}
	if hold := view.Hold(graph, v); hold != "" {
		reasons = append(reasons, "on hold: "+s.clip(hold))
	}
	switch {
	case item.Action == agenda.Close:
		reasons = append(reasons, "every part is finished, so it can be closed")
	case item.Action == agenda.Children && len(reasons) == 0:
		reasons = append(reasons, s.firstStep())
	case graph.Node(v).Draft:
		reasons = append(reasons, "it is a draft")
	}
	s.whole.Reason = cmp.Or(strings.Join(reasons, "; "), "nothing blocks it")
}

// firstStep names the parts to start with.
func (s *subject) firstStep() string {
	ready := agenda.Rank(s.graph, list.Filter(s.parts(), func(v core.Vertex) bool { return s.graph.Plan().Readiness(v) == sdk.Ready }))
	if len(ready) == 0 {
		return "none of its unfinished parts can start"
	}
	ready = list.Filter(ready, func(item *agenda.Item) bool { return item.Action == ready[0].Action })
	names := view.Some(list.Map(ready, func(item *agenda.Item) string { return s.graph.ID(item.Vertex) }), 3)
	if ready[0].Action == agenda.Close {
		return "close " + names
	}
	return "start with " + names
}

func (s *subject) offerFootprint() (files supply, hints []supply) {
	likely := s.index.Files(s.Vertex, footprintFiles)
	s.paths = list.Map(likely, func(file footprint.File) string { return file.ID })
	files = offer(s, func(document *output) **[]fileRow { return &document.Files }, list.Map(likely, func(file footprint.File) fileRow {
		return fileRow{ID: file.ID, Basis: file.Basis, Score: file.Score, Reason: view.Clip(file.Reason, maxTitle)}
	}), "files", "")
	others := list.Map(s.index.OtherFiles(s.Vertex), func(file footprint.File) string { return file.ID })
	commits := list.Map(s.index.Commits(s.Vertex), func(commit footprint.Commit) commitRow {
		return commitRow{
			ID: commit.ID[:min(len(commit.ID), 10)], Date: commit.Time.Format(time.DateOnly), Subject: view.Clip(commit.Subject, maxTitle),
		}
	})
	return files, []supply{
		s.offerTests(list.Map(likely, func(file footprint.File) float64 { return file.Score })),
		offer(s, func(document *output) **[]commitRow { return &document.Commits }, commits, "commits", "").atMost(shortList, s.budget),
		offer(s, func(document *output) **[]string { return &document.OtherFiles }, others, "other files", "").atMost(shortList, s.budget),
	}
}
