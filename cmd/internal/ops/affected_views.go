package ops

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

func (i *impact) document() sdk.Object {
	graph := i.graph
	return sdk.Object{
		field("changed", sdk.Strings(i.changed)),
		field("specs", table([]string{"id", "status", "reason", "file", "line"}, i.specs, func(spec touchedSpec) []sdk.Value {
			return []sdk.Value{
				sdk.String(graph.ID(spec.mention.From)), sdk.String(graph.Node(spec.mention.From).Status), sdk.String(i.reason(spec)),
				sdk.String(arcFile(graph, spec.mention)), sdk.Int(spec.mention.Edge.Line),
			}
		})),
		field("files", table([]string{"id", "depth", "reason"}, i.files, func(visit core.Visit) []sdk.Value {
			return []sdk.Value{sdk.String(graph.ID(visit.Vertex)), sdk.Int(visit.Depth), sdk.String("imports " + graph.ID(visit.Via.To))}
		})),
	}
}

func (i *impact) summary() string {
	if len(i.changed) == 0 {
		return "Nothing changed."
	}
	return fmt.Sprintf("A change to %s affects %s and %s.", Count(len(i.changed), "path"), Count(len(i.specs), "spec"), Count(len(i.files), "other file"))
}

func (i *impact) report() []sdk.Section {
	graph := i.graph
	sections := []sdk.Section{
		sentence(plain(i.summary())),
		{Title: "Specs", Columns: columns("Spec", "Title", "Status", "Why"), Rows: mapped(i.specs, func(spec touchedSpec) []sdk.Span {
			node := graph.Node(spec.mention.From)
			return []sdk.Span{code(graph.ID(spec.mention.From)), plain(node.Title), statusSpan(node), plain(i.reason(spec))}
		})},
		{Title: "Files", Columns: columns("File", "Depth", "Imports"), Rows: mapped(i.files, func(visit core.Visit) []sdk.Span {
			return []sdk.Span{code(graph.ID(visit.Vertex)), number(visit.Depth), code(graph.ID(visit.Via.To))}
		})},
		{Title: "Changed", Items: mapped(i.changed, codeItem)},
	}
	return slices.DeleteFunc(sections, isEmpty)
}

func (i *impact) picture() sdk.Picture {
	drawing := newCanvas(i.graph, "Affected", slices.Concat(i.starts, vertices(i.files)))
	drawing.Notes = []string{i.summary()}
	for _, v := range i.starts {
		drawing.node(v).Focus = true
	}
	reasons := map[*sdk.Edge]bool{}
	for _, spec := range i.specs {
		drawing.node(spec.mention.From)
		drawing.node(spec.mention.To)
		reasons[spec.mention.Edge] = true
	}
	for _, visit := range i.files {
		reasons[visit.Via.Edge] = true
	}
	drawing.connect(func(arc core.Arc) bool { return reasons[arc.Edge] }, nil)
	return drawing.Picture
}
