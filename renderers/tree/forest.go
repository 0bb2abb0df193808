package tree

import (
	"slices"

	"github.com/spectool/spectool/sdk"
)

// forest walks a picture so that every node and edge is printed, and no
// subtree twice.
type forest struct {
	printer
	// needs holds the edges that byPanel and printTrees follow.
	needs                *view
	nodeShown, edgeShown []bool
	onPath               []bool
	reached              []uint8
	// withinGroups keeps each tree to its own group, whose heading it is under.
	withinGroups bool
}

func newForest(p printer) *forest {
	f := &forest{
		printer:      p,
		nodeShown:    make([]bool, len(p.Nodes)),
		edgeShown:    make([]bool, len(p.Edges)),
		onPath:       make([]bool, len(p.Nodes)),
		reached:      make([]uint8, len(p.Nodes)),
		withinGroups: p.Staged || !p.UsesFocus,
	}
	f.needs = f.newView(forward, func(int) bool { return true })
	return f
}

// way is a set of the directions in which edges are read.
type way uint8

const (
	forward way = 1 << iota
	backward
)

// view lists some edges by the node that they are printed under.
type view struct {
	edges    [][]int
	expanded []bool
}

// newView puts each node's dependencies before its other edges.
func (f *forest) newView(ways way, wanted func(edge int) bool) *view {
	v := &view{edges: make([][]int, len(f.Nodes)), expanded: make([]bool, len(f.Nodes))}
	for _, dependencies := range []bool{true, false} {
		for i, edge := range f.Edges {
			if (edge.Role == sdk.RoleDependency) != dependencies || !wanted(i) {
				continue
			}
			if ways&forward != 0 {
				v.edges[edge.From] = append(v.edges[edge.From], i)
			}
			if ways&backward != 0 {
				v.edges[edge.To] = append(v.edges[edge.To], i)
			}
		}
	}
	return v
}

// descends reports whether a tree goes on below an edge, or only names its end.
func (f *forest) descends(edge *sdk.PictureEdge) bool {
	if f.Staged || edge.Role != sdk.RoleDependency {
		return false
	}
	return !f.withinGroups || len(f.Panels) == 1 || f.Nodes[edge.From].Group == f.Nodes[edge.To].Group
}

// printTrees prints the fewest trees that cover the nodes: one for each node that
// nothing needs, and one for each cycle that nothing outside it needs.
func (f *forest) printTrees(nodes []int) {
	var roots []int
	for _, node := range nodes {
		if f.reach(node, 1) {
			roots = append(roots, node)
		}
	}
	// No candidate is reachable from an earlier one; drop those that a later one reaches.
	slices.Reverse(roots)
	roots = slices.DeleteFunc(roots, func(node int) bool { return !f.reach(node, 2) })
	slices.Reverse(roots)
	for _, root := range roots {
		if len(f.needs.edges[root]) > 0 {
			f.printTree(root, f.needs)
		}
	}
	for _, root := range roots {
		if !f.nodeShown[root] {
			f.printTree(root, f.needs)
		}
	}
}

// reach marks all that a node needs for one pass, and reports whether the node
// itself was unmarked.
func (f *forest) reach(start int, pass uint8) bool {
	if f.reached[start] == pass {
		return false
	}
	f.reached[start] = pass
	for pending := []int{start}; len(pending) > 0; {
		node := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, i := range f.needs.edges[node] {
			if edge := &f.Edges[i]; f.descends(edge) && f.reached[edge.To] != pass {
				f.reached[edge.To] = pass
				pending = append(pending, edge.To)
			}
		}
	}
	return true
}

// level is a node on the way down from a root, with its edges still to print.
type level struct {
	node    int
	pending []int
}

// printTree prints the tree below a root.
func (f *forest) printTree(root int, v *view) {
	f.nodeShown[root] = true
	repeated := v.expanded[root] && len(v.edges[root]) > 0
	f.root(root, repeated, !f.withinGroups)
	if repeated {
		return
	}
	v.expanded[root] = true
	f.onPath[root] = true
	path := []level{{root, v.edges[root]}}
	for len(path) > 0 {
		parent := &path[len(path)-1]
		if len(parent.pending) == 0 {
			f.onPath[parent.node] = false
			path = path[:len(path)-1]
			continue
		}
		edge := &f.Edges[parent.pending[0]]
		f.edgeShown[parent.pending[0]] = true
		parent.pending = parent.pending[1:]
		child := edge.To
		if edge.From != parent.node {
			child = edge.From
		}
		descends := f.descends(edge)
		elsewhere := f.Nodes[child].Group != f.Nodes[parent.node].Group
		closes := descends && f.onPath[child]
		f.branch(path, branch{
			node:      child,
			edge:      edge,
			elsewhere: elsewhere,
			cycle:     closes || edge.InCycle && !descends,
			repeated:  descends && !closes && v.expanded[child] && len(v.edges[child]) > 0,
		})
		f.nodeShown[child] = f.nodeShown[child] || !elsewhere || !f.withinGroups
		if descends && !v.expanded[child] {
			v.expanded[child] = true
			f.onPath[child] = true
			path = append(path, level{child, v.edges[child]})
		}
	}
}
