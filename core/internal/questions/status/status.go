// Package status sums up a project on one screen.
package status

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/gaps"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/schedule"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question is status.
var Question = &query.Question{
	Name: "status", Summary: "Sum up the project on one screen",
	Doc:      "It says what is under way, what to start, what holds up the most, and what is wrong.",
	Examples: []string{"status", "status --assignee kim", "status --format markdown"},
	ReadOnly: true,
	Tool: query.Tool{
		Doc:  "Sum up the project in 1,000 tokens: what is under way, what to start, bottlenecks, problems and the code's folders.",
		When: "first, to get oriented.", Conclusions: []string{"notes", "sources", "active", "next", "bottlenecks", "closable", "stuck"},
		Core: true,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

// maxRows is the most rows in any list.
const maxRows = 5

type request struct{ filter agenda.Filter }

func (r *request) Params() []query.Param { return r.filter.Params() }

// overview is what status found.
type overview struct {
	*schedule.Schedule
	session *query.Session
	filter  *agenda.Filter

	sources []source
	summary summary
	// The lists are the most pressing first, and whole but for the bottlenecks.
	active, next, closable []*agenda.Item
	bottlenecks            []agenda.Bottleneck
	bottleneckCount        int
	problems               problems
	code                   code
	gaps                   gaps.List
	notes                  []string
	unread                 []sdk.Diagnostic
	// pastProblems counts those of the problems that are about finished work alone.
	pastProblems sdk.Int
	// diagnostics are those that the document will hold.
	diagnostics []sdk.Diagnostic
	shortNames  map[core.Vertex]string
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	// This is what check usually reads, so the code is scanned once.
	whole, err := session.Load(ctx, query.Need{Content: sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentCode})
	if err != nil {
		return nil, err
	}
	// The work is read as next reads it, so that the two agree.
	need := agenda.Need(false)
	need.Content |= sdk.ContentFolders
	graph, err := session.Load(ctx, need)
	if err != nil && query.ErrorOf(err).Kind == query.NoSource {
		graph = core.Link(nil)
	} else if err != nil {
		return nil, err
	}
	found := &overview{session: session, filter: &r.filter, code: codeOf(whole), shortNames: map[core.Vertex]string{}}
	found.gaps = gaps.Of(session, whole)
	found.plan(ctx, graph)
	found.findSources(ctx)
	checked, err := session.Ask(ctx, "check", nil, nil)
	if err != nil {
		return nil, err
	}
	found.problems, found.unread = problemsOf(checked), checked.Unread

	counts, _ := query.Field[sdk.Object](checked.Document(), "summary")
	found.pastProblems, _ = query.Field[sdk.Int](counts, "on_finished_work")

	answer := &query.Answer{Limit: maxRows}
	if session.Strict { // Otherwise the problems are only counted.
		answer.Diagnostics = checked.Diagnostics
	}
	found.diagnostics = first(slices.Concat(answer.Diagnostics, found.unread), maxRows)
	answer.Document, answer.Report, answer.Picture = found.document, found.report, found.picture
	return answer, nil
}

func (o *overview) plan(ctx context.Context, graph *core.Graph) {
	plan := graph.Plan()
	o.Schedule = schedule.New(ctx, o.session, graph, core.Nowhere)
	o.notes = o.filter.Notes(graph, o.Work)
	o.Work = o.filter.Apply(graph, o.Work)
	kept := view.NewSet(graph, o.Work)
	o.Deadlocks = list.Filter(o.Deadlocks, func(deadlock core.Deadlock) bool { return kept[deadlock.Vertex] })
	slices.SortStableFunc(o.Deadlocks, func(a, b core.Deadlock) int {
		return cmp.Compare(list.OneIf(a.Cause == core.CauseWaiting), list.OneIf(b.Cause == core.CauseWaiting))
	})
	finished := list.Filter(view.All(graph), func(v core.Vertex) bool { return graph.Node(v).Kind.IsWork() && !plan.Unfinished(v) })
	o.summary = summary{Summary: o.Summary(), Finished: len(o.filter.Apply(graph, finished))}
	o.summary.Phases = 0
	for _, v := range o.Work {
		o.summary.Phases = max(o.summary.Phases, plan.Phase(v))
		o.summary.OnHold += list.OneIf(plan.Readiness(v) == sdk.Blocked && plan.HeldBy(v) != core.Nowhere)
	}
	for _, item := range agenda.Rank(graph, o.Work) {
		if item.Action == agenda.Close {
			o.closable = append(o.closable, item)
			continue
		}
		if item.UnderWay() && (item.Node().Kind == sdk.KindSpec || item.Node().State == sdk.StateActive) {
			o.active = append(o.active, item)
		}
		if item.Action == agenda.Work && plan.Readiness(item.Vertex) == sdk.Ready {
			o.next = append(o.next, item)
		}
	}
	isHeld := func(item *agenda.Item) int { return list.OneIf(plan.HeldBy(item.Vertex) != core.Nowhere) }
	slices.SortStableFunc(o.active, func(a, b *agenda.Item) int { return cmp.Compare(isHeld(a), isHeld(b)) })
	o.bottlenecks, o.bottleneckCount = agenda.Bottlenecks(graph, o.Work)
}

func problemsOf(checked *query.Answer) (counts problems) {
	for _, found := range checked.Diagnostics {
		counts.Errors += list.OneIf(found.Severity == sdk.SeverityError)
		counts.Warnings += list.OneIf(found.Severity == sdk.SeverityWarning)
	}
	return counts
}

func (o *overview) picture() sdk.Picture {
	drawing := view.NewCanvas(o.Graph, "Status", nil)
	drawing.Notes = o.notes
	for _, part := range o.lists() {
		group := 0
		for _, row := range list.First(part.rows, maxRows) {
			if drawing.Has(row.vertex) {
				continue
			}
			if group == 0 {
				group = drawing.AddGroup(part.title, part.alert)
			}
			drawing.Node(row.vertex).Group = group
		}
	}
	drawing.Connect(view.ShownByDefault, nil)
	return drawing.Picture
}
