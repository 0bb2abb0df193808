package docs

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/spectool/spectool/cmd/internal/docsite"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// siteContent asks render, plan and cycles about one graph, and takes the details of its work as the interactive page does.
func siteContent(ctx context.Context, session *query.Session, graph *core.Graph, withHistory bool) (docsite.Content, error) {
	everything := query.Arguments{"kind": sdk.Strings{"all"}, "archived": sdk.Bool(true)}
	whole, renderErr := query.Ask[*engine.RenderResult](ctx, session, "render", everything, graph)
	plan, planErr := query.Ask[*engine.PlanResult](ctx, session, "plan", nil, graph)
	cycles, cyclesErr := query.Ask[*engine.CyclesResult](ctx, session, "cycles", query.Arguments{"max-cycles": sdk.Int(50)}, graph)
	if err := cmp.Or(renderErr, planErr, cyclesErr); err != nil {
		return docsite.Content{}, err
	}
	drawn := whole.Drawn
	if err := engine.Describe(ctx, session, &drawn, withHistory); err != nil {
		return docsite.Content{}, err
	}
	nodes := make([]sdk.PictureNode, graph.Len())
	for _, node := range drawn.Nodes {
		if filepath.IsAbs(node.File) {
			node.File = safefile.Relative(session.Base, node.File)
		}
		v, _ := graph.ByID(node.ID)
		nodes[v] = node
	}
	return docsite.Content{
		Graph: graph, Nodes: nodes, Summary: drawn.Summary, Lists: drawn.Lists, Plan: sitePlan(plan), Cycles: siteCycles(cycles),
		Qualified: len(session.Projects) > 1,
	}, nil
}

func sitePlan(result *engine.PlanResult) docsite.Plan {
	plan := docsite.Plan{Summary: result.Headline()}
	for _, deadlock := range result.Deadlocks {
		row := docsite.Deadlock{Vertex: deadlock.Vertex, Cause: result.Cause(deadlock), Fix: result.Fix(deadlock)}
		plan.Deadlocks = append(plan.Deadlocks, row)
	}
	return plan
}

func siteCycles(result *engine.CyclesResult) docsite.Cycles {
	cycles := docsite.Cycles{Summary: result.Headline(), Groups: result.Groups}
	for _, cycle := range result.Cycles() {
		cycles.Shortest = append(cycles.Shortest, cycle.Members)
	}
	for _, arc := range result.Cuts {
		cut := result.Cut(arc)
		if cut.Harmless != "" {
			cut.Fix += " (harmless at run time: " + cut.Harmless + ")"
		}
		cycles.Cuts = append(cycles.Cuts, docsite.Cut{From: cut.From, To: cut.To, Fix: cut.Fix})
	}
	return cycles
}
