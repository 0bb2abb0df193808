package render

import (
	"cmp"
	"context"
	"slices"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/picture"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// Result is the part of the graph that was asked for.
type Result struct {
	// Drawn has every node and edge. [Result.Picture] may show fewer.
	Drawn sdk.Picture

	selection *selection
	// nodes are those of Drawn as their sources gave them.
	nodes []*sdk.Node
	// uses are edges that the document lists and the picture leaves out.
	uses []sdk.PictureEdge
	// complete is false if the budget ended before every implied edge was found.
	complete bool
}

// AsWritten reports whether history and branches are to be left out of the details.
func (r *Result) AsWritten() bool { return r.selection.asWritten }

// Picture frames the tasks, and counts the uses that it leaves out.
func (r *Result) Picture() sdk.Picture {
	drawn := r.Drawn
	isStage := func(node *sdk.Node) bool { return node.Kind == sdk.KindStage }
	if len(drawn.Groups) == 0 && (r.selection.tasks || slices.ContainsFunc(r.nodes, isStage)) {
		drawn = frameTasks(context.Background(), drawn)
	}
	if len(r.uses) > 0 {
		note := report.Count(len(r.uses), "use") + " with no import not drawn"
		if flag := r.selection.session.Flag("uses"); flag != "" {
			note += "; " + flag + " draws them"
		}
		drawn.Notes = slices.Concat(drawn.Notes, []string{note + "."})
	}
	drawn.Opening = sdk.OpenGraph
	drawn.Standalone = true
	drawn.Narrowing = picture.FewerNodes(&drawn)
	return drawn
}

type output struct {
	// Nodes also has the tasks of unfinished specs, if their format plans by tasks and no kind was asked for.
	Nodes []nodeRow `json:"nodes"`
	// Edges point from the dependent to what it needs. They include the uses and the implied orders that a drawing leaves out.
	Edges []edgeRow `json:"edges"`
	// Notes say what was left out.
	Notes []string `json:"notes"`
}

type nodeRow struct {
	ID string `json:"id"`
	// Kind is spec, task, stage, file, folder, symbol, external, missing or the like.
	Kind   sdk.NodeKind `json:"kind"`
	Title  string       `json:"title"`
	Status string       `json:"status"`
	State  sdk.State    `json:"state"`
	// Source names the source that gave it.
	Source    string        `json:"source"`
	File      string        `json:"file"`
	Readiness sdk.Readiness `json:"readiness"`
	// Group is the title of the cluster that the node is in.
	Group    string `json:"group,omitempty"`
	Priority string `json:"priority,omitempty"`
	// Urgency orders the priorities: 1 is the most urgent.
	Urgency int `json:"urgency,omitempty"`
	// Hold says why the work cannot start even once its dependencies are met.
	Hold string `json:"hold,omitempty"`
	// Optional marks work that may be skipped.
	Optional bool `json:"optional,omitempty"`
	// Draft marks work that is not yet agreed.
	Draft bool `json:"draft,omitempty"`
	// Unreadable marks a spec whose file could not be understood.
	Unreadable bool `json:"unreadable,omitempty"`
	// Test marks a test.
	Test bool `json:"test,omitempty"`
	// Generated marks a file that a program writes.
	Generated bool `json:"generated,omitempty"`
}

type edgeRow struct {
	From string       `json:"from"`
	To   string       `json:"to"`
	Kind sdk.EdgeKind `json:"kind"`
	// TypeOnly marks an import of types alone.
	TypeOnly *bool `json:"type_only"`
	// Lazy marks an import that happens only when some code runs.
	Lazy *bool `json:"lazy"`
	// Count is how many imports an edge between folders stands for.
	Count int    `json:"count,omitempty"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	// Role is given only where the kind does not tell it.
	Role string `json:"role,omitempty"`
	// InheritsBlockers says that whatever blocks the parent blocks the child too.
	InheritsBlockers bool `json:"inherits_blockers,omitempty"`
	// Waived marks a dependency that the format's own tool does not wait for.
	Waived bool `json:"waived,omitempty"`
	// Harmless marks an import whose cycles the language allows.
	Harmless bool `json:"harmless,omitempty"`
	// Against marks an edge between folders that runs against the dominant direction.
	Against bool `json:"against,omitempty"`
}

// Document lists the nodes and the edges.
func (r *Result) Document() sdk.Object {
	if !r.selection.listsTasks() {
		return r.document()
	}
	wider := r.selection.withPlannedTasks()
	if wider == nil {
		return r.document()
	}
	withTasks := wider.drawNodes(context.Background())
	withTasks.Drawn.Notes = r.Drawn.Notes
	group(&withTasks.Drawn, wider.graph, wider.groupBy)
	return withTasks.document()
}

func (r *Result) document() sdk.Object {
	nodes := make([]nodeRow, len(r.Drawn.Nodes))
	for i, node := range r.nodes {
		drawn := &r.Drawn.Nodes[i]
		nodes[i] = nodeRow{
			ID: drawn.ID, Kind: drawn.Kind, Title: drawn.Title, Status: drawn.Status, State: drawn.State, Source: drawn.Source,
			File: drawn.File, Readiness: drawn.Readiness, Priority: node.Priority, Urgency: node.Urgency, Hold: node.Hold,
			Optional: node.Optional, Draft: node.Draft, Unreadable: node.Unreadable, Test: node.Test, Generated: node.Generated,
		}
		if node.Kind.IsWork() {
			nodes[i].State = node.State
		}
		if drawn.Group > 0 {
			nodes[i].Group = r.Drawn.Groups[drawn.Group-1].Title
		}
	}
	return query.Encode(output{Nodes: nodes, Edges: r.edgeRows(), Notes: r.Drawn.Notes})
}

// edgeRows lists the drawn edges and the uses, in the order of their ends.
func (r *Result) edgeRows() []edgeRow {
	edges := r.Drawn.Edges
	if len(r.uses) > 0 {
		edges = slices.Concat(edges, r.uses)
		slices.SortStableFunc(edges, func(a, b sdk.PictureEdge) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	}
	anyWeak := slices.ContainsFunc(edges, func(edge sdk.PictureEdge) bool { return edge.Marks.Any(sdk.MarkTypeOnly | sdk.MarkLazy) })
	anyCounted := slices.ContainsFunc(edges, func(edge sdk.PictureEdge) bool { return edge.Count > 0 })
	return list.Map(edges, func(edge sdk.PictureEdge) edgeRow {
		row := edgeRow{
			From: r.Drawn.Nodes[edge.From].ID, To: r.Drawn.Nodes[edge.To].ID, Kind: edge.Kind, File: edge.File, Line: edge.Line,
			Role: roleOf(&edge), InheritsBlockers: edge.Marks.Any(sdk.MarkInheritsBlockers), Waived: edge.Marks.Any(sdk.MarkWaived),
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

// Report is a table of the nodes in each group.
func (r *Result) Report() []sdk.Section {
	relations := make([][]string, len(r.Drawn.Nodes))
	for _, edge := range r.Drawn.Edges {
		target := r.Drawn.Nodes[edge.To].ID
		if edge.Kind != sdk.DependsOn && edge.Kind != sdk.Imports {
			target += " (" + string(edge.Kind) + ")"
		}
		relations[edge.From] = append(relations[edge.From], target)
	}
	groups := make([]sdk.Section, len(r.Drawn.Groups)+1)
	for i, named := range r.Drawn.Groups {
		groups[i+1].Title = named.Title
	}
	for i, node := range r.Drawn.Nodes {
		status := report.Plain(cmp.Or(node.Status, string(node.Kind)))
		row := []sdk.Span{report.Code(node.ID), report.Plain(node.Title), status, report.List(relations[i])}
		groups[node.Group].Rows = append(groups[node.Group].Rows, row)
	}
	counts := report.Count(len(r.Drawn.Nodes), "node") + ", " + report.Count(len(r.Drawn.Edges), "edge") + "."
	sections := []sdk.Section{report.Sentence(report.Plain(counts))}
	for _, section := range groups {
		section.Columns = report.Shorten(1, report.Columns("Id", "Title", "Status", "Needs"))
		if len(section.Rows) > 0 {
			sections = append(sections, section)
		}
	}
	for _, note := range r.Drawn.Notes {
		sections = append(sections, report.Sentence(report.Muted(note)))
	}
	return sections
}
