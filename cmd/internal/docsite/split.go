package docsite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// A diagram is shrunk to the page's width, so it stops being readable long before
// Mermaid's limits. Only a component is allowed the larger size, to stay whole.
const (
	smallNodes, smallEdges = 40, 80
	wholeNodes, wholeEdges = 80, 160
)

// piece is some edges of a picture, to draw with their ends.
type piece struct {
	edges []int32
	// cut says that the component goes on in other pieces.
	cut bool
	// areas are those of the edges' starts, if the component was cut by area.
	areas []string
}

// splitter puts every edge of a picture in exactly one piece.
type splitter struct {
	picture *sdk.Picture
	adjacency
	pieces []piece
	// inPiece is, for each node, the number of the last piece that holds it.
	inPiece []int
	// nodes counts those of the last piece.
	nodes int
}

// split packs small components together, gives a larger one a piece of its own,
// and cuts the largest by group or area, and then into runs.
func split(picture *sdk.Picture) []piece {
	s := splitter{picture: picture, adjacency: newAdjacency(picture), inPiece: make([]int, len(picture.Nodes))}
	components := s.components(picture)
	slices.SortStableFunc(components, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
	for _, members := range components {
		edges := 0
		for _, node := range members {
			edges += len(s.out.of(node))
		}
		if len(members) > wholeNodes || edges > wholeEdges {
			s.cut(members)
			continue
		}
		if len(s.pieces) == 0 || s.last().cut || s.nodes+len(members) > smallNodes || len(s.last().edges)+edges > smallEdges {
			s.begin(false)
		}
		for _, node := range members {
			for _, edge := range s.out.of(node) {
				s.add(edge)
			}
		}
	}
	return s.pieces
}

func (s *splitter) cut(members []int) {
	nodes := s.picture.Nodes
	byArea := len(s.picture.Groups) == 0
	slices.SortStableFunc(members, func(a, b int) int {
		if byArea {
			return cmp.Compare(topArea(&nodes[a]), topArea(&nodes[b]))
		}
		return cmp.Compare(nodes[a].Group, nodes[b].Group)
	})
	s.begin(true)
	for _, node := range members {
		area := ""
		if byArea {
			area = topArea(&nodes[node])
		}
		for _, edge := range s.out.of(node) {
			newArea := !slices.Contains(s.last().areas, area)
			if s.nodes >= smallNodes || len(s.last().edges) >= smallEdges || newArea && s.nodes >= smallNodes/2 {
				s.begin(true)
				newArea = true
			}
			if s.add(edge); newArea {
				s.last().areas = append(s.last().areas, area)
			}
		}
	}
}

func (s *splitter) last() *piece { return &s.pieces[len(s.pieces)-1] }

func (s *splitter) begin(cut bool) { s.pieces, s.nodes = append(s.pieces, piece{cut: cut}), 0 }

func (s *splitter) add(edge int32) {
	s.last().edges = append(s.last().edges, edge)
	for _, node := range [...]int{s.picture.Edges[edge].From, s.picture.Edges[edge].To} {
		if s.inPiece[node] != len(s.pieces) {
			s.inPiece[node] = len(s.pieces)
			s.nodes++
		}
	}
}

func topArea(node *sdk.PictureNode) string {
	name, _, _ := strings.Cut(node.Area, "/")
	return name
}
