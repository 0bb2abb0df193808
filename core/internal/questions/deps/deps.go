// Package deps says what a spec, a file or a folder needs, and what needs it.
package deps

import (
	"context"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question lists what a spec, a file or a folder needs, and what needs it.
var Question = &query.Question{
	Name: "deps", Summary: "Show what a spec, file or folder needs, and what needs it",
	Doc:      "REF is an id, a number, a slug, a short id such as fn-1, or the path of a file or a folder.",
	Examples: []string{"deps 20", "deps 20 --impact", "deps checkout --upstream --depth 0 --json", "deps src/cart/cart.ts --code"},
	ReadOnly: true,
	Tool: query.Tool{
		Doc:    "Show what one spec, file or folder needs, what needs it, and what is related. Use mode impact before changing a spec.",
		When:   "for what one spec or file needs, and what a change to it would affect.",
		Narrow: "a smaller depth, or one direction as mode", Conclusions: []string{"missing", "cycle"}, Core: true,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{mode: complete, depth: view.DefaultDepth} },
}

// mode chooses which relations are shown.
type mode string

const (
	complete   mode = "complete"
	upstream   mode = "upstream"
	downstream mode = "downstream"
	impact     mode = "impact"
)

type request struct {
	ref             string
	mode            mode
	depth           int
	withChain, code bool
}

func (r *request) Params() []query.Param {
	return []query.Param{
		{Name: "ref", ToolName: "specPath", Arg: "REF", Required: true, Names: query.Ref, Value: query.String(&r.ref), Doc: lookup.Doc},
		{
			Name: "mode", Value: query.String(&r.mode), Choices: list.Texts(complete, upstream, downstream, impact),
			Doc: "complete: direct neighbours; upstream: all that it needs; downstream: all that needs it; impact: both, and related",
			Switches: []string{
				"direct neighbours (the default)", "all that it needs, nearest first", "all that needs it, nearest first",
				"upstream, downstream and related",
			},
		},
		{Name: "depth", Short: "D", Value: query.Int(&r.depth), Doc: "follow at most `N` steps; 0 is no limit"},
		{Name: "graph", Value: query.Bool(&r.withChain), Format: "tree", Offered: query.CommandOnly, Doc: "show the tree of dependencies"},
		{Name: "code", Value: query.Bool(&r.code), Doc: "add the files that a spec mentions, or the specs that mention a file"},
	}
}

// Result holds the relations of one spec, file or folder. Those that the mode leaves out are empty.
type Result struct {
	// Graph has a folder in focus merged into one vertex.
	Graph *core.Graph
	Focus core.Vertex

	Upstream, Downstream       Walk
	Related, Parents, Children []core.Visit
	// Uses and UsedBy are the direct neighbours that no import states.
	Uses, UsedBy          []core.Visit
	Mentions, MentionedBy []core.Arc
	// Cycle is the shortest cycle through the focus, which is its first and last id.
	Cycle []string

	request
	session *query.Session
}

// Walk is what the dependencies lead to in one direction, up to a depth.
type Walk struct {
	// All is Found and Missing, nearest first.
	All, Found, Missing, External []core.Visit
	// Beyond counts what lies past the depth.
	Beyond int
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	need := query.Need{Content: sdk.ContentSpecs}
	if r.code {
		need.Content |= sdk.ContentMentions
	}
	graph, matches, err := lookup.Load(ctx, session, need, []sdk.Content{sdk.ContentTasks, sdk.ContentCode | sdk.ContentUses}, r.ref)
	if err != nil {
		return nil, err
	}
	found := &Result{request: *r, session: session}
	found.Graph, found.Focus = lookup.Merge(graph, matches[0])
	found.gather()
	relevant := view.NewSet(graph, matches[0].Vertices).Concerns
	if found.Graph == graph {
		relevant = found.relevant()
	}
	answer := session.NewAnswer(graph, relevant)
	return answer.With(found), nil
}

// onlyUses returns the neighbours that are used and not imported. In a folder, one file may use what another imports.
func (r *Result) onlyUses(arcs []core.Arc) []core.Visit {
	imported := view.NewSet(r.Graph, view.Vertices(view.Neighbours(r.Graph, r.Focus, core.Dependencies, arcs)))
	return list.Filter(view.Neighbours(r.Graph, r.Focus, view.IsUse, arcs), func(visit core.Visit) bool { return !imported[visit.Vertex] })
}

func (r *Result) gather() {
	graph := r.Graph
	focus := r.Focus
	depth := r.depth
	if r.mode == complete {
		depth = 1
	}
	if r.mode != downstream {
		r.Upstream = walk(graph, focus, core.Upstream, depth)
		r.Uses = r.onlyUses(graph.Out(focus))
	}
	if r.mode != upstream {
		r.UsedBy = r.onlyUses(graph.In(focus))
		r.Downstream = walk(graph, focus, core.Downstream, depth)
	}
	if r.twoWay() {
		r.Related = view.Neighbours(graph, focus, view.IsAssociation, graph.Out(focus), graph.In(focus))
		r.Parents = view.Neighbours(graph, focus, view.IsHierarchy, graph.Out(focus))
		r.Children = view.Neighbours(graph, focus, view.IsHierarchy, graph.In(focus))
	}
	if r.code {
		r.Mentions = list.Filter(graph.Out(focus), view.IsMention)
		r.MentionedBy = mentionsOf(graph, focus)
	}
	for _, arc := range graph.Path(focus, focus, core.Stated) {
		if r.Cycle == nil {
			r.Cycle = []string{graph.ID(focus)}
		}
		r.Cycle = append(r.Cycle, graph.ID(arc.To))
	}
}

func (r *Result) twoWay() bool { return r.mode == complete || r.mode == impact }

func walk(graph *core.Graph, start core.Vertex, way core.Way, depth int) Walk {
	var reached Walk
	for _, visit := range graph.Walk([]core.Vertex{start}, way, core.Dependencies) {
		kind := graph.Node(visit.Vertex).Kind
		switch {
		case depth > 0 && visit.Depth > depth:
			if kind != sdk.KindExternal && kind != sdk.KindMissing {
				reached.Beyond++
			}
			continue
		case kind == sdk.KindMissing:
			reached.Missing = append(reached.Missing, visit)
		case kind == sdk.KindExternal:
			reached.External = append(reached.External, visit)
			continue
		default:
			reached.Found = append(reached.Found, visit)
		}
		reached.All = append(reached.All, visit)
	}
	return reached
}

// mentionsOf returns the mentions of a file, then those of the folders above
// it, one for each spec.
func mentionsOf(graph *core.Graph, file core.Vertex) []core.Arc {
	var found []core.Arc
	seen := map[core.Vertex]bool{}
	for _, target := range append([]core.Vertex{file}, view.FoldersAbove(graph, graph.ID(file))...) {
		for _, arc := range graph.In(target) {
			if view.IsMention(arc) && !seen[arc.From] {
				seen[arc.From] = true
				found = append(found, arc)
			}
		}
	}
	return found
}

// relevant takes every finding about the spec itself. Of those about the others
// shown, it leaves out broken references that would not have been followed.
func (r *Result) relevant() func(core.Finding) bool {
	shown := view.NewSet(r.Graph, []core.Vertex{r.Focus}, view.Vertices(r.Upstream.Found, r.Downstream.Found, r.Related)).Concerns
	brokenUpstream := map[string]bool{}
	for _, visit := range r.Upstream.Missing {
		brokenUpstream[visit.Via.Edge.To] = true
	}
	return func(finding core.Finding) bool {
		isReference := finding.Code == core.CodeMissing || finding.Code == core.CodeAmbiguous || finding.Code == core.CodeProjectNotLoaded
		return finding.Vertex == r.Focus || shown(finding) && (!isReference || brokenUpstream[finding.Subject])
	}
}

// Total counts each affected spec once. A change to code affects only its dependents.
func (r *Result) Total() int {
	if !r.Graph.Node(r.Focus).Kind.IsWork() {
		return len(r.Downstream.Found)
	}
	return len(view.NewSet(r.Graph, view.Vertices(r.Upstream.Found, r.Downstream.Found, r.present(r.Related))).Members())
}

// present leaves out missing targets.
func (r *Result) present(visits []core.Visit) []core.Visit {
	return slices.DeleteFunc(slices.Clone(visits), func(visit core.Visit) bool { return r.Graph.Node(visit.Vertex).Kind == sdk.KindMissing })
}
