// Package schedule puts a plan into phases, and into words.
package schedule

import (
	"cmp"
	"context"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// Schedule is the plan of all the unfinished work, or of what a target still needs.
type Schedule struct {
	Graph     *core.Graph
	Work      []core.Vertex
	Phases    [][]core.Vertex
	Deadlocks []core.Deadlock
	Critical  []core.Vertex
	// FixesMinimal says that no fix of a cycle is needless.
	FixesMinimal bool

	session *query.Session
	// ambiguous holds the references that fit several specs, by spec and text.
	ambiguous map[[2]string]bool
}

// Summary counts the work in a schedule.
type Summary struct {
	// Unfinished counts the work that is ready, blocked or deadlocked.
	Unfinished int `json:"unfinished"`
	// Ready counts the work that waits for nothing.
	Ready int `json:"ready"`
	// Blocked counts the work that waits, but can start in time.
	Blocked int `json:"blocked"`
	// Deadlocked counts the work that can never start as the plan stands.
	Deadlocked int `json:"deadlocked"`
	// Phases is how many rounds the work takes if all that can go on at once does.
	Phases int `json:"phases"`
}

// Need asks for the specs, and for the tasks of all sources or of those that plan them.
func Need(tasks bool) query.Need {
	if tasks {
		return query.Need{Content: sdk.ContentSpecs | sdk.ContentTasks}
	}
	return query.Need{Content: sdk.ContentSpecs, PlannedTasks: true}
}

// New plans what a target still needs, or with [core.Nowhere] all the work.
func New(ctx context.Context, session *query.Session, graph *core.Graph, target core.Vertex) *Schedule {
	plan := graph.Plan()
	planned := &Schedule{Graph: graph, Work: plan.Work(target), session: session, ambiguous: map[[2]string]bool{}}
	for _, finding := range graph.Findings() {
		if finding.Code == core.CodeAmbiguous {
			planned.ambiguous[[2]string{finding.Node, finding.Subject}] = true
		}
	}
	phases := 0
	for _, v := range planned.Work {
		phases = max(phases, plan.Phase(v))
	}
	planned.Phases = make([][]core.Vertex, phases)
	for _, v := range planned.Work {
		if phase := plan.Phase(v); phase > 0 {
			planned.Phases[phase-1] = append(planned.Phases[phase-1], v)
		}
	}
	planned.Deadlocks, planned.FixesMinimal = plan.Deadlocks(ctx, planned.Work)
	planned.Critical = plan.CriticalPath(planned.Work)
	return planned
}

// Summary counts the work.
func (s *Schedule) Summary() Summary {
	summary := Summary{Unfinished: len(s.Work), Deadlocked: len(s.Deadlocks), Phases: len(s.Phases)}
	for _, v := range s.Work {
		summary.Ready += list.OneIf(s.Graph.Plan().Readiness(v) == sdk.Ready)
	}
	summary.Blocked = summary.Unfinished - summary.Ready - summary.Deadlocked
	return summary
}

// Cause says why work is deadlocked.
func (s *Schedule) Cause(deadlock core.Deadlock) string {
	switch deadlock.Cause {
	case core.CauseMissing:
		return "missing: " + strings.Join(list.Map(deadlock.Remove, func(arc core.Arc) string {
			if s.isAmbiguous(arc) {
				return arc.Edge.To + " (ambiguous)"
			}
			return arc.Edge.To
		}), ", ")
	case core.CauseUnreadable:
		return "unreadable: " + deadlock.File
	case core.CauseWaiting:
		return "waiting on " + s.Graph.ID(deadlock.Culprit)
	default:
		return string(deadlock.Cause)
	}
}

// Fix tells the user what to run or edit to end a deadlock.
func (s *Schedule) Fix(deadlock core.Deadlock) string {
	switch deadlock.Cause {
	case core.CauseWaiting:
		return "fix " + s.Graph.ID(deadlock.Culprit) + " first"
	case core.CauseUnreadable:
		return "repair " + cmp.Or(report.Place(deadlock.File, deadlock.Line), s.Graph.ID(deadlock.Culprit))
	default:
		return strings.Join(list.Map(deadlock.Remove, s.step), "; ")
	}
}

func (s *Schedule) step(arc core.Arc) string {
	if target := s.Graph.Origin(arc.To); target.Reply == nil {
		load := "load the project " + target.Project + " too, "
		return cmp.Or(s.session.Word(query.Step(load+"with ", "", " or in spectool.yaml", "another-project")), load+"in spectool.yaml")
	}
	if s.isAmbiguous(arc) {
		return "write the full id in place of " + arc.Edge.To + " at " + report.Place(view.ArcFile(s.Graph, arc), arc.Edge.Line)
	}
	if omission, omitted := s.Graph.Omission(arc); omitted && omission.Fix != "" {
		return omission.Fix
	}
	return s.Graph.Removal(arc)
}

func (s *Schedule) isAmbiguous(arc core.Arc) bool {
	return s.ambiguous[[2]string{s.Graph.ID(arc.From), arc.Edge.To}]
}
