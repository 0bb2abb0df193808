package main

import (
	"cmp"

	"github.com/spectool/spectool/sdk"
)

// graphData is the picture and its layout, as the page's script reads them.
type graphData struct {
	Card      point      `json:"card"`
	Bounds    rectangle  `json:"bounds"`
	Highlight string     `json:"highlight"`
	Nodes     []nodeData `json:"nodes"`
	Edges     []edgeData `json:"edges"`
	Frames    []frame    `json:"frames"`
}

type nodeData struct {
	ID          string        `json:"id"`
	Center      point         `json:"center"`
	Look        string        `json:"look"`
	Kind        sdk.NodeKind  `json:"kind,omitempty"`
	Title       string        `json:"title,omitempty"`
	Status      string        `json:"status,omitempty"`
	Readiness   sdk.Readiness `json:"readiness,omitempty"`
	Source      string        `json:"source,omitempty"`
	Project     string        `json:"project,omitempty"`
	File        string        `json:"file,omitempty"`
	Line        int           `json:"line,omitempty"`
	Area        string        `json:"area,omitempty"`
	Priority    string        `json:"priority,omitempty"`
	Tags        []string      `json:"tags,omitempty"`
	Group       string        `json:"group,omitempty"`
	Focus       bool          `json:"focus,omitempty"`
	Highlighted bool          `json:"highlighted,omitempty"`
}

type edgeData struct {
	From        int          `json:"from"`
	To          int          `json:"to"`
	Curve       []point      `json:"curve"`
	Kind        sdk.EdgeKind `json:"kind"`
	Role        string       `json:"role"`
	Weak        string       `json:"weak,omitempty"`
	Count       int          `json:"count,omitempty"`
	Highlighted bool         `json:"highlighted,omitempty"`
	InCycle     bool         `json:"inCycle,omitempty"`
	Cut         bool         `json:"cut,omitempty"`
}

func newGraphData(picture *sdk.Picture, drawn *drawing) graphData {
	data := graphData{
		Card: drawn.card, Bounds: drawn.bounds, Highlight: cmp.Or(picture.Highlight, "highlighted"),
		Nodes: make([]nodeData, len(picture.Nodes)), Edges: make([]edgeData, len(picture.Edges)),
		Frames: append([]frame{}, drawn.frames...),
	}
	for i, node := range picture.Nodes {
		data.Nodes[i] = nodeData{
			ID: node.ID, Center: drawn.centers[i], Look: lookOf(node), Kind: node.Kind, Title: node.Title,
			Status: node.Status, Readiness: node.Readiness, Source: node.Source, Project: node.Project,
			File: node.File, Line: node.Line, Area: node.Area, Priority: node.Priority, Tags: node.Tags,
			Focus: node.Focus, Highlighted: node.Highlighted,
		}
		if node.Group > 0 {
			data.Nodes[i].Group = picture.Groups[node.Group-1].Title
		}
	}
	for i, edge := range picture.Edges {
		data.Edges[i] = edgeData{
			From: edge.From, To: edge.To, Curve: drawn.curves[i], Kind: edge.Kind, Role: edge.Role.String(),
			Weak: weakness(edge.Marks), Count: edge.Count, Highlighted: edge.Highlighted, InCycle: edge.InCycle, Cut: edge.Cut,
		}
	}
	return data
}

// lookOf names the colour and mark of a node: what is most worth knowing of it.
func lookOf(node sdk.PictureNode) string {
	switch {
	case node.Kind == sdk.KindMissing, node.Kind == sdk.KindExternal:
		return string(node.Kind)
	case node.Readiness == sdk.Deadlocked, node.Readiness == sdk.Blocked:
		return string(node.Readiness)
	case node.State == sdk.StateActive, node.State.Finished():
		return string(node.State)
	case node.Readiness == sdk.Ready:
		return string(node.Readiness)
	case node.State == "" && !node.Kind.IsWork():
		return "code"
	default:
		return "open"
	}
}

// weakness says why a dependency may not hold at run time, or returns "".
func weakness(marks sdk.Marks) string {
	switch {
	case marks.Any(sdk.MarkTypeOnly):
		return "type-only"
	case marks.Any(sdk.MarkLazy):
		return "lazy"
	default:
		return ""
	}
}
