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

// Question finds the shortest chain by which one spec, file or folder needs another.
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

// Result is the shortest chain from one thing to another, if there is any.
type Result struct {
	Graph    *core.Graph
	From, To lookup.Match
	// Steps are the chain's arcs, and Path its vertices.
	Steps []core.Arc
	Path  []core.Vertex
	// Reversed says that there is a chain only from To to From.
	Reversed bool
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	const everything = sdk.ContentTasks | sdk.ContentCode | sdk.ContentUses
	need := query.Need{Content: sdk.ContentSpecs}
	further := []sdk.Content{sdk.ContentTasks, everything, everything | sdk.ContentMentions}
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
	found := &Result{Graph: graph, From: ends[0], To: ends[1], Steps: shortestChain(graph, ends[0], ends[1])}
	found.Reversed = found.Steps == nil && shortestChain(graph, found.To, found.From) != nil
	if found.Steps != nil {
		found.Path = append([]core.Vertex{found.Steps[0].From}, list.Map(found.Steps, func(arc core.Arc) core.Vertex { return arc.To })...)
	} else if found.From.ID == found.To.ID && found.From.Folder == "" {
		found.Path = found.From.Vertices
	}
	answer := session.NewAnswer(graph, view.NewSet(graph, found.From.Vertices, found.To.Vertices, found.Path).Concerns)
	return answer.With(found), nil
}
