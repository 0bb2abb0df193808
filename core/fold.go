package core

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/names"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/digraph"
)

// Folded is a graph in which each folder's files are merged into one vertex. It has one
// arc for each pair and kind, with the marks that all the merged arcs share.
type Folded struct {
	*Graph
	whole   *Graph
	members [][]Vertex
	merged  map[*sdk.Edge][]Arc
}

// Members returns the vertices of the whole graph that were merged into v, in order.
func (f *Folded) Members(v Vertex) []Vertex { return f.members[v] }

// Merged returns the arcs of the whole graph that were merged into an arc, in order.
func (f *Folded) Merged(arc Arc) []Arc { return f.merged[arc.Edge] }

// Files counts the files that were merged into v. A file may hold many vertices.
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

// FoldCode is [Graph.Fold] for all the files and symbols, and nothing else.
func (g *Graph) FoldCode(follow Follow, folderOf func(Vertex) string) *Folded {
	var code []Vertex
	for v := range g.Len() {
		if g.Node(v).IsCode() {
			code = append(code, v)
		}
	}
	return g.Fold(code, follow, folderOf)
}

// Fold returns a graph of some vertices, which must be sorted and distinct, and
// the followed arcs among them. Each file and symbol is merged into the folder of
// its project that folderOf names, unless that is "". Arcs within a folder are dropped.
func (g *Graph) Fold(vertices []Vertex, follow Follow, folderOf func(Vertex) string) *Folded {
	byID := map[string]vertex{}
	members := map[string][]Vertex{}
	for _, v := range vertices {
		target := g.vertices[v]
		folder := ""
		if target.node.IsCode() {
			folder = folderOf(v)
		}
		if folder != "" {
			target = vertex{id: target.part.qualify(folder), part: target.part}
			if other, taken := g.ByID(target.id); taken && g.Node(other).Kind != sdk.KindFolder {
				target.id += "/"
			}
			if members[target.id] == nil {
				target.node = &sdk.Node{ID: folder, Kind: sdk.KindFolder, File: folder, Area: g.Node(v).Area}
			}
		}
		if members[target.id] == nil {
			byID[target.id] = target
		}
		members[target.id] = append(members[target.id], v)
	}
	folded := &Folded{Graph: &Graph{parts: g.parts}, whole: g, merged: map[*sdk.Edge][]Arc{}}
	into := slices.Repeat([]Vertex{Nowhere}, len(g.vertices))
	for _, id := range slices.SortedFunc(maps.Keys(members), names.Compare) {
		for _, member := range members[id] {
			into[member] = folded.Len()
		}
		folded.vertices = append(folded.vertices, byID[id])
		folded.members = append(folded.members, members[id])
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
	edges := map[pair]*sdk.Edge{}
	stated := map[statement]bool{}
	for _, arc := range f.whole.out {
		ends := pair{into[arc.From], into[arc.To], arc.Edge.Kind}
		if ends.from == Nowhere || ends.to == Nowhere || ends.from == ends.to && f.Node(ends.from).Kind == sdk.KindFolder || !follow(arc) {
			continue
		}
		edge := edges[ends]
		if edge == nil {
			edge = new(*arc.Edge)
			edges[ends] = edge
			arcs = append(arcs, Arc{From: ends.from, To: ends.to, Edge: edge})
		}
		if sharesIDs {
			said := statement{edge, f.whole.Node(arc.From).ID, f.whole.Node(arc.To).ID}
			if stated[said] {
				continue
			}
			stated[said] = true
		}
		edge.Marks &= arc.Edge.Marks
		f.merged[edge] = append(f.merged[edge], arc)
	}
	slices.SortStableFunc(arcs, func(a, b Arc) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return arcs
}

// Cuts is [Graph.Cuts], with each arc as heavy as all that were merged into it. What
// is left after the cuts runs in the dominant direction.
func (f *Folded) Cuts(ctx context.Context, follow Follow) (cuts []Arc, minimal bool) {
	edges, arcs := f.pairs(follow)
	weights := make([]int, len(edges))
	pair := 0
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
	return list.Map(chosen, func(index int32) Arc { return arcs[index] }), minimal
}

// Against chooses the dependencies that run against the dominant direction: those that
// [Folded.Cuts] removes to end every cycle among the folders. Every drawing of folders marks these.
func (f *Folded) Against(ctx context.Context) Follow {
	fromFolder := func(arc Arc) bool {
		return arc.Edge.Role == sdk.RoleDependency && f.Node(arc.From).Kind == sdk.KindFolder
	}
	cuts, _ := f.Cuts(ctx, fromFolder)
	pairs := map[[2]Vertex]bool{}
	for _, cut := range cuts {
		pairs[[2]Vertex{cut.From, cut.To}] = true
	}
	return func(arc Arc) bool { return fromFolder(arc) && pairs[[2]Vertex{arc.From, arc.To}] }
}

// MainFolders is the code, folded into the few folders that give an overview of it.
type MainFolders struct {
	*Folded
	// Folders has the largest first. AllFiles counts every file, and AtRoot those that lie in no folder.
	Folders          []Vertex
	AllFiles, AtRoot int
}

// MainFolders folds the code into its top-level folders. One that holds most of the files,
// as "src" may, is replaced by the folders in it.
func (g *Graph) MainFolders() MainFolders {
	const deepest = 9
	main := g.foldersBelow(nil, ".", 0)
	for depth := 1; depth < deepest && len(main.Folders) > 0; depth++ {
		largest := main.Folders[0]
		files := main.Files(largest)
		direct := main.filesDirectlyIn(largest)
		if 2*files <= main.AllFiles || 2*direct >= files {
			break
		}
		main = g.foldersBelow(main.Origin(largest), main.Node(largest).File, depth)
	}
	return main
}

// foldersBelow splits a folder of a part's project, and each folder above it, into the folders in them.
func (g *Graph) foldersBelow(part *Part, split string, depth int) MainFolders {
	isSplit := func(origin *Part, folder string) bool {
		return depth > 0 && origin.Project == part.Project && strings.HasPrefix(split+"/", folder+"/")
	}
	main := MainFolders{Folded: g.FoldCode(Dependencies, func(v Vertex) string {
		file := g.Node(v).File
		level := 1
		for level <= depth && isSplit(g.Origin(v), FolderAt(file, level)) {
			level++
		}
		return FolderAt(file, level)
	})}
	files := make([]int, main.Len())
	for v := range main.Len() {
		files[v] = main.Files(v)
		main.AllFiles += files[v]
		if folder := main.Node(v).File; folder == "." {
			main.AtRoot += files[v]
		} else if !isSplit(main.Origin(v), folder) {
			main.Folders = append(main.Folders, v)
		}
	}
	slices.SortFunc(main.Folders, func(a, b Vertex) int { return cmp.Or(files[b]-files[a], cmp.Compare(main.ID(a), main.ID(b))) })
	return main
}

func (f *Folded) filesDirectlyIn(folder Vertex) int {
	files := map[string]bool{}
	for _, member := range f.members[folder] {
		if file := f.whole.Node(member).File; path.Dir(file) == f.Node(folder).File {
			files[file] = true
		}
	}
	return len(files)
}
