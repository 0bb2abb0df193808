package ops

import (
	"cmp"

	"github.com/spectool/spectool/sdk"
)

func pictureDocument(picture *sdk.Picture) sdk.Object {
	nodes := table([]string{"id", "kind", "title", "status", "state", "source", "file", "readiness"}, picture.Nodes, func(node sdk.PictureNode) []sdk.Value {
		return []sdk.Value{
			sdk.String(node.ID), sdk.String(node.Kind), sdk.String(node.Title), sdk.String(node.Status),
			sdk.String(node.State), sdk.String(node.Source), sdk.String(node.File), sdk.String(node.Readiness),
		}
	})
	if len(picture.Groups) > 0 {
		nodes.Columns = append(nodes.Columns, "group")
		for i, node := range picture.Nodes {
			title := ""
			if node.Group > 0 {
				title = picture.Groups[node.Group-1].Title
			}
			nodes.Rows[i] = append(nodes.Rows[i], sdk.String(title))
		}
	}
	// Cells are shared between rows, since a large graph has many more edges than ids.
	kinds := map[sdk.EdgeKind]sdk.Value{}
	edges := table([]string{"from", "to", "kind"}, picture.Edges, func(edge sdk.PictureEdge) []sdk.Value {
		if kinds[edge.Kind] == nil {
			kinds[edge.Kind] = sdk.String(edge.Kind)
		}
		return []sdk.Value{nodes.Rows[edge.From][0], nodes.Rows[edge.To][0], kinds[edge.Kind]}
	})
	addEdgeDetails(&edges, picture.Edges)
	return sdk.Object{field("nodes", nodes), field("edges", edges), field("notes", sdk.Strings(picture.Notes))}
}

// addEdgeDetails adds the columns that only some graphs have a use for.
func addEdgeDetails(rows *sdk.Table, edges []sdk.PictureEdge) {
	var marked, counted bool
	for _, edge := range edges {
		marked, counted = marked || edge.Marks.Any(sdk.MarkTypeOnly|sdk.MarkLazy), counted || edge.Count > 0
	}
	if marked {
		rows.Columns = append(rows.Columns, "type_only", "lazy")
		for i, edge := range edges {
			rows.Rows[i] = append(rows.Rows[i], sdk.Bool(edge.Marks.Any(sdk.MarkTypeOnly)), sdk.Bool(edge.Marks.Any(sdk.MarkLazy)))
		}
	}
	if counted {
		rows.Columns = append(rows.Columns, "count")
		for i, edge := range edges {
			rows.Rows[i] = append(rows.Rows[i], sdk.Int(max(edge.Count, 1)))
		}
	}
}

func pictureReport(picture *sdk.Picture) []sdk.Section {
	relations := make([][]string, len(picture.Nodes))
	for _, edge := range picture.Edges {
		target := picture.Nodes[edge.To].ID
		if edge.Kind != sdk.DependsOn && edge.Kind != sdk.Imports {
			target += " (" + string(edge.Kind) + ")"
		}
		relations[edge.From] = append(relations[edge.From], target)
	}
	groups := make([]sdk.Section, len(picture.Groups)+1)
	for i, named := range picture.Groups {
		groups[i+1].Title = named.Title
	}
	for i, node := range picture.Nodes {
		row := []sdk.Span{code(node.ID), plain(node.Title), plain(cmp.Or(node.Status, string(node.Kind))), listCell(relations[i])}
		groups[node.Group].Rows = append(groups[node.Group].Rows, row)
	}
	sections := []sdk.Section{sentence(plain(Count(len(picture.Nodes), "node") + ", " + Count(len(picture.Edges), "edge") + "."))}
	for _, section := range groups {
		if section.Columns = columns("Id", "Title", "Status", "Needs"); len(section.Rows) > 0 {
			sections = append(sections, section)
		}
	}
	for _, note := range picture.Notes {
		sections = append(sections, sentence(muted(note)))
	}
	return sections
}
