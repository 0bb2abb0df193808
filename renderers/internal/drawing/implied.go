package drawing

import (
	"slices"
	"strconv"

	"github.com/spectool/spectool/sdk"
)

const (
	// A drawing with more edges than this is dense.
	maxSparseEdges = 20
	// maxImpliedWork bounds the search for implied edges, in steps.
	maxImpliedWork = 20_000_000
)

func (s *Survey) isDense() bool { return len(s.Edges) > maxSparseEdges }

// needs lists, by node, the far ends of the dependencies that are on no cycle.
func (s *Survey) needs() [][]int {
	needs := make([][]int, len(s.Nodes))
	for i := range s.Edges {
		if edge := &s.Edges[i]; s.Orders(edge) && !edge.Cut && !edge.InCycle && !edge.Marks.Any(sdk.MarkWaived) {
			needs[edge.From] = append(needs[edge.From], edge.To)
		}
	}
	return needs
}

// implied returns the pairs of a dense picture that a longer chain joins too.
func (s *Survey) implied(needs [][]int) map[Tie]bool {
	if !s.isDense() || len(s.Nodes)*len(s.Edges) > maxImpliedWork {
		return nil
	}
	implied := map[Tie]bool{}
	reachedFrom := make([]int, len(needs))
	for from, direct := range needs {
		for queue := slices.Clone(direct); len(queue) > 0; queue = queue[1:] {
			for _, further := range needs[queue[0]] {
				if reachedFrom[further] != from+1 {
					reachedFrom[further] = from+1
					queue = append(queue, further)
				}
			}
		}
		for _, to := range direct {
			if reachedFrom[to] == from+1 {
				implied[Tie{from, to}] = true
			}
		}
	}
	return implied
}

// dropImplied leaves out of a dense plan the edges that its stages and its other
// edges already show: one beside a longer chain, and one to a parent from a child
// that waits for another of its children.
func (s *Survey) dropImplied() {
	needs := s.needs()
	implied := s.implied(needs)
	if implied == nil {
		return
	}
	parents := map[Tie]bool{}
	for _, edge := range s.Edges {
		parents[Tie{edge.From, edge.To}] = parents[Tie{edge.From, edge.To}] || edge.Role == sdk.RoleHierarchy
	}
	picture := *s.Picture
	picture.Edges = slices.DeleteFunc(slices.Clone(s.Edges), func(edge sdk.PictureEdge) bool {
		switch {
		case StressOf(&edge) != Unstressed || s.Nodes[edge.From].Readiness == sdk.Deadlocked:
			return false
		case edge.Role == sdk.RoleHierarchy:
			return slices.ContainsFunc(needs[edge.From], func(sibling int) bool { return parents[Tie{sibling, edge.To}] })
		default:
			return edge.Role == sdk.RoleDependency && implied[Tie{edge.From, edge.To}]
		}
	})
	if dropped := len(s.Edges) - len(picture.Edges); dropped > 0 {
		picture.Notes = slices.Concat(s.Notes, []string{"Edges that a longer chain implies are not drawn (" + strconv.Itoa(dropped) + ")."})
		s.Picture = &picture
	}
}
