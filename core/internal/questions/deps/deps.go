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

// Question is deps.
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

// relations is what deps found.
type relations struct {
	request
	session *query.Session
	graph   *core.Graph
	focus   core.Vertex

	upstream, downstream       reach
	related, parents, children []core.Visit
	// uses and usedBy are the direct neighbours that no import states.
	uses, usedBy          []core.Visit
	mentions, mentionedBy []core.Arc
	cycle                 []string
}

// reach is one direction of a walk, cut at a depth.
type reach struct {
	// all is in the order of the walk; the other lists divide it.
	all, found, missing, external []core.Visit
	beyond                        int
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
	found := &relations{request: *r, session: session}
	found.graph, found.focus = lookup.Merge(graph, matches[0])
	found.gather()
	relevant := view.NewSet(graph, matches[0].Vertices).Concerns
	if found.graph == graph {
		relevant = found.relevant()
	}
	answer := session.NewAnswer(graph, relevant)
	answer.Document, answer.Report, answer.Picture = found.document, found.report, found.picture
	return answer, nil
}

// onlyUses leaves out what is imported too, as by another file of a folder.
func (r *relations) onlyUses(arcs []core.Arc) []core.Visit {
	imported := view.NewSet(r.graph, view.Vertices(view.Neighbours(r.graph, r.focus, core.Dependencies, arcs)))
	return list.Filter(view.Neighbours(r.graph, r.focus, view.IsUse, arcs), func(visit core.Visit) bool { return !imported[visit.Vertex] })
}

func (r *relations) gather() {
	graph, focus, depth := r.graph, r.focus, r.depth
	if r.mode == complete {
		depth = 1
	}
	if r.mode != downstream {
		r.upstream = walk(graph, focus, core.Upstream, depth)
		r.uses = r.onlyUses(graph.Out(focus))
	}
	if r.mode != upstream {
		r.usedBy = r.onlyUses(graph.In(focus))
		r.downstream = walk(graph, focus, core.Downstream, depth)
	}
	if r.twoWay() {
		r.related = view.Neighbours(graph, focus, view.IsAssociation, graph.Out(focus), graph.In(focus))
		r.parents = view.Neighbours(graph, focus, view.IsHierarchy, graph.Out(focus))
		r.children = view.Neighbours(graph, focus, view.IsHierarchy, graph.In(focus))
	}
	if r.code {
		r.mentions, r.mentionedBy = list.Filter(graph.Out(focus), view.IsMention), mentionsOf(graph, focus)
	}
	for _, arc := range graph.Path(focus, focus, core.Stated) {
		if r.cycle == nil {
			r.cycle = []string{graph.ID(focus)}
		}
		r.cycle = append(r.cycle, graph.ID(arc.To))
	}
}

func (r *relations) twoWay() bool { return r.mode == complete || r.mode == impact }

func walk(graph *core.Graph, start core.Vertex, way core.Way, depth int) reach {
	var reached reach
	for _, visit := range graph.Walk([]core.Vertex{start}, way, core.Dependencies) {
		kind := graph.Node(visit.Vertex).Kind
		switch {
		case depth > 0 && visit.Depth > depth:
			if kind != sdk.KindExternal && kind != sdk.KindMissing {
				reached.beyond++
			}
			continue
		case kind == sdk.KindMissing:
			reached.missing = append(reached.missing, visit)
		case kind == sdk.KindExternal:
			reached.external = append(reached.external, visit)
			continue
		default:
			reached.found = append(reached.found, visit)
		}
		reached.all = append(reached.all, visit)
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
				seen[arc.From], found = true, append(found, arc)
			}
		}
	}
	return found
}

// relevant takes every finding about the spec itself. Of those about the others
// shown, it leaves out broken references that would not have been followed.
func (r *relations) relevant() func(core.Finding) bool {
	shown := view.NewSet(r.graph, []core.Vertex{r.focus}, view.Vertices(r.upstream.found, r.downstream.found, r.related)).Concerns
	brokenUpstream := map[string]bool{}
	for _, visit := range r.upstream.missing {
		brokenUpstream[visit.Via.Edge.To] = true
	}
	return func(finding core.Finding) bool {
		isReference := finding.Code == core.CodeMissing || finding.Code == core.CodeAmbiguous || finding.Code == core.CodeProjectNotLoaded
		return finding.Vertex == r.focus || shown(finding) && (!isReference || brokenUpstream[finding.Subject])
	}
}

// total counts each affected spec once. A change to code affects only its dependents.
func (r *relations) total() int {
	if !r.graph.Node(r.focus).Kind.IsWork() {
		return len(r.downstream.found)
	}
	return len(view.NewSet(r.graph, view.Vertices(r.upstream.found, r.downstream.found, r.present(r.related))).Members())
}

// present leaves out missing targets.
func (r *relations) present(visits []core.Visit) []core.Visit {
	return slices.DeleteFunc(slices.Clone(visits), func(visit core.Visit) bool { return r.graph.Node(visit.Vertex).Kind == sdk.KindMissing })
}
