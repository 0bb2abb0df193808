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
	Summary      schedule.Summary `json:"summary"`
	Specs        []specRow        `json:"specs"`
	Phases       []phase          `json:"phases"`
	Deadlocked   []deadlockRow    `json:"deadlocked"`
	CriticalPath []string         `json:"critical_path"`
}

type phaseRow struct {
	ID     string   `json:"id"`
	Title  string   `json:"title"`
	Status string   `json:"status"`
	Deps   []string `json:"deps"`
}

type specRow struct {
	phaseRow
	Readiness  sdk.Readiness   `json:"readiness"`
	BlockedBy  []string        `json:"blocked_by"`
	Unblocks   []string        `json:"unblocks"`
	Slack      int             `json:"slack"`
	Hold       string          `json:"hold,omitzero"`
	Attributes []sdk.Attribute `json:"-"`
}

type phase struct {
	Phase int        `json:"phase"`
	Specs []phaseRow `json:"specs"`
}

type deadlockRow struct {
	ID         string     `json:"id"`
	Status     string     `json:"status"`
	Unresolved []string   `json:"unresolved_deps"`
	Cause      core.Cause `json:"cause"`
	Fix        string     `json:"fix"`
	Reason     string     `json:"reason"`
}

func (p planned) document() sdk.Object {
	graph, slack := p.Graph, p.plan.Slack(p.Work)
	result := output{
		Summary: p.Summary(), CriticalPath: view.IDs(graph, p.Critical),
		Specs: list.MapShared(p.Work, p.specRow), Phases: make([]phase, len(p.Phases)),
	}
	for i, members := range p.Phases {
		result.Phases[i] = phase{Phase: i + 1, Specs: make([]phaseRow, 0, len(members))}
	}
	for i, v := range p.Work {
		result.Specs[i].Slack = slack[i]
		if at := p.plan.Phase(v) - 1; at >= 0 {
			result.Phases[at].Specs = append(result.Phases[at].Specs, result.Specs[i].phaseRow)
		}
	}
	result.Deadlocked = list.Map(p.Deadlocks, func(deadlock core.Deadlock) deadlockRow {
		return deadlockRow{
			ID: graph.ID(deadlock.Vertex), Status: graph.Node(deadlock.Vertex).Status, Unresolved: view.IDs(graph, deadlock.Unresolved),
			Cause: deadlock.Cause, Fix: p.Fix(deadlock), Reason: p.Cause(deadlock),
		}
	})
	return query.Encode(result)
}

func (p planned) specRow(v core.Vertex) specRow {
	graph, node := p.Graph, p.Graph.Node(v)
	return specRow{
		phaseRow:  phaseRow{ID: graph.ID(v), Title: node.Title, Status: node.Status, Deps: view.IDs(graph, p.dependencies(v))},
		Readiness: p.plan.Readiness(v), BlockedBy: view.IDs(graph, p.plan.Blockers(v)), Unblocks: view.IDs(graph, p.plan.Unblocks(v)),
		Hold: view.Hold(graph, v), Attributes: node.Attributes,
	}
}
