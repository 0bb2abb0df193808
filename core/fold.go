package core

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/names"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/digraph"
)

// Folded is a graph in which folders stand for the code in them. It has one arc
// for each pair and kind, with the marks that all the merged arcs share.
type Folded struct {
	*Graph
	whole   *Graph
	members [][]Vertex
	merged  map[*sdk.Edge][]Arc
}

// Members returns the vertices of the whole graph that v stands for, in order.
func (f *Folded) Members(v Vertex) []Vertex { return f.members[v] }

// Merged returns the arcs of the whole graph that an arc stands for, in order.
func (f *Folded) Merged(arc Arc) []Arc { return f.merged[arc.Edge] }

// Files counts the files that v stands for, each of which may hold many vertices.
func (f *Folded) Files(v Vertex) int {
	files := map[string]bool{}
	for _, member := range f.members[v] {
		if node := f.whole.Node(member); node.IsCode() {
			files[node.File] = true
		}
	}
	return len(files)
}

// FolderAt returns the folder of a file, cut to a depth. Both paths are from a
// project's root, which is ".".
func FolderAt(file string, depth int) string {
	segments := strings.Split(path.Dir(file), "/")
	return cmp.Or(strings.Join(segments[:min(len(segments), depth)], "/"), ".")
}

// Fold returns a graph of some vertices, which must be sorted and distinct, and
// the followed arcs among them. Each file and symbol is merged into the folder of
// its project that folderOf names, unless that is "". Arcs within a folder are dropped.
func (g *Graph) Fold(vertices []Vertex, follow Follow, folderOf func(Vertex) string) *Folded {
	standIns, members := map[string]vertex{}, map[string][]Vertex{}
	for _, v := range vertices {
		standIn := g.vertices[v]
		folder := ""
		if standIn.node.IsCode() {
			folder = folderOf(v)
		}
		if folder != "" {
			standIn = vertex{id: standIn.part.qualify(folder), part: standIn.part}
			if other, taken := g.ByID(standIn.id); taken && g.Node(other).Kind != sdk.KindFolder {
				standIn.id += "/"
			}
			if members[standIn.id] == nil {
				standIn.node = &sdk.Node{ID: folder, Kind: sdk.KindFolder, File: folder, Area: g.Node(v).Area}
			}
		}
		if members[standIn.id] == nil {
			standIns[standIn.id] = standIn
		}
		members[standIn.id] = append(members[standIn.id], v)
	}
	folded := &Folded{Graph: &Graph{parts: g.parts}, whole: g, merged: map[*sdk.Edge][]Arc{}}
	into := slices.Repeat([]Vertex{Nowhere}, len(g.vertices))
	for _, id := range slices.SortedFunc(maps.Keys(members), names.Compare) {
		for _, member := range members[id] {
			into[member] = folded.Len()
		}
		folded.vertices, folded.members = append(folded.vertices, standIns[id]), append(folded.members, members[id])
	}
	folded.withArcs(folded.mergeArcs(into, follow))
	return folded
}

func (f *Folded) mergeArcs(into []Vertex, follow Follow) (arcs []Arc) {
	type pair struct {
		from, to Vertex
		kind     sdk.EdgeKind
	}
	// Two sources, such as a scan and a stored map, may each give the same import.
	type statement struct {
		edge     *sdk.Edge
		from, to string
	}
	sharesIDs := slices.ContainsFunc(f.whole.vertices, func(v vertex) bool { return v.id != v.part.qualify(v.node.ID) })
	edges, stated := map[pair]*sdk.Edge{}, map[statement]bool{}
	for _, arc := range f.whole.out {
		ends := pair{into[arc.From], into[arc.To], arc.Edge.Kind}
		if ends.from == Nowhere || ends.to == Nowhere || ends.from == ends.to && f.Node(ends.from).Kind == sdk.KindFolder || !follow(arc) {
			continue
		}
		edge := edges[ends]
		if edge == nil {
			edge = new(*arc.Edge)
			edges[ends], arcs = edge, append(arcs, Arc{From: ends.from, To: ends.to, Edge: edge})
		}
		if sharesIDs {
			said := statement{edge, f.whole.Node(arc.From).ID, f.whole.Node(arc.To).ID}
			if stated[said] {
				continue
			}
			stated[said] = true
		}
		edge.Marks, f.merged[edge] = edge.Marks&arc.Edge.Marks, append(f.merged[edge], arc)
	}
	slices.SortStableFunc(arcs, func(a, b Arc) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return arcs
}

// Cuts is [Graph.Cuts], with each arc as heavy as all that it stands for. What
// is left after the cuts runs in the dominant direction.
func (f *Folded) Cuts(ctx context.Context, follow Follow) (cuts []Arc, minimal bool) {
	edges, arcs := f.pairs(follow)
	weights, pair := make([]int, len(edges)), 0
	for _, arc := range f.out {
		if !follow(arc) {
			continue
		}
		if arcs[pair].From != arc.From || arcs[pair].To != arc.To {
			pair++
		}
		for _, merged := range f.Merged(arc) {
			// Between folders the number of imports decides, so a generated one only wins a tie.
			weights[pair] += min(f.whole.cutCost(merged), usualCost+1)
		}
	}
	chosen, minimal := digraph.Cuts(ctx, len(f.vertices), edges, weights, cuttingBudget)
	for _, index := range chosen {
		cuts = append(cuts, arcs[index])
	}
	return cuts, minimal
}
