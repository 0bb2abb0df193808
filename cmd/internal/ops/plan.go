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
	planned := schedule{Plan: graph.Plan(), graph: graph, target: core.Nowhere}
	if len(targets) > 0 {
		if planned.target = targets[0]; !graph.Node(targets[0]).Kind.IsWork() {
			return nil, fault.New(fault.NotFound, "%s is not a spec or a task, so it has no plan", graph.ID(targets[0]))
		}
	}
	planned.work = planned.Work(planned.target)
	for _, v := range planned.work {
		if phase := planned.Phase(v); phase > 0 {
			for len(planned.phases) < phase {
				planned.phases = append(planned.phases, nil)
			}
			planned.phases[phase-1] = append(planned.phases[phase-1], v)
		}
	}
	planned.deadlocks, planned.critical = planned.Deadlocks(ctx, planned.work), planned.CriticalPath(planned.work)

	answer := s.answer("plan", graph, about(setOf(graph, planned.work)))
	answer.GateFailed = request.Fail && len(planned.deadlocks) > 0
	answer.Document, answer.Report, answer.Picture = planned.document, planned.report, planned.picture
	return answer, ctx.Err()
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
		return s.graph.Removal(arc)
	})
	return strings.Join(steps, "; ")
}
