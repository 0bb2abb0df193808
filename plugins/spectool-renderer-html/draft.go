package main

import (
	"cmp"
	"math"

	"github.com/rivo/uniseg"

	"github.com/spectool/spectool/sdk"
)

// Distances, in CSS pixels.
const (
	cardGap      = 20
	columnGap    = 72
	partGap      = 52
	framePadding = 16
	frameHeader  = 36
	// screenShape is the width over the height that a drawing aims at.
	screenShape = 1.6
)

// draft is a picture cut into parts that can be laid out one by one, which is
// far quicker than all at once and lets them be packed to fill a screen.
type draft struct {
	picture *sdk.Picture
	card    point
	// columns orders the two ends of each edge. Only a staged picture is held to them.
	columns []int
	parts   []*part
	// loose is the nodes that have no edge and no group.
	loose []int
}

// part is the nodes that edges and groups hold together.
type part struct {
	boxes []box
	edges []int
}

// box is what Graphviz places: one card, or a grid of a group's edgeless cards,
// which it would otherwise stack in one tall column.
type box struct {
	nodes  []int
	across int
}

func newDraft(picture *sdk.Picture) *draft {
	d := &draft{picture: picture, card: cardSize(picture.Nodes)}
	if picture.Staged {
		d.columns = stageColumns(picture)
	} else {
		d.columns = rankNodes(picture, func(sdk.PictureEdge) bool { return true })
	}
	linked := make([]bool, len(picture.Nodes))
	for _, edge := range picture.Edges {
		linked[edge.From], linked[edge.To] = true, true
	}

	leaderOf := components(picture)
	parts := map[int]*part{}
	grids := map[int]int{} // group → its box
	for index, node := range picture.Nodes {
		if !linked[index] && node.Group == 0 {
			d.loose = append(d.loose, index)
			continue
		}
		owner := parts[leaderOf(index)]
		if owner == nil {
			owner = &part{}
			parts[leaderOf(index)], d.parts = owner, append(d.parts, owner)
		}
		if at, ok := grids[node.Group]; ok && !linked[index] {
			grid := &owner.boxes[at]
			grid.nodes = append(grid.nodes, index)
			grid.across = d.cardsAcross(len(grid.nodes), 1)
			continue
		}
		if !linked[index] {
			grids[node.Group] = len(owner.boxes)
		}
		owner.boxes = append(owner.boxes, box{nodes: []int{index}, across: 1})
	}
	for index, edge := range picture.Edges {
		owner := parts[leaderOf(edge.From)]
		owner.edges = append(owner.edges, index)
	}
	return d
}

// components returns a function that names each node's part. Stages share their
// columns, so a staged picture is one part.
func components(picture *sdk.Picture) func(node int) int {
	if picture.Staged {
		return func(int) int { return 0 }
	}
	leaders := make([]int, len(picture.Nodes)+len(picture.Groups))
	for i := range leaders {
		leaders[i] = i
	}
	leaderOf := func(member int) int {
		for leaders[member] != member {
			leaders[member] = leaders[leaders[member]]
			member = leaders[member]
		}
		return member
	}
	for _, edge := range picture.Edges {
		leaders[leaderOf(edge.From)] = leaderOf(edge.To)
	}
	for index, node := range picture.Nodes {
		if node.Group > 0 {
			leaders[leaderOf(index)] = leaderOf(len(picture.Nodes) + node.Group - 1)
		}
	}
	return leaderOf
}

// size is what the time of a layout grows with: Graphviz gives an edge a hidden
// node in each column that it crosses.
func (d *draft) size() int {
	size := len(d.loose)
	if d.picture.Staged {
		// Holding nodes to columns takes time in the square of their number.
		size += len(d.picture.Groups) * len(d.picture.Groups) / 250
	}
	for _, part := range d.parts {
		size += d.sizeOf(part)
	}
	return size
}

func (d *draft) sizeOf(p *part) int {
	size := 0
	for _, box := range p.boxes {
		size += len(box.nodes)
	}
	for _, index := range p.edges {
		edge := d.picture.Edges[index]
		advance := d.columns[edge.From] - d.columns[edge.To]
		size += max(advance, -advance, 1)
	}
	return size
}

// cardSize fits the longest text, within bounds. The page shortens what is longer.
func cardSize(nodes []sdk.PictureNode) point {
	const narrowest, widest, margins, idCell, titleCell, longestText = 120, 232, 46, 7.3, 6.8, 200
	cells := func(text string) float64 { return float64(uniseg.StringWidth(text[:min(len(text), longestText)])) }
	size := point{narrowest, 34}
	for _, node := range nodes {
		if node.Title != "" {
			size.Y = 52
		}
		size.X = max(size.X, margins+idCell*cells(node.ID), margins+titleCell*cells(node.Title))
	}
	return point{2 * math.Ceil(min(size.X, widest)/2), size.Y}
}

// cardsAcross is how many cards a row holds in a grid of the given width over height.
func (d *draft) cardsAcross(count int, shape float64) int {
	return cmp.Or(int(math.Round(math.Sqrt(float64(count)*shape*(d.card.Y+cardGap)/(d.card.X+cardGap)))), 1)
}

func (d *draft) sizeOfBox(b box) point {
	rows := (len(b.nodes) + b.across - 1) / b.across
	return point{float64(min(b.across, len(b.nodes)))*(d.card.X+cardGap) - cardGap, float64(rows)*(d.card.Y+cardGap) - cardGap}
}
