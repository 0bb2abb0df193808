package ops

import (
	"context"
	"slices"

	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// WhyRequest asks how one spec or file comes to need another.
type WhyRequest struct{ From, To string }

type explanation struct {
	graph    *core.Graph
	from, to core.Vertex
	steps    []core.Arc
	path     []core.Vertex
	// reversed says that the chain runs only the other way.
	reversed bool
}

// Why finds the shortest chain of dependencies. A spec leads to a file through
// the files and folders that it mentions.
func (s *Session) Why(ctx context.Context, request WhyRequest) (*Answer, error) {
	need := workspace.Need{Content: sdk.ContentSpecs}
	everything := sdk.ContentTasks | sdk.ContentCode
	graph, ends, err := s.loadWith(ctx, need, []sdk.Content{sdk.ContentTasks, everything, everything | sdk.ContentMentions}, request.From, request.To)
	if err == nil && graph.Node(ends[0]).Kind.IsWork() != graph.Node(ends[1]).Kind.IsWork() {
		need.Content |= everything | sdk.ContentMentions
		graph, ends, err = s.loadWith(ctx, need, nil, request.From, request.To)
	}
	if err != nil {
		return nil, err
	}
	found := explanation{graph: graph, from: ends[0], to: ends[1], steps: shortestChain(graph, ends[0], ends[1])}
	found.reversed = found.steps == nil && shortestChain(graph, found.to, found.from) != nil
	if found.steps != nil || found.from == found.to {
		found.path = append([]core.Vertex{found.from}, mapped(found.steps, func(arc core.Arc) core.Vertex { return arc.To })...)
	}
	answer := s.answer("why", graph, about(setOf(graph, ends, found.path)))
	answer.Document, answer.Report, answer.Picture = found.document, found.report, found.picture
	return answer, nil
}

// holds is the kind of the step from a mentioned folder to a path within it.
const holds sdk.EdgeKind = "holds"

// shortestChain, failing all else, passes through the parents whose blockers a
// child inherits.
func shortestChain(graph *core.Graph, from, to core.Vertex) []core.Arc {
	if chain := chainThroughMentions(graph, from, to); chain != nil {
		return chain
	}
	return graph.Path(from, to, func(arc core.Arc) bool {
		return core.Dependencies(arc) || arc.Edge.Marks.Any(sdk.MarkInheritsBlockers) && arc.To != to
	})
}

// chainThroughMentions searches backwards, as a file has few folders above it.
func chainThroughMentions(graph *core.Graph, from, to core.Vertex) []core.Arc {
	onward := make([]core.Arc, graph.Len())
	for queue := []core.Vertex{to}; len(queue) > 0 && onward[from].Edge == nil; queue = queue[1:] {
		reach := func(arc core.Arc) {
			if onward[arc.From].Edge == nil && arc.From != arc.To {
				onward[arc.From], queue = arc, append(queue, arc.From)
			}
		}
		for _, arc := range graph.In(queue[0]) {
			if core.Dependencies(arc) || isMention(arc) {
				reach(arc)
			}
		}
		if graph.Node(queue[0]).Kind == sdk.KindFile {
			for _, folder := range foldersAbove(graph, graph.ID(queue[0])) {
				reach(core.Arc{From: folder, To: queue[0], Edge: &sdk.Edge{Kind: holds, Role: sdk.RoleAssociation}})
			}
		}
	}
	if onward[from].Edge == nil {
		return nil
	}
	chain := []core.Arc{onward[from]}
	for last := chain[0]; last.To != to; last = chain[len(chain)-1] {
		chain = append(chain, onward[last.To])
	}
	return chain
}

func (e explanation) document() sdk.Object {
	return sdk.Object{
		field("from", sdk.String(e.graph.ID(e.from))), field("to", sdk.String(e.graph.ID(e.to))), field("path", ids(e.graph, e.path)),
		field("steps", table([]string{"from", "to", "kind", "file", "line"}, e.steps, func(arc core.Arc) []sdk.Value {
			return []sdk.Value{
				sdk.String(e.graph.ID(arc.From)), sdk.String(e.graph.ID(arc.To)), sdk.String(arc.Edge.Kind),
				sdk.String(arcFile(e.graph, arc)), sdk.Int(arc.Edge.Line),
			}
		})),
	}
}

func (e explanation) report() []sdk.Section {
	from, to := code(e.graph.ID(e.from)), code(e.graph.ID(e.to))
	switch {
	case e.reversed:
		return []sdk.Section{sentence(from, plain(" does not need "), to, plain(", but is needed by it."))}
	case len(e.steps) == 0 && e.from == e.to:
		return []sdk.Section{sentence(from, plain(" is on no cycle."))}
	case len(e.steps) == 0:
		return []sdk.Section{sentence(from, plain(" does not need "), to, plain("."))}
	}
	section := sentence(from, plain(" needs "), to, plain(" in "+Count(len(e.steps), "step")+":"))
	section.Items = []sdk.Item{{Text: label(e.graph, e.from)}}
	for _, arc := range e.steps {
		where := muted(" (" + string(arc.Edge.Kind) + ", " + Place(arcFile(e.graph, arc), arc.Edge.Line) + ")")
		if arc.Edge.Kind == holds {
			where = muted(" (in that folder)")
		}
		section.Items = append(section.Items, sdk.Item{Mark: "→", Text: append(label(e.graph, arc.To), where)})
	}
	return []sdk.Section{section}
}

func (e explanation) picture() sdk.Picture {
	drawing := newCanvas(e.graph, "Why "+e.graph.ID(e.from)+" needs "+e.graph.ID(e.to), slices.Concat(e.path, []core.Vertex{e.from, e.to}))
	drawing.node(e.from).Focus = true
	drawing.Edges = mapped(e.steps, drawing.edge)
	if len(e.steps) == 0 {
		drawing.Notes = []string{"There is no chain."}
	}
	return drawing.Picture
}
