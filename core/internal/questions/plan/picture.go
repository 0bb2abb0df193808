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
	drawing.Connect(func(arc core.Arc) bool {
		return arc.From != arc.To && (core.Dependencies(arc) || arc.Edge.Marks.Any(sdk.MarkInheritsBlockers))
	}, func(arc core.Arc, edge *sdk.PictureEdge) {
		previous, onPath := before[arc.From]
		edge.Highlighted, edge.InCycle, edge.Cut = onPath && previous == arc.To, p.plan.InCycle(arc), cuts[arc.Edge]
	})
	return drawing.Picture
}
