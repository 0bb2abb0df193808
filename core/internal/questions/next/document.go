package next

import (
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

type output struct {
	// Picks is, with --parallel, the work to do side by side.
	Picks *[]pickRow `json:"picks"`
	// Conflicts are the risks that remain among the picks, and between a pick and work in progress.
	Conflicts *[]conflictRow `json:"conflicts"`
	// PassedOver is the more pressing work that was left out of the picks.
	PassedOver *[]passedRow `json:"passed_over"`
	// InProgress has the ids of the work that the picks were kept away from.
	InProgress *[]string `json:"in_progress"`
	// Ready is the work that nothing blocks, the most pressing first. With --parallel it has only the picks.
	Ready []readyRow `json:"ready"`
	Notes []string   `json:"notes,omitzero"`
}

type readyRow struct {
	ID       string          `json:"id"`
	Title    string          `json:"title"`
	Reason   string          `json:"reason"`
	Action   agenda.Action   `json:"action"`
	Status   string          `json:"status"`
	Progress agenda.Progress `json:"progress"`
	Priority string          `json:"priority"`
	// Chain is the length of the longest chain of work that waits for it.
	Chain int `json:"chain"`
	// Unblocks has what waits for it directly, and the first ten that wait for a stage which holds it.
	Unblocks []string `json:"unblocks"`
	Branch   string   `json:"branch,omitzero"`
}

type pickRow struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Files are those that it is likeliest to change.
	Files []string `json:"files"`
}

type conflictRow struct {
	// A is a pick.
	A string `json:"a"`
	// B is another pick, work in progress or a branch.
	B string `json:"b"`
	// Files are those that the two may both change.
	Files []string `json:"files"`
	// Risk is the chance that they do, from 0.01 to 1.
	Risk float64 `json:"risk"`
}

type passedRow struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Meets is the work or the branch that it would meet.
	Meets string `json:"meets"`
	// Files are those that the two may both change.
	Files []string `json:"files"`
	// Risk is the chance that they do, from 0.01 to 1.
	Risk   float64 `json:"risk"`
	Reason string  `json:"reason"`
}

// Document lists the ready work, or the picks among it.
func (r *Result) Document() sdk.Object {
	result := output{Notes: r.Notes, Ready: list.Map(r.listed(), func(item *agenda.Item) readyRow {
		return readyRow{
			ID: r.Graph.ID(item.Vertex), Title: item.Node().Title, Reason: item.Reason(), Action: item.Action, Status: item.Node().Status,
			Progress: item.Progress, Priority: item.Priority(), Chain: item.Chain, Unblocks: view.IDs(r.Graph, item.Unblocks.Listed),
			Branch: item.Branch(),
		}
	})}
	if r.Parallel != nil {
		r.Parallel.addTo(&result)
	}
	return query.Encode(result)
}

func (p *Parallel) addTo(result *output) {
	graph := p.Graph
	result.Picks = new(list.Map(p.Picks, func(pick footprint.Pick) pickRow {
		return pickRow{ID: graph.ID(pick.Work), Title: graph.Node(pick.Work).Title, Files: fileIDs(pick)}
	}))
	result.Conflicts = new(list.Map(p.Conflicts, func(one footprint.Conflict) conflictRow {
		return conflictRow{A: graph.ID(one.A), B: p.other(one), Files: one.Files, Risk: one.Risk}
	}))
	result.PassedOver = new(list.Map(p.Passed, func(one footprint.Conflict) passedRow {
		return passedRow{
			ID: graph.ID(one.A), Title: graph.Node(one.A).Title, Meets: p.other(one), Files: one.Files, Risk: one.Risk, Reason: p.describe(one),
		}
	}))
	result.InProgress = new(view.IDs(graph, p.InProgress))
}

func fileIDs(pick footprint.Pick) []string {
	return list.Map(pick.Files, func(file footprint.File) string { return file.ID })
}
