package docsite

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/sdk"
)

// adjacency lists a picture's edges by node, as indexes in their own order.
type adjacency struct{ out, in buckets }

type buckets struct{ start, edges []int32 }

func newAdjacency(picture *sdk.Picture) adjacency {
	return adjacency{
		out: newBuckets(picture, func(edge *sdk.PictureEdge) int { return edge.From }),
		in:  newBuckets(picture, func(edge *sdk.PictureEdge) int { return edge.To }),
	}
}

func newBuckets(picture *sdk.Picture, end func(*sdk.PictureEdge) int) buckets {
	sorted := buckets{start: make([]int32, len(picture.Nodes)+1), edges: make([]int32, len(picture.Edges))}
	for i := range picture.Edges {
		sorted.start[end(&picture.Edges[i])]++
	}
	for node := range picture.Nodes {
		sorted.start[node+1] += sorted.start[node]
	}
	for i := range slices.Backward(picture.Edges) {
		node := end(&picture.Edges[i])
		sorted.start[node]--
		sorted.edges[sorted.start[node]] = int32(i)
	}
	return sorted
}

func (b buckets) of(node int) []int32 { return b.edges[b.start[node]:b.start[node+1]] }

// components returns the nodes that have an edge, in connected sets. Each is in
// breadth-first order, so that a run of it tends to hang together.
func (a adjacency) components(picture *sdk.Picture) [][]int {
	var components [][]int
	seen := make([]bool, len(picture.Nodes))
	for first := range picture.Nodes {
		if seen[first] || len(a.out.of(first))+len(a.in.of(first)) == 0 {
			continue
		}
		members := []int{first}
		seen[first] = true
		for at := 0; at < len(members); at++ {
			for _, edges := range [...][]int32{a.out.of(members[at]), a.in.of(members[at])} {
				for _, edge := range edges {
					if other := picture.Edges[edge].From + picture.Edges[edge].To - members[at]; !seen[other] {
						seen[other], members = true, append(members, other)
					}
				}
			}
		}
		components = append(components, members)
	}
	return components
}

// excerpt copies some nodes and edges of a picture, with the edges' ends and the
// groups of them all. Its cost does not depend on the size of the picture.
func excerpt(picture *sdk.Picture, nodes []int, edges []int32) *sdk.Picture {
	part := &sdk.Picture{Staged: picture.Staged, Highlight: picture.Highlight, Edges: make([]sdk.PictureEdge, len(edges))}
	chosen := append(make([]int, 0, len(nodes)+2*len(edges)), nodes...)
	for _, edge := range edges {
		chosen = append(chosen, picture.Edges[edge].From, picture.Edges[edge].To)
	}
	chosen = sortedSet(chosen)
	var groups []int
	part.Nodes = make([]sdk.PictureNode, len(chosen))
	for i, node := range chosen {
		if part.Nodes[i] = picture.Nodes[node]; part.Nodes[i].Group > 0 {
			groups = append(groups, part.Nodes[i].Group)
		}
	}
	groups = sortedSet(groups)
	for _, group := range groups {
		part.Groups = append(part.Groups, picture.Groups[group-1])
	}
	for i := range part.Nodes {
		if node := &part.Nodes[i]; node.Group > 0 {
			node.Group = placeIn(groups, node.Group) + 1
		}
	}
	for i, index := range edges {
		edge := picture.Edges[index]
		edge.From, edge.To = placeIn(chosen, edge.From), placeIn(chosen, edge.To)
		part.Edges[i] = edge
	}
	return part
}

func sortedSet[Item cmp.Ordered](items []Item) []Item {
	slices.Sort(items)
	return slices.Compact(items)
}

func placeIn(sorted []int, item int) int {
	place, _ := slices.BinarySearch(sorted, item)
	return place
}
