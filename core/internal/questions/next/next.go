// Package next lists the work that can start now.
package next

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/schedule"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// Question is next.
var Question = &query.Question{
	Name: "next", Summary: "List what can start now, the most pressing first",
	Examples: []string{"next", "next --tasks --json"},
	ReadOnly: true,
	Tool: query.Tool{
		Doc: "List the work that nothing blocks, the most pressing first, each with its reason.", When: "to choose what to work on.", Core: true,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

type request struct{ tasks bool }

func (r *request) Params() []query.Param {
	return []query.Param{{Name: "tasks", Value: query.Bool(&r.tasks), Doc: "offer the tasks inside specs too"}}
}

type output struct {
	Ready []readyRow `json:"ready"`
}

type readyRow struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Reason string `json:"reason"`
}

type candidate struct {
	vertex   core.Vertex
	node     *sdk.Node
	chain    int
	unblocks []core.Vertex
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	graph, err := session.Load(ctx, schedule.Need(r.tasks))
	if err != nil {
		return nil, err
	}
	plan := graph.Plan()
	work := plan.Work(core.Nowhere)
	var candidates []candidate
	for _, v := range work {
		if plan.Readiness(v) == sdk.Ready {
			candidates = append(candidates, candidate{vertex: v, node: graph.Node(v), chain: plan.ChainBehind(v), unblocks: plan.Unblocks(v)})
		}
	}
	slices.SortStableFunc(candidates, morePressing)

	answer := session.NewAnswer(graph, view.NewSet(graph, work).Concerns)
	answer.Document = func() sdk.Object {
		return query.Encode(output{Ready: list.Map(candidates, func(one candidate) readyRow {
			return readyRow{ID: graph.ID(one.vertex), Title: one.node.Title, Reason: one.reason()}
		})})
	}
	answer.Report = func() []sdk.Section { return nextReport(session, graph, candidates, len(work)) }
	answer.Picture = func() sdk.Picture { return nextPicture(graph, candidates) }
	return answer, nil
}

func morePressing(a, b candidate) int {
	return cmp.Or(
		cmp.Compare(list.OneIf(b.node.State == sdk.StateActive), list.OneIf(a.node.State == sdk.StateActive)),
		cmp.Compare(b.chain, a.chain),
		cmp.Compare(len(b.unblocks), len(a.unblocks)),
		cmp.Compare(list.OneIf(a.node.Urgency == 0), list.OneIf(b.node.Urgency == 0)),
		cmp.Compare(a.node.Urgency, b.node.Urgency),
	)
}

func (o candidate) reason() string {
	var reasons []string
	if o.node.State == sdk.StateActive {
		reasons = append(reasons, "in progress")
	}
	if o.chain > 0 {
		reasons = append(reasons, fmt.Sprintf("a chain of %d waits on it", o.chain))
	}
	if len(o.unblocks) > 0 {
		reasons = append(reasons, "unblocks "+strconv.Itoa(len(o.unblocks)))
	}
	if o.node.Priority != "" {
		reasons = append(reasons, "priority "+o.node.Priority)
	}
	return cmp.Or(strings.Join(reasons, "; "), "nothing blocks it")
}

func nextReport(session *query.Session, graph *core.Graph, candidates []candidate, unfinished int) []sdk.Section {
	switch {
	case unfinished == 0:
		return []sdk.Section{report.Sentence(report.Plain(view.None(graph, "Nothing to start: no work is unfinished")))}
	case len(candidates) == 0:
		return []sdk.Section{report.Sentence(report.Plain(fmt.Sprintf("Nothing can start now, of %d unfinished. ", unfinished)), report.Step(session.Command("plan")), report.Plain(" says why."))}
	}
	return []sdk.Section{{
		Title: fmt.Sprintf("Ready (%d of %d unfinished)", len(candidates), unfinished), Columns: report.Shorten(1, report.Columns("Spec", "Title", "Why")),
		Rows: list.Map(candidates, func(one candidate) []sdk.Span {
			return []sdk.Span{report.Code(graph.ID(one.vertex)), report.Plain(one.node.Title), report.Plain(one.reason())}
		}),
	}}
}

func nextPicture(graph *core.Graph, candidates []candidate) sdk.Picture {
	drawing := view.NewCanvas(graph, "Ready to start", list.Map(candidates, func(one candidate) core.Vertex { return one.vertex }))
	drawing.Staged = true
	ready, unblocked := 0, 0
	for _, one := range candidates {
		if ready == 0 {
			ready = drawing.AddGroup("Ready", false)
		}
		drawing.Node(one.vertex).Group = ready
		for _, v := range one.unblocks {
			if unblocked == 0 {
				unblocked = drawing.AddGroup("Waiting for these", false)
			}
			drawing.Node(v).Group = unblocked
		}
	}
	drawing.Connect(func(arc core.Arc) bool { return core.Dependencies(arc) && graph.Plan().Readiness(arc.To) == sdk.Ready }, nil)
	return drawing.Picture
}
