package render

import (
	"cmp"
	"slices"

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
	document := query.Encode(output{Nodes: nodes, Notes: d.Notes})
	document[slices.IndexFunc(document, func(field sdk.Field) bool { return field.Name == "edges" })].Value = d.edgeTable()
	return document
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
