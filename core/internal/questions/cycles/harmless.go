package cycles

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// harmless holds the reasons why some imports cannot hurt at run time. The zero value says that they can.
type harmless struct {
	marks   sdk.Marks
	inTests bool
}

func (e harmless) and(other harmless) harmless {
	return harmless{e.marks | other.marks, e.inTests || other.inTests}
}

func (e harmless) String() string {
	var words []string
	if e.marks.Any(sdk.MarkTypeOnly) {
		words = append(words, "type-only")
	}
	if e.marks.Any(sdk.MarkLazy) {
		words = append(words, "lazy")
	}
	if e.marks.Any(sdk.MarkHarmless) {
		words = append(words, "allowed by the language")
	}
	if e.inTests {
		words = append(words, "only in tests")
	}
	return strings.Join(words, " or ")
}

// harmlessArc takes an arc of the whole graph. Among folders, an import by a test is harmless,
// since a test is no part of the program.
func (r *request) harmlessArc(whole *core.Graph, arc core.Arc) harmless {
	return harmless{arc.Edge.Marks & view.NotAtRunTime, r.collapse > 0 && whole.Node(arc.From).Test}
}

// harmlessPair joins the reasons of all the arcs from one vertex to another. It returns none if any arc can hurt.
func (r *Result) harmlessPair(from, to core.Vertex) (all harmless) {
	for _, arc := range r.between(from, to) {
		own := r.harmlessArc(r.whole, arc)
		if own == (harmless{}) {
			return own
		}
		all = all.and(own)
	}
	return all
}

// canHurt reports whether an arc can hurt at run time.
func (r *Result) canHurt(arc core.Arc) bool {
	hurts := func(arc core.Arc) bool { return r.harmlessArc(r.whole, arc) == harmless{} }
	if r.folders != nil {
		return slices.ContainsFunc(r.folders.Merged(arc), hurts)
	}
	return hurts(arc)
}

// runtimeSize counts the members of a group that are on a cycle at run time.
func (r *Result) runtimeSize(members []core.Vertex) (size int) {
	for _, v := range members {
		_, cyclic := r.atRunTime.Of(v)
		size += list.OneIf(cyclic)
	}
	return size
}

// HarmlessGroup says why no cycle of a group can hurt at run time, or returns "".
func (r *Result) HarmlessGroup(members []core.Vertex) string {
	if r.runtimeSize(members) > 0 {
		return ""
	}
	var all harmless
	for _, v := range members {
		for _, arc := range list.Filter(r.Graph.Out(v), r.inner) {
			all = all.and(r.harmlessPair(arc.From, arc.To))
		}
	}
	return all.String()
}

func (r *Result) harmlessGroups() (count int) {
	for _, members := range r.Groups {
		count += list.OneIf(r.runtimeSize(members) == 0)
	}
	return count
}

// harmlessCycle says why a cycle cannot hurt at run time, or returns "".
func (r *Result) harmlessCycle(members []core.Vertex) string {
	var all harmless
	for i, v := range members {
		all = all.and(r.harmlessPair(v, members[(i+1)%len(members)]))
	}
	return all.String()
}

// harmlessCut says why no cycle through a cut can hurt at run time, or returns "".
func (r *Result) harmlessCut(cut core.Arc) string {
	if own := r.harmlessPair(cut.From, cut.To); own != (harmless{}) || cut.From == cut.To || r.atRunTime.Contain(cut) {
		return own.String()
	}
	var all harmless
	for _, arc := range r.Graph.Path(cut.To, cut.From, r.inner) {
		all = all.and(r.harmlessPair(arc.From, arc.To))
	}
	return all.String()
}
