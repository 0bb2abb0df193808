package main

import (
	"context"
	"maps"
	"slices"
)

const looseTitle = "Not connected"

// drawing says where everything of a picture goes.
type drawing struct {
	card    point
	centers []point
	// curves holds each edge's cubic Bézier points, from its From to its To.
	curves [][]point
	frames []frame
	bounds rectangle
}

// frame is the border and title around a group.
type frame struct {
	rectangle
	Title string `json:"title"`
	Alert bool   `json:"alert,omitempty"`
	Nodes []int  `json:"nodes"`
}

// tile is a part that has been laid out, and not yet moved to its place.
type tile struct {
	*part
	frames []frame
	bounds rectangle
}

func (d *draft) layOut(ctx context.Context) (*drawing, error) {
	sketches, graphs := make([]sketch, len(d.parts)), make([]string, len(d.parts))
	for i, part := range d.parts {
		sketches[i] = newSketch(d, part)
		graphs[i] = sketches[i].dot()
	}
	placements, err := place(ctx, graphs)
	if err != nil {
		return nil, err
	}
	result := &drawing{card: d.card, centers: make([]point, len(d.picture.Nodes)), curves: make([][]point, len(d.picture.Edges))}
	tiles, sizes := make([]tile, len(d.parts)), make([]point, len(d.parts))
	for i, sketch := range sketches {
		tiles[i] = result.draw(sketch, placements[i])
		sizes[i] = tiles[i].bounds.size()
	}
	looseArea := float64(len(d.loose)) * (d.card.X + cardGap) * (d.card.Y + cardGap)
	for i, corner := range pack(sizes, looseArea) {
		result.put(tiles[i], corner)
	}
	result.addLoose(d)
	if isHorizontal(d.picture) {
		result.smooth(d.picture)
	}
	return result, nil
}

func (r *drawing) draw(s sketch, placed placement) tile {
	drawn := tile{part: s.part}
	groups := map[int]frame{}
	for _, box := range s.boxes {
		area := around(placed.centers[s.names[box.nodes[0]]], s.sizeOfBox(box))
		r.fill(box, area.Min)
		drawn.bounds = drawn.bounds.union(area)
		if group := s.picture.Nodes[box.nodes[0]].Group; group > 0 {
			groups[group] = frame{rectangle: groups[group].union(area), Nodes: append(groups[group].Nodes, box.nodes...)}
		}
	}
	used := map[[2]string]int{}
	for _, index := range s.edges {
		edge := s.picture.Edges[index]
		ends, reversed := s.ends(edge)
		if curves := placed.curves[ends]; used[ends] < len(curves) && len(curves[used[ends]]) >= 4 {
			r.curves[index] = slices.Clone(curves[used[ends]])
			used[ends]++
			if reversed {
				slices.Reverse(r.curves[index])
			}
		} else {
			r.curves[index] = r.directCurve(edge.From, edge.To)
		}
		for _, control := range r.curves[index] {
			drawn.bounds = drawn.bounds.union(around(control, point{1, 1}))
		}
	}
	top, bottom := drawn.bounds.Min.Y, drawn.bounds.Max.Y
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		border := groups[group]
		if s.picture.Staged {
			border.Min.Y, border.Max.Y = top, bottom
		}
		border.rectangle, border.Title, border.Alert = border.framed(), s.picture.Groups[group-1].Title, s.picture.Groups[group-1].Alert
		drawn.frames, drawn.bounds = append(drawn.frames, border), drawn.bounds.union(border.rectangle)
	}
	return drawn
}

// directCurve joins the facing sides of two cards.
func (r *drawing) directCurve(from, to int) []point {
	start, end := r.centers[from], r.centers[to]
	side := point{r.card.X / 2, 0}
	if end.X < start.X {
		side = side.times(-1)
	}
	start, end = start.plus(side), end.minus(side)
	bend := point{(end.X - start.X) * 0.6, 0}
	return []point{start, start.plus(bend), end.minus(bend), end}
}

// fill sets a box's cards in rows from its top left corner.
func (r *drawing) fill(b box, corner point) {
	for i, node := range b.nodes {
		cell := point{float64(i%b.across) * (r.card.X + cardGap), float64(i/b.across) * (r.card.Y + cardGap)}
		r.centers[node] = corner.plus(cell).plus(r.card.times(0.5))
	}
}

func (r *drawing) put(t tile, corner point) {
	shift := corner.minus(t.bounds.Min)
	for _, box := range t.boxes {
		for _, node := range box.nodes {
			r.centers[node] = r.centers[node].plus(shift)
		}
	}
	for _, edge := range t.edges {
		for i, control := range r.curves[edge] {
			r.curves[edge][i] = control.plus(shift)
		}
	}
	for _, border := range t.frames {
		border.rectangle = border.moved(shift)
		r.frames = append(r.frames, border)
	}
	r.bounds = r.bounds.union(t.bounds.moved(shift))
}

// addLoose sets the nodes that have no edge in a grid, below the rest or beside
// it, whichever suits a screen better.
func (r *drawing) addLoose(d *draft) {
	if len(d.loose) == 0 {
		return
	}
	grid := box{nodes: d.loose, across: d.cardsAcross(len(d.loose), screenShape)}
	if len(d.parts) == 0 {
		r.fill(grid, point{})
		r.bounds = rectangle{Max: d.sizeOfBox(grid)}
		return
	}
	areaOf := func(b box, corner point) rectangle {
		corner = corner.plus(point{framePadding, frameHeader})
		return rectangle{corner, corner.plus(d.sizeOfBox(b))}
	}
	rest := r.bounds.size()
	grid.across = max(grid.across, int((rest.X-2*framePadding+cardGap)/(d.card.X+cardGap)))
	area := areaOf(grid, point{0, rest.Y + partGap})
	rows := max(1, int((rest.Y-frameHeader-framePadding+cardGap)/(d.card.Y+cardGap)))
	beside := box{nodes: d.loose, across: (len(d.loose) + rows - 1) / rows}
	if other := areaOf(beside, point{rest.X + partGap, 0}); screenWidth(r.bounds.union(other).size()) < screenWidth(r.bounds.union(area).size()) {
		grid, area = beside, other
	}
	r.fill(grid, area.Min)
	r.frames = append(r.frames, frame{rectangle: area.framed(), Title: looseTitle, Nodes: d.loose})
	r.bounds = r.bounds.union(area.framed())
}

// screenWidth is how wide a screen must be to show this much at full size.
func screenWidth(size point) float64 { return max(size.X, size.Y*screenShape) }
