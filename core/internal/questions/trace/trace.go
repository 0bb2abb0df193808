// Package trace lists a file's direct neighbours, as code-graph's trace_dependencies does.
package trace

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/outline"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// Question lists a file's direct neighbours, over MCP. The command line has deps for this.
var Question = &query.Question{
	Name: "trace", Summary: "List a file's direct neighbours",
	ReadOnly: true, Offered: query.ToolOnly,
	Tool: query.Tool{
		Name: "trace_dependencies",
		Doc:  "List what one file or package imports and what imports it, one step each way. For any depth use affected or deps." + outline.Doc,
	},
	Output: reflect.TypeFor[Result](),
	New:    func() query.Request { return &request{} },
}

type request struct{ file string }

func (r *request) Params() []query.Param { return []query.Param{outline.Param(&r.file)} }

// Result holds a file's direct neighbours. BlastRadius counts the files that need it.
type Result struct {
	File        string     `json:"file"`
	BlastRadius int        `json:"blast_radius"`
	Outgoing    []Relation `json:"outgoing"`
	Incoming    []Relation `json:"incoming"`
	Source      string     `json:"source"`

	graph *core.Graph
	focus core.Vertex
	arcs  []core.Arc
}

// Relation is a neighbour, with the kind of its edge.
type Relation struct {
	File string       `json:"file"`
	Kind sdk.EdgeKind `json:"relation"`
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	graph, files, err := outline.Load(ctx, session, 0)
	if err != nil {
		return nil, err
	}
	id, inside, err := r.find(session, graph, files)
	if err != nil {
		return nil, err
	}
	outgoing := list.Filter(graph.Arcs(), func(arc core.Arc) bool { return inside[arc.From] && !inside[arc.To] && core.Dependencies(arc) })
	incoming := list.Filter(graph.Arcs(), func(arc core.Arc) bool { return inside[arc.To] && !inside[arc.From] && core.Dependencies(arc) })
	focus := inside.Members()[0]
	found := &Result{
		File: id, Source: graph.Origin(focus).Source, graph: graph, focus: focus, arcs: slices.Concat(outgoing, incoming),
		Outgoing: relations(graph, outgoing, func(arc core.Arc) core.Vertex { return arc.To }),
		Incoming: relations(graph, incoming, func(arc core.Arc) core.Vertex { return arc.From }),
	}
	found.BlastRadius = len(slices.CompactFunc(slices.Clone(found.Incoming), func(a, b Relation) bool { return a.File == b.File }))
	return session.NewAnswer(graph, inside.Concerns).With(found), nil
}

// find returns a file with its symbols, or else an outside package or a folder.
func (r *request) find(session *query.Session, graph *core.Graph, files []outline.File) (string, view.Set, error) {
	file, err := outline.Find(session, graph, files, r.file)
	if err == nil {
		inFile := func(v core.Vertex) bool { return graph.File(v) == graph.File(file.Vertex) }
		return file.ID, view.NewSet(graph, list.Filter(view.All(graph), inFile)), nil
	}
	if other, otherErr := lookup.Find(session, graph, r.file); otherErr == nil && query.ErrorOf(err).Kind == query.FileNotFound {
		return other.ID, view.NewSet(graph, other.Vertices), nil
	}
	return "", nil, err
}

// relations names the file at one end of each arc, sorted and distinct.
func relations(graph *core.Graph, arcs []core.Arc, end func(core.Arc) core.Vertex) []Relation {
	found := list.Map(arcs, func(arc core.Arc) Relation {
		file := graph.ID(end(arc))
		node := graph.Node(end(arc))
		if node.Kind == sdk.KindSymbol && node.File != "" {
			file = outline.FileID(graph, end(arc))
		}
		return Relation{File: file, Kind: arc.Edge.Kind}
	})
	slices.SortFunc(found, func(a, b Relation) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Kind, b.Kind)) })
	return slices.Compact(found)
}

// Document is the result itself.
func (r *Result) Document() sdk.Object { return query.Encode(*r) }

// Picture draws the file with its neighbours.
func (r *Result) Picture() sdk.Picture {
	canvas := view.NewCanvas(r.graph, "Neighbours of "+r.File, nil)
	canvas.Node(r.focus).Focus = true
	for _, arc := range r.arcs {
		canvas.Node(arc.From)
		canvas.Node(arc.To)
	}
	canvas.Connect(core.Dependencies, nil)
	return canvas.Picture
}

// Report lists the neighbours in each direction.
func (r *Result) Report() []sdk.Section {
	item := func(one Relation) sdk.Item {
		return sdk.Item{Text: sdk.Line{report.Code(one.File), report.Muted(" (" + string(one.Kind) + ")")}}
	}
	return report.NonEmpty(
		report.Sentence(report.Code(r.File), report.Plain(" is needed by "+report.Count(r.BlastRadius, "file")+".")),
		sdk.Section{Title: "Outgoing", Items: list.Map(r.Outgoing, item)}, sdk.Section{Title: "Incoming", Items: list.Map(r.Incoming, item)},
	)
}
