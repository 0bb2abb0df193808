package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/pattern"
)

// part is a set of files that a rule treats as one, such as a layer.
type part struct {
	// name is what its pattern matched.
	name string
	// rank is a layer's place from the top. For deny and allow it is one of the sides below.
	rank int
}

// The sides of a rule with from.
const (
	importing = iota
	forbidden
	permitted
)

// partition gives each vertex the index of its part plus one, or 0 for none.
type partition struct {
	parts []part
	of    []int
}

// divide puts each file in the part of the most specific pattern that matches it.
// With whole, each rank is one part; otherwise each thing matched is.
func (c *checker) divide(ranks [][]pattern.Pattern, whole bool) partition {
	divided := partition{of: make([]int, c.graph.Len())}
	numbers := map[part]int{}
	for v := range c.graph.Len() {
		best := part{}
		weight := -1
		for rank, patterns := range ranks {
			for _, wanted := range patterns {
				if found := c.find(wanted, v); found != "" && wanted.Weight() > weight {
					best = (part{name: found, rank: rank})
					weight = wanted.Weight()
					if whole || len(patterns) == 1 && c.Kind == config.Layers {
						best.name = strings.Join(list.Texts(patterns...), ", ")
					}
				}
			}
		}
		if weight < 0 && c.forbidsUnlisted(v) {
			best = part{rank: forbidden}
			weight = 0
		}
		if weight < 0 || whole && best.rank == permitted {
			continue
		}
		if numbers[best] == 0 {
			divided.parts = append(divided.parts, best)
			numbers[best] = len(divided.parts)
		}
		divided.of[v] = numbers[best]
	}
	return divided
}

// forbidsUnlisted holds for allow. Packages are free, unless it lists one.
func (c *checker) forbidsUnlisted(v core.Vertex) bool {
	return c.Kind == config.Allow && c.paths[v] != "" && (!isExternal(c.paths[v]) || slices.ContainsFunc(c.Paths, isExternal))
}

func (c *checker) partition() partition {
	switch c.Kind {
	case config.Deny:
		return c.divide([][]pattern.Pattern{importing: c.From, forbidden: c.Paths}, true)
	case config.Allow:
		return c.divide([][]pattern.Pattern{importing: c.From, permitted: c.Paths}, true)
	case config.Layers:
		return c.divide(c.Layers, false)
	default:
		return c.divide([][]pattern.Pattern{c.Paths}, false)
	}
}

// objection says why one part may not import another, or returns "" if it may.
func (c *checker) objection(from, to part) string {
	switch {
	case from == to:
		return ""
	case c.Kind == config.Deny && from.rank == importing:
		return from.name + " may not import " + to.name
	case c.Kind == config.Allow && from.rank == importing:
		return from.name + " may import only " + cmp.Or(strings.Join(list.Texts(c.Paths...), ", "), "itself")
	case c.Kind == config.Layers && from.rank > to.rank:
		return from.name + " lies below " + to.name
	case c.Kind == config.Layers && from.rank == to.rank:
		return from.name + " and " + to.name + " are in one layer, and may not import each other"
	case c.Kind == config.Independent && len(c.Entries) > 0:
		return to.name + " may be imported only through " + strings.Join(list.Texts(c.Entries...), " or ")
	case c.Kind == config.Independent:
		return from.name + " and " + to.name + " may not import each other"
	default:
		return ""
	}
}
