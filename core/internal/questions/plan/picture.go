package plan

import (
	"slices"
	"strconv"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// Picture draws each phase as a column, and the deadlocked work after them.
func (r *Result) Picture() sdk.Picture {
	drawing := view.NewCanvas(r.Graph, "Plan", r.Work)
	drawing.Staged = true
	drawing.Opening = sdk.OpenGraph
	drawing.Notes = []string{r.Headline()}
	for i, members := range r.Phases {
		number := drawing.AddGroup("Phase "+strconv.Itoa(i+1), false)
		for _, v := range members {
			drawing.Node(v).Group = number
		}
	}
	for v := range r.Graph.Len() {
		isDrawn := func(arc core.Arc) bool { return core.Dependencies(arc) && drawing.Has(arc.From) }
		if r.Graph.Node(v).Kind == sdk.KindStage && r.plan.Phase(v) > 0 && slices.ContainsFunc(r.Graph.In(v), isDrawn) {
			drawing.Node(v).Group = min(r.plan.Phase(v), len(r.Phases))
		}
	}
	cuts := map[*sdk.Edge]bool{}
	if len(r.Deadlocks) > 0 {
		number := drawing.AddGroup("Deadlocked", true)
		for _, deadlock := range r.Deadlocks {
			drawing.Node(deadlock.Vertex).Group = number
			for _, arc := range deadlock.Remove {
				drawing.Node(arc.To).Group = number
				cuts[arc.Edge] = deadlock.Cause == core.CauseCycle
			}
		}
	}
	before := map[core.Vertex]core.Vertex{}
	if len(r.Critical) > 1 {
		drawing.Highlight = "critical path"
		for i, v := range r.Critical {
			drawing.Node(v).Highlighted = true
			drawing.Node(v).Step = i + 1
			before[v] = r.Critical[max(i-1, 0)]
		}
	}
	indirectSteps := r.indirectSteps()
	drawing.Connect(makesWait, func(arc core.Arc, edge *sdk.PictureEdge) {
		previous, onPath := before[arc.From]
		edge.Highlighted = onPath && previous == arc.To || indirectSteps[arc.Edge]
		edge.InCycle = r.plan.InCycle(arc)
		edge.Cut = cuts[arc.Edge]
	})
	return drawing.Picture
}

func makesWait(arc core.Arc) bool {
	return arc.From != arc.To && (core.Dependencies(arc) || arc.Edge.Marks.Any(sdk.MarkInheritsBlockers))
}

// indirectSteps returns the edges by which the critical path passes through a parent or a stage.
func (r *Result) indirectSteps() map[*sdk.Edge]bool {
	edges := map[*sdk.Edge]bool{}
	for i := 1; i < len(r.Critical); i++ {
		from := r.Critical[i]
		to := r.Critical[i-1]
		if slices.ContainsFunc(r.Graph.Out(from), func(arc core.Arc) bool { return arc.To == to }) {
			continue
		}
		for _, arc := range r.Graph.Path(from, to, func(arc core.Arc) bool {
			return makesWait(arc) && (arc.To == to || view.IsHierarchy(arc) || r.Graph.Node(arc.To).Kind == sdk.KindStage)
		}) {
			edges[arc.Edge] = true
		}
	}
	return edges
}
