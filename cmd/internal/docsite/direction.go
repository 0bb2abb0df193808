package docsite

import (
	"slices"

	"github.com/spectool/spectool/sdk"
)

// directionFor turns a long, thin diagram upright, as a page can grow only
// downward. It takes a picture of one diagram's size.
func directionFor(picture *sdk.Picture) sdk.Direction {
	const columnsThatFit = 6
	if len(picture.Nodes) <= columnsThatFit {
		return ""
	}
	out := newAdjacency(picture).out
	// A node's rank is the length of the longest chain from it. A cycle is cut where it closes.
	ranks, inRank := make([]int, len(picture.Nodes)), make([]int, len(picture.Nodes)+2)
	var rankOf func(node int) int
	rankOf = func(node int) int {
		if ranks[node] == 0 {
			rank := 1
			ranks[node] = rank
			for _, edge := range out.of(node) {
				rank = max(rank, rankOf(picture.Edges[edge].To)+1)
			}
			ranks[node] = rank
			inRank[rank]++
		}
		return ranks[node]
	}
	for node := range picture.Nodes {
		rankOf(node)
	}
	switch length := slices.Max(ranks); {
	case length <= columnsThatFit || length <= slices.Max(inRank):
		return ""
	case picture.Staged: // The first phase is then on top.
		return sdk.BottomToTop
	default:
		return sdk.TopToBottom
	}
}
