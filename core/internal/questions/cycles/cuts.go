package cycles

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// fold returns the graph of the folders, without the specs and the external packages.
func (r *request) fold(graph *core.Graph, folderOf func(core.Vertex) string) *core.Folded {
	var code []core.Vertex
	for v := range graph.Len() {
		if node := graph.Node(v); node.IsCode() && (r.keepIgnored || !node.Ignored) {
			code = append(code, v)
		}
	}
	follows := func(arc core.Arc) bool {
		return r.follows(arc) && (!r.runtimeOnly || r.excuseOf(graph, arc) == excuse{})
	}
	return graph.Fold(code, follows, folderOf)
}

// rankCuts puts those that matter at run time first, and then those on most cycles.
// Among folders, the fewest imports count before that.
func (c *census) rankCuts() {
	type cost struct{ harmless, imports int }
	costs := make(map[core.Arc]cost, len(c.cuts))
	for _, cut := range c.cuts {
		own := cost{harmless: list.OneIf(cut.From != cut.To && !c.atRunTime.Contain(cut) || c.excuses(cut.From, cut.To) != excuse{})}
		if c.folders != nil {
			own.imports = len(c.places(c.between(cut.From, cut.To)))
		}
		costs[cut] = own
	}
	slices.SortStableFunc(c.cuts, func(a, b core.Arc) int {
		return cmp.Or(costs[a].harmless-costs[b].harmless, costs[a].imports-costs[b].imports, cmp.Compare(c.ended(b), c.ended(a)))
	})
}

// between returns the followed arcs of the whole graph that lead from one vertex to another.
func (c *census) between(from, to core.Vertex) (found []core.Arc) {
	arcs := c.graph.Out(from)
	at, _ := slices.BinarySearchFunc(arcs, to, func(arc core.Arc, to core.Vertex) int { return cmp.Compare(arc.To, to) })
	for ; at < len(arcs) && arcs[at].To == to; at++ {
		if c.folders != nil {
			found = append(found, c.folders.Merged(arcs[at])...)
		} else if c.follows(arcs[at]) {
			found = append(found, arcs[at])
		}
	}
	return found
}

// behind returns the arcs that a cut stands for, all of which must go. Those in generated files are last.
func (c *census) behind(cut core.Arc) []core.Arc {
	arcs := c.between(cut.From, cut.To)
	slices.SortStableFunc(arcs, func(a, b core.Arc) int { return list.OneIf(c.isGenerated(a)) - list.OneIf(c.isGenerated(b)) })
	return arcs
}

func (c *census) isGenerated(arc core.Arc) bool { return c.whole.Node(arc.From).Generated }

// places returns where some arcs are written, as FILE:LINE.
func (c *census) places(arcs []core.Arc) (places []string) {
	for len(arcs) > 0 {
		from := arcs[0].From
		var edges []*sdk.Edge
		for ; len(arcs) > 0 && arcs[0].From == from; arcs = arcs[1:] {
			edges = append(edges, c.whole.Written(arcs[0])...)
		}
		slices.SortStableFunc(edges, func(a, b *sdk.Edge) int { return cmp.Compare(a.Line, b.Line) })
		for _, edge := range edges {
			places = append(places, report.Place(cmp.Or(c.whole.Origin(from).Path(edge.File), c.whole.File(from)), edge.Line))
		}
	}
	return slices.Compact(places)
}

// removal says how to make a cut. It names the target if withTarget is set.
func (c *census) removal(cut core.Arc, withTarget bool) string {
	arcs := c.behind(cut)
	byHand := list.Filter(arcs, func(arc core.Arc) bool { return !c.isGenerated(arc) })
	var steps []string
	switch places := c.places(byHand); {
	case c.folders != nil && len(places) > 1:
		steps = []string{fmt.Sprintf("remove the %d imports at %s", len(places), c.some(places))}
	case len(byHand) > 1 && c.folders != nil: // one import that leads to several files
		steps = []string{"remove the import at " + c.some(places)}
	case withTarget || c.folders != nil:
		steps = list.Map(byHand, c.whole.Removal)
	default:
		steps = list.Map(byHand, c.whole.ShortRemoval)
	}
	if generated := arcs[len(byHand):]; len(generated) > 0 {
		files := slices.Compact(list.Map(generated, func(arc core.Arc) string { return c.whole.File(arc.From) }))
		steps = append(steps, "change what generates "+c.some(files)+", so that it needs no "+c.graph.ID(cut.To))
	}
	return strings.Join(slices.Compact(steps), "; ")
}

func (c *census) some(names []string) string {
	shown := first(names, reportedPlaces, c.allCuts)
	if len(shown) < len(names) {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-len(shown))
	}
	return strings.Join(shown, ", ")
}
