package drawing

import (
	"context"
	"slices"
	"strconv"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/digraph"
)

const (
	// A drawing with more edges than this is dense.
	maxSparseEdges = 20
	// maxImpliedWork bounds the search for implied edges, in steps.
	maxImpliedWork = 20_000_000
)

func (l *Layout) isDense() bool { return len(l.Edges) > maxSparseEdges }

// needs lists, by node, the far ends of the dependencies that are on no cycle.
func (l *Layout) needs() [][]int {
	needs := make([][]int, len(l.Nodes))
	for i := range l.Edges {
		if edge := &l.Edges[i]; l.Orders(edge) && !edge.Cut && !edge.InCycle && !edge.Marks.Any(sdk.MarkWaived) {
			needs[edge.From] = append(needs[edge.From], edge.To)
		}
	}
	return needs
}

// implied returns the pairs of a dense picture that a longer chain joins too.
func (l *Layout) implied(needs [][]int) map[Tie]bool {
	if !l.isDense() {
		return nil
	}
	var edges []digraph.Edge
	for from, direct := range needs {
		for _, to := range direct {
			edges = append(edges, digraph.Edge{From: int32(from), To: int32(to)})
		}
	}
	marks, _ := digraph.Implied(context.Background(), len(needs), edges, maxImpliedWork)
	implied := map[Tie]bool{}
	for i, edge := range edges {
		if marks[i] {
			implied[Tie{int(edge.From), int(edge.To)}] = true
		}
	}
	return implied
}

// dropImplied leaves out of a dense plan the edges that its stages and its other
// edges already show: one beside a longer chain, and one to a parent from a child
// that waits for another of its children.
func (l *Layout) dropImplied() {
	needs := l.needs()
	implied := l.implied(needs)
	if implied == nil {
		return
	}
	parents := map[Tie]bool{}
	for _, edge := range l.Edges {
		parents[Tie{edge.From, edge.To}] = parents[Tie{edge.From, edge.To}] || edge.Role == sdk.RoleHierarchy
	}
	picture := *l.Picture
	picture.Edges = slices.DeleteFunc(slices.Clone(l.Edges), func(edge sdk.PictureEdge) bool {
		switch {
		case EmphasisOf(&edge) != Normal || l.Nodes[edge.From].Readiness == sdk.Deadlocked:
			return false
		case edge.Role == sdk.RoleHierarchy:
			return slices.ContainsFunc(needs[edge.From], func(sibling int) bool { return parents[Tie{sibling, edge.To}] })
		default:
			return edge.Role == sdk.RoleDependency && implied[Tie{edge.From, edge.To}]
		}
	})
	if dropped := len(l.Edges) - len(picture.Edges); dropped > 0 {
		picture.Notes = slices.Concat(l.Notes, []string{"Edges that a longer chain implies are not drawn (" + strconv.Itoa(dropped) + ")."})
		l.Picture = &picture
	}
}
