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

// Cut is an edge to remove.
type Cut struct {
	From, To core.Vertex
	// Places are all the lines that state the edge, as FILE:LINE.
	Places []string
	Fix    string
	// Harmless says why no cycle through the edge can hurt at run time. It is empty if one can.
	Harmless string
}

// Cut describes one of [Result.Cuts]. It may search the group, so describe only those that are shown.
func (r *Result) Cut(arc core.Arc) Cut {
	return Cut{From: arc.From, To: arc.To, Places: r.places(r.arcsOf(arc)), Fix: r.removal(arc, true), Harmless: r.harmlessCut(arc)}
}

// BestCuts describes the first cuts in the terms of a picture.
func (r *Result) BestCuts(most int) []sdk.Cut {
	return list.Map(list.First(r.Cuts, most), func(arc core.Arc) sdk.Cut {
		cut := r.Cut(arc)
		return sdk.Cut{From: r.Graph.ID(cut.From), To: r.Graph.ID(cut.To), Places: cut.Places, Harmless: cut.Harmless}
	})
}

// fold returns the graph of the folders, without the specs and the external packages.
func (r *request) fold(graph *core.Graph, folderOf func(core.Vertex) string) *core.Folded {
	var code []core.Vertex
	for v := range graph.Len() {
		if node := graph.Node(v); node.IsCode() && (r.keepIgnored || !node.Ignored) {
			code = append(code, v)
		}
	}
	follows := func(arc core.Arc) bool {
		return r.follows(arc) && (!r.runtimeOnly || r.harmlessArc(graph, arc) == harmless{})
	}
	return graph.Fold(code, follows, folderOf)
}

// rankCuts puts those that matter at run time first, and then those on most cycles.
// Among folders, the fewest imports count before that.
func (r *Result) rankCuts() {
	type cost struct{ isHarmless, imports int }
	costs := make(map[core.Arc]cost, len(r.Cuts))
	for _, cut := range r.Cuts {
		own := cost{isHarmless: list.OneIf(cut.From != cut.To && !r.atRunTime.Contain(cut) || r.harmlessPair(cut.From, cut.To) != harmless{})}
		if r.folders != nil {
			own.imports = len(r.places(r.between(cut.From, cut.To)))
		}
		costs[cut] = own
	}
	slices.SortStableFunc(r.Cuts, func(a, b core.Arc) int {
		return cmp.Or(costs[a].isHarmless-costs[b].isHarmless, costs[a].imports-costs[b].imports, r.cyclesThrough(b)-r.cyclesThrough(a))
	})
}

// between returns the followed arcs of the whole graph that lead from one vertex to another.
func (r *Result) between(from, to core.Vertex) (found []core.Arc) {
	arcs := r.Graph.Out(from)
	at, _ := slices.BinarySearchFunc(arcs, to, func(arc core.Arc, to core.Vertex) int { return cmp.Compare(arc.To, to) })
	for ; at < len(arcs) && arcs[at].To == to; at++ {
		if r.folders != nil {
			found = append(found, r.folders.Merged(arcs[at])...)
		} else if r.follows(arcs[at]) {
			found = append(found, arcs[at])
		}
	}
	return found
}

// arcsOf returns the arcs that a cut stands for, all of which must go. Those in generated files are last.
func (r *Result) arcsOf(cut core.Arc) []core.Arc {
	arcs := r.between(cut.From, cut.To)
	slices.SortStableFunc(arcs, func(a, b core.Arc) int { return list.OneIf(r.isGenerated(a)) - list.OneIf(r.isGenerated(b)) })
	return arcs
}

func (r *Result) isGenerated(arc core.Arc) bool { return r.whole.Node(arc.From).Generated }

// places returns where some arcs are written, as FILE:LINE.
func (r *Result) places(arcs []core.Arc) (places []string) {
	for len(arcs) > 0 {
		from := arcs[0].From
		var edges []*sdk.Edge
		for ; len(arcs) > 0 && arcs[0].From == from; arcs = arcs[1:] {
			edges = append(edges, r.whole.Written(arcs[0])...)
		}
		slices.SortStableFunc(edges, func(a, b *sdk.Edge) int { return cmp.Compare(a.Line, b.Line) })
		for _, edge := range edges {
			places = append(places, report.Place(cmp.Or(r.whole.Origin(from).Path(edge.File), r.whole.File(from)), edge.Line))
		}
	}
	return slices.Compact(places)
}

// removal says how to make a cut. It names the target if withTarget is set.
func (r *Result) removal(cut core.Arc, withTarget bool) string {
	arcs := r.arcsOf(cut)
	byHand := list.Filter(arcs, func(arc core.Arc) bool { return !r.isGenerated(arc) })
	var steps []string
	switch places := r.places(byHand); {
	case r.folders != nil && len(places) > 1:
		steps = []string{fmt.Sprintf("remove the %d imports at %s", len(places), r.some(places))}
	case len(byHand) > 1 && r.folders != nil: // one import that leads to several files
		steps = []string{"remove the import at " + r.some(places)}
	case withTarget || r.folders != nil:
		steps = list.Map(byHand, r.whole.Removal)
	default:
		steps = list.Map(byHand, r.whole.ShortRemoval)
	}
	if generated := arcs[len(byHand):]; len(generated) > 0 {
		files := slices.Compact(list.Map(generated, func(arc core.Arc) string { return r.whole.File(arc.From) }))
		steps = append(steps, "change what generates "+r.some(files)+", so that it needs no "+r.Graph.ID(cut.To))
	}
	return strings.Join(slices.Compact(steps), "; ")
}

func (r *Result) some(names []string) string {
	return report.Some(names, len(first(names, reportedPlaces, r.allCuts)))
}
