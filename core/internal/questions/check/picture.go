package check

import (
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// Picture draws what the diagnostics are about, with the far end of each faulty edge.
func (r *Result) Picture() sdk.Picture {
	type spot struct {
		node string
		line int
	}
	spots := map[spot]bool{}
	shown := view.NewSet(r.Graph)
	for _, found := range r.Diagnostics {
		if at, known := r.Graph.ByID(found.Node); known {
			spots[spot{found.Node, found.Line}], shown[at] = true, true
		}
	}
	groups := r.Graph.Groups(core.Stated)
	faultyGroups := map[int]bool{}
	atFault := func(arc core.Arc) bool { return spots[spot{r.Graph.ID(arc.From), arc.Edge.Line}] }
	for _, arc := range r.Graph.Arcs() {
		if group, _ := groups.Of(arc.From); atFault(arc) {
			shown[arc.To] = true
			faultyGroups[group] = faultyGroups[group] || groups.Contain(arc)
		}
	}
	inFaultyGroup := func(at core.Vertex) bool {
		group, cyclic := groups.Of(at)
		return cyclic && faultyGroups[group]
	}
	for at := range r.Graph.Len() {
		shown[at] = shown[at] || inFaultyGroup(at)
	}
	drawing := view.NewCanvas(r.Graph, "Problems", shown.Members())
	drawing.Notes = []string{r.Headline()}
	drawing.Connect(func(arc core.Arc) bool {
		return atFault(arc) || core.Stated(arc) && groups.Contain(arc) && inFaultyGroup(arc.From)
	}, nil)
	return drawing.Picture
}
