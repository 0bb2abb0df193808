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

// Question is next.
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

// offer is what next found.
type offer struct {
	*request
	session *query.Session
	graph   *core.Graph
	// unfinished is the work that the filter keeps, and ready those of it that can start, in order.
	unfinished []core.Vertex
	ready      []*agenda.Item
	notes      []string
	// team is set for parallel work.
	team *team
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	found := &offer{request: r, session: session}
	if r.parallel != nil {
		if err := found.pickTeam(ctx); err != nil {
			return nil, err
		}
	} else {
		graph, err := session.Load(ctx, agenda.Need(r.tasks))
		if err != nil {
			return nil, err
		}
		found.rank(graph)
	}
	answer := session.NewAnswer(found.graph, view.NewSet(found.graph, found.unfinished).Concerns)
	answer.Document, answer.Report, answer.Picture = found.document, found.report, found.picture
	if r.limit != nil {
		answer.Limit = *r.limit
	}
	return answer, nil
}

func (o *offer) rank(graph *core.Graph) {
	plan := graph.Plan()
	all := plan.Work(core.Nowhere)
	o.graph, o.unfinished, o.notes = graph, o.filter.Apply(graph, all), o.filter.Notes(graph, all)
	o.ready = agenda.Rank(graph, list.Filter(o.unfinished, func(v core.Vertex) bool { return plan.Readiness(v) == sdk.Ready }))
}

func (o *offer) withAction(action agenda.Action) []*agenda.Item {
	return list.Filter(o.ready, func(item *agenda.Item) bool { return item.Action == action })
}

// listed returns the rows of the answer: all that is ready, or the picks among it.
func (o *offer) listed() []*agenda.Item {
	if o.team != nil {
		return o.team.picked
	}
	return o.ready
}
