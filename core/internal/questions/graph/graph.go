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

const adjacencyList = "adjacency-list"
const edgeList = "edge-list"

// Question lists every spec with its relations.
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
	// Specs has every spec.
	Specs []specRow `json:"specs"`
	// Edges is given for an edge list, in place of the relations in each spec's row.
	Edges *[]edgeRow `json:"edges"`
	// ArchivedHidden counts the archived specs that are left out, with the edges to them.
	ArchivedHidden int `json:"archived_hidden"`
}

type specRow struct {
	// Path is the id.
	Path   string `json:"path"`
	Status string `json:"status"`
	// DependsOn are the ids of what it needs.
	DependsOn *[]string `json:"dependsOn"`
	// RequiredBy are the ids of what needs it.
	RequiredBy *[]string `json:"requiredBy"`
	// Related are the ids of the specs that either side names as related.
	Related *[]string `json:"related"`
}

type edgeRow struct {
	From string       `json:"from"`
	To   string       `json:"to"`
	Kind sdk.EdgeKind `json:"kind"`
}

// Result is the list of specs.
type Result struct {
	Graph *core.Graph
	Specs []core.Vertex
	// Hidden counts the archived specs that are left out.
	Hidden int

	shape   string
	session *query.Session
	listed  view.Set
}

// Relations holds the ids of the listed specs that have an edge to or from one spec.
type Relations struct{ DependsOn, RequiredBy, Related []string }

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	graph, err := session.Load(ctx, query.Need{Content: sdk.ContentSpecs})
	if err != nil {
		return nil, err
	}
	result := &Result{Graph: graph, shape: r.shape, session: session}
	for v := range graph.Len() {
		switch node := graph.Node(v); {
		case node.Kind != sdk.KindSpec || !graph.InScope(v):
		case node.State == sdk.StateArchived && !r.archived:
			result.Hidden++
		default:
			result.Specs = append(result.Specs, v)
		}
	}
	result.listed = view.NewSet(graph, result.Specs)
	return session.NewAnswer(graph, result.listed.Concerns).With(result), nil
}

func (r *Result) joins(arc core.Arc) bool { return r.listed[arc.From] && r.listed[arc.To] }

// Relations returns those of one spec.
func (r *Result) Relations(v core.Vertex) Relations {
	among := func(follow core.Follow, lists ...[]core.Arc) []string {
		isListed := func(arc core.Arc) bool { return r.joins(arc) && follow(arc) }
		return view.IDs(r.Graph, view.Vertices(view.Neighbours(r.Graph, v, isListed, lists...)))
	}
	return Relations{
		DependsOn:  among(core.Dependencies, r.Graph.Out(v)),
		RequiredBy: among(core.Dependencies, r.Graph.In(v)),
		Related:    among(view.IsAssociation, r.Graph.Out(v), r.Graph.In(v)),
	}
}

func (r *Result) edges() []edgeRow {
	return list.Map(list.Filter(r.Graph.Arcs(), r.joins), func(arc core.Arc) edgeRow {
		return edgeRow{From: r.Graph.ID(arc.From), To: r.Graph.ID(arc.To), Kind: arc.Edge.Kind}
	})
}

// Document gives the relations in each spec's row, or as a list of edges.
func (r *Result) Document() sdk.Object {
	document := output{ArchivedHidden: r.Hidden, Specs: list.Map(r.Specs, func(v core.Vertex) specRow {
		row := specRow{Path: r.Graph.ID(v), Status: r.Graph.Node(v).Status}
		if r.shape == adjacencyList {
			relations := r.Relations(v)
			row.DependsOn = &relations.DependsOn
			row.RequiredBy = &relations.RequiredBy
			row.Related = &relations.Related
		}
		return row
	})}
	if r.shape == edgeList {
		document.Edges = new(r.edges())
	}
	return query.Encode(document)
}

// Report has the same shape as the document.
func (r *Result) Report() []sdk.Section {
	specs := sdk.Section{Columns: report.Columns("Spec", "Status"), Rows: list.Map(r.Specs, func(v core.Vertex) []sdk.Span {
		return []sdk.Span{report.Code(r.Graph.ID(v)), view.Status(r.Graph.Node(v))}
	})}
	edges := sdk.Section{Title: "Edges", Columns: report.Columns("From", "Kind", "To")}
	if r.shape == edgeList {
		specs.Title = "Specs"
		edges.Rows = list.Map(r.edges(), func(edge edgeRow) []sdk.Span {
			return []sdk.Span{report.Code(edge.From), report.Plain(string(edge.Kind)), report.Code(edge.To)}
		})
	} else {
		specs.Columns = append(specs.Columns, report.Columns("Depends On", "Required By", "Related")...)
		for i, v := range r.Specs {
			own := r.Relations(v)
			specs.Rows[i] = append(specs.Rows[i], report.List(own.DependsOn), report.List(own.RequiredBy), report.List(own.Related))
		}
	}
	return report.NonEmpty(specs, edges, report.Sentence(report.Muted(r.summary())))
}

func (r *Result) summary() string {
	count := report.Count(len(r.Specs), "spec")
	if r.Hidden > 0 {
		return fmt.Sprintf("%s. %d archived not shown; %s shows them.", count, r.Hidden, r.session.Flag("archived"))
	}
	return count + "."
}

// Picture draws the listed specs.
func (r *Result) Picture() sdk.Picture {
	drawing := view.NewCanvas(r.Graph, "", r.Specs)
	drawing.Opening = sdk.OpenGraph
	drawing.Standalone = true
	drawing.Connect(view.ShownByDefault, nil)
	if r.Hidden > 0 {
		drawing.Notes = []string{r.summary()}
	}
	return drawing.Picture
}
