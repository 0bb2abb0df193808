package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/spectool/spectool/sdk"
)

// port is a place on a card's left or right side. Edge ends that look alike share
// one, so that a fan has one arrowhead and unlike edges do not hide each other.
type port struct {
	side
	kind        sdk.EdgeKind
	isHead      bool
	highlighted bool
}

type side struct {
	node  int
	right bool
}

// edgeEnd is a curve's end point and the control point beside it.
type edgeEnd struct{ tip, handle *point }

// docking is the ends at one port, and the sum of how far below it they lead.
type docking struct {
	port
	ends []edgeEnd
	pull float64
}

// smooth makes the edges of a drawing in columns leave and meet cards level.
func (r *drawing) smooth(picture *sdk.Picture) {
	var sides []side
	dockings := map[side][]*docking{}
	dock := func(at port, end edgeEnd, other int) {
		known := dockings[at.side]
		index := slices.IndexFunc(known, func(d *docking) bool { return d.port == at })
		if known == nil {
			sides = append(sides, at.side)
		}
		if index < 0 {
			index, dockings[at.side] = len(known), append(known, &docking{port: at})
		}
		found := dockings[at.side][index]
		found.ends, found.pull = append(found.ends, end), found.pull+r.centers[other].Y-r.centers[at.node].Y
	}
	for i, edge := range picture.Edges {
		advance := r.centers[edge.To].X - r.centers[edge.From].X
		if math.Abs(advance) < r.card.X {
			continue
		}
		if math.Abs(advance) < r.card.X+2*columnGap {
			r.curves[i] = r.directCurve(edge.From, edge.To)
		}
		curve, last := r.curves[i], len(r.curves[i])-1
		dock(port{side{edge.From, advance > 0}, edge.Kind, false, edge.Highlighted}, edgeEnd{&curve[0], &curve[1]}, edge.To)
		dock(port{side{edge.To, advance < 0}, edge.Kind, true, edge.Highlighted}, edgeEnd{&curve[last], &curve[last-1]}, edge.From)
	}
	for _, side := range sides {
		r.spread(dockings[side])
	}
}

// spread spaces the ports of one side, in the order of where their edges lead.
func (r *drawing) spread(ports []*docking) {
	slices.SortStableFunc(ports, func(a, b *docking) int {
		return cmp.Compare(a.pull/float64(len(a.ends)), b.pull/float64(len(b.ends)))
	})
	const widestStep, leastLead = 13, 24
	step := min(widestStep, r.card.Y/float64(len(ports)+1))
	for i, at := range ports {
		outward := -1.0
		if at.right {
			outward = 1
		}
		place := r.centers[at.node].plus(point{outward * r.card.X / 2, step * (float64(i) - float64(len(ports)-1)/2)})
		for _, end := range at.ends {
			lead := max(outward*(end.handle.X-end.tip.X), leastLead)
			*end.tip, *end.handle = place, place.plus(point{outward * lead, 0})
		}
	}
}
