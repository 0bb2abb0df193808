package ops

import (
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// Small builders for documents and reports.

func field(name string, value sdk.Value) sdk.Field { return sdk.Field{Name: name, Value: value} }

func table[Row any](columns []string, rows []Row, cells func(Row) []sdk.Value) sdk.Table {
	return sdk.Table{Columns: columns, Rows: mapped(rows, cells)}
}

func mapped[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func ids(graph *core.Graph, vertices []core.Vertex) sdk.Strings { return mapped(vertices, graph.ID) }

func plain(text string) sdk.Span { return sdk.Span{Text: text} }
func code(text string) sdk.Span  { return sdk.Span{Text: text, Style: sdk.StyleCode} }
func muted(text string) sdk.Span { return sdk.Span{Text: text, Style: sdk.StyleMuted} }
func good(text string) sdk.Span  { return sdk.Span{Text: text, Style: sdk.StyleGood} }
func bad(text string) sdk.Span   { return sdk.Span{Text: text, Style: sdk.StyleBad} }

func sentence(spans ...sdk.Span) sdk.Section { return sdk.Section{Lines: []sdk.Line{spans}} }

func columns(titles ...string) []sdk.Column {
	return mapped(titles, func(title string) sdk.Column {
		if title == "Title" || title == "Description" {
			return sdk.Column{Title: title, Fit: sdk.FitShorten}
		}
		return sdk.Column{Title: title}
	})
}

// listCell shows names in a table, or a dash for none.
func listCell(names []string) sdk.Span {
	if len(names) == 0 {
		return muted("-")
	}
	return plain(strings.Join(names, ", "))
}

// chainLine joins ids with arrows.
func chainLine(names []string) sdk.Line {
	line := make(sdk.Line, 0, 2*len(names))
	for i, name := range names {
		if i > 0 {
			line = append(line, plain(" → "))
		}
		line = append(line, code(name))
	}
	return line
}

// label shows a vertex as "id [status]".
func label(graph *core.Graph, v core.Vertex) sdk.Line {
	status := statusSpan(graph.Node(v))
	if status.Text == "" {
		return sdk.Line{code(graph.ID(v))}
	}
	status.Text = "[" + status.Text + "]"
	return sdk.Line{code(graph.ID(v)), plain(" "), status}
}

func statusSpan(node *sdk.Node) sdk.Span {
	switch {
	case node.Kind == sdk.KindMissing:
		return bad("missing")
	case node.Kind == sdk.KindExternal:
		return muted("external")
	case node.Unreadable:
		return bad(node.Status)
	case node.State.Finished():
		return muted(node.Status)
	case node.State == sdk.StateActive:
		return sdk.Span{Text: node.Status, Style: sdk.StyleWarning}
	default:
		return plain(node.Status)
	}
}

// Count writes "1 spec" or "2 specs".
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return strconv.Itoa(number) + " " + noun
}

// Place writes "file:line", or as much of it as is known.
func Place(file string, line int) string {
	if file == "" || line == 0 {
		return file
	}
	return file + ":" + strconv.Itoa(line)
}

func arcFile(graph *core.Graph, arc core.Arc) string {
	return graph.Origin(arc.From).Path(arc.Edge.File)
}

// oneIf lets a condition take part in a sort.
func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func codeItem(text string) sdk.Item { return sdk.Item{Text: sdk.Line{code(text)}} }

func isEmpty(section sdk.Section) bool {
	return len(section.Lines)+len(section.Items)+len(section.Rows) == 0
}
