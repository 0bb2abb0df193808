package ops

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// The defaults of a [CyclesRequest].
const (
	DefaultCycleRows      = 50
	DefaultMinCycleLength = 2
	DefaultMaxCycleLength = 20
)

// CycleOrders lists the orders of rows, the default first.
var CycleOrders = []string{"length", "file_count", "entity_count"}

// CyclesRequest asks for the cycles. A nil number was not given.
type CyclesRequest struct {
	Areas                           []string
	MaxCycles, MinLength, MaxLength *int
	CrossFileOnly, CrossAreaOnly    bool
	SortBy                          string
	OmitFiles                       bool
	KeepIgnored                     bool
	RuntimeOnly                     bool
	EdgeKinds                       []string
	AllCuts                         bool
	// Fail makes any cycle fail the gate.
	Fail bool
}

func valueOr(given *int, byDefault int) int {
	if given != nil {
		return *given
	}
	return byDefault
}

func (r CyclesRequest) rowLimit() int  { return valueOr(r.MaxCycles, DefaultCycleRows) }
func (r CyclesRequest) minLength() int { return max(valueOr(r.MinLength, DefaultMinCycleLength), 1) }
func (r CyclesRequest) maxLength() int {
	return valueOr(r.MaxLength, max(DefaultMaxCycleLength, r.minLength()))
}

// wantsRows is the funnel: statistics alone, until the user narrows something.
func (r CyclesRequest) wantsRows() bool {
	return len(r.Areas) > 0 || r.MaxCycles != nil || r.MinLength != nil || r.MaxLength != nil ||
		r.CrossFileOnly || r.CrossAreaOnly || r.SortBy != "" || r.RuntimeOnly || len(r.EdgeKinds) > 0
}

func (r CyclesRequest) validate() error {
	if r.maxLength() < r.minLength() {
		return fault.New(fault.Usage, "the maximum cycle length, %d, is below the minimum, %d", r.maxLength(), r.minLength())
	}
	return cmp.Or(oneOf("sort-by", r.SortBy, CycleOrders), notNegative("max-cycles", r.rowLimit()), notNegative("min-cycle-length", valueOr(r.MinLength, 0)))
}

func (r CyclesRequest) follows(arc core.Arc) bool {
	switch edge := arc.Edge; {
	case edge.Role == sdk.RoleHierarchy, arc.From == arc.To && r.minLength() > 1, r.RuntimeOnly && edge.Marks.Any(sdk.MarkTypeOnly|sdk.MarkLazy):
		return false
	case len(r.EdgeKinds) == 0:
		return core.Dependencies(arc)
	default:
		return slices.Contains(r.EdgeKinds, string(edge.Kind)) || edge.Role == sdk.RoleDependency && slices.Contains(r.EdgeKinds, "all")
	}
}

// checkKinds refuses a misspelt kind, which would otherwise report no cycles.
func (r CyclesRequest) checkKinds(graph *core.Graph) error {
	if len(r.EdgeKinds) == 0 {
		return nil
	}
	known := []string{"all", string(sdk.DependsOn), string(sdk.Imports), string(sdk.Inherits), "invokes", "data_flow"}
	for _, arc := range graph.Arcs() {
		if arc.Edge.Role != sdk.RoleHierarchy && !slices.Contains(known, string(arc.Edge.Kind)) {
			known = append(known, string(arc.Edge.Kind))
		}
	}
	for _, kind := range r.EdgeKinds {
		if err := oneOf("edge-kinds", kind, known); err != nil {
			return err
		}
	}
	return nil
}

// tangles is what cycles found.
type tangles struct {
	CyclesRequest
	graph *core.Graph
	// groups pass the filters, largest first; inner follows the arcs within them.
	groups [][]core.Vertex
	inner  core.Follow
	cuts   []core.Arc
	*tally
	countedTo int
	// exact is false if the budget, or the default length, left cycles uncounted.
	exact, cutsMinimal bool
}

// Cycles finds the cyclic groups, counts their cycles, and advises what to cut.
func (s *Session) Cycles(ctx context.Context, request CyclesRequest) (*Answer, error) {
	request.Areas, request.EdgeKinds = trimmed(request.Areas), trimmed(request.EdgeKinds)
	if err := request.validate(); err != nil {
		return nil, err
	}
	need := workspace.Need{Content: sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentCode}
	if slices.Contains(request.EdgeKinds, "all") || slices.Contains(request.EdgeKinds, string(sdk.Inherits)) {
		need.Content |= sdk.ContentOutlines
	}
	graph, err := s.Load(ctx, need)
	if err != nil {
		return nil, err
	}
	if err := request.checkKinds(graph); err != nil {
		return nil, err
	}
	found := &tangles{CyclesRequest: request, graph: graph}
	found.search(ctx)

	answer := s.answer("cycles", graph, func(finding core.Finding) bool {
		return finding.Cycle != nil || !graph.Node(finding.Vertex).Kind.IsWork()
	})
	if !s.Strict { // the cycles are the answer, and are not repeated as warnings
		answer.Diagnostics = slices.DeleteFunc(answer.Diagnostics, func(found sdk.Diagnostic) bool { return found.Code == codeSpecCycle })
	}
	if !found.cutsMinimal {
		answer.Diagnostics = append(answer.Diagnostics, budgetReached("the cuts end every cycle but some may be needless", "cut the first few and ask again, or narrow with --area"))
	}
	answer.GateFailed = request.Fail && (found.total.cycles > 0 || !found.exact)
	answer.Document, answer.Report, answer.Picture = found.document, found.report, found.picture
	return answer, ctx.Err()
}

func trimmed(list []string) []string {
	return slices.DeleteFunc(mapped(list, strings.TrimSpace), func(item string) bool { return item == "" })
}

func (t *tangles) search(ctx context.Context) {
	t.tally = newTally(t.graph, t.CyclesRequest)
	all := t.graph.Groups(t.follows)
	passing := setOf(t.graph)
	for _, members := range all.Members {
		if _, passes := t.spread(members); passes {
			t.groups = append(t.groups, members)
			for _, v := range members {
				passing[v] = true
			}
		}
	}
	slices.SortStableFunc(t.groups, func(a, b []core.Vertex) int { return cmp.Compare(len(b), len(a)) })
	t.inner = func(arc core.Arc) bool {
		if arc.From != arc.To {
			return passing[arc.From] && all.Contain(arc) && t.follows(arc)
		}
		_, passes := t.spread([]core.Vertex{arc.From})
		return passes && t.follows(arc)
	}
	t.cuts, t.cutsMinimal = t.graph.Cuts(ctx, t.inner)
	t.watchCuts(t.cuts)

	countedTo, exhausted := t.graph.Cycles(ctx, t.inner, t.maxLength(), t.add)
	t.finish(countedTo)
	t.countedTo, t.exact = countedTo, countedTo == t.maxLength() && (exhausted || t.MaxLength != nil)
	slices.SortStableFunc(t.cuts, func(a, b core.Arc) int { return cmp.Compare(t.ended(b), t.ended(a)) })
}
