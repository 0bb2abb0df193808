package ops

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// The choices of a [RenderRequest].
var (
	NodeKinds  = []sdk.NodeKind{sdk.KindSpec, sdk.KindTask, sdk.KindFile, sdk.KindFolder, sdk.KindSymbol, sdk.KindExternal, sdk.KindMissing}
	Groupings  = []string{"area", "status", "source", "project", "parent"}
	Directions = []sdk.Direction{sdk.LeftToRight, sdk.RightToLeft, sdk.TopToBottom, sdk.BottomToTop}
)

// RenderRequest asks for the graph, or a part of it.
type RenderRequest struct {
	// Focus narrows the graph to what lies within Depth, which is 0 for no limit.
	Focus []string
	Depth int

	Kinds, Statuses, Tags, Areas []string
	Open, Archived, Connected    bool
	// Code adds the files that specs mention.
	Code bool

	Reduce    bool
	GroupBy   string
	Collapse  int
	Direction string
}

// Render draws the graph.
func (s *Session) Render(ctx context.Context, request RenderRequest) (*Answer, error) {
	request.Direction = strings.Replace(strings.ToUpper(request.Direction), "TD", "TB", 1)
	if err := request.validate(); err != nil {
		return nil, err
	}
	need := request.need()
	graph, focus, err := s.loadWith(ctx, need, []sdk.Content{sdk.ContentTasks, sdk.ContentCode}, request.Focus...)
	if err != nil {
		return nil, err
	}
	shown, notes := request.choose(graph, focus)
	drawing := newCanvas(graph, "", shown.members())
	for _, v := range focus {
		drawing.node(v).Focus = true
	}
	drawing.connect(shownByDefault, nil)
	picture := drawing.Picture
	picture.Notes, picture.Direction = notes, sdk.Direction(request.Direction)

	answer := s.answer("render", graph, about(shown))
	if request.Collapse > 0 {
		collapse(&picture, request.Collapse, len(s.Projects) > 1)
	}
	if request.Reduce && !reduce(ctx, &picture) {
		answer.Diagnostics = append(answer.Diagnostics, budgetReached("some implied edges are still drawn", "narrow the graph before --reduce"))
	}
	if request.Connected {
		dropUnconnected(&picture)
	}
	group(&picture, request.GroupBy)
	answer.Document = func() sdk.Object { return pictureDocument(&picture) }
	answer.Report = func() []sdk.Section { return pictureReport(&picture) }
	answer.Picture = func() sdk.Picture { return picture }
	return answer, ctx.Err()
}

func budgetReached(consequence, fix string) sdk.Diagnostic {
	return sdk.Diagnostic{Severity: sdk.SeverityWarning, Code: codeBudgetReached, Message: "the budget of work was reached, so " + consequence, Fix: fix}
}

func (r RenderRequest) validate() error {
	for _, kind := range r.Kinds {
		if err := oneOf("kind", sdk.NodeKind(kind), append([]sdk.NodeKind{"all"}, NodeKinds...)); err != nil {
			return err
		}
	}
	return cmp.Or(
		oneOf("group-by", r.GroupBy, Groupings), oneOf("direction", sdk.Direction(r.Direction), Directions),
		notNegative("depth", r.Depth), notNegative("collapse", r.Collapse),
	)
}

func (r RenderRequest) names(kind sdk.NodeKind) bool {
	return slices.Contains(r.Kinds, string(kind)) || slices.Contains(r.Kinds, "all")
}

func (r RenderRequest) need() workspace.Need {
	need := workspace.Need{Content: sdk.ContentSpecs | sdk.ContentCode, Code: workspace.ScanIfMapped}
	if r.Collapse > 0 || slices.ContainsFunc([]sdk.NodeKind{sdk.KindFile, sdk.KindSymbol, sdk.KindExternal}, r.names) {
		need.Code = workspace.ScanFirst
	}
	if r.Collapse == 0 {
		need.Content |= sdk.ContentOutlines
	}
	if r.names(sdk.KindTask) {
		need.Content |= sdk.ContentTasks
	}
	if r.Code {
		need.Content |= sdk.ContentMentions
	}
	return need
}

