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
	result := p.outline()
	result.Specs = p.specRows()
	result.Phases = make([]phase, len(p.Phases))
	for i, members := range p.Phases {
		result.Phases[i] = phase{Phase: i + 1, Specs: make([]phaseRow, 0, len(members))}
	}
	for i, v := range p.Work {
		if at := p.plan.Phase(v) - 1; at >= 0 {
			result.Phases[at].Specs = append(result.Phases[at].Specs, result.Specs[i].phaseRow)
		}
	}
	return query.Encode(result)
}

// outline is the output without its two long lists.
func (p planned) outline() output {
	graph := p.Graph
	return output{
		Summary: p.Summary(), CriticalPath: view.IDs(graph, p.Critical),
		Deadlocked: list.Map(p.Deadlocks, func(deadlock core.Deadlock) deadlockRow {
			return deadlockRow{
				ID: graph.ID(deadlock.Vertex), Status: graph.Node(deadlock.Vertex).Status, Unresolved: view.IDs(graph, deadlock.Unresolved),
				Cause: deadlock.Cause, Fix: p.Fix(deadlock), Reason: p.Cause(deadlock),
			}
		}),
	}
}

func (p planned) specRows() []specRow {
	graph, slack := p.Graph, p.plan.Slack(p.Work)
	rows := make([]specRow, len(p.Work))
	for i, v := range p.Work {
		rows[i] = specRow{
			phaseRow:  p.phaseRow(v),
			Readiness: p.plan.Readiness(v), BlockedBy: view.IDs(graph, p.plan.Blockers(v)), Unblocks: view.IDs(graph, p.plan.Unblocks(v)),
			Slack: slack[i], Hold: view.Hold(graph, v), Attributes: graph.Node(v).Attributes,
		}
	}
	return rows
}

func (p planned) phaseRow(v core.Vertex) phaseRow {
	node := p.Graph.Node(v)
	return phaseRow{ID: p.Graph.ID(v), Title: node.Title, Status: node.Status, Deps: view.IDs(p.Graph, p.dependencies(v))}
}
