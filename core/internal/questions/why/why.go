// Package why finds the shortest chain by which one thing needs another.
package why

import (
	"context"
	"reflect"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question is why.
var Question = &query.Question{
	Name: "why", Summary: "Show the shortest chain by which A needs B",
	Doc:      "Each may be a spec, a file or a folder. A spec leads to code through the paths that it mentions.",
	Examples: []string{"why refunds accounts", "why 20 src/cart/cart.ts", "why src/cart src/catalog"},
	ReadOnly: true,
	Tool: query.Tool{
		Doc: "Show the shortest chain by which one spec, file or folder needs another, each step with its file and line. " +
			"path is empty if there is none.",
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

type request struct{ from, to string }

func (r *request) Params() []query.Param {
	return []query.Param{
		{Name: "from", Arg: "A", Required: true, Names: query.Ref, Value: query.String(&r.from), Doc: "the dependent: " + lookup.Doc},
		{Name: "to", Arg: "B", Required: true, Names: query.Ref, Value: query.String(&r.to), Doc: "what it may need, named likewise"},
	}
}

type explanation struct {
	graph    *core.Graph
	from, to lookup.Match
	steps    []core.Arc
	path     []core.Vertex
	// reversed says that the chain runs only the other way.
	reversed bool
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	const everything = sdk.ContentTasks | sdk.ContentCode | sdk.ContentUses
	need, further := query.Need{Content: sdk.ContentSpecs}, []sdk.Content{sdk.ContentTasks, everything, everything | sdk.ContentMentions}
	graph, ends, err := lookup.Load(ctx, session, need, further, r.from, r.to)
	if err == nil && (!ends[0].IsWork(graph) || !ends[1].IsWork(graph)) {
		need.Content |= everything
		if ends[0].IsWork(graph) || ends[1].IsWork(graph) {
			need.Content |= sdk.ContentMentions
		}
		graph, ends, err = lookup.Load(ctx, session, need, nil, r.from, r.to)
	}
	if err != nil {
		return nil, err
	}
	found := explanation{graph: graph, from: ends[0], to: ends[1], steps: shortestChain(graph, ends[0], ends[1])}
	found.reversed = found.steps == nil && shortestChain(graph, found.to, found.from) != nil
	if found.steps != nil {
		found.path = append([]core.Vertex{found.steps[0].From}, list.Map(found.steps, func(arc core.Arc) core.Vertex { return arc.To })...)
	} else if found.from.ID == found.to.ID && found.from.Folder == "" {
		found.path = found.from.Vertices
	}
	answer := session.NewAnswer(graph, view.NewSet(graph, found.from.Vertices, found.to.Vertices, found.path).Concerns)
	answer.Document, answer.Report, answer.Picture = found.document, found.report, found.picture
	return answer, nil
}
