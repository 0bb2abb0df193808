package deps

import (
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

type output struct {
	// Spec is the id of what was asked about.
	Spec string `json:"spec"`
	// Mode is complete, upstream, downstream or impact.
	Mode mode `json:"mode"`
	// Current describes it.
	Current current `json:"current"`
	// Total is given for impact. It counts each affected spec once, or for code only the dependents.
	Total *int `json:"total"`
	// DependsOn is left out for downstream. No list holds the spec itself or a missing target.
	DependsOn *[]row `json:"dependsOn"`
	// RequiredBy is left out for upstream.
	RequiredBy *[]row `json:"requiredBy"`
	// Related holds the relations that either side states.
	Related *[]row `json:"related"`
	// Missing holds the references that lead nowhere, as written.
	Missing *[]string `json:"missing"`
	// Upstream repeats `dependsOn`, for impact.
	Upstream *[]row `json:"upstream"`
	// Downstream repeats `requiredBy`, for impact.
	Downstream *[]row `json:"downstream"`
	// Parents is the work that it is a part of.
	Parents *[]row `json:"parents"`
	// Children are the specs that are parts of it.
	Children *[]row `json:"children"`
	// Uses holds the files that this code needs with no import.
	Uses *[]row `json:"uses"`
	// UsedBy holds the files that need this code with no import.
	UsedBy *[]row `json:"used_by"`
	// External holds the outside packages that this code imports.
	External *[]string `json:"external"`
	// Mentions holds the paths that a spec names.
	Mentions *[]mentionRow `json:"mentions"`
	// MentionedBy holds the specs that name this code.
	MentionedBy *[]mentionRow `json:"mentioned_by"`
	// BeyondDepth counts what the depth left out.
	BeyondDepth *beyond `json:"beyond_depth"`
	// Cycle is the shortest cycle through the spec, or empty.
	Cycle []string `json:"cycle"`
	// Chain is the tree, as `{path, status, dependencies}`, at most 60 deep.
	// A node that is not expanded has `elided`, which is `repeated`, `cycle` or `depth`.
	Chain sdk.Value `json:"chain"`
}

type row struct {
	// Path is the id.
	Path   string `json:"path"`
	Status string `json:"status"`
	Title  string `json:"title"`
	// Depth is 1 for a direct neighbour.
	Depth int `json:"depth"`
}

type current struct {
	row
	// Kind is spec, task, file, folder or the like.
	Kind      sdk.NodeKind  `json:"kind"`
	State     sdk.State     `json:"state"`
	Readiness sdk.Readiness `json:"readiness"`
	File      string        `json:"file"`
	// HasTasks says that the spec has tasks, which `show` lists and `children` does not.
	HasTasks bool `json:"has_tasks,omitzero"`
}

type mentionRow struct {
	// Path is the id at the other end.
	Path   string `json:"path"`
	Status string `json:"status"`
	File   string `json:"file"`
	Line   int    `json:"line"`
}

type beyond struct {
	// Upstream counts what it needs.
	Upstream int `json:"upstream"`
	// Downstream counts what needs it.
	Downstream int `json:"downstream"`
}

// Document has only the keys that the mode gives.
func (r *Result) Document() sdk.Object {
	graph := r.Graph
	node := r.Graph.Node(r.Focus)
	needs := r.documentRows(r.Upstream.Found)
	neededBy := r.documentRows(r.Downstream.Found)
	result := output{
		Spec: graph.ID(r.Focus), Mode: r.mode, Cycle: r.Cycle,
		Current: current{
			row: row{Path: graph.ID(r.Focus), Status: node.Status, Title: node.Title}, Kind: node.Kind, State: node.State,
			Readiness: graph.Plan().Readiness(r.Focus), File: graph.File(r.Focus), HasTasks: node.HasTasks,
		},
		DependsOn: list.When(r.mode != downstream, needs), RequiredBy: list.When(r.mode != upstream, neededBy),
		Upstream: list.When(r.mode == impact, needs), Downstream: list.When(r.mode == impact, neededBy),
		Related: list.When(r.twoWay(), r.documentRows(r.Related)), Missing: list.When(r.mode != downstream, r.missing()),
		Parents: list.When(r.twoWay(), r.documentRows(r.Parents)), Children: list.When(r.twoWay(), r.documentRows(r.Children)),
		Uses:        list.When(r.mode != downstream && !node.Kind.IsWork(), r.documentRows(r.Uses)),
		UsedBy:      list.When(r.mode != upstream && !node.Kind.IsWork(), r.documentRows(r.UsedBy)),
		External:    list.When(r.mode != downstream && !node.Kind.IsWork(), view.IDs(graph, view.Vertices(r.Upstream.External))),
		Mentions:    list.When(r.code, list.Map(r.Mentions, func(arc core.Arc) mentionRow { return r.mentionRow(arc, arc.To) })),
		MentionedBy: list.When(r.code, list.Map(r.MentionedBy, func(arc core.Arc) mentionRow { return r.mentionRow(arc, arc.From) })),
	}
	if r.mode == impact {
		result.Total = new(r.Total())
	}
	if r.mode != complete {
		result.BeyondDepth = &beyond{Upstream: r.Upstream.Beyond, Downstream: r.Downstream.Beyond}
	}
	if r.withChain {
		result.Chain = r.chain().object(graph)
	}
	return query.Encode(result)
}

// missing lists, as written, the dependencies and related specs that do not exist.
func (r *Result) missing() (references []string) {
	seen := map[core.Vertex]bool{}
	for _, visit := range slices.Concat(r.Upstream.Missing, r.Related) {
		if r.Graph.Node(visit.Vertex).Kind == sdk.KindMissing && !seen[visit.Vertex] {
			seen[visit.Vertex] = true
			references = append(references, visit.Via.Edge.To)
		}
	}
	return references
}

func (r *Result) documentRows(visits []core.Visit) []row {
	return list.Map(r.present(visits), func(visit core.Visit) row {
		node := r.Graph.Node(visit.Vertex)
		return row{Path: r.Graph.ID(visit.Vertex), Status: node.Status, Title: node.Title, Depth: visit.Depth}
	})
}

func (r *Result) mentionRow(arc core.Arc, shown core.Vertex) mentionRow {
	status := view.Status(r.Graph.Node(shown)).Text
	return mentionRow{Path: r.Graph.ID(shown), Status: status, File: view.ArcFile(r.Graph, arc), Line: arc.Edge.Line}
}
