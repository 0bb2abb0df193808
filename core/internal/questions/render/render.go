// Package render draws the graph, or a part of it.
package render

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// Question draws the graph, or the part that filters or a focus select.
var Question = &query.Question{
	Name: "render", Summary: "Draw the graph, or the part around some specs, files or folders",
	Doc: `An arrow points from the dependent to what it needs. The default format is tree. With no
other argument, a drawing of a large project shows its live work, and counts the rest.`,
	Examples: []string{
		"render --format dot | dot -Tsvg > specs.svg", "render 20 --depth 2 --format mermaid",
		"render --open --reduce --group-by area --format dot", "render --collapse 2 --no-tests --format dot",
		"render src --collapse 1 --format mermaid",
	},
	Format: "tree", ReadOnly: true,
	Tool: query.Tool{
		Doc:    "Give the graph, or the part around focus, as nodes and edges, or as a drawing with format tree, mermaid or dot.",
		When:   "for a diagram, or a filtered part of the graph.",
		Narrow: "focus and depth, kind, status, tag, area, open, connected, reduce or collapse",
		Format: "toon", FormatParam: "format", Core: true,
	},
	Output: reflect.TypeFor[output](),
	New:    func() query.Request { return &request{} },
}

const allKinds = "all"

type request struct {
	focus []string
	// depth is nil unless it is given.
	depth *int

	kinds, statuses, tags, areas, exclude []string
	open, archived, connected, code       bool
	tasks, uses, noTests                  bool

	reduce    bool
	groupBy   string
	collapse  int
	minCount  int
	direction sdk.Direction

	all, asWritten bool
}

func (r *request) Params() []query.Param {
	kinds := list.Texts(
		sdk.KindSpec, sdk.KindTask, sdk.KindStage, sdk.KindFile, sdk.KindFolder, sdk.KindSymbol, sdk.KindExternal, sdk.KindMissing, allKinds,
	)
	return []query.Param{
		{Name: "focus", Arg: "REF", Names: query.Ref, Verbatim: true, Value: query.Strings(&r.focus), Doc: "keep what lies near these"},
		{
			Name: "depth", Short: "D", Value: query.OptionalInt(&r.depth, view.DefaultDepth),
			Doc: "keep what lies within `N` steps of the focus; 0 is no limit",
		},
		{Name: "all", Value: query.Bool(&r.all), Doc: "draw everything, however large, with archived specs"},
		{Name: "as-written", Value: query.Bool(&r.asWritten), Offered: query.CommandOnly, Doc: "leave out what history and branches show"},
		{Name: "kind", Value: query.Strings(&r.kinds), Choices: kinds, Doc: "keep these `KINDS` of node (default: all but task and external)"},
		{Name: "status", Value: query.Strings(&r.statuses), Doc: "keep these `STATUSES`, as written or as a state or readiness"},
		{Name: "tag", Value: query.Strings(&r.tags), Doc: "keep nodes with one of these `TAGS`"},
		{Name: "area", Value: query.Strings(&r.areas), Doc: "keep nodes whose area starts with one of these `PREFIXES`"},
		{Name: "exclude", Value: query.Strings(&r.exclude), Verbatim: true, Doc: "leave out ids and paths that match a `GLOB`, as in .gitignore"},
		{Name: "no-tests", Value: query.Bool(&r.noTests), Doc: "leave out tests, and all else in folders of tests"},
		{Name: "open", Value: query.Bool(&r.open), Doc: "keep only unfinished work"},
		{Name: "archived", Value: query.Bool(&r.archived), Doc: "show archived specs too"},
		{Name: "connected", Value: query.Bool(&r.connected), Doc: "leave out nodes that have no edge"},
		{Name: "code", Value: query.Bool(&r.code), Doc: "add the files that specs mention"},
		{Name: "tasks", Value: query.Bool(&r.tasks), Offered: query.CommandOnly, Doc: "add tasks, framed by stage or parent"},
		{Name: "uses", Value: query.Bool(&r.uses), Offered: query.CommandOnly, Doc: "draw the dependencies that no import states"},
		{Name: "reduce", Value: query.Bool(&r.reduce), Doc: "leave out edges that a longer chain implies"},
		{Name: "group-by", Value: query.String(&r.groupBy), Choices: groupings, Doc: "cluster the nodes by a `KEY`"},
		{Name: "collapse", Value: query.Int(&r.collapse), Doc: "merge files into their folders, `N` deep"},
		{Name: "min-count", Value: query.Int(&r.minCount), Doc: "keep folder edges of at least `N` imports"},
		{
			Name: "direction", Value: query.String(&r.direction), Doc: "the `WAY` that arrows run",
			Choices:   list.Texts(sdk.LeftToRight, sdk.RightToLeft, sdk.TopToBottom, sdk.BottomToTop),
			Normalize: func(typed string) string { return strings.Replace(strings.ToUpper(typed), "TD", "TB", 1) },
		},
	}
}

