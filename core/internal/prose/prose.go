// Package prose finds where the text of one spec names another. Such a reference
// never blocks: only what a format states does.
package prose

import (
	"cmp"
	"slices"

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

type referencesKey struct{}

// References returns one reference for each pair, in order: the first that says "depends on",
// or else the first. The graph needs [sdk.ContentBodies]. The time is linear in the text.
func References(graph *core.Graph) []Reference {
	found, _ := core.Memo(graph, referencesKey{}, func() ([]Reference, error) { return findAll(graph), nil })
	return found
}

func findAll(graph *core.Graph) (all []Reference) {
	projects := indexNames(graph)
	for v := range graph.Len() {
		if !graph.Node(v).Kind.IsWork() {
			continue
		}
		reader := scanner{graph: graph, projects: projects, names: projects[graph.Origin(v).Project], from: v, spec: agenda.SpecOf(graph, v)}
		for _, passage := range graph.Node(v).Body {
			reader.scan(passage)
		}
		slices.SortStableFunc(reader.found, func(a, b Reference) int {
			return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(list.OneIf(b.Depends), list.OneIf(a.Depends)))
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
		from, to := agenda.SpecOf(graph, one.From), agenda.SpecOf(graph, one.To)
		return one.Depends && !joined(one.From, one.To) && !joined(from, to) && !joined(from, one.To) && agenda.Parent(graph, to) != from
	})
}
