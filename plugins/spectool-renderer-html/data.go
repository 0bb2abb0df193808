package main

import (
	"github.com/spectool/spectool/sdk"
)

// pageData is the answer, as the page's script reads it.
type pageData struct {
	Opening     sdk.Opening      `json:"opening,omitempty"`
	MaxSize     int              `json:"maxSize"`
	Direction   sdk.Direction    `json:"direction,omitempty"`
	Staged      bool             `json:"staged,omitempty"`
	Highlight   string           `json:"highlight,omitempty"`
	Notes       []string         `json:"notes,omitempty"`
	Groups      []groupData      `json:"groups,omitempty"`
	Nodes       []nodeData       `json:"nodes"`
	Edges       []edgeData       `json:"edges"`
	Report      []sectionData    `json:"report,omitempty"`
	Diagnostics []diagnosticData `json:"diagnostics,omitempty"`
}

type groupData struct {
	Title string `json:"title"`
	Alert bool   `json:"alert,omitempty"`
}

type nodeData struct {
	ID          string        `json:"id"`
	Look        string        `json:"look"`
	Kind        sdk.NodeKind  `json:"kind,omitempty"`
	Title       string        `json:"title,omitempty"`
	Status      string        `json:"status,omitempty"`
	State       sdk.State     `json:"state,omitempty"`
	Source      string        `json:"source,omitempty"`
	Project     string        `json:"project,omitempty"`
	File        string        `json:"file,omitempty"`
	Line        int           `json:"line,omitempty"`
	Area        string        `json:"area,omitempty"`
	Priority    string        `json:"priority,omitempty"`
	Urgency     int           `json:"urgency,omitempty"`
	Tags        []string      `json:"tags,omitempty"`
	Group       int           `json:"group,omitempty"`
	Focus       bool          `json:"focus,omitempty"`
	Highlighted bool          `json:"highlighted,omitempty"`
	Test        bool          `json:"test,omitempty"`
	Hold        string        `json:"hold,omitempty"`
	Change      sdk.Change    `json:"change,omitempty"`
	Attributes  [][2]string   `json:"attributes,omitempty"`
	Summary     string        `json:"summary,omitempty"`
	Progress    *progressData `json:"progress,omitempty"`
	Assignees   []string      `json:"assignees,omitempty"`
	Names       []string      `json:"names,omitempty"`
	Blockers    []string      `json:"blockers,omitempty"`
}

type progressData struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

type edgeData struct {
	From int          `json:"from"`
	To   int          `json:"to"`
	Kind sdk.EdgeKind `json:"kind"`
	// Role is left out for a dependency, which most edges are.
	Role        string     `json:"role,omitempty"`
	Weak        string     `json:"weak,omitempty"`
	Waived      bool       `json:"waived,omitempty"`
	Count       int        `json:"count,omitempty"`
	Highlighted bool       `json:"highlighted,omitempty"`
	InCycle     bool       `json:"inCycle,omitempty"`
	Cut         bool       `json:"cut,omitempty"`
	Change      sdk.Change `json:"change,omitempty"`
	// File is left out if it is the file of the edge's tail.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

func newPageData(result *sdk.Result, maxSize int) pageData {
	picture := &result.Picture
	data := pageData{
		Opening: picture.Opening, MaxSize: maxSize,
		Direction: picture.Direction, Staged: picture.Staged, Highlight: picture.Highlight, Notes: picture.Notes,
		Nodes: make([]nodeData, len(picture.Nodes)), Edges: make([]edgeData, len(picture.Edges)),
		Diagnostics: newDiagnostics(result.Diagnostics),
	}
	if !picture.Standalone || len(picture.Nodes) == 0 {
		data.Report = newReport(result.Report)
	}
	for _, group := range picture.Groups {
		data.Groups = append(data.Groups, groupData{group.Title, group.Alert})
	}
	for i := range picture.Nodes {
		data.Nodes[i] = newNodeData(&picture.Nodes[i])
	}
	for i, edge := range picture.Edges {
		data.Edges[i] = edgeData{
			From: edge.From, To: edge.To, Kind: edge.Kind, Weak: weakness(edge.Marks), Waived: edge.Marks.Any(sdk.MarkWaived),
			Count: edge.Count, Highlighted: edge.Highlighted, InCycle: edge.InCycle, Cut: edge.Cut, Change: edge.Change, Line: edge.Line,
		}
		if edge.Role != sdk.RoleDependency {
			data.Edges[i].Role = edge.Role.String()
		}
		if edge.File != picture.Nodes[edge.From].File {
			data.Edges[i].File = edge.File
		}
	}
	return data
}

func newNodeData(node *sdk.PictureNode) nodeData {
	data := nodeData{
		ID: node.ID, Look: lookOf(node), Kind: node.Kind, Title: node.Title, Status: node.Status, State: node.State,
		Source: node.Source, Project: node.Project, File: node.File, Line: node.Line, Area: node.Area, Priority: node.Priority,
		Tags: node.Tags, Group: node.Group, Focus: node.Focus, Highlighted: node.Highlighted, Test: node.Test,
		Urgency: node.Urgency, Hold: node.Hold, Change: node.Change,
	}
	for _, attribute := range node.Attributes {
		data.Attributes = append(data.Attributes, [2]string{attribute.Name, attribute.Value})
	}
	if details := node.Details; details != nil {
		data.Summary = details.Summary
		data.Assignees = details.Assignees
		data.Names = details.Names
		data.Blockers = details.Blockers
		if details.Progress.Total > 0 {
			data.Progress = &progressData{details.Progress.Done, details.Progress.Total}
		}
	}
	return data
}

// lookOf names the colour and mark of a node: what is most worth knowing of it.
func lookOf(node *sdk.PictureNode) string {
	switch {
	case node.Kind == sdk.KindMissing, node.Kind == sdk.KindExternal:
		return string(node.Kind)
	case node.State.Finished():
		return string(node.State)
	case node.Kind == sdk.KindStage:
		return string(node.Kind)
	case node.Readiness == sdk.Deadlocked:
		return string(node.Readiness)
	case node.Hold != "":
		return "held"
	case node.State == sdk.StateActive:
		return string(node.State)
	case node.Readiness == sdk.Ready, node.Readiness == sdk.Blocked:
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
