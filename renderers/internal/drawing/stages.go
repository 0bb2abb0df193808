package drawing

import (
	"slices"

	"github.com/spectool/spectool/sdk"
)

// Tie is an invisible edge that keeps node From further along the flow than To.
type Tie struct{ From, To int }

// Column returns a panel's linked nodes in the order to draw them. A stage has
// the highlighted path on top, and nodes with no edge at its foot.
func (l *Layout) Column(panel Panel) []int {
	if !l.IsStage(panel) || panel.Wrapped || l.Board {
		return panel.Linked
	}
	var highlighted, linked, rest []int
	for _, node := range panel.Linked {
		switch {
		case l.Nodes[node].Highlighted:
			highlighted = append(highlighted, node)
		case l.linked[node]:
			linked = append(linked, node)
		default:
			rest = append(rest, node)
		}
	}
	return slices.Concat(highlighted, linked, rest)
}

// IsMinor reports whether an edge matters less to the eye than its neighbours:
// it is no dependency, it leads to a stage from anywhere but the next, or among
// layers a longer chain implies it.
func (l *Layout) IsMinor(edge *sdk.PictureEdge) bool {
	if edge.Role != sdk.RoleDependency {
		return true
	}
	if l.Layered() {
		return l.layers.implied[Tie{edge.From, edge.To}] && EmphasisOf(edge) == Normal
	}
	from := l.Nodes[edge.From].Group
	to := l.Nodes[edge.To].Group
	return l.Staged && to > 0 && from > to && (from > to+1 || l.Groups[from-1].Alert)
}

// Orders reports whether an edge is a dependency that should run with the flow. A
// cut runs against it, as does an edge that a plan's stages do not respect.
func (l *Layout) Orders(edge *sdk.PictureEdge) bool {
	if edge.Role != sdk.RoleDependency {
		return false
	}
	from := l.Nodes[edge.From].Group
	to := l.Nodes[edge.To].Group
	if l.Staged && from > 0 && to > 0 && !l.Groups[from-1].Alert {
		return from > to && !l.Groups[to-1].Alert
	}
	return l.Staged || !edge.Cut
}

// StageTies returns what a staged picture needs, beside its own edges, for
// each stage to follow the one before and for alerts to follow them all.
func (l *Layout) StageTies() []Tie {
	if !l.Staged {
		return nil
	}
	follows := map[Tie]bool{}
	needsPeer := make([]bool, len(l.Nodes))
	for i := range l.Edges {
		if edge := &l.Edges[i]; l.Orders(edge) {
			groups := Tie{l.panelOf(edge.From), l.panelOf(edge.To)}
			follows[groups] = true
			needsPeer[edge.From] = needsPeer[edge.From] || groups.From == groups.To && !edge.InCycle
		}
	}
	var ties []Tie
	var previous Panel
	for _, panel := range l.Panels {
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
		if l.IsStage(panel) {
			previous = panel
		}
	}
	return ties
}
