// Package plan orders the unfinished work into phases, and explains what cannot be.
package plan

import (
	"context"
	"fmt"
	"reflect"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/schedule"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// Question orders the unfinished work into phases.
var Question = &query.Question{
	Name: "plan", Summary: "Order the unfinished work into phases, and explain what is stuck",
	Doc:      "With REF, only what that still needs is planned.",
	Examples: []string{"plan", "plan checkout --format markdown", "plan --tasks --format dot | dot -Tsvg > plan.svg"},
	ReadOnly: true,
	Tool: query.Tool{
		Doc:    "Order the unfinished work into phases, with the critical path, and the cause and fix of each deadlock.",
		When:   "for the order of all unfinished work, or why something is stuck.",
		Narrow: "target, or next for only what can start", Conclusions: []string{"deadlocked", "critical_path"}, Core: true,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

type request struct {
	target                 string
	tasks, specsOnly, fail bool
}

func (r *request) Params() []query.Param {
	return []query.Param{
		{Name: "target", Arg: "REF", Names: query.Ref, Value: query.String(&r.target), Doc: "keep only what this spec still needs"},
		{Name: "tasks", Value: query.Bool(&r.tasks), Doc: "plan the tasks inside specs too"},
		{Name: "specs-only", Value: query.Bool(&r.specsOnly), Doc: "leave out the tasks of formats that plan them"},
		{Name: "fail", Value: query.Bool(&r.fail), Gate: true, Offered: query.CommandOnly, Doc: "exit 3 if anything is deadlocked"},
	}
}

// Result is the plan of all the unfinished work, or of what a target still needs.
type Result struct {
	*schedule.Schedule
	// Target is [core.Nowhere] if all the work is planned.
	Target core.Vertex

	plan *core.Plan
	// specsOnlyFlag is set if the plan may hold tasks that were not asked for.
	specsOnlyFlag string
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	if r.tasks && r.specsOnly {
		return nil, query.Errorf(query.Usage, "%s and %s exclude each other", session.Flag("tasks"), session.Flag("specs-only"))
	}
	need := schedule.Need(r.tasks)
	need.PlannedTasks = need.PlannedTasks && !r.specsOnly
	var references []string
	if r.target != "" {
		references = append(references, r.target)
	}
	graph, targets, err := lookup.Load(ctx, session, need, []sdk.Content{sdk.ContentTasks}, references...)
	if err != nil {
		return nil, err
	}
	target := core.Nowhere
	for _, match := range targets {
		target = match.Vertex
		if !match.IsWork(graph) {
			return nil, query.Errorf(query.NotFound, "%s is not a spec or a task, so it has no plan", match.ID)
		}
	}
	found := &Result{Schedule: schedule.New(ctx, session, graph, target), Target: target, plan: graph.Plan()}
	if need.PlannedTasks && target == core.Nowhere {
		found.specsOnlyFlag = session.Flag("specs-only")
	}
	answer := session.NewAnswer(graph, view.NewSet(graph, found.Work).Concerns)
	if !found.FixesMinimal {
		fix := "run " + session.Command("cycles") + ", which tries for longer"
		answer.Diagnostics = append(answer.Diagnostics, view.BudgetReached("the fixes end every cycle but some may be needless", fix))
	}
	answer.Failed = len(found.Deadlocks) > 0
	return answer.With(found), nil
}

// dependencies returns all that a vertex depends on, finished or not.
func (r *Result) dependencies(v core.Vertex) (needed []core.Vertex) {
	last := v
	for _, arc := range r.Graph.Out(v) {
		if core.Dependencies(arc) && arc.To != v && arc.To != last {
			needed = append(needed, arc.To)
			last = arc.To
		}
	}
	return needed
}

// Headline sums up the plan in one sentence.
func (r *Result) Headline() string {
	switch {
	case len(r.Work) == 0 && r.Target != core.Nowhere:
		return "Nothing to plan: " + r.Graph.ID(r.Target) + " is finished."
	case r.Graph.Len() == 0:
		return view.None(r.Graph, "Nothing to plan: the project has no specs")
	case len(r.Work) == 0:
		return view.None(r.Graph, "Nothing to plan: no work is unfinished")
	}
	counts := r.Summary()
	text := fmt.Sprintf("%d unfinished: %d ready, %d blocked", counts.Unfinished, counts.Ready, counts.Blocked)
	if counts.Deadlocked > 0 {
		text += fmt.Sprintf(", %d deadlocked", counts.Deadlocked)
	}
	return text + "; " + report.Count(counts.Phases, "phase") + "."
}
