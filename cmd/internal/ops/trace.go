package ops

import (
	"context"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// Trace lists a file's direct neighbours in the map, outside packages and
// inheritance included, as code-graph's trace_dependencies does.
func (s *Session) Trace(ctx context.Context, file string) (*Answer, error) {
	graph, found, err := s.findOutline(ctx, file)
	if err != nil {
		return nil, err
	}
	var outgoing, incoming []core.Arc
	own := graph.File(found.vertex)
	for _, arc := range graph.Arcs() {
		from, to := graph.File(arc.From) == own, graph.File(arc.To) == own
		if from && !to && core.Dependencies(arc) {
			outgoing = append(outgoing, arc)
		} else if to && !from && core.Dependencies(arc) {
			incoming = append(incoming, arc)
		}
	}
	needs := fileRelations(graph, outgoing, func(arc core.Arc) core.Vertex { return arc.To })
	neededBy := fileRelations(graph, incoming, func(arc core.Arc) core.Vertex { return arc.From })
	radius := len(slices.CompactFunc(slices.Clone(neededBy), func(a, b fileRelation) bool { return a.file == b.file }))

	answer := s.answer("trace", graph, about(setOf(graph, []core.Vertex{found.vertex})))
	answer.Document = func() sdk.Object {
		row := func(one fileRelation) []sdk.Value { return []sdk.Value{sdk.String(one.file), sdk.String(one.kind)} }
		return sdk.Object{
			field("file", sdk.String(found.file)), field("blast_radius", sdk.Int(radius)),
			field("outgoing", table([]string{"file", "relation"}, needs, row)), field("incoming", table([]string{"file", "relation"}, neededBy, row)),
			field("source", sdk.String(graph.Origin(found.vertex).Source)),
		}
	}
	answer.Report = func() []sdk.Section {
		item := func(one fileRelation) sdk.Item {
			return sdk.Item{Text: sdk.Line{code(one.file), muted(" (" + one.kind + ")")}}
		}
		return slices.DeleteFunc([]sdk.Section{
			sentence(code(found.file), plain(" is needed by "+Count(radius, "file")+".")),
			{Title: "Outgoing", Items: mapped(needs, item)}, {Title: "Incoming", Items: mapped(neededBy, item)},
		}, isEmpty)
	}
	answer.Picture = func() sdk.Picture {
		drawing := newCanvas(graph, "Neighbours of "+found.file, nil)
		drawing.node(found.vertex).Focus = true
		for _, arc := range slices.Concat(outgoing, incoming) {
			drawing.node(arc.From)
			drawing.node(arc.To)
		}
		drawing.connect(core.Dependencies, nil)
		return drawing.Picture
	}
	return answer, nil
}

type fileRelation struct{ file, kind string }

// fileRelations names the file at one end of each arc, sorted and distinct.
func fileRelations(graph *core.Graph, arcs []core.Arc, end func(core.Arc) core.Vertex) []fileRelation {
	relations := mapped(arcs, func(arc core.Arc) fileRelation {
		file, node := graph.ID(end(arc)), graph.Node(end(arc))
		if node.Kind == sdk.KindSymbol && node.File != "" {
			file = strings.TrimSuffix(file, node.ID) + node.File
		}
		return fileRelation{file: file, kind: string(arc.Edge.Kind)}
	})
	slices.SortFunc(relations, func(a, b fileRelation) int { return slices.Compare([]string{a.file, a.kind}, []string{b.file, b.kind}) })
	return slices.Compact(relations)
}
