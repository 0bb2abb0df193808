package render

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

type output struct {
	Nodes []nodeRow `json:"nodes"`
	Edges []edgeRow `json:"edges"`
	Notes []string  `json:"notes"`
}

type nodeRow struct {
	ID         string        `json:"id"`
	Kind       sdk.NodeKind  `json:"kind"`
	Title      string        `json:"title"`
	Status     string        `json:"status"`
	State      sdk.State     `json:"state"`
	Source     string        `json:"source"`
	File       string        `json:"file"`
	Readiness  sdk.Readiness `json:"readiness"`
	Group      string        `json:"group,omitempty"`
	Priority   string        `json:"priority,omitempty"`
	Urgency    int           `json:"urgency,omitempty"`
	Hold       string        `json:"hold,omitempty"`
	Optional   bool          `json:"optional,omitempty"`
	Draft      bool          `json:"draft,omitempty"`
	Unreadable bool          `json:"unreadable,omitempty"`
	Test       bool          `json:"test,omitempty"`
	Generated  bool          `json:"generated,omitempty"`
}

type edgeRow struct {
	From     string       `json:"from"`
	To       string       `json:"to"`
	Kind     sdk.EdgeKind `json:"kind"`
	TypeOnly *bool        `json:"type_only"`
	Lazy     *bool        `json:"lazy"`
	Count    int          `json:"count,omitempty"`
	File     string       `json:"file"`
	Line     int          `json:"line"`
	// Role is given only where the kind does not tell it.
	Role             string `json:"role,omitempty"`
	InheritsBlockers bool   `json:"inherits_blockers,omitempty"`
	Waived           bool   `json:"waived,omitempty"`
	Harmless         bool   `json:"harmless,omitempty"`
	// Against marks an edge between folders that runs against the dominant direction.
	Against bool `json:"against,omitempty"`
}

func (d *drawing) document() sdk.Object {
	nodes := make([]nodeRow, len(d.Nodes))
	for i, node := range d.nodes {
		drawn := &d.Nodes[i]
		nodes[i] = nodeRow{
			ID: drawn.ID, Kind: drawn.Kind, Title: drawn.Title, Status: drawn.Status, State: drawn.State, Source: drawn.Source,
			File: drawn.File, Readiness: drawn.Readiness, Priority: node.Priority, Urgency: node.Urgency, Hold: node.Hold,
			Optional: node.Optional, Draft: node.Draft, Unreadable: node.Unreadable, Test: node.Test, Generated: node.Generated,
		}
		if drawn.Group > 0 {
			nodes[i].Group = d.Groups[drawn.Group-1].Title
		}
	}
	return query.Encode(output{Nodes: nodes, Edges: d.edgeRows(), Notes: d.Notes})
}

// edgeRows lists the drawn edges and the uses, in the order of their ends.
func (d *drawing) edgeRows() []edgeRow {
	edges := d.Edges
	if len(d.uses) > 0 {
		edges = slices.Concat(edges, d.uses)
		slices.SortStableFunc(edges, func(a, b sdk.PictureEdge) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	}
	anyWeak := slices.ContainsFunc(edges, func(edge sdk.PictureEdge) bool { return edge.Marks.Any(sdk.MarkTypeOnly | sdk.MarkLazy) })
	anyCounted := slices.ContainsFunc(edges, func(edge sdk.PictureEdge) bool { return edge.Count > 0 })
	return list.Map(edges, func(edge sdk.PictureEdge) edgeRow {
		row := edgeRow{
			From: d.Nodes[edge.From].ID, To: d.Nodes[edge.To].ID, Kind: edge.Kind, File: edge.File, Line: edge.Line, Role: roleOf(&edge),
			InheritsBlockers: edge.Marks.Any(sdk.MarkInheritsBlockers), Waived: edge.Marks.Any(sdk.MarkWaived),
			Harmless: edge.Marks.Any(sdk.MarkHarmless), Against: edge.Cut,
		}
		if anyWeak {
			row.TypeOnly = new(edge.Marks.Any(sdk.MarkTypeOnly))
			row.Lazy = new(edge.Marks.Any(sdk.MarkLazy))
		}
		if anyCounted {
			row.Count = max(edge.Count, 1)
		}
		return row
	})
}

func roleOf(edge *sdk.PictureEdge) string {
	if edge.Role == sdk.RoleDependency || edge.Kind == sdk.ChildOf || edge.Kind == sdk.Related || edge.Kind == sdk.Mentions {
		return ""
	}
	return edge.Role.String()
}

func (d *drawing) report() []sdk.Section {
	relations := make([][]string, len(d.Nodes))
	for _, edge := range d.Edges {
		target := d.Nodes[edge.To].ID
		if edge.Kind != sdk.DependsOn && edge.Kind != sdk.Imports {
			target += " (" + string(edge.Kind) + ")"
		}
		relations[edge.From] = append(relations[edge.From], target)
	}
	groups := make([]sdk.Section, len(d.Groups)+1)
	for i, named := range d.Groups {
		groups[i+1].Title = named.Title
	}
	for i, node := range d.Nodes {
		status := report.Plain(cmp.Or(node.Status, string(node.Kind)))
		row := []sdk.Span{report.Code(node.ID), report.Plain(node.Title), status, report.List(relations[i])}
		groups[node.Group].Rows = append(groups[node.Group].Rows, row)
	}
	counts := report.Count(len(d.Nodes), "node") + ", " + report.Count(len(d.Edges), "edge") + "."
	sections := []sdk.Section{report.Sentence(report.Plain(counts))}
	for _, section := range groups {
		section.Columns = report.Shorten(1, report.Columns("Id", "Title", "Status", "Needs"))
		if len(section.Rows) > 0 {
			sections = append(sections, section)
		}
	}
	for _, note := range d.Notes {
		sections = append(sections, report.Sentence(report.Muted(note)))
	}
	return sections
}
