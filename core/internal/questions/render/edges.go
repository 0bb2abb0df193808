package render

import (
	"cmp"
	"slices"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// edgeRow is the shape of a row of edgeTable.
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

type edgeColumn struct {
	name string
	// present says that some edge needs the column.
	present bool
	cell    func(*sdk.PictureEdge) sdk.Value
}

// edgeTable is built without rows of structs, which on a large graph would take a
// fifth of the memory.
func (d *drawing) edgeTable() sdk.Table {
	edges := d.Edges
	if len(d.uses) > 0 {
		edges = slices.Concat(edges, d.uses)
		slices.SortStableFunc(edges, func(a, b sdk.PictureEdge) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	}
	columns := list.Filter(d.edgeColumns(edges), func(column edgeColumn) bool { return column.present })
	table := sdk.Table{Columns: list.Map(columns, func(column edgeColumn) string { return column.name }),
		Rows: make([][]sdk.Value, len(edges))}
	cells := make([]sdk.Value, 0, len(edges)*len(columns))
	for i := range edges {
		for _, column := range columns {
			cells = append(cells, column.cell(&edges[i]))
		}
		table.Rows[i] = cells[i*len(columns) : len(cells) : len(cells)]
	}
	return table
}

func (d *drawing) edgeColumns(edges []sdk.PictureEdge) []edgeColumn {
	var marks sdk.Marks
	var counted, cut, ownRole bool
	for i := range edges {
		edge := &edges[i]
		marks = marks|edge.Marks
		counted = counted || edge.Count > 0
		cut = cut || edge.Cut
		ownRole = ownRole || roleOf(edge) != ""
	}
	marked := func(name string, mark, with sdk.Marks) edgeColumn {
		return edgeColumn{name, marks.Any(mark | with), func(edge *sdk.PictureEdge) sdk.Value { return sdk.Bool(edge.Marks.Any(mark)) }}
	}
	ids := make([]sdk.Value, len(d.Nodes))
	for i := range ids {
		ids[i] = sdk.String(d.Nodes[i].ID)
	}
	return []edgeColumn{
		{"from", true, func(edge *sdk.PictureEdge) sdk.Value { return ids[edge.From] }},
		{"to", true, func(edge *sdk.PictureEdge) sdk.Value { return ids[edge.To] }},
		{"kind", true, repeating(func(edge *sdk.PictureEdge) string { return string(edge.Kind) })},
		marked("type_only", sdk.MarkTypeOnly, sdk.MarkLazy),
		marked("lazy", sdk.MarkLazy, sdk.MarkTypeOnly),
		{"count", counted, func(edge *sdk.PictureEdge) sdk.Value { return sdk.Int(max(edge.Count, 1)) }},
		{"file", true, repeating(func(edge *sdk.PictureEdge) string { return edge.File })},
		{"line", true, func(edge *sdk.PictureEdge) sdk.Value { return sdk.Int(edge.Line) }},
		{"role", ownRole, repeating(roleOf)},
		marked("inherits_blockers", sdk.MarkInheritsBlockers, 0),
		marked("waived", sdk.MarkWaived, 0),
		marked("harmless", sdk.MarkHarmless, 0),
		{"against", cut, func(edge *sdk.PictureEdge) sdk.Value { return sdk.Bool(edge.Cut) }},
	}
}

func roleOf(edge *sdk.PictureEdge) string {
	if edge.Role == sdk.RoleDependency || edge.Kind == sdk.ChildOf || edge.Kind == sdk.Related || edge.Kind == sdk.Mentions {
		return ""
	}
	return edge.Role.String()
}

// repeating lets one cell serve a run of edges that have the same text.
func repeating(text func(*sdk.PictureEdge) string) func(*sdk.PictureEdge) sdk.Value {
	var previous sdk.Value
	return func(edge *sdk.PictureEdge) sdk.Value {
		if last, isSet := previous.(sdk.String); !isSet || string(last) != text(edge) {
			previous = sdk.String(text(edge))
		}
		return previous
	}
}
