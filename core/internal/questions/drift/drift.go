// Package drift lists where the plan and the repository disagree.
package drift

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
)

// Question lists the unfinished work that looks built, has stalled, is set aside or only needs closing.
var Question = &query.Question{
	Name: "drift", Summary: "List where the plan and the repository disagree",
	Doc: `It finds unfinished work that looks built, has stalled, is set aside or only needs closing.
Each row has evidence to check, and the command or the edit that would put the plan right.`,
	Examples: []string{"drift", "drift --limit 0", "drift --fail"},
	ReadOnly: true,
	Tool: query.Tool{
		Doc:  "List unfinished work that looks built, has stalled or is set aside, with evidence and the fix. Check the evidence before a fix.",
		When: "to bring the plan up to date with the code.", Narrow: "limit or tag", Conclusions: []string{"notes"},
		Ranked: true, Core: true,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

type request struct {
	limit  *int
	fail   bool
	filter agenda.Filter
}

func (r *request) Params() []query.Param {
	return append([]query.Param{
		{Name: "limit", Value: query.OptionalInt(&r.limit, 0), Doc: "show at most `N` rows of each list; 0 is no limit"},
		{
			Name: "fail", Value: query.Bool(&r.fail), Gate: true, Offered: query.CommandOnly,
			Doc: "exit 3 if anything looks built, or history is missing",
		},
	}, r.filter.Params()...)
}

// Result has a list for each way in which the plan can be out of date. Each has the strongest evidence first.
type Result struct {
	Built, Stalled, SetAside, Closable []Row
	Notes                              []string

	findings *evidence.Findings
	session  *query.Session
	limit    *int
	// isUnchecked says that history was missing, so that finding nothing is no all-clear.
	isUnchecked bool
}

// Row is a spec, or a task that differs from its spec.
type Row struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Score is the strength of the evidence, from 0 to 1. It is no probability.
	Score  float64 `json:"score"`
	Reason string  `json:"reason"`
	// Evidence has the commits and lines to check.
	Evidence []evidence.Evidence `json:"evidence"`
	// Fix is the command or the edit that would put the plan right.
	Fix string `json:"fix"`

	vertex core.Vertex
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	loader := evidence.NewLoader(ctx, session, evidence.Options{})
	defer loader.Close()
	graph, err := session.Load(ctx, query.Need{Content: evidence.Content})
	if err != nil {
		return nil, err
	}
	findings, err := loader.Check(ctx, graph, nil)
	if err != nil {
		return nil, err
	}
	all := graph.Plan().Work(core.Nowhere)
	work := r.filter.Apply(graph, all)
	result := &Result{findings: findings, session: session, limit: r.limit}
	result.Notes = slices.Concat(r.filter.Notes(graph, all), findings.Notes, findings.HistoryNotes)
	result.isUnchecked = len(work) > 0 && (findings.Unchecked || len(findings.HistoryNotes) > 0)
	for _, item := range findings.Agenda(graph).Rank(work) {
		result.add(item)
	}
	for _, rows := range [][]Row{result.Built, result.Stalled} {
		slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Score, a.Score) })
	}
	answer := session.NewAnswer(graph, view.NewSet(graph, work).Concerns).With(result)
	answer.Failed = len(result.Built) > 0 || result.isUnchecked
	if r.limit != nil {
		answer.Limit = *r.limit
	}
	return answer, nil
}

func (r *Result) add(item *agenda.Item) {
	if item.FollowsParent() {
		return
	}
	graph := r.findings.Graph
	finding := r.findings.ByID[item.ID()]
	row := Row{
		ID: item.ID(), Title: item.Node().Title, Score: finding.Score, Reason: item.Reason(), Evidence: finding.Evidence, vertex: item.Vertex,
	}
	switch item.Action {
	case agenda.Verify:
		row.Fix = closeFix(graph, item.Vertex)
		r.Built = append(r.Built, row)
	case agenda.Stalled:
		row.Fix = "resume it, or " + dropFix(graph, item.Vertex)
		r.Stalled = append(r.Stalled, row)
	case agenda.Aside:
		row.Fix = dropFix(graph, item.Vertex)
		r.SetAside = append(r.SetAside, row)
	case agenda.Close:
		row.Score = 1
		row.Reason = "every part is finished"
		row.Evidence = []evidence.Evidence{{Kind: evidence.Statement, Text: item.Reason(), File: graph.File(item.Vertex), Line: item.Node().Line}}
		row.Fix = closeFix(graph, item.Vertex)
		r.Closable = append(r.Closable, row)
	}
}
