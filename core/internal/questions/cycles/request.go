package cycles

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

const defaultRows = 50
const defaultMinLength = 2
const defaultMaxLength = 20

// orders lists the orders of rows, the default first.
var orders = []string{"length", "file_count", "entity_count"}

type request struct {
	areaPrefixes, edgeKinds []string
	// A nil number was not given.
	maxCycles, shortestWanted, longestWanted *int
	sortBy                                   string
	collapse                                 int

	crossFileOnly, crossAreaOnly, runtimeOnly bool
	includeFiles, keepIgnored, allCuts, fail  bool
}

func (r *request) Params() []query.Param {
	return []query.Param{
		{
			Name: "area", Value: query.Strings(&r.areaPrefixes), ToolString: true,
			Doc: "keep cycles with a member whose area starts with one of these `PREFIXES`, separated by commas",
		},
		{Name: "max-cycles", Value: query.OptionalInt(&r.maxCycles, defaultRows), Doc: "list at most `N` cycles; totals do not change"},
		{
			Name: "min-cycle-length", Value: query.OptionalInt(&r.shortestWanted, defaultMinLength),
			Doc: "keep cycles of at least `N` members; 1 shows self-loops",
		},
		{
			Name: "max-cycle-length", Value: query.OptionalInt(&r.longestWanted, defaultMaxLength), Min: 1,
			Doc: "count cycles of at most `N` members",
		},
		{Name: "cross-file-only", Value: query.Bool(&r.crossFileOnly), Doc: "keep cycles through more than one file"},
		{Name: "cross-area-only", Value: query.Bool(&r.crossAreaOnly), Doc: "keep cycles through more than one area"},
		{Name: "sort-by", Value: query.String(&r.sortBy), Choices: orders, Doc: "the `ORDER`: by length, shortest first; by a count, most first"},
		{Name: "include-files", Value: query.Bool(&r.includeFiles), Doc: "name each cycle's files"},
		{Name: "ignore-rpgignore", Value: query.Bool(&r.keepIgnored), Doc: "keep a cycle even if .rpgignore matches all its members"},
		{Name: "runtime-only", Value: query.Bool(&r.runtimeOnly), Doc: "leave out imports that cannot hurt at run time, such as type-only ones"},
		{
			Name: "edge-kinds", Value: query.Strings(&r.edgeKinds),
			Doc: "follow these `KINDS` of edge, or all (default: stated dependencies); uses within a package count only if named",
		},
		{Name: "collapse", Value: query.Int(&r.collapse), Doc: "find cycles among folders, `N` deep"},
		{Name: "all-cuts", Value: query.Bool(&r.allCuts), Doc: "show every cut, group and member"},
		{Name: "fail", Value: query.Bool(&r.fail), Gate: true, Offered: query.CommandOnly, Doc: "exit 3 if there is a cycle"},
	}
}

func valueOr(given *int, byDefault int) int {
	if given != nil {
		return *given
	}
	return byDefault
}

func (r *request) rowLimit() int  { return valueOr(r.maxCycles, defaultRows) }
func (r *request) minLength() int { return max(valueOr(r.shortestWanted, defaultMinLength), 1) }
func (r *request) maxLength() int {
	return valueOr(r.longestWanted, max(defaultMaxLength, r.minLength()))
}

// wantsRows reports whether a filter was given, so that cycles are listed as well as counted.
func (r *request) wantsRows() bool {
	return len(r.areaPrefixes) > 0 || r.maxCycles != nil || r.shortestWanted != nil || r.longestWanted != nil ||
		r.crossFileOnly || r.crossAreaOnly || r.sortBy != "" || r.runtimeOnly || len(r.edgeKinds) > 0
}

func (r *request) validate() error {
	if r.maxLength() < r.minLength() {
		return query.Errorf(query.Usage, "the maximum cycle length, %d, is below the minimum, %d", r.maxLength(), r.minLength())
	}
	return nil
}

func (r *request) follows(arc core.Arc) bool {
	switch edge := arc.Edge; {
	case edge.Role == sdk.RoleHierarchy, arc.From == arc.To && r.minLength() > 1, r.runtimeOnly && edge.Marks.Any(view.NotAtRunTime):
		return false
	case len(r.edgeKinds) == 0:
		return core.Stated(arc)
	default:
		isInAll := edge.Role == sdk.RoleDependency && edge.Kind != sdk.Follows
		return slices.Contains(r.edgeKinds, string(edge.Kind)) || isInAll && slices.Contains(r.edgeKinds, "all")
	}
}

// checkKinds refuses a misspelt kind, which would otherwise report no cycles.
func (r *request) checkKinds(session *query.Session, graph *core.Graph) error {
	if len(r.edgeKinds) == 0 {
		return nil
	}
	known := []string{"all", string(sdk.DependsOn), string(sdk.Imports), string(sdk.Inherits), string(sdk.Uses), "invokes", "data_flow"}
	for _, arc := range graph.Arcs() {
		if arc.Edge.Role != sdk.RoleHierarchy && !slices.Contains(known, string(arc.Edge.Kind)) {
			known = append(known, string(arc.Edge.Kind))
		}
	}
	for _, kind := range r.edgeKinds {
		if !slices.Contains(known, kind) {
			return query.Errorf(query.Usage, "%s is one of %s, not %q", strings.TrimLeft(session.Flag("edge-kinds"), "-"),
				strings.Join(known, ", "), kind)
		}
	}
	return nil
}
