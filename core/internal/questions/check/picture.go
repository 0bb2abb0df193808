package check

import (
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// picture draws what the diagnostics are about, with the far end of each faulty edge.
func (v *verdict) picture() sdk.Picture {
	type spot struct {
		node string
		line int
	}
	spots, shown := map[spot]bool{}, view.NewSet(v.graph)
	for _, found := range v.diagnostics {
		if at, known := v.graph.ByID(found.Node); known {
			spots[spot{found.Node, found.Line}], shown[at] = true, true
		}
	}
	groups := v.graph.Groups(core.Stated)
	faultyGroups := map[int]bool{}
	atFault := func(arc core.Arc) bool { return spots[spot{v.graph.ID(arc.From), arc.Edge.Line}] }
	for _, arc := range v.graph.Arcs() {
		if group, _ := groups.Of(arc.From); atFault(arc) {
			shown[arc.To], faultyGroups[group] = true, faultyGroups[group] || groups.Contain(arc)
		}
	}
	inFaultyGroup := func(at core.Vertex) bool {
		group, cyclic := groups.Of(at)
		return cyclic && faultyGroups[group]
	}
	for at := range v.graph.Len() {
		shown[at] = shown[at] || inFaultyGroup(at)
	}
	drawing := view.NewCanvas(v.graph, "Problems", shown.Members())
	drawing.Notes = []string{v.headline()}
	drawing.Connect(func(arc core.Arc) bool {
		return atFault(arc) || core.Stated(arc) && groups.Contain(arc) && inFaultyGroup(arc.From)
	}, nil)
	return drawing.Picture
}
