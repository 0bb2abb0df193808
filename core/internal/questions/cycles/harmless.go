package cycles

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// excuses returns the marks that keep one vertex's need of another from hurting
// at run time, or none if any arc between them has no such mark.
func (c *census) excuses(from, to core.Vertex) (marks sdk.Marks) {
	for _, arc := range c.between(from, to) {
		if !arc.Edge.Marks.Any(view.NotAtRunTime) {
			return 0
		}
		marks |= arc.Edge.Marks & view.NotAtRunTime
	}
	return marks
}

// runs reports whether an arc can hurt at run time.
func (c *census) runs(arc core.Arc) bool {
	canHurt := func(arc core.Arc) bool { return !arc.Edge.Marks.Any(view.NotAtRunTime) }
	return canHurt(arc) && (c.folders == nil || slices.ContainsFunc(c.folders.Merged(arc), canHurt))
}

func reason(marks sdk.Marks) string {
	var words []string
	if marks.Any(sdk.MarkTypeOnly) {
		words = append(words, "type-only")
	}
	if marks.Any(sdk.MarkLazy) {
		words = append(words, "lazy")
	}
	if marks.Any(sdk.MarkHarmless) {
		words = append(words, "allowed by the language")
	}
	return strings.Join(words, " or ")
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
	var marks sdk.Marks
	for _, v := range members {
		for _, arc := range list.Filter(c.graph.Out(v), c.inner) {
			marks |= c.excuses(arc.From, arc.To)
		}
	}
	return reason(marks)
}

func (c *census) harmlessGroups() (count int) {
	for _, members := range c.groups {
		count += list.OneIf(c.runtimeSize(members) == 0)
	}
	return count
}

// harmlessCycle says why a cycle cannot hurt at run time, or returns "".
func (c *census) harmlessCycle(members []core.Vertex) string {
	var marks sdk.Marks
	for i, v := range members {
		marks |= c.excuses(v, members[(i+1)%len(members)])
	}
	return reason(marks)
}

// harmlessCut says why no cycle through a cut can hurt at run time, or returns "".
func (c *census) harmlessCut(cut core.Arc) string {
	if own := c.excuses(cut.From, cut.To); own != 0 || cut.From == cut.To || c.atRunTime.Contain(cut) {
		return reason(own)
	}
	var marks sdk.Marks
	for _, arc := range c.graph.Path(cut.To, cut.From, c.inner) {
		marks |= c.excuses(arc.From, arc.To)
	}
	return reason(marks)
}
