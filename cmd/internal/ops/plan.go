package ops

import (
	"cmp"
	"context"
	"strings"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// PlanRequest asks in what order the unfinished work can be done.
type PlanRequest struct {
	// Target, if set, keeps only what it still needs.
	Target string
	Tasks  bool
	// Fail makes a deadlock fail the gate.
	Fail bool
}

type schedule struct {
	*core.Plan
	graph     *core.Graph
	target    core.Vertex
	work      []core.Vertex
	phases    [][]core.Vertex
	deadlocks []core.Deadlock
	critical  []core.Vertex
	// fixesMinimal says that no fix of a cycle is needless.
	fixesMinimal bool
	// ambiguous holds the references that fit several specs, by spec and text.
	ambiguous map[[2]string]bool
}

func workNeed(tasks bool) workspace.Need {
	if tasks {
		return workspace.Need{Content: sdk.ContentSpecs | sdk.ContentTasks}
	}
	return workspace.Need{Content: sdk.ContentSpecs}
}

// Plan orders the unfinished work into phases, and explains what cannot be.
func (s *Session) Plan(ctx context.Context, request PlanRequest) (*Answer, error) {
	var references []string
	if request.Target != "" {
		references = []string{request.Target}
	}
	graph, targets, err := s.loadWith(ctx, workNeed(request.Tasks), []sdk.Content{sdk.ContentTasks}, references...)
	if err != nil {
		return nil, err
	}
	target := core.Nowhere
	if len(targets) > 0 {
		if target = targets[0]; !graph.Node(target).Kind.IsWork() {
			return nil, fault.New(fault.NotFound, "%s is not a spec or a task, so it has no plan", graph.ID(target))
		}
	}
	planned := newSchedule(ctx, graph, target)
	answer := s.answer("plan", graph, about(setOf(graph, planned.work)))
	if !planned.fixesMinimal {
		answer.Diagnostics = append(answer.Diagnostics, budgetReached("the fixes end every cycle but some may be needless", "run `spectool cycles`, which tries for longer"))
	}
	answer.GateFailed = request.Fail && len(planned.deadlocks) > 0
	answer.Document, answer.Report, answer.Picture = planned.document, planned.report, planned.picture
	return answer, ctx.Err()
}

// newSchedule plans all the work, or what a target still needs.
func newSchedule(ctx context.Context, graph *core.Graph, target core.Vertex) schedule {
	planned := schedule{Plan: graph.Plan(), graph: graph, target: target, ambiguous: map[[2]string]bool{}}
	for _, finding := range graph.Findings() {
		if finding.Code == codeAmbiguous {
			planned.ambiguous[[2]string{finding.Node, finding.Subject}] = true
		}
	}
	planned.work = planned.Work(target)
	for _, v := range planned.work {
		if phase := planned.Phase(v); phase > 0 {
			planned.phases = append(planned.phases, make([][]core.Vertex, max(phase-len(planned.phases), 0))...)
			planned.phases[phase-1] = append(planned.phases[phase-1], v)
		}
	}
	planned.deadlocks, planned.fixesMinimal = planned.Deadlocks(ctx, planned.work)
	planned.critical = planned.CriticalPath(planned.work)
	return planned
}

// dependencies returns all that a vertex depends on, finished or not.
func (s schedule) dependencies(v core.Vertex) sdk.Strings {
	var names sdk.Strings
	last := v
	for _, arc := range s.graph.Out(v) {
		if core.Dependencies(arc) && arc.To != v && arc.To != last {
			names, last = append(names, s.graph.ID(arc.To)), arc.To
		}
	}
	return names
}

// hold says why work with no unmet dependency cannot start, or returns "".
func (s schedule) hold(v core.Vertex) string {
	switch holder := s.HeldBy(v); holder {
	case core.Nowhere:
		return ""
	case v:
		return s.graph.Node(v).Hold
	default:
		return "parent " + s.graph.ID(holder) + ": " + s.graph.Node(holder).Hold
	}
}

// fix tells the user what to run or edit to end a deadlock.
func (s schedule) fix(deadlock core.Deadlock) string {
	switch deadlock.Cause {
	case core.CauseWaiting:
		return "fix " + s.graph.ID(deadlock.Culprit) + " first"
	case core.CauseUnreadable:
		return "repair " + cmp.Or(Place(s.graph.File(deadlock.Culprit), deadlock.Line), s.graph.ID(deadlock.Culprit))
	}
	steps := mapped(deadlock.Remove, func(arc core.Arc) string {
		if target := s.graph.Origin(arc.To); target.Reply == nil {
			return "load the project " + target.Project + " too, with -C or in spectool.yaml"
		}
		if s.isAmbiguous(arc) {
			return "write the full id in place of " + arc.Edge.To + " at " + Place(arcFile(s.graph, arc), arc.Edge.Line)
		}
		return s.graph.Removal(arc)
	})
	return strings.Join(steps, "; ")
}

func (s schedule) isAmbiguous(arc core.Arc) bool {
	return s.ambiguous[[2]string{s.graph.ID(arc.From), arc.Edge.To}]
}
