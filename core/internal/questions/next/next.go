// Package next lists the work that can start now.
package next

import (
	"context"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question lists the work that nothing blocks.
var Question = &query.Question{
	Name: "next", Summary: "List what can start now, the most pressing first",
	Doc: `Work that looks built, has stalled, is set aside or only needs closing is listed apart,
and so are umbrellas whose parts are the work.`,
	Examples: []string{"next", "next --tag api --limit 5", "next --parallel 3", "next --tasks --json"},
	ReadOnly: true,
	Tool: query.Tool{
		Doc:  "List the work that nothing blocks, the most pressing first, with reasons. Start a row whose action is work.",
		When: "with limit 5, to choose what to work on.", Narrow: "limit or tag",
		Ranked: true, Core: true,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

type request struct {
	tasks     bool
	asWritten bool
	limit     *int
	parallel  *int
	filter    agenda.Filter
}

func (r *request) Params() []query.Param {
	return append([]query.Param{
		{Name: "tasks", Value: query.Bool(&r.tasks), Doc: "offer the tasks inside specs too"},
		{Name: "limit", Value: query.OptionalInt(&r.limit, 0), Doc: "show at most `N` rows of each list; 0 is no limit"},
		{Name: "parallel", Value: query.OptionalInt(&r.parallel, 0), Min: 1, Doc: "pick up to `N` that will not meet in the same files"},
		evidence.AsWrittenParam(&r.asWritten),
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
	// drift counts the unfinished work that evidence takes out of the list.
	drift evidence.Counts
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	result := &Result{request: r, session: session}
	if err := result.find(ctx); err != nil {
		return nil, err
	}
	answer := session.NewAnswer(result.Graph, view.NewSet(result.Graph, result.Unfinished).Concerns)
	if r.limit != nil {
		answer.Limit = *r.limit
	}
	return answer.With(result), nil
}

func (r *Result) find(ctx context.Context) error {
	if r.parallel != nil {
		return r.pickParallel(ctx)
	}
	loader := evidence.NewLoader(ctx, r.session, evidence.Options{AsWritten: r.asWritten})
	defer loader.Close()
	graph, err := loader.Planned(ctx, r.tasks)
	if err != nil {
		return err
	}
	findings := &evidence.Findings{}
	if len(graph.Plan().Work(core.Nowhere)) > 0 {
		if findings, err = loader.Load(ctx); err != nil {
			return err
		}
	}
	r.rank(graph, findings)
	return nil
}

func (r *Result) rank(graph *core.Graph, findings *evidence.Findings) {
	all := graph.Plan().Work(core.Nowhere)
	r.Graph = graph
	r.Unfinished = r.filter.Apply(graph, all)
	r.Notes = slices.Concat(r.filter.Notes(graph, all), findings.Notes)
	items := findings.Agenda(graph).Rank(r.Unfinished)
	r.Ready = agenda.InTurn(list.Filter(items, func(item *agenda.Item) bool { return graph.Plan().Readiness(item.Vertex) == sdk.Ready }))
	r.drift = evidence.Count(items)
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
