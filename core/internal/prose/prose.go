// Package prose finds where the text of one spec names another. Such a reference
// never blocks: only what a format states does.
package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// Reference is a place where the text of some work links to work of another spec, or names it.
type Reference struct {
	From, To core.Vertex
	// File is as answers show it.
	File string
	Line int
	// Depends says that the sentence makes From depend on To.
	Depends bool
}

// References returns one reference for each pair, in order: the first that says "depends on",
// or else the first. The graph needs [sdk.ContentBodies]. The time is linear in the text.
func References(graph *core.Graph) []Reference {
	return find(graph, func(string) bool { return true })
}

// ReferencesTo returns the [References] to some work and, for a spec, to its tasks. It reads only the texts that could hold one.
func ReferencesTo(graph *core.Graph, target core.Vertex) []Reference {
	isTarget := func(v core.Vertex) bool { return v == target || v != core.Nowhere && agenda.SpecOf(graph, v) == target }
	project := namesOf(graph)[graph.Origin(target).Project]
	if project == nil {
		return nil
	}
	keywords := project.keywords(isTarget)
	hasLetters := slices.ContainsFunc(keywords, func(keyword string) bool { return strings.Trim(keyword, digits) != "" })
	return list.Filter(find(graph, func(text string) bool {
		if hasLetters {
			text = strings.ToLower(text)
		}
		return slices.ContainsFunc(keywords, func(keyword string) bool { return strings.Contains(text, keyword) })
	}), func(one Reference) bool { return isTarget(one.To) })
}

func find(graph *core.Graph, isWorthReading func(text string) bool) (all []Reference) {
	projects := namesOf(graph)
	for v := range graph.Len() {
		if !graph.Node(v).Kind.IsWork() {
			continue
		}
		reader := scanner{graph: graph, projects: projects, names: projects[graph.Origin(v).Project], from: v, spec: agenda.SpecOf(graph, v)}
		for _, passage := range graph.Node(v).Body {
			if isWorthReading(passage.Text) {
				reader.scan(passage)
			}
		}
		slices.SortStableFunc(reader.found, func(a, b Reference) int {
			return cmp.Or(cmp.Compare(a.To, b.To), list.FirstIf(a.Depends, b.Depends))
		})
		all = append(all, slices.CompactFunc(reader.found, func(a, b Reference) bool { return a.To == b.To })...)
	}
	return all
}

// Unstated returns the references that say "depends on" where no field says so, of
// the work or of its spec. A part's words about its own umbrella are left out.
func Unstated(graph *core.Graph) []Reference {
	joined := func(from, to core.Vertex) bool {
		arcs := graph.Out(from)
		at, _ := slices.BinarySearchFunc(arcs, to, func(arc core.Arc, to core.Vertex) int { return cmp.Compare(arc.To, to) })
		for ; at < len(arcs) && arcs[at].To == to; at++ {
			if arcs[at].Edge.Role != sdk.RoleAssociation {
				return true
			}
		}
		return false
	}
	return list.Filter(References(graph), func(one Reference) bool {
		from := agenda.SpecOf(graph, one.From)
		to := agenda.SpecOf(graph, one.To)
		return one.Depends && !joined(one.From, one.To) && !joined(from, to) && !joined(from, one.To) && agenda.Parent(graph, to) != from
	})
}
