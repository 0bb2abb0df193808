package main

import (
	"cmp"
	"slices"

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
	Summary     []string         `json:"summary,omitempty"`
	Lists       []listData       `json:"lists,omitempty"`
	Cuts        []cutData        `json:"cuts,omitempty"`
	Groups      []groupData      `json:"groups,omitempty"`
	Nodes       []nodeData       `json:"nodes"`
	Edges       []edgeData       `json:"edges"`
	Report      []sectionData    `json:"report,omitempty"`
	Diagnostics []diagnosticData `json:"diagnostics,omitempty"`
}

type listData struct {
	Name  string      `json:"name"`
	Title string      `json:"title"`
	Total int         `json:"total"`
	Rows  []entryData `json:"rows"`
}

type entryData struct {
	ID     string `json:"id"`
	Title  string `json:"title,omitempty"`
	Remark string `json:"remark,omitempty"`
}

type cutData struct {
	From     string   `json:"from"`
	To       string   `json:"to"`
	Places   []string `json:"places,omitempty"`
	Harmless string   `json:"harmless,omitempty"`
}

type partData struct {
	ID       string `json:"id"`
	Title    string `json:"title,omitempty"`
	Look     string `json:"look"`
	Optional bool   `json:"optional,omitempty"`
}

type passageData struct {
	Title  string    `json:"title,omitempty"`
	File   string    `json:"file,omitempty"`
	Blocks []element `json:"blocks,omitempty"`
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
	Reason      string        `json:"reason,omitempty"`
	Rank        int           `json:"rank,omitempty"`
	Text        []passageData `json:"text,omitempty"`
	Parts       []partData    `json:"parts,omitempty"`
	Files       []entryData   `json:"files,omitempty"`
	Commits     []entryData   `json:"commits,omitempty"`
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
		Direction: picture.Direction, Staged: picture.Staged, Highlight: picture.Highlight, Summary: picture.Summary,
		Nodes: make([]nodeData, len(picture.Nodes)), Edges: make([]edgeData, len(picture.Edges)),
		Diagnostics: newDiagnostics(result.Diagnostics),
	}
	// The overview of a status page is its report.
	if !picture.Standalone && picture.Opening != sdk.OpenStatus || len(picture.Nodes) == 0 {
		data.Report = newReport(result.Report)
	}
	for _, note := range picture.Notes {
		if line := withoutFlags(sdk.Line{{Text: note}}); len(line) > 0 {
			data.Notes = append(data.Notes, line[0].Text)
		}
	}
	for _, list := range picture.Lists {
		data.Lists = append(data.Lists, listData{Name: list.Name, Title: list.Title, Total: list.Total, Rows: newEntries(list.Rows)})
	}
	for _, cut := range picture.Cuts {
		data.Cuts = append(data.Cuts, cutData(cut))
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
	if node.Details != nil {
		data.addDetails(node.Details)
	}
	return data
}

func (n *nodeData) addDetails(details *sdk.Details) {
	n.Summary = details.Summary
	n.Assignees = details.Assignees
	n.Names = details.Names
	n.Blockers = details.Blockers
	if details.Progress.Total > 0 {
		n.Progress = new(progressData(details.Progress))
	}
	n.Reason = details.Reason
	n.Rank = details.Rank
	n.Files = newEntries(details.Files)
	n.Commits = newEntries(details.Commits)
	for _, passage := range details.Text {
		n.Text = append(n.Text, passageData{Title: passage.Title, File: passage.File, Blocks: renderMarkdown(passage.Text)})
	}
	for _, part := range details.Parts {
		look := lookOf(&sdk.PictureNode{Kind: sdk.KindTask, State: part.State, Readiness: part.Readiness})
		n.Parts = append(n.Parts, partData{ID: part.ID, Title: part.Title, Look: look, Optional: part.Optional})
	}
}

func newEntries(entries []sdk.Entry) []entryData {
	data := make([]entryData, len(entries))
	for i, entry := range entries {
		data[i] = entryData(entry)
	}
	return data
}

// actionLooks are the actions that say more of work than its state does.
var actionLooks = []string{"verify", "close", "taken", "stalled", "aside"}

// lookOf names the colour and mark of a node: what is most worth knowing of it.
func lookOf(node *sdk.PictureNode) string {
	details := cmp.Or(node.Details, &sdk.Details{})
	switch {
	case node.Kind == sdk.KindMissing, node.Kind == sdk.KindExternal:
		return string(node.Kind)
	case node.State.Finished():
		return string(node.State)
	case node.Kind == sdk.KindStage:
		return string(node.Kind)
	case node.Readiness == sdk.Deadlocked:
		return string(node.Readiness)
	case slices.Contains(actionLooks, details.Action):
		return details.Action
	case node.Hold != "":
		return "held"
	case node.State == sdk.StateActive, details.UnderWay:
		return string(sdk.StateActive)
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
