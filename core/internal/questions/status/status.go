// Package status sums up a project on one screen.
package status

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/branches"
	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/gaps"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/schedule"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
)

// Question sums up the work, the problems and the code of a project.
var Question = &query.Question{
	Name: "status", Summary: "Sum up the project on one screen",
	Doc:      "It says what is under way, what to start, what holds up the most, and what is out of date or wrong.",
	Examples: []string{"status", "status --assignee kim", "status --format markdown"},
	ReadOnly: true,
	Tool: query.Tool{
		Doc:         "Sum up the project in 1,000 tokens: what is under way, what to start, bottlenecks, problems and the code's folders.",
		When:        "first, to get oriented.",
		Conclusions: []string{"notes", "sources", "active", "in_flight", "next", "bottlenecks", "closable", "stuck"},
		Core:        true,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

// maxRows is the most rows that a view shows of any list.
const maxRows = 5

type request struct {
	asWritten bool
	filter    agenda.Filter
}

func (r *request) Params() []query.Param {
	return append(r.filter.Params(), evidence.AsWrittenParam(&r.asWritten))
}

// Result is where a project stands. Its lists have the most pressing first.
type Result struct {
	*schedule.Schedule
	Sources []Source
	// Projects is empty unless there are several.
	Projects []Project
	Counts   Counts
	// Active is under way, Next can start now, and Closable has every part finished.
	Active, Next, Closable []*agenda.Item
	// InFlight has the branches that have taken work.
	InFlight []branches.Summary
	// Bottlenecks may be only the first of BottleneckCount.
	Bottlenecks     []agenda.Bottleneck
	BottleneckCount int
	// Findings is the evidence about all the work, and Drift counts that about the work which the filter keeps.
	Findings *evidence.Findings
	Drift    evidence.Counts
	Problems Problems
	Code     Code
	Notes    []string

	session *query.Session
	filter  *agenda.Filter
	agenda  *agenda.Agenda
	gaps    gaps.List
}

// Counts counts the work that the filter keeps.
type Counts struct {
	schedule.Summary
	// OnHold counts the blocked work that its own tool holds back.
	OnHold int `json:"on_hold"`
	// Finished counts the work that is done or archived.
	Finished int `json:"finished"`
	// ToArchive counts the finished specs that their own tool has yet to file away.
	ToArchive int `json:"to_archive"`
}

// Problems counts what check finds.
type Problems struct {
	// Errors counts the errors.
	Errors int `json:"errors"`
	// Warnings counts the warnings.
	Warnings int `json:"warnings"`
	// OnFinishedWork counts those of either kind that are only about finished work.
	OnFinishedWork int `json:"-"`
}

// checkResult is what status needs of the result of check.
type checkResult interface{ OnFinishedWork() int }

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	loader := evidence.NewLoader(ctx, session, evidence.Options{AsWritten: r.asWritten})
	defer loader.Close()
	var (
		graph, whole *core.Graph
		findings     *evidence.Findings
		checked      *query.Answer
	)
	readCode := func() (err error) {
		// This is what check usually reads, so the code is scanned once.
		if whole, err = session.Load(ctx, query.Need{Content: sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentCode}); err == nil {
			checked, err = session.Ask(ctx, "check", nil, nil)
		}
		return err
	}
	readWork := func() (err error) {
		if findings, err = loader.Load(ctx); err != nil {
			return err
		}
		if graph, err = loader.Planned(ctx, false); err != nil && query.ErrorOf(err).Kind == query.NoSource {
			graph = findings.Graph
			return nil
		}
		return err
	}
	err := parallel.Do(ctx, readCode, readWork)
	if err != nil {
		return nil, err
	}
	result := &Result{
		Schedule: schedule.New(ctx, session, graph, core.Nowhere), Code: codeOf(whole), Findings: findings, InFlight: findings.Branches.Rows(),

		session: session, filter: &r.filter, agenda: findings.Agenda(graph), gaps: gaps.Of(session, whole),
	}
	result.applyFilter()
	result.count()
	result.rank()
	result.addTrackers()
	result.addProjects()

	if result.Problems, err = problemsOf(checked); err != nil {
		return nil, err
	}
	answer := &query.Answer{Limit: maxProjects}
	if session.Strict { // Otherwise the problems are only counted.
		answer.Diagnostics = checked.Diagnostics
	}
	return answer.With(result), nil
}

func (r *Result) applyFilter() {
	r.Notes = slices.Concat(r.filter.Notes(r.Graph, r.Work), r.Findings.Notes)
	r.Work = r.filter.Apply(r.Graph, r.Work)
	kept := view.NewSet(r.Graph, r.Work)
	r.Deadlocks = list.Filter(r.Deadlocks, func(deadlock core.Deadlock) bool { return kept[deadlock.Vertex] })
}

func (r *Result) count() {
	plan := r.Graph.Plan()
	finished := list.Filter(view.All(r.Graph), func(v core.Vertex) bool {
		return r.Graph.InScope(v) && r.Graph.Node(v).Kind.IsWork() && !plan.Unfinished(v)
	})
	r.Counts = Counts{Summary: r.Summary(), Finished: len(r.filter.Apply(r.Graph, finished))}
	// Drift counts every task, though only those of some formats are planned.
	full := r.Findings.Graph
	r.Drift = evidence.Count(r.Findings.Agenda(full).Rank(r.filter.Apply(full, full.Plan().Work(core.Nowhere))))
	r.Counts.ToArchive = len(r.filter.Apply(full, list.Filter(view.All(full), func(v core.Vertex) bool {
		node := full.Node(v)
		return full.InScope(v) && node.Kind == sdk.KindSpec && node.State == sdk.StateDone && len(node.Close) > 0
	})))
	r.Counts.Phases = 0
	for _, v := range r.Work {
		r.Counts.Phases = max(r.Counts.Phases, plan.Phase(v))
		r.Counts.OnHold += list.OneIf(plan.Readiness(v) == sdk.Blocked && plan.HeldBy(v) != core.Nowhere)
	}
}

func (r *Result) rank() {
	plan := r.Graph.Plan()
	for _, item := range r.agenda.Rank(r.Work) {
		if item.Action == agenda.Close {
			r.Closable = append(r.Closable, item)
		}
		if item.Action == agenda.Close || item.Action.IsFromEvidence() {
			continue
		}
		if item.UnderWay() && (item.Node().Kind == sdk.KindSpec || item.Node().State == sdk.StateActive) {
			r.Active = append(r.Active, item)
		}
		if item.Action == agenda.Work && plan.Readiness(item.Vertex) == sdk.Ready {
			r.Next = append(r.Next, item)
		}
	}
	r.Next = agenda.InTurn(r.Next)
	heldLast := func(item *agenda.Item) int { return list.OneIf(plan.HeldBy(item.Vertex) != core.Nowhere) }
	slices.SortStableFunc(r.Active, func(a, b *agenda.Item) int { return cmp.Compare(heldLast(a), heldLast(b)) })
	waitingLast := func(deadlock core.Deadlock) int { return list.OneIf(deadlock.Cause == core.CauseWaiting) }
	slices.SortStableFunc(r.Deadlocks, func(a, b core.Deadlock) int { return cmp.Compare(waitingLast(a), waitingLast(b)) })
	r.findBottlenecks()
}

// findBottlenecks leaves out the first rows of the ready work, which already say what they unblock.
func (r *Result) findBottlenecks() {
	listed := list.First(r.Next, maxRows)
	candidates := list.Filter(r.Work, func(v core.Vertex) bool {
		item := r.agenda.Item(v)
		return !item.Action.IsFromEvidence() && !slices.Contains(listed, item)
	})
	r.Bottlenecks, r.BottleneckCount = agenda.Bottlenecks(r.Graph, candidates)
}

func problemsOf(checked *query.Answer) (Problems, error) {
	result, err := query.ResultOf[checkResult](checked)
	if err != nil {
		return Problems{}, err
	}
	problems := Problems{OnFinishedWork: result.OnFinishedWork()}
	for _, found := range checked.Diagnostics {
		problems.Errors += list.OneIf(found.Severity == sdk.SeverityError)
		problems.Warnings += list.OneIf(found.Severity == sdk.SeverityWarning)
	}
	return problems, nil
}
