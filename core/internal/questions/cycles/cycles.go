// Package cycles finds the cyclic groups, counts their cycles, and advises what to cut.
package cycles

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/gaps"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question finds the cycles, and the edges whose removal ends them.
var Question = &query.Question{
	Name: "cycles", Summary: "Find the cycles among specs, files or folders, and the edges to cut",
	Doc: "With no filter, it shows statistics, groups and cuts. With any filter, sort or limit, it lists cycles too.",
	Examples: []string{
		"cycles", "cycles --runtime-only --fail", "cycles --collapse 2", "cycles --area billing --max-cycles 10",
		"cycles --format dot | dot -Tsvg > cycles.svg",
	},
	ReadOnly: true,
	Tool: query.Tool{
		Name: "detect_cycles",
		Doc: "Find dependency cycles among specs or files, and the edges to cut. Call with no parameters first, for statistics, areas " +
			"and cuts; any filter, sort or limit adds the cycles themselves. Answers in TOON by default.",
		When:   "with no parameters, for circular dependencies; then follow its next_step.",
		Narrow: "area, max_cycles, max_cycle_length or runtime_only", Format: "toon", Conclusions: []string{"cuts"},
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{includeFiles: true} },
}

// Result holds the cyclic groups that pass the filters, the counts of their cycles, and the cuts.
type Result struct {
	// Graph is that of the folders under collapse, and otherwise the whole.
	Graph *core.Graph
	// Groups has the largest first.
	Groups [][]core.Vertex
	// Cuts has the best first. [Result.Cut] describes one.
	Cuts []core.Arc
	// CountedTo is the length up to which all cycles are counted. Exact says that no longer one is left out.
	CountedTo int
	Exact     bool

	*request
	*tally
	session *query.Session
	whole   *core.Graph
	// folders is set under collapse.
	folders *core.Folded
	// inner follows the arcs within the groups.
	inner core.Follow
	// atRunTime is what is left of the groups without the imports that cannot hurt.
	atRunTime   core.Groups
	cutsMinimal bool
	gaps        gaps.List
	// sources are set only where a note may name one's option.
	sources []sdk.SourceInfo
}

// Cycle is one of the cycles that are listed.
type Cycle struct {
	Members []core.Vertex
	// Harmless says why the cycle cannot hurt at run time. It is empty if it can.
	Harmless string
}

// Total counts the cycles, up to the length CountedTo.
func (r *Result) Total() int { return r.total.cycles }

// Cycles returns those that are listed, which takes a filter, a sort or a limit.
func (r *Result) Cycles() []Cycle {
	return list.Map(r.total.rows, func(row scoredCycle) Cycle {
		return Cycle{Members: row.members, Harmless: r.harmlessCycle(row.members)}
	})
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	if err := r.validate(); err != nil {
		return nil, err
	}
	need := query.Need{Content: sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentCode}
	if slices.Contains(r.edgeKinds, "all") || slices.Contains(r.edgeKinds, string(sdk.Inherits)) {
		need.Content |= sdk.ContentOutlines
	}
	if slices.Contains(r.edgeKinds, string(sdk.Uses)) {
		need.Content |= sdk.ContentUses
	}
	if r.collapse > 0 {
		need.Content &^= sdk.ContentSpecs | sdk.ContentTasks
	}
	graph, err := session.Load(ctx, need)
	if err != nil {
		return nil, err
	}
	if err := r.checkKinds(session, graph); err != nil {
		return nil, err
	}
	found := newResult(r, session, graph)
	found.search(ctx)
	found.gaps = gaps.Of(session, graph)
	if found.hasNoCycle() && r.crossAreaOnly {
		found.sources = session.Sources(ctx)
	}

	answer := session.NewAnswer(graph, func(finding core.Finding) bool {
		return finding.Cycle != nil || !graph.Node(finding.Vertex).Kind.IsWork()
	})
	if !session.Strict { // the cycles are the answer, and are not repeated as warnings
		answer.Diagnostics = slices.DeleteFunc(answer.Diagnostics, func(found sdk.Diagnostic) bool { return found.Code == core.CodeSpecCycle })
	}
	if !found.cutsMinimal {
		fix := "cut the first few and ask again, or narrow with " + session.Flag("area")
		answer.Diagnostics = append(answer.Diagnostics, view.BudgetReached("the cuts end every cycle but some may be needless", fix))
	}
	answer.Failed = found.total.cycles > 0 || !found.Exact
	return answer.With(found), nil
}

func newResult(asked *request, session *query.Session, graph *core.Graph) *Result {
	found := &Result{request: asked, session: session, Graph: graph, whole: graph}
	if asked.collapse > 0 {
		found.folders = asked.fold(graph, func(v core.Vertex) string { return core.FolderAt(graph.Node(v).File, asked.collapse) })
		found.Graph = found.folders.Graph
	}
	return found
}

func (r *Result) search(ctx context.Context) {
	r.tally = newTally(r.Graph, r.request)
	all := r.Graph.Groups(r.follows)
	passing := view.NewSet(r.Graph)
	for _, members := range all.Members {
		if _, passes := r.filter(members); passes {
			r.Groups = append(r.Groups, members)
			for _, v := range members {
				passing[v] = true
			}
		}
	}
	slices.SortStableFunc(r.Groups, func(a, b []core.Vertex) int { return cmp.Compare(len(b), len(a)) })
	r.inner = func(arc core.Arc) bool {
		if arc.From != arc.To {
			return passing[arc.From] && all.Contain(arc) && r.follows(arc)
		}
		_, passes := r.filter([]core.Vertex{arc.From})
		return passes && r.follows(arc)
	}
	if r.folders != nil {
		r.Cuts, r.cutsMinimal = r.folders.Cuts(ctx, r.inner)
	} else {
		r.Cuts, r.cutsMinimal = r.Graph.Cuts(ctx, r.inner)
	}
	if len(r.Cuts) > 0 {
		r.atRunTime = r.Graph.Groups(func(arc core.Arc) bool { return r.inner(arc) && r.canHurt(arc) })
	}
	r.watchCuts(r.Cuts)

	countedTo, exhausted := r.Graph.Cycles(ctx, r.inner, r.maxLength(), r.add)
	r.finish(countedTo)
	r.CountedTo = countedTo
	r.Exact = countedTo == r.maxLength() && (exhausted || r.longestWanted != nil)
	r.rankCuts()
}
