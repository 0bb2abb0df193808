package plan

import (
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/schedule"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

type output struct {
	// Summary counts the unfinished work.
	Summary schedule.Summary `json:"summary"`
	// Specs is the unfinished work. A row also has its source's own facts, such as flow's `plan_review`.
	Specs []specRow `json:"specs"`
	// Phases has the work in rounds. All in one round can go on at once, when the rounds before it are finished.
	Phases []phase `json:"phases"`
	// Deadlocked is the work that can never start as the plan stands.
	Deadlocked []deadlockRow `json:"deadlocked"`
	// CriticalPath is a longest chain, with one id from each phase. It ends at work that is not on hold, unless all of it is.
	CriticalPath []string `json:"critical_path"`
}

type phaseRow struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
	// Deps is all that the work depends on, finished or not.
	Deps []string `json:"deps"`
}

type specRow struct {
	phaseRow
	Readiness sdk.Readiness `json:"readiness"`
	// BlockedBy may name a stage. Work that would inherit more than about 32 blockers names its parent in their place.
	BlockedBy []string `json:"blocked_by"`
	// Unblocks is the work that waits for it directly.
	Unblocks []string `json:"unblocks"`
	// Slack is how many phases the work can slip without lengthening the plan.
	Slack int `json:"slack"`
	// Hold says why the work's own tool holds it back.
	Hold       string          `json:"hold,omitzero"`
	Attributes []sdk.Attribute `json:"-"`
}

type phase struct {
	// Phase counts from 1.
	Phase int `json:"phase"`
	// Specs is its work.
	Specs []phaseRow `json:"specs"`
}

type deadlockRow struct {
	ID     string `json:"id"`
	Status string `json:"status"`
	// Unresolved are the dependencies that keep it from starting.
	Unresolved []string `json:"unresolved_deps"`
	// Cause is `cycle`, `missing`, `unreadable`, or `waiting` for work that only waits on other deadlocked work.
	Cause core.Cause `json:"cause"`
	// Fix is a command of the spec's own tool, quoted for a POSIX shell, or else a line to edit.
	Fix    string `json:"fix"`
	Reason string `json:"reason"`
}

// Document lists the work twice: by id with its relations, and by phase.
func (r *Result) Document() sdk.Object {
	result := output{
		Summary: r.Summary(), Specs: r.specRows(), Phases: make([]phase, len(r.Phases)),
		Deadlocked: list.Map(r.Deadlocks, r.deadlockRow), CriticalPath: view.IDs(r.Graph, r.Critical),
	}
	for i, members := range r.Phases {
		result.Phases[i] = phase{Phase: i + 1, Specs: make([]phaseRow, 0, len(members))}
	}
	for i, v := range r.Work {
		if at := r.plan.Phase(v) - 1; at >= 0 {
			result.Phases[at].Specs = append(result.Phases[at].Specs, result.Specs[i].phaseRow)
		}
	}
	return query.Encode(result)
}

func (r *Result) deadlockRow(deadlock core.Deadlock) deadlockRow {
	return deadlockRow{
		ID: r.Graph.ID(deadlock.Vertex), Status: r.Graph.Node(deadlock.Vertex).Status, Unresolved: view.IDs(r.Graph, deadlock.Unresolved),
		Cause: deadlock.Cause, Fix: r.Fix(deadlock), Reason: r.Cause(deadlock),
	}
}

func (r *Result) specRows() []specRow {
	graph := r.Graph
	slack := r.plan.Slack(r.Work)
	rows := make([]specRow, len(r.Work))
	for i, v := range r.Work {
		rows[i] = specRow{
			phaseRow:  r.phaseRow(v),
			Readiness: r.plan.Readiness(v), BlockedBy: view.IDs(graph, r.plan.Blockers(v)), Unblocks: view.IDs(graph, r.plan.Unblocks(v)),
			Slack: slack[i], Hold: view.Hold(graph, v), Attributes: graph.Node(v).Attributes,
		}
	}
	return rows
}

func (r *Result) phaseRow(v core.Vertex) phaseRow {
	node := r.Graph.Node(v)
	return phaseRow{ID: r.Graph.ID(v), Title: node.Title, Status: node.Status, Deps: view.IDs(r.Graph, r.dependencies(v))}
}
