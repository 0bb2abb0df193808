package ops

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// DepsMode chooses which relations deps shows.
type DepsMode string

// The modes of deps.
const (
	Complete   DepsMode = "complete"
	Upstream   DepsMode = "upstream"
	Downstream DepsMode = "downstream"
	Impact     DepsMode = "impact"
)

// DepsModes lists the modes, the default first.
var DepsModes = []DepsMode{Complete, Upstream, Downstream, Impact}

// DefaultDepth is how far deps and render reach unless told.
const DefaultDepth = 3

// DepsRequest asks what one spec or file needs, and what needs it.
type DepsRequest struct {
	Ref  string
	Mode DepsMode
	// Depth is 0 for no limit.
	Depth int
	// Chain adds the tree of dependencies.
	Chain bool
	// Code adds the links between specs and files.
	Code bool
}

// relations is what deps found.
type relations struct {
	DepsRequest
	graph *core.Graph
	focus core.Vertex

	upstream, downstream       reach
	related, parents, children []core.Visit
	mentions, mentionedBy      []core.Arc
	cycle                      []string
}

// reach is one direction of a walk, cut at a depth.
type reach struct {
	// all is in the order of the walk; the other lists divide it.
	all, found, missing, external []core.Visit
	beyond                        int
}

// Deps answers what a spec or file needs, and what needs it.
func (s *Session) Deps(ctx context.Context, request DepsRequest) (*Answer, error) {
	if err := cmp.Or(oneOf("mode", request.Mode, DepsModes), notNegative("depth", request.Depth)); err != nil {
		return nil, err
	}
	request.Mode = cmp.Or(request.Mode, Complete)
	need := workspace.Need{Content: sdk.ContentSpecs}
	if request.Code {
		need.Content |= sdk.ContentMentions
	}
	graph, found, err := s.loadWith(ctx, need, []sdk.Content{sdk.ContentTasks, sdk.ContentCode}, request.Ref)
	if err != nil {
		return nil, err
	}
	related := relate(graph, found[0], request)
	answer := s.answer("deps", graph, related.bears())
	answer.Document, answer.Report, answer.Picture = related.document, related.report, related.picture
	return answer, nil
}

func relate(graph *core.Graph, focus core.Vertex, request DepsRequest) *relations {
	found := &relations{DepsRequest: request, graph: graph, focus: focus}
	depth := request.Depth
	if request.Mode == Complete {
		depth = 1
	}
	if request.Mode != Downstream {
		found.upstream = walk(graph, focus, core.Upstream, depth)
	}
	if request.Mode != Upstream {
		found.downstream = walk(graph, focus, core.Downstream, depth)
	}
	if found.twoWay() {
		found.related = neighbours(graph, focus, isAssociation, graph.Out(focus), graph.In(focus))
		found.parents = neighbours(graph, focus, isHierarchy, graph.Out(focus))
		found.children = neighbours(graph, focus, isHierarchy, graph.In(focus))
	}
	if request.Code {
		found.mentions = slices.DeleteFunc(slices.Clone(graph.Out(focus)), func(arc core.Arc) bool { return !isMention(arc) })
		found.mentionedBy = mentionsOf(graph, focus)
	}
	for _, arc := range graph.Path(focus, focus, core.Dependencies) {
		if found.cycle == nil {
			found.cycle = []string{graph.ID(focus)}
		}
		found.cycle = append(found.cycle, graph.ID(arc.To))
	}
	return found
}

func (r *relations) twoWay() bool { return r.Mode == Complete || r.Mode == Impact }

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

func isMention(arc core.Arc) bool   { return arc.Edge.Kind == sdk.Mentions }
func isHierarchy(arc core.Arc) bool { return arc.Edge.Role == sdk.RoleHierarchy }
func isAssociation(arc core.Arc) bool {
	return arc.Edge.Role == sdk.RoleAssociation && !isMention(arc)
}

// leadsOn reports whether an arc is followed from v to another node of the project.
func leadsOn(graph *core.Graph, v core.Vertex, follow core.Follow, arc core.Arc) bool {
	other := arc.From + arc.To - v
	return other != v && follow(arc) && graph.Node(other).Kind != sdk.KindExternal
}

// neighbours returns the far end of each followed arc, once and in order.
func neighbours(graph *core.Graph, v core.Vertex, follow core.Follow, lists ...[]core.Arc) []core.Visit {
	var found []core.Visit
	for _, arcs := range lists {
		for _, arc := range arcs {
			if leadsOn(graph, v, follow, arc) {
				found = append(found, core.Visit{Vertex: arc.From + arc.To - v, Depth: 1, Via: arc})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b core.Visit) int { return cmp.Compare(a.Vertex, b.Vertex) })
	return slices.CompactFunc(found, func(a, b core.Visit) bool { return a.Vertex == b.Vertex })
}

// mentionsOf returns the mentions of a file, then those of the folders above
// it, one for each spec.
func mentionsOf(graph *core.Graph, file core.Vertex) []core.Arc {
	var found []core.Arc
	seen := map[core.Vertex]bool{}
	for _, target := range append([]core.Vertex{file}, foldersAbove(graph, graph.ID(file))...) {
		for _, arc := range graph.In(target) {
			if isMention(arc) && !seen[arc.From] {
				seen[arc.From], found = true, append(found, arc)
			}
		}
	}
	return found
}

// foldersAbove returns the mentioned folders that hold a path, nearest first.
func foldersAbove(graph *core.Graph, id string) []core.Vertex {
	var folders []core.Vertex
	for folder := path.Dir(id); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if v, ok := graph.ByID(folder); ok && graph.Node(v).Kind == sdk.KindFolder {
			folders = append(folders, v)
		}
	}
	return folders
}

func vertices(lists ...[]core.Visit) []core.Vertex {
	var all []core.Vertex
	for _, visits := range lists {
		for _, visit := range visits {
			all = append(all, visit.Vertex)
		}
	}
	return all
}

// bears takes every finding about the spec itself. Of those about the others
// shown, it leaves out broken references that would not have been followed.
func (r *relations) bears() func(core.Finding) bool {
	shown := about(setOf(r.graph, []core.Vertex{r.focus}, vertices(r.upstream.found, r.downstream.found, r.related)))
	brokenUpstream := map[string]bool{}
	for _, visit := range r.upstream.missing {
		brokenUpstream[visit.Via.Edge.To] = true
	}
	return func(finding core.Finding) bool {
		isReference := finding.Code == codeMissing || finding.Code == codeAmbiguous || finding.Code == codeProjectNotLoaded
		return finding.Vertex == r.focus || shown(finding) && (!isReference || brokenUpstream[finding.Subject])
	}
}

// total counts each affected spec once.
func (r *relations) total() int {
	return len(setOf(r.graph, vertices(r.upstream.found, r.downstream.found, r.present(r.related))).members())
}

// present leaves out missing targets.
func (r *relations) present(visits []core.Visit) []core.Visit {
	return slices.DeleteFunc(slices.Clone(visits), func(visit core.Visit) bool { return r.graph.Node(visit.Vertex).Kind == sdk.KindMissing })
}
