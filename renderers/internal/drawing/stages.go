package drawing

import (
	"slices"

	"github.com/spectool/spectool/sdk"
)

// Tie is an invisible edge that keeps node From further along the flow than To.
type Tie struct{ From, To int }

// Column returns a panel's linked nodes in the order to draw them. A stage has
// the highlighted path on top, and nodes with no edge at its foot.
func (s *Survey) Column(panel Panel) []int {
	if !s.IsStage(panel) || panel.Wrapped {
		return panel.Linked
	}
	var highlighted, linked, rest []int
	for _, node := range panel.Linked {
		switch {
		case s.Nodes[node].Highlighted:
			highlighted = append(highlighted, node)
		case s.linked[node]:
			linked = append(linked, node)
		default:
			rest = append(rest, node)
		}
	}
	return slices.Concat(highlighted, linked, rest)
}

// Recedes reports whether an edge matters less to the eye than its neighbours:
// it is no dependency, it leads to a stage from anywhere but the next, or among
// layers a longer chain implies it.
func (s *Survey) Recedes(edge *sdk.PictureEdge) bool {
	if edge.Role != sdk.RoleDependency {
		return true
	}
	if s.Layered() {
		return s.layers.implied[Tie{edge.From, edge.To}] && StressOf(edge) == Unstressed
	}
	from := s.Nodes[edge.From].Group
	to := s.Nodes[edge.To].Group
	return s.Staged && to > 0 && from > to && (from > to+1 || s.Groups[from-1].Alert)
}

// Orders reports whether an edge is a dependency that should run with the flow. A
// cut runs against it, as does an edge that a plan's stages do not respect.
func (s *Survey) Orders(edge *sdk.PictureEdge) bool {
	if edge.Role != sdk.RoleDependency {
		return false
	}
	from := s.Nodes[edge.From].Group
	to := s.Nodes[edge.To].Group
	if s.Staged && from > 0 && to > 0 && !s.Groups[from-1].Alert {
		return from > to && !s.Groups[to-1].Alert
	}
	return s.Staged || !edge.Cut
}

// StageTies returns what a staged picture needs, beside its own edges, for
// each stage to follow the one before and for alerts to follow them all.
func (s *Survey) StageTies() []Tie {
	if !s.Staged {
		return nil
	}
	follows := map[Tie]bool{}
	needsPeer := make([]bool, len(s.Nodes))
	for i := range s.Edges {
		if edge := &s.Edges[i]; s.Orders(edge) {
			groups := Tie{s.panelOf(edge.From), s.panelOf(edge.To)}
			follows[groups] = true
			needsPeer[edge.From] = needsPeer[edge.From] || groups.From == groups.To && !edge.InCycle
		}
	}
	var ties []Tie
	var previous Panel
	for _, panel := range s.Panels {
		switch {
		case previous.Number == 0 || panel.Number == 0:
		case panel.Alert:
			for _, node := range panel.Linked {
				if !needsPeer[node] {
					ties = append(ties, Tie{node, previous.Linked[0]})
				}
			}
		case !follows[Tie{panel.Number, previous.Number}]:
			ties = append(ties, Tie{panel.Linked[0], previous.Linked[0]})
		}
		if s.IsStage(panel) {
			previous = panel
		}
	}
	return ties
}
