package plan

import (
	"slices"
	"strconv"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

func (p planned) picture() sdk.Picture {
	drawing := view.NewCanvas(p.Graph, "Plan", p.Work)
	drawing.Staged, drawing.Notes = true, []string{p.headline()}
	for i, members := range p.Phases {
		number := drawing.AddGroup("Phase "+strconv.Itoa(i+1), false)
		for _, v := range members {
			drawing.Node(v).Group = number
		}
	}
	for v := range p.Graph.Len() {
		isDrawn := func(arc core.Arc) bool { return core.Dependencies(arc) && drawing.Has(arc.From) }
		if p.Graph.Node(v).Kind == sdk.KindStage && p.plan.Phase(v) > 0 && slices.ContainsFunc(p.Graph.In(v), isDrawn) {
			drawing.Node(v).Group = min(p.plan.Phase(v), len(p.Phases))
		}
	}
	cuts := map[*sdk.Edge]bool{}
	if len(p.Deadlocks) > 0 {
		number := drawing.AddGroup("Deadlocked", true)
		for _, deadlock := range p.Deadlocks {
			drawing.Node(deadlock.Vertex).Group = number
			for _, arc := range deadlock.Remove {
				drawing.Node(arc.To).Group, cuts[arc.Edge] = number, deadlock.Cause == core.CauseCycle
			}
		}
	}
	before := map[core.Vertex]core.Vertex{}
	if len(p.Critical) > 1 {
		drawing.Highlight = "critical path"
		for i, v := range p.Critical {
			drawing.Node(v).Highlighted, before[v] = true, p.Critical[max(i-1, 0)]
		}
	}
	detours := p.detours()
	drawing.Connect(makesWait, func(arc core.Arc, edge *sdk.PictureEdge) {
		previous, onPath := before[arc.From]
		edge.Highlighted, edge.InCycle, edge.Cut = onPath && previous == arc.To || detours[arc.Edge], p.plan.InCycle(arc), cuts[arc.Edge]
	})
	return drawing.Picture
}

func makesWait(arc core.Arc) bool {
	return arc.From != arc.To && (core.Dependencies(arc) || arc.Edge.Marks.Any(sdk.MarkInheritsBlockers))
}

// detours returns the edges by which the critical path passes through a parent or a stage.
func (p planned) detours() map[*sdk.Edge]bool {
	edges := map[*sdk.Edge]bool{}
	for i := 1; i < len(p.Critical); i++ {
		from, to := p.Critical[i], p.Critical[i-1]
		if slices.ContainsFunc(p.Graph.Out(from), func(arc core.Arc) bool { return arc.To == to }) {
			continue
		}
		for _, arc := range p.Graph.Path(from, to, func(arc core.Arc) bool {
			return makesWait(arc) && (arc.To == to || view.IsHierarchy(arc) || p.Graph.Node(arc.To).Kind == sdk.KindStage)
		}) {
			edges[arc.Edge] = true
		}
	}
	return edges
}
