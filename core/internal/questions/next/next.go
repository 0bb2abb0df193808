// Package next lists the work that can start now.
package next

import (
	"context"
	"reflect"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question lists the work that nothing blocks.
var Question = &query.Question{
	Name: "next", Summary: "List what can start now, the most pressing first",
	Doc:      "Work that only needs closing, and umbrellas whose parts are the work, are listed apart.",
	Examples: []string{"next", "next --tag api --limit 5", "next --parallel 3", "next --tasks --json"},
	ReadOnly: true,
	Tool: query.Tool{
		Doc:  "List the work that nothing blocks, the most pressing first, with reasons. Start a row whose action is work.",
		When: "with limit 5, to choose what to work on.", Narrow: "limit or tag",
		Conclusions: []string{"picks", "conflicts", "notes"}, Core: true,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

type request struct {
	tasks    bool
	limit    *int
	parallel *int
	filter   agenda.Filter
}

func (r *request) Params() []query.Param {
	return append([]query.Param{
		{Name: "tasks", Value: query.Bool(&r.tasks), Doc: "offer the tasks inside specs too"},
		{Name: "limit", Value: query.OptionalInt(&r.limit, 0), Doc: "show at most `N` rows of each list; 0 is no limit"},
		{Name: "parallel", Value: query.OptionalInt(&r.parallel, 0), Min: 1, Doc: "pick up to `N` that will not meet in the same files"},
	}, r.filter.Params()...)
}

// Result is the work that can start.
type Result struct {
	Graph *core.Graph
	// Unfinished is the work that the filter keeps.
	Unfinished []core.Vertex
	// Ready is the part of it that nothing blocks, the most pressing first.
	Ready []*agenda.Item
	// Parallel is nil unless work to do side by side was asked for.
	Parallel *Parallel
	Notes    []string

	*request
	session *query.Session
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	result := &Result{request: r, session: session}
	if r.parallel != nil {
		if err := result.pickParallel(ctx); err != nil {
			return nil, err
		}
	} else {
		graph, err := session.Load(ctx, agenda.Need(r.tasks))
		if err != nil {
			return nil, err
		}
		result.rank(graph)
	}
	answer := session.NewAnswer(result.Graph, view.NewSet(result.Graph, result.Unfinished).Concerns)
	if r.limit != nil {
		answer.Limit = *r.limit
	}
	return answer.With(result), nil
}

func (r *Result) rank(graph *core.Graph) {
	plan := graph.Plan()
	all := plan.Work(core.Nowhere)
	r.Graph = graph
	r.Unfinished = r.filter.Apply(graph, all)
	r.Notes = r.filter.Notes(graph, all)
	r.Ready = agenda.New(graph).Rank(list.Filter(r.Unfinished, func(v core.Vertex) bool { return plan.Readiness(v) == sdk.Ready }))
}

func (r *Result) withAction(action agenda.Action) []*agenda.Item {
	return list.Filter(r.Ready, func(item *agenda.Item) bool { return item.Action == action })
}

// listed returns the rows of the answer: all that is ready, or the picks among it.
func (r *Result) listed() []*agenda.Item {
	if r.Parallel != nil {
		return r.Parallel.Picked
	}
	return r.Ready
}
