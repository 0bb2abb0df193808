package agenda

import (
	"maps"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// Filter keeps the work that has one of its tags, one of its areas and one of its assignees.
type Filter struct{ tags, areas, assignees []string }

// Params returns the parameters that fill the filter.
func (f *Filter) Params() []query.Param {
	return []query.Param{
		{Name: "tag", Value: query.Strings(&f.tags), Doc: "keep work with this `TAG`"},
		{Name: "area", Value: query.Strings(&f.areas), Doc: "keep work in this `AREA`"},
		{Name: "assignee", Value: query.Strings(&f.assignees), Doc: "keep work assigned to this `NAME`"},
	}
}

// IsSet reports whether the filter may leave anything out.
func (f *Filter) IsSet() bool { return len(f.tags)+len(f.areas)+len(f.assignees) > 0 }

// facet is one of the things that a filter looks at.
type facet struct {
	name    string
	wanted  []string
	of      func(*sdk.Node) []string
	matches func(has, wanted string) bool
	// exclusive says that a task's own values replace those of its spec.
	exclusive bool
}

func (f *Filter) facets() []facet {
	return list.Filter([]facet{
		{name: "tag", wanted: f.tags, of: func(node *sdk.Node) []string { return node.Tags }, matches: strings.EqualFold},
		{name: "area", wanted: f.areas, of: areaOf, matches: startsWith},
		{name: "assignee", wanted: f.assignees, of: func(node *sdk.Node) []string { return node.Assignees }, matches: isPerson, exclusive: true},
	}, func(one facet) bool { return len(one.wanted) > 0 })
}

func areaOf(node *sdk.Node) []string {
	if node.Area == "" {
		return nil
	}
	return []string{node.Area}
}

func startsWith(has, wanted string) bool {
	return strings.HasPrefix(strings.ToLower(has), strings.ToLower(wanted))
}

func isPerson(has, wanted string) bool {
	return strings.EqualFold(strings.TrimPrefix(has, "@"), strings.TrimPrefix(wanted, "@"))
}

// keeps lets a task have the values of the work that it is a part of.
func (f facet) keeps(graph *core.Graph, v core.Vertex) bool {
	for range maxNesting {
		own := f.of(graph.Node(v))
		for _, wanted := range f.wanted {
			if slices.ContainsFunc(own, func(has string) bool { return f.matches(has, wanted) }) {
				return true
			}
		}
		if graph.Node(v).Kind != sdk.KindTask || f.exclusive && len(own) > 0 {
			break
		}
		if v = Parent(graph, v); v == core.Nowhere {
			break
		}
	}
	return false
}

// Apply returns the work that the filter keeps.
func (f *Filter) Apply(graph *core.Graph, work []core.Vertex) []core.Vertex {
	for _, one := range f.facets() {
		work = list.Filter(work, func(v core.Vertex) bool { return one.keeps(graph, v) })
	}
	return work
}

// String words the filter, as in "the tag api or cli and the assignee kim".
func (f *Filter) String() string {
	return strings.Join(list.Map(f.facets(), facet.String), " and ")
}

func (f facet) String() string {
	return "the " + f.name + " " + safetext.Truncate(strings.Join(f.wanted, " or "), 60)
}

// Notes says of each part of the filter that keeps none of some work what it could have been.
func (f *Filter) Notes(graph *core.Graph, work []core.Vertex) (notes []string) {
	const maxNamed = 6
	for _, one := range f.facets() {
		if len(work) == 0 || slices.ContainsFunc(work, func(v core.Vertex) bool { return one.keeps(graph, v) }) {
			continue
		}
		uses := map[string]int{}
		for _, v := range work {
			for _, value := range one.of(graph.Node(v)) {
				uses[value]++
			}
		}
		if len(uses) == 0 {
			notes = append(notes, "No unfinished work has any "+one.name+".")
			continue
		}
		common := slices.Sorted(maps.Keys(uses))
		slices.SortStableFunc(common, func(a, b string) int { return uses[b] - uses[a] })
		common = list.Map(common, func(value string) string { return safetext.Truncate(value, 24) })
		notes = append(notes, "No unfinished work has "+one.String()+". In use: "+report.Some(common, maxNamed)+".")
	}
	return notes
}
