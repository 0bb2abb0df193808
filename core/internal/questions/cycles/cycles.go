// Package cycles finds the cyclic groups, counts their cycles, and advises what to cut.
package cycles

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/gaps"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question is cycles.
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

// census is what cycles found.
type census struct {
	*request
	session *query.Session
	// graph is that of the folders if there is one, and otherwise the whole.
	graph, whole *core.Graph
	folders      *core.Folded
	// groups pass the filters, largest first; inner follows the arcs within them.
	groups [][]core.Vertex
	inner  core.Follow
	cuts   []core.Arc
	// atRunTime is what is left of the groups without the imports that cannot hurt.
	atRunTime core.Groups
	gaps      gaps.List
	// sources are set only where a note may name one's option.
	sources []sdk.SourceInfo
	*tally
	countedTo int
	// exact is false if the budget, or the default length, left cycles uncounted.
	exact, cutsMinimal bool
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
	found := newCensus(r, session, graph)
	found.search(ctx)
	found.gaps = gaps.Of(session, graph)
	if found.isClear() && r.crossAreaOnly {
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
	answer.Failed = found.total.cycles > 0 || !found.exact
	answer.Document, answer.Report, answer.Picture = found.document, found.report, found.picture
	return answer, nil
}

func newCensus(asked *request, session *query.Session, graph *core.Graph) *census {
	found := &census{request: asked, session: session, graph: graph, whole: graph}
	if asked.collapse > 0 {
		found.folders = asked.fold(graph, func(v core.Vertex) string { return core.FolderAt(graph.Node(v).File, asked.collapse) })
		found.graph = found.folders.Graph
	}
	return found
}

func (c *census) search(ctx context.Context) {
	c.tally = newTally(c.graph, c.request)
	all := c.graph.Groups(c.follows)
	passing := view.NewSet(c.graph)
	for _, members := range all.Members {
		if _, passes := c.spread(members); passes {
			c.groups = append(c.groups, members)
			for _, v := range members {
				passing[v] = true
			}
		}
	}
	slices.SortStableFunc(c.groups, func(a, b []core.Vertex) int { return cmp.Compare(len(b), len(a)) })
	c.inner = func(arc core.Arc) bool {
		if arc.From != arc.To {
			return passing[arc.From] && all.Contain(arc) && c.follows(arc)
		}
		_, passes := c.spread([]core.Vertex{arc.From})
		return passes && c.follows(arc)
	}
	if c.folders != nil {
		c.cuts, c.cutsMinimal = c.folders.Cuts(ctx, c.inner)
	} else {
		c.cuts, c.cutsMinimal = c.graph.Cuts(ctx, c.inner)
	}
	if len(c.cuts) > 0 {
		c.atRunTime = c.graph.Groups(func(arc core.Arc) bool { return c.inner(arc) && c.runs(arc) })
	}
	c.watchCuts(c.cuts)

	countedTo, exhausted := c.graph.Cycles(ctx, c.inner, c.maxLength(), c.add)
	c.finish(countedTo)
	c.countedTo, c.exact = countedTo, countedTo == c.maxLength() && (exhausted || c.longestWanted != nil)
	c.rankCuts()
}
