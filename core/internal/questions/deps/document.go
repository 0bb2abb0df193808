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
	Spec        string        `json:"spec"`
	Mode        mode          `json:"mode"`
	Current     current       `json:"current"`
	Total       *int          `json:"total"`
	DependsOn   *[]row        `json:"dependsOn"`
	RequiredBy  *[]row        `json:"requiredBy"`
	Related     *[]row        `json:"related"`
	Missing     *[]string     `json:"missing"`
	Upstream    *[]row        `json:"upstream"`
	Downstream  *[]row        `json:"downstream"`
	Parents     *[]row        `json:"parents"`
	Children    *[]row        `json:"children"`
	Uses        *[]row        `json:"uses"`
	UsedBy      *[]row        `json:"used_by"`
	External    *[]string     `json:"external"`
	Mentions    *[]mentionRow `json:"mentions"`
	MentionedBy *[]mentionRow `json:"mentioned_by"`
	BeyondDepth *beyond       `json:"beyond_depth"`
	Cycle       []string      `json:"cycle"`
	// Chain is a [link] and those below it.
	Chain sdk.Value `json:"chain"`
}

type row struct {
	Path   string `json:"path"`
	Status string `json:"status"`
	Title  string `json:"title"`
	Depth  int    `json:"depth"`
}

type current struct {
	row
	Kind      sdk.NodeKind  `json:"kind"`
	State     sdk.State     `json:"state"`
	Readiness sdk.Readiness `json:"readiness"`
	File      string        `json:"file"`
	HasTasks  bool          `json:"has_tasks,omitzero"`
}

type mentionRow struct {
	Path   string `json:"path"`
	Status string `json:"status"`
	File   string `json:"file"`
	Line   int    `json:"line"`
}

type beyond struct {
	Upstream   int `json:"upstream"`
	Downstream int `json:"downstream"`
}

func (r *relations) document() sdk.Object {
	graph, node := r.graph, r.graph.Node(r.focus)
	needs, neededBy := r.documentRows(r.upstream.found), r.documentRows(r.downstream.found)
	result := output{
		Spec: graph.ID(r.focus), Mode: r.mode, Cycle: r.cycle,
		Current: current{
			row: row{Path: graph.ID(r.focus), Status: node.Status, Title: node.Title}, Kind: node.Kind, State: node.State,
			Readiness: graph.Plan().Readiness(r.focus), File: graph.File(r.focus), HasTasks: node.HasTasks,
		},
		DependsOn: list.When(r.mode != downstream, needs), RequiredBy: list.When(r.mode != upstream, neededBy),
		Upstream: list.When(r.mode == impact, needs), Downstream: list.When(r.mode == impact, neededBy),
		Related: list.When(r.twoWay(), r.documentRows(r.related)), Missing: list.When(r.mode != downstream, r.missing()),
		Parents: list.When(r.twoWay(), r.documentRows(r.parents)), Children: list.When(r.twoWay(), r.documentRows(r.children)),
		Uses:        list.When(r.mode != downstream && !node.Kind.IsWork(), r.documentRows(r.uses)),
		UsedBy:      list.When(r.mode != upstream && !node.Kind.IsWork(), r.documentRows(r.usedBy)),
		External:    list.When(r.mode != downstream && !node.Kind.IsWork(), view.IDs(graph, view.Vertices(r.upstream.external))),
		Mentions:    list.When(r.code, list.Map(r.mentions, func(arc core.Arc) mentionRow { return r.mentionRow(arc, arc.To) })),
		MentionedBy: list.When(r.code, list.Map(r.mentionedBy, func(arc core.Arc) mentionRow { return r.mentionRow(arc, arc.From) })),
	}
	if r.mode == impact {
		result.Total = new(r.total())
	}
	if r.mode != complete {
		result.BeyondDepth = &beyond{Upstream: r.upstream.beyond, Downstream: r.downstream.beyond}
	}
	if r.withChain {
		result.Chain = r.chain().object(graph)
	}
	return query.Encode(result)
}

// missing lists, as written, the dependencies and related specs that do not exist.
func (r *relations) missing() (references []string) {
	seen := map[core.Vertex]bool{}
	for _, visit := range slices.Concat(r.upstream.missing, r.related) {
		if r.graph.Node(visit.Vertex).Kind == sdk.KindMissing && !seen[visit.Vertex] {
			seen[visit.Vertex], references = true, append(references, visit.Via.Edge.To)
		}
	}
	return references
}

func (r *relations) documentRows(visits []core.Visit) []row {
	return list.Map(r.present(visits), func(visit core.Visit) row {
		node := r.graph.Node(visit.Vertex)
		return row{Path: r.graph.ID(visit.Vertex), Status: node.Status, Title: node.Title, Depth: visit.Depth}
	})
}

func (r *relations) mentionRow(arc core.Arc, shown core.Vertex) mentionRow {
	status := view.Status(r.graph.Node(shown)).Text
	return mentionRow{Path: r.graph.ID(shown), Status: status, File: view.ArcFile(r.graph, arc), Line: arc.Edge.Line}
}
