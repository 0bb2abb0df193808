package cycles

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// excuse is why some imports cannot hurt at run time. The zero value says that they can.
type excuse struct {
	marks   sdk.Marks
	inTests bool
}

func (e excuse) and(other excuse) excuse {
	return excuse{e.marks | other.marks, e.inTests || other.inTests}
}

func (e excuse) String() string {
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

// excuseOf takes an arc of the whole graph. A test is no part of the program, though it lies in one of its folders.
func (r *request) excuseOf(whole *core.Graph, arc core.Arc) excuse {
	return excuse{arc.Edge.Marks & view.NotAtRunTime, r.collapse > 0 && whole.Node(arc.From).Test}
}

// excuses returns what keeps one vertex's need of another from hurting
// at run time, or nothing if any arc between them has no excuse.
func (c *census) excuses(from, to core.Vertex) (all excuse) {
	for _, arc := range c.between(from, to) {
		own := c.excuseOf(c.whole, arc)
		if own == (excuse{}) {
			return own
		}
		all = all.and(own)
	}
	return all
}

// runs reports whether an arc can hurt at run time.
func (c *census) runs(arc core.Arc) bool {
	canHurt := func(arc core.Arc) bool { return c.excuseOf(c.whole, arc) == excuse{} }
	if c.folders != nil {
		return slices.ContainsFunc(c.folders.Merged(arc), canHurt)
	}
	return canHurt(arc)
}

// runtimeSize counts the members of a group that are on a cycle at run time.
func (c *census) runtimeSize(members []core.Vertex) (size int) {
	for _, v := range members {
		_, cyclic := c.atRunTime.Of(v)
		size += list.OneIf(cyclic)
	}
	return size
}

// harmlessGroup says why no cycle of a group can hurt at run time, or returns "".
func (c *census) harmlessGroup(members []core.Vertex) string {
	if c.runtimeSize(members) > 0 {
		return ""
	}
	var all excuse
	for _, v := range members {
		for _, arc := range list.Filter(c.graph.Out(v), c.inner) {
			all = all.and(c.excuses(arc.From, arc.To))
		}
	}
	return all.String()
}

func (c *census) harmlessGroups() (count int) {
	for _, members := range c.groups {
		count += list.OneIf(c.runtimeSize(members) == 0)
	}
	return count
}

// harmlessCycle says why a cycle cannot hurt at run time, or returns "".
func (c *census) harmlessCycle(members []core.Vertex) string {
	var all excuse
	for i, v := range members {
		all = all.and(c.excuses(v, members[(i+1)%len(members)]))
	}
	return all.String()
}

// harmlessCut says why no cycle through a cut can hurt at run time, or returns "".
func (c *census) harmlessCut(cut core.Arc) string {
	if own := c.excuses(cut.From, cut.To); own != (excuse{}) || cut.From == cut.To || c.atRunTime.Contain(cut) {
		return own.String()
	}
	var all excuse
	for _, arc := range c.graph.Path(cut.To, cut.From, c.inner) {
		all = all.and(c.excuses(arc.From, arc.To))
	}
	return all.String()
}