func (r *request) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	if r.minCount > 1 && r.collapse == 0 {
		return nil, query.Errorf(query.Usage, "%s is for the edges between folders, so it needs %s", session.Flag("min-count"),
			session.Flag("collapse"))
	}
	r.archived = r.archived || r.all
	graph, matches, err := lookup.Load(ctx, session, r.need(), []sdk.Content{sdk.ContentTasks, sdk.ContentCode}, r.focus...)
	if err != nil {
		return nil, err
	}
	chosen, err := r.choose(session, graph, matches)
	if err != nil {
		return nil, err
	}
	answer := session.NewAnswer(graph, chosen.shown.Concerns)
	var result *Result
	if r.collapse > 0 {
		result = chosen.drawFolders(ctx)
	} else {
		result = chosen.drawNodes(ctx)
	}
	if !result.complete {
		fix := "narrow the graph before " + session.Flag("reduce")
		answer.Diagnostics = append(answer.Diagnostics, view.BudgetReached("some implied edges are still drawn", fix))
	}
	result.selection = chosen
	result.Drawn.Notes = slices.Concat(chosen.notes, result.Drawn.Notes)
	result.Drawn.Direction = r.direction
	group(&result.Drawn, graph, r.groupBy)
	return answer.With(result), nil
}

// isDefault reports whether nothing says what to draw, or how.
func (r *request) isDefault() bool { return reflect.DeepEqual(*r, request{asWritten: r.asWritten}) }

// listsTasks reports whether the document has tasks that the picture leaves out. Without them, a plan that
// is made from the document would miss what holds the work up.
func (r *request) listsTasks() bool { return len(r.kinds) == 0 && r.collapse == 0 && !r.tasks }

// asksFor reports whether a kind was given, by its name or as "all".
func (r *request) asksFor(kind sdk.NodeKind) bool {
	return slices.Contains(r.kinds, string(kind)) || slices.Contains(r.kinds, allKinds)
}

func (r *request) need() query.Need {
	need := query.Need{Content: sdk.ContentSpecs | sdk.ContentCode, Code: query.ScanIfMapped}
	if r.collapse > 0 || r.uses || slices.ContainsFunc([]sdk.NodeKind{sdk.KindFile, sdk.KindSymbol, sdk.KindExternal}, r.asksFor) {
		need.Code = query.ScanFirst
	}
	need.PlannedTasks = r.listsTasks()
	if r.collapse == 0 {
		need.Content |= sdk.ContentOutlines
	}
	if r.collapse == 0 || r.uses {
		need.Content |= sdk.ContentUses
	}
	if r.tasks || r.asksFor(sdk.KindTask) || r.asksFor(sdk.KindStage) {
		need.Content |= sdk.ContentTasks
	}
	if r.code {
		need.Content |= sdk.ContentMentions
	}
	return need
}