// choose returns the vertices to draw, and notes on what is left out unasked.
func (r RenderRequest) choose(graph *core.Graph, focus []core.Vertex) (shown vertexSet, notes []string) {
	shown = setOf(graph)
	inReach := func(core.Vertex) bool { return true }
	beyond := 0
	if len(focus) > 0 {
		var near vertexSet
		near, beyond = neighbourhood(graph, focus, r.Depth)
		inReach = near.has
	}
	withTasks := slices.ContainsFunc(focus, func(v core.Vertex) bool { return graph.Node(v).Kind == sdk.KindTask })
	archived := 0
	for v := range graph.Len() {
		node := graph.Node(v)
		switch {
		case !inReach(v) || node.Kind == sdk.KindMissing || !r.wantsKind(node.Kind, withTasks) || !r.passes(graph, v):
		case node.State == sdk.StateArchived && !r.Archived && !containsFold(r.Statuses, "archived") && !slices.Contains(focus, v):
			archived++
		default:
			shown[v] = true
		}
	}
	for _, v := range focus {
		shown[v] = true
	}
	onlyMissing := slices.Equal(r.Kinds, []string{string(sdk.KindMissing)})
	for _, arc := range graph.Arcs() {
		wanted := shown[arc.From] && r.wantsKind(sdk.KindMissing, false) || onlyMissing && r.passes(graph, arc.From)
		if wanted && graph.Node(arc.To).Kind == sdk.KindMissing && inReach(arc.To) {
			shown[arc.To] = true
		}
	}
	if archived > 0 {
		notes = append(notes, fmt.Sprintf("%d archived not shown; --archived shows them.", archived))
	}
	return shown, append(notes, beyondNotes(reach{beyond: beyond}, reach{}, r.Depth)...)
}

func (r RenderRequest) wantsKind(kind sdk.NodeKind, withTasks bool) bool {
	if len(r.Kinds) > 0 {
		return r.names(kind) || r.Collapse > 0 && kind == sdk.KindFile && r.names(sdk.KindFolder)
	}
	return kind != sdk.KindExternal && (kind != sdk.KindTask || withTasks)
}

func (r RenderRequest) passes(graph *core.Graph, v core.Vertex) bool {
	node := graph.Node(v)
	hasStatus := containsFold(r.Statuses, node.Status) || containsFold(r.Statuses, string(node.State)) ||
		len(r.Statuses) > 0 && containsFold(r.Statuses, string(graph.Plan().Readiness(v)))
	hasTag := slices.ContainsFunc(node.Tags, func(tag string) bool { return containsFold(r.Tags, tag) })
	return (len(r.Statuses) == 0 || hasStatus) && (len(r.Tags) == 0 || hasTag) && inAreas(node, r.Areas) &&
		(!r.Open || graph.Plan().Readiness(v) != "")
}

func containsFold(list []string, text string) bool {
	return text != "" && slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(strings.TrimSpace(item), text) })
}

// inAreas reports whether one of the prefixes, if there are any, starts the node's area.
func inAreas(node *sdk.Node, prefixes []string) bool {
	return len(prefixes) == 0 || slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(node.Area, strings.TrimSpace(prefix)) })
}

// neighbourhood returns what the focus needs and what needs it, to a depth, with
// its direct relations of other kinds, and counts what lies further.
func neighbourhood(graph *core.Graph, focus []core.Vertex, depth int) (near vertexSet, beyond int) {
	near, far := setOf(graph, focus), setOf(graph)
	for _, way := range []core.Way{core.Upstream, core.Downstream} {
		for _, visit := range graph.Walk(focus, way, core.Dependencies) {
			if depth == 0 || visit.Depth <= depth {
				near[visit.Vertex] = true
			} else {
				far[visit.Vertex] = graph.Node(visit.Vertex).Kind != sdk.KindExternal
			}
		}
	}
	for _, v := range focus {
		for _, visit := range neighbours(graph, v, shownByDefault, graph.Out(v), graph.In(v)) {
			near[visit.Vertex] = true
		}
	}
	return near, len(slices.DeleteFunc(far.members(), near.has))
}
