package drawing

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/spectool/spectool/sdk"
)

// AgainstMeaning explains the red edges of a layered picture.
const AgainstMeaning = "against the dominant direction: cut to break cycles"

// layers is what is known of a picture of folders that is dense, or has cuts. Its
// other edges rank the folders from the top down.
type layers struct {
	// needs lists, by node, the far ends of the edges that run with the flow.
	needs [][]int
	// implied holds the pairs that a longer chain joins too, in a dense picture.
	implied  map[Tie]bool
	maxCount int
}

func (l *Layout) findLayers() {
	folders := 0
	cuts := false
	for i := range l.Nodes {
		if l.Nodes[i].Kind == sdk.KindFolder {
			folders++
		}
	}
	if l.Staged || 2*folders <= len(l.Nodes) {
		return
	}
	maxCount := 1
	for _, edge := range l.Edges {
		cuts = cuts || edge.Cut
		maxCount = max(maxCount, edge.Count)
	}
	if cuts || l.isDense() {
		needs := l.needs()
		l.layers = &layers{needs: needs, implied: l.implied(needs), maxCount: maxCount}
	}
}

// Layered reports whether the picture is of folders in layers.
func (l *Layout) Layered() bool { return l.layers != nil }

// FadesImplied reports whether some edges recede because a longer chain implies them.
func (l *Layout) FadesImplied() bool { return l.Layered() && len(l.layers.implied) > 0 }

// Label is [Label], with fewer words among layers: where they are dense, the width of a line tells its count.
func (l *Layout) Label(edge *sdk.PictureEdge, spelled bool) string {
	switch {
	case !l.Layered():
		return Label(edge, spelled)
	case edge.Cut:
		return "✂ ×" + strconv.Itoa(max(edge.Count, 1))
	case l.isDense():
		uncounted := *edge
		uncounted.Count = 0
		return Label(&uncounted, spelled)
	default:
		return Label(edge, spelled)
	}
}

// LineWidth is in points or pixels, and grows with an edge's count. The picture must be layered.
func (l *Layout) LineWidth(edge *sdk.PictureEdge) string {
	const fullCount = 20
	width := 0.7 + 3.3*math.Sqrt(float64(edge.Count)/float64(max(l.layers.maxCount, fullCount)))
	if EmphasisOf(edge) != Normal {
		width += 0.7
	}
	return strconv.FormatFloat(width, 'f', 1, 64)
}

// Opposites returns, for each cut among layers that has no edge the other way, an
// invisible one. Graphviz routes a cut well only beside such an edge.
func (l *Layout) Opposites() (ties []Tie) {
	for _, edge := range l.Edges {
		if l.Layered() && edge.Cut && !slices.Contains(l.layers.needs[edge.To], edge.From) {
			ties = append(ties, Tie{edge.To, edge.From})
		}
	}
	return ties
}

// CutTargets returns the nodes that cuts lead to, from the top layer down. A layout that
// breaks cycles by walking the graph reverses the cuts, and nothing else, if it
// walks these first.
func (l *Layout) CutTargets() (nodes []int) {
	if !l.Layered() {
		return nil
	}
	for _, edge := range l.Edges {
		if edge.Cut {
			nodes = append(nodes, edge.To)
		}
	}
	ranks := ranksOf(l.layers.needs)
	slices.SortFunc(nodes, func(a, b int) int { return cmp.Or(cmp.Compare(ranks[b], ranks[a]), cmp.Compare(a, b)) })
	return slices.Compact(nodes)
}

// Ranks gives each node the length of the longest chain from it along the flow.
func (l *Layout) Ranks() []int {
	needs := make([][]int, len(l.Nodes))
	for i := range l.Edges {
		if edge := &l.Edges[i]; l.Orders(edge) {
			needs[edge.From] = append(needs[edge.From], edge.To)
		}
	}
	return ranksOf(needs)
}

// ranksOf cuts a cycle where it closes.
func ranksOf(needs [][]int) []int {
	ranks := make([]int, len(needs))
	var rankOf func(node int) int
	rankOf = func(node int) int {
		if ranks[node] == 0 {
			rank := 1
			ranks[node] = rank
			for _, needed := range needs[node] {
				rank = max(rank, rankOf(needed)+1)
			}
			ranks[node] = rank
		}
		return ranks[node]
	}
	for node := range needs {
		rankOf(node)
	}
	return ranks
}
