package ops

import (
	"context"
	"path/filepath"

	"github.com/spectool/spectool/cmd/internal/docsite"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// siteContent answers render, plan and cycles from one graph.
func (s *Session) siteContent(ctx context.Context, graph *core.Graph) docsite.Content {
	all := make([]core.Vertex, graph.Len())
	for v := range graph.Len() {
		all[v] = v
	}
	drawing := newCanvas(graph, "", all)
	drawing.connect(func(arc core.Arc) bool {
		return shownByDefault(arc) && graph.Node(arc.To).Kind != sdk.KindExternal
	}, nil)
	for i := range drawing.Nodes {
		if node := &drawing.Nodes[i]; filepath.IsAbs(node.File) {
			node.File = workspace.Relative(s.Base, node.File)
		}
	}
	return docsite.Content{Graph: drawing.Picture, Plan: sitePlan(ctx, graph), Cycles: siteCycles(ctx, graph), Qualified: len(s.Projects) > 1}
}

func sitePlan(ctx context.Context, graph *core.Graph) docsite.Plan {
	planned := newSchedule(ctx, graph, core.Nowhere)
	plan := docsite.Plan{Summary: planned.summary(), Picture: planned.picture(), CriticalPath: planned.critical}
	for i, members := range planned.phases {
		for _, v := range members {
			plan.Steps = append(plan.Steps, docsite.Step{Vertex: v, Phase: i + 1, Blockers: planned.Blockers(v), Hold: planned.hold(v)})
		}
	}
	plan.Deadlocks = mapped(planned.deadlocks, func(deadlock core.Deadlock) docsite.Deadlock {
		return docsite.Deadlock{Vertex: deadlock.Vertex, Cause: planned.cause(deadlock), Fix: planned.fix(deadlock)}
	})
	return plan
}

func siteCycles(ctx context.Context, graph *core.Graph) docsite.Cycles {
	found := &tangles{CyclesRequest: CyclesRequest{MaxCycles: new(DefaultCycleRows)}, graph: graph}
	found.search(ctx)
	return docsite.Cycles{
		Summary: found.headline(), Picture: found.picture(), Groups: found.groups,
		Shortest: mapped(found.total.rows, func(row cycleRow) []core.Vertex { return row.members }),
		Cuts: mapped(found.cuts, func(cut core.Arc) docsite.Cut {
			return docsite.Cut{From: cut.From, To: cut.To, Fix: found.removal(cut)}
		}),
	}
}
