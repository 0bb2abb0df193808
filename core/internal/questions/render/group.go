package render

import (
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

var groupings = []string{"area", "status", "source", "project", "parent"}

// group clusters the nodes, in the order of the groups' titles.
func group(picture *sdk.Picture, graph *core.Graph, by string) {
	if by == "" {
		return
	}
	titles := list.Map(picture.Nodes, func(node sdk.PictureNode) string {
		switch {
		case by == "project":
			if v, known := graph.ByID(node.ID); known { // A plan in a subfolder has a name of its own.
				return graph.Origin(v).Name()
			}
			return node.Project
		case node.Kind == sdk.KindMissing:
			return ""
		case by == "area":
			return view.AreaName(node.Area)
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
	sorted := slices.SortedFunc(slices.Values(titles), core.CompareIDs)
	distinct := slices.DeleteFunc(slices.Compact(sorted), func(title string) bool { return title == "" })
	picture.Groups = list.Map(distinct, func(title string) sdk.Group { return sdk.Group{Title: title} })
	for i, title := range titles {
		if at, found := slices.BinarySearchFunc(distinct, title, core.CompareIDs); found {
			picture.Nodes[i].Group = at + 1
		} else {
			picture.Nodes[i].Group = 0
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
