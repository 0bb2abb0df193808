package ops

import (
	"context"
	"fmt"
	"slices"

	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

const edgeList = "edge-list"

// GraphShapes lists the shapes of the listing, the default first.
var GraphShapes = []string{"adjacency-list", edgeList}

// GraphRequest asks for every spec with its relations.
type GraphRequest struct {
	Shape    string
	Archived bool
}

type listing struct {
	graph  *core.Graph
	listed vertexSet
	specs  []core.Vertex
	// hidden counts the archived specs that are left out.
	hidden int
}

// Graph lists every spec with its relations.
func (s *Session) Graph(ctx context.Context, request GraphRequest) (*Answer, error) {
	if err := oneOf("shape", request.Shape, GraphShapes); err != nil {
		return nil, err
	}
	graph, err := s.Load(ctx, workspace.Need{Content: sdk.ContentSpecs})
	if err != nil {
		return nil, err
	}
	all := listing{graph: graph, listed: setOf(graph)}
	for v := range graph.Len() {
		switch node := graph.Node(v); {
		case node.Kind != sdk.KindSpec:
		case node.State == sdk.StateArchived && !request.Archived:
			all.hidden++
		default:
			all.listed[v], all.specs = true, append(all.specs, v)
		}
	}
	answer := s.answer("graph", graph, about(all.listed))
	answer.Document, answer.Report, answer.Picture = all.adjacencyDocument, all.adjacencyReport, all.picture
	if request.Shape == edgeList {
		answer.Document, answer.Report = all.edgeDocument, all.edgeReport
	}
	return answer, nil
}

func (l listing) joins(arc core.Arc) bool { return l.listed[arc.From] && l.listed[arc.To] }

// relations returns what a spec depends on, is required by and is related to.
func (l listing) relations(v core.Vertex) [3]sdk.Strings {
	among := func(follow core.Follow, lists ...[]core.Arc) sdk.Strings {
		return ids(l.graph, vertices(neighbours(l.graph, v, func(arc core.Arc) bool { return l.joins(arc) && follow(arc) }, lists...)))
	}
	out, in := l.graph.Out(v), l.graph.In(v)
	return [3]sdk.Strings{among(core.Dependencies, out), among(core.Dependencies, in), among(isAssociation, out, in)}
}

func (l listing) adjacencyDocument() sdk.Object {
	specs := table([]string{"path", "status", "dependsOn", "requiredBy", "related"}, l.specs, func(v core.Vertex) []sdk.Value {
		lists := l.relations(v)
		return []sdk.Value{sdk.String(l.graph.ID(v)), sdk.String(l.graph.Node(v).Status), lists[0], lists[1], lists[2]}
	})
	return sdk.Object{field("specs", specs), field("archived_hidden", sdk.Int(l.hidden))}
}

func (l listing) adjacencyReport() []sdk.Section {
	return l.withSummary(sdk.Section{
		Columns: columns("Spec", "Status", "Depends On", "Required By", "Related"),
		Rows: mapped(l.specs, func(v core.Vertex) []sdk.Span {
			lists := l.relations(v)
			return []sdk.Span{code(l.graph.ID(v)), statusSpan(l.graph.Node(v)), listCell(lists[0]), listCell(lists[1]), listCell(lists[2])}
		}),
	})
}

func (l listing) arcs() []core.Arc {
	return slices.DeleteFunc(slices.Clone(l.graph.Arcs()), func(arc core.Arc) bool { return !l.joins(arc) })
}

func (l listing) edgeDocument() sdk.Object {
	return sdk.Object{
		field("specs", table([]string{"path", "status"}, l.specs, func(v core.Vertex) []sdk.Value {
			return []sdk.Value{sdk.String(l.graph.ID(v)), sdk.String(l.graph.Node(v).Status)}
		})),
		field("edges", table([]string{"from", "to", "kind"}, l.arcs(), func(arc core.Arc) []sdk.Value {
			return []sdk.Value{sdk.String(l.graph.ID(arc.From)), sdk.String(l.graph.ID(arc.To)), sdk.String(arc.Edge.Kind)}
		})),
		field("archived_hidden", sdk.Int(l.hidden)),
	}
}

func (l listing) edgeReport() []sdk.Section {
	return l.withSummary(
		sdk.Section{Title: "Specs", Columns: columns("Spec", "Status"), Rows: mapped(l.specs, func(v core.Vertex) []sdk.Span {
			return []sdk.Span{code(l.graph.ID(v)), statusSpan(l.graph.Node(v))}
		})},
		sdk.Section{Title: "Edges", Columns: columns("From", "Kind", "To"), Rows: mapped(l.arcs(), func(arc core.Arc) []sdk.Span {
			return []sdk.Span{code(l.graph.ID(arc.From)), plain(string(arc.Edge.Kind)), code(l.graph.ID(arc.To))}
		})},
	)
}

func (l listing) summary() string {
	if l.hidden > 0 {
		return fmt.Sprintf("%s. %d archived not shown; --archived shows them.", Count(len(l.specs), "spec"), l.hidden)
	}
	return Count(len(l.specs), "spec") + "."
}

func (l listing) withSummary(sections ...sdk.Section) []sdk.Section {
	sections = slices.DeleteFunc(sections, func(section sdk.Section) bool { return len(section.Rows) == 0 })
	return append(sections, sentence(muted(l.summary())))
}

func (l listing) picture() sdk.Picture {
	drawing := newCanvas(l.graph, "", l.specs)
	drawing.connect(shownByDefault, nil)
	if l.hidden > 0 {
		drawing.Notes = []string{l.summary()}
	}
	return drawing.Picture
}
