package ops

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// collapse merges files and symbols into their folders, cut at a depth.
func collapse(picture *sdk.Picture, depth int, qualified bool) {
	var nodes []sdk.PictureNode
	moved := make([]int, len(picture.Nodes))
	places, files := map[string]int{}, map[int]map[string]bool{}
	for i, node := range picture.Nodes {
		isCode := (node.Kind == sdk.KindFile || node.Kind == sdk.KindSymbol) && node.File != ""
		file := node.File
		if isCode {
			node = folderOf(node, depth, qualified)
		}
		place, known := places[node.ID]
		if !known {
			place, places[node.ID], nodes = len(nodes), len(nodes), append(nodes, node)
		}
		moved[i], nodes[place].Focus = place, nodes[place].Focus || node.Focus
		if isCode {
			if files[place] == nil {
				files[place] = map[string]bool{}
			}
			files[place][file] = true
		}
	}
	for place, held := range files {
		nodes[place].Title = Count(len(held), "file")
	}
	picture.Edges, picture.Nodes = mergeEdges(picture.Edges, moved), nodes

	graph := relink(picture)
	groups := graph.Groups(core.Dependencies)
	for _, arc := range graph.Arcs() {
		for _, edge := range graph.Written(arc) {
			picture.Edges[edge.Line].InCycle = core.Dependencies(arc) && groups.Contain(arc)
		}
	}
}

func folderOf(node sdk.PictureNode, depth int, qualified bool) sdk.PictureNode {
	// The id holds the path within the project, which File may lead up to.
	prefix, file := "", node.ID
	if qualified {
		prefix = node.Project + ":"
		file = strings.TrimPrefix(file, prefix)
	}
	if node.Kind == sdk.KindSymbol {
		file, _, _ = strings.Cut(file, ":")
	}
	segments := strings.Split(path.Dir(file), "/")
	folder := path.Join(segments[:min(len(segments), depth)]...)
	return sdk.PictureNode{
		ID: prefix + folder, Kind: sdk.KindFolder, Source: node.Source, Project: node.Project,
		File: path.Join(strings.TrimSuffix(node.File, file), folder), Area: node.Area, Focus: node.Focus,
	}
}

// mergeEdges joins the edges that now share their ends and kind.
func mergeEdges(edges []sdk.PictureEdge, moved []int) []sdk.PictureEdge {
	type key struct {
		from, to int
		kind     sdk.EdgeKind
	}
	var merged []sdk.PictureEdge
	places := map[key]int{}
	for _, edge := range edges {
		if edge.From != edge.To && moved[edge.From] == moved[edge.To] {
			continue
		}
		edge.From, edge.To = moved[edge.From], moved[edge.To]
		if place, known := places[key{edge.From, edge.To, edge.Kind}]; known {
			merged[place].Count = max(merged[place].Count, 1) + 1
			merged[place].Marks &= edge.Marks
		} else {
			places[key{edge.From, edge.To, edge.Kind}], merged = len(merged), append(merged, edge)
		}
	}
	slices.SortStableFunc(merged, func(a, b sdk.PictureEdge) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return merged
}

// relink makes a graph of a picture's dependencies, so that core can answer for
// what is drawn. Each edge's Line is its index in the picture.
func relink(picture *sdk.Picture) *core.Graph {
	reply := &sdk.LoadReply{
		Nodes: mapped(picture.Nodes, func(node sdk.PictureNode) sdk.Node { return sdk.Node{ID: node.ID} }),
		Edges: make([]sdk.Edge, 0, len(picture.Edges)),
	}
	for i, edge := range picture.Edges {
		if edge.Role == sdk.RoleDependency {
			reply.Edges = append(reply.Edges, sdk.Edge{From: picture.Nodes[edge.From].ID, To: picture.Nodes[edge.To].ID, Kind: edge.Kind, Line: i})
		}
	}
	return core.Link([]core.Part{{Reply: reply}})
}

// reduce drops implied edges, and reports whether it found them all.
func reduce(ctx context.Context, picture *sdk.Picture) (complete bool) {
	implied, complete := relink(picture).Implied(ctx, core.Dependencies)
	const dropped = -1
	for _, arc := range implied {
		picture.Edges[arc.Edge.Line].From = dropped
	}
	picture.Edges = slices.DeleteFunc(picture.Edges, func(edge sdk.PictureEdge) bool { return edge.From == dropped })
	if len(implied) > 0 {
		picture.Notes = append(picture.Notes, Count(len(implied), "implied edge")+" not drawn.")
	}
	return complete
}

func dropUnconnected(picture *sdk.Picture) {
	connected := make([]bool, len(picture.Nodes))
	for _, edge := range picture.Edges {
		connected[edge.From], connected[edge.To] = true, true
	}
	moved, kept := make([]int, len(picture.Nodes)), picture.Nodes[:0]
	for i, node := range picture.Nodes {
		if connected[i] || node.Focus {
			moved[i], kept = len(kept), append(kept, node)
		}
	}
	picture.Nodes = kept
	for i := range picture.Edges {
		edge := &picture.Edges[i]
		edge.From, edge.To = moved[edge.From], moved[edge.To]
	}
}

// group clusters the nodes, in the order of the groups' titles.
func group(picture *sdk.Picture, by string) {
	if by == "" {
		return
	}
	titles := mapped(picture.Nodes, func(node sdk.PictureNode) string {
		switch {
		case by == "project":
			return node.Project
		case node.Kind == sdk.KindMissing:
			return ""
		case by == "area":
			return areaName(node.Area)
		case by == "status":
			return node.Status
		case by == "source":
			return node.Source
		default:
			return ""
		}
	})
	if by == "parent" {
		titleByParent(picture, titles)
	}
	distinct := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(titles))), func(title string) bool { return title == "" })
	picture.Groups = mapped(distinct, func(title string) sdk.Group { return sdk.Group{Title: title} })
	for i, title := range titles {
		if at, found := slices.BinarySearch(distinct, title); found {
			picture.Nodes[i].Group = at + 1
		}
	}
}

// titleByParent puts a child with its parent's other children, and a parent
// with its own.
func titleByParent(picture *sdk.Picture, titles []string) {
	for _, end := range []func(sdk.PictureEdge) int{
		func(edge sdk.PictureEdge) int { return edge.From },
		func(edge sdk.PictureEdge) int { return edge.To },
	} {
		for _, edge := range picture.Edges {
			if edge.Role == sdk.RoleHierarchy {
				titles[end(edge)] = picture.Nodes[edge.To].ID
			}
		}
	}
}

func areaName(area string) string {
	name, _, _ := strings.Cut(area, "/")
	return name
}
