// Package graph lists every spec with its relations.
package graph

import (
	"context"
	"fmt"
	"reflect"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

const adjacencyList, edgeList = "adjacency-list", "edge-list"

// Question is graph.
var Question = &query.Question{
	Name: "graph", Summary: "List every spec with its relations",
	Examples: []string{"graph", "graph --shape edge-list --archived --json"},
	ReadOnly: true,
	Tool: query.Tool{
		Name: "dependency-graph", Doc: "List every spec with its status and relations. For one spec use deps; for an order of work use plan.",
		Narrow: "deps for one spec, or render with filters",
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{shape: adjacencyList} },
}

type request struct {
	shape    string
	archived bool
}

func (r *request) Params() []query.Param {
	return []query.Param{
		{Name: "archived", ToolName: "includeArchived", Value: query.Bool(&r.archived), Doc: "list archived specs too"},
		{Name: "shape", ToolName: "format", Value: query.String(&r.shape), Choices: []string{adjacencyList, edgeList},
			Doc: "the listing's `SHAPE`"},
	}
}

type output struct {
	Specs          []specRow  `json:"specs"`
	Edges          *[]edgeRow `json:"edges"`
	ArchivedHidden int        `json:"archived_hidden"`
}

type specRow struct {
	Path       string    `json:"path"`
	Status     string    `json:"status"`
	DependsOn  *[]string `json:"dependsOn"`
	RequiredBy *[]string `json:"requiredBy"`
	Related    *[]string `json:"related"`
}

type edgeRow struct {
	From string       `json:"from"`
	To   string       `json:"to"`
	Kind sdk.EdgeKind `json:"kind"`
}

type listing struct {
	session *query.Session
	graph   *core.Graph
	listed  view.Set
	specs   []core.Vertex
	// hidden counts the archived specs that are left out.
	hidden int
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	graph, err := session.Load(ctx, query.Need{Content: sdk.ContentSpecs})
	if err != nil {
		return nil, err
	}
	all := listing{session: session, graph: graph, listed: view.NewSet(graph)}
	for v := range graph.Len() {
		switch node := graph.Node(v); {
		case node.Kind != sdk.KindSpec:
		case node.State == sdk.StateArchived && !r.archived:
			all.hidden++
		default:
			all.listed[v], all.specs = true, append(all.specs, v)
		}
	}
	answer := session.NewAnswer(graph, all.listed.Concerns)
	answer.Document, answer.Report, answer.Picture = all.adjacencyDocument, all.adjacencyReport, all.picture
	if r.shape == edgeList {
		answer.Document, answer.Report = all.edgeDocument, all.edgeReport
	}
	return answer, nil
}

func (l listing) joins(arc core.Arc) bool { return l.listed[arc.From] && l.listed[arc.To] }

// relations returns what a spec depends on, is required by and is related to.
func (l listing) relations(v core.Vertex) [3][]string {
	among := func(follow core.Follow, lists ...[]core.Arc) []string {
		return view.IDs(l.graph, view.Vertices(view.Neighbours(l.graph, v, func(arc core.Arc) bool {
			return l.joins(arc) && follow(arc)
		}, lists...)))
	}
	out, in := l.graph.Out(v), l.graph.In(v)
	return [3][]string{among(core.Dependencies, out), among(core.Dependencies, in), among(view.IsAssociation, out, in)}
}

func (l listing) adjacencyDocument() sdk.Object {
	return query.Encode(output{ArchivedHidden: l.hidden, Specs: list.Map(l.specs, func(v core.Vertex) specRow {
		lists := l.relations(v)
		return specRow{Path: l.graph.ID(v), Status: l.graph.Node(v).Status, DependsOn: &lists[0], RequiredBy: &lists[1], Related: &lists[2]}
	})})
}

func (l listing) adjacencyReport() []sdk.Section {
	return l.withSummary(sdk.Section{
		Columns: report.Columns("Spec", "Status", "Depends On", "Required By", "Related"),
		Rows: list.Map(l.specs, func(v core.Vertex) []sdk.Span {
			lists := l.relations(v)
			return []sdk.Span{
				report.Code(l.graph.ID(v)), view.Status(l.graph.Node(v)), report.List(lists[0]), report.List(lists[1]), report.List(lists[2]),
			}
		}),
	})
}

func (l listing) edges() []edgeRow {
	return list.Map(list.Filter(l.graph.Arcs(), l.joins), func(arc core.Arc) edgeRow {
		return edgeRow{From: l.graph.ID(arc.From), To: l.graph.ID(arc.To), Kind: arc.Edge.Kind}
	})
}

func (l listing) edgeDocument() sdk.Object {
	specs := list.Map(l.specs, func(v core.Vertex) specRow { return specRow{Path: l.graph.ID(v), Status: l.graph.Node(v).Status} })
	return query.Encode(output{Specs: specs, Edges: new(l.edges()), ArchivedHidden: l.hidden})
}

func (l listing) edgeReport() []sdk.Section {
	return l.withSummary(
		sdk.Section{Title: "Specs", Columns: report.Columns("Spec", "Status"), Rows: list.Map(l.specs, func(v core.Vertex) []sdk.Span {
			return []sdk.Span{report.Code(l.graph.ID(v)), view.Status(l.graph.Node(v))}
		})},
		sdk.Section{Title: "Edges", Columns: report.Columns("From", "Kind", "To"), Rows: list.Map(l.edges(), func(edge edgeRow) []sdk.Span {
			return []sdk.Span{report.Code(edge.From), report.Plain(string(edge.Kind)), report.Code(edge.To)}
		})},
	)
}

func (l listing) summary() string {
	if l.hidden > 0 {
		return fmt.Sprintf("%s. %d archived not shown; %s shows them.", report.Count(len(l.specs), "spec"), l.hidden, l.session.Flag("archived"))
	}
	return report.Count(len(l.specs), "spec") + "."
}

func (l listing) withSummary(sections ...sdk.Section) []sdk.Section {
	return append(report.NonEmpty(sections...), report.Sentence(report.Muted(l.summary())))
}

func (l listing) picture() sdk.Picture {
	drawing := view.NewCanvas(l.graph, "", l.specs)
	drawing.Connect(view.ShownByDefault, nil)
	if l.hidden > 0 {
		drawing.Notes = []string{l.summary()}
	}
	return drawing.Picture
}
