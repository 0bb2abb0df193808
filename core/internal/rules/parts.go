package rules

import (
	"cmp"
	"maps"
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

// partition divides some units into parts.
type partition struct {
	parts []part
	// of gives a unit's index in parts, and members each part's units in order.
	of      map[unit]int
	members [][]unit
}

// divide puts each unit in the part of the most specific pattern that matches it.
// With whole, each rank is one part; otherwise each thing matched is.
func (c *checker) divide(ranks [][]pattern.Pattern, whole bool) partition {
	claims := map[unit]part{}
	weights := map[unit]int{}
	for rank, patterns := range ranks {
		all := strings.Join(list.Texts(patterns...), ", ")
		for _, wanted := range patterns {
			for _, found := range c.find(wanted) {
				if weight, claimed := weights[found.unit]; claimed && weight >= wanted.Weight() {
					continue
				}
				if whole || len(patterns) == 1 && c.Kind == config.Layers {
					found.name = all
				}
				claims[found.unit] = part{name: found.name, rank: rank}
				weights[found.unit] = wanted.Weight()
			}
		}
	}
	if c.Kind == config.Allow {
		c.forbidUnlisted(claims)
	}
	divided := partition{of: make(map[unit]int, len(claims))}
	numbers := map[part]int{}
	for _, member := range slices.Sorted(maps.Keys(claims)) {
		own := claims[member]
		if whole && own.rank == permitted {
			continue
		}
		number, known := numbers[own]
		if !known {
			number = len(divided.parts)
			numbers[own] = number
			divided.parts = append(divided.parts, own)
			divided.members = append(divided.members, nil)
		}
		divided.of[member] = number
		divided.members[number] = append(divided.members[number], member)
	}
	return divided
}

// forbidUnlisted claims what the code of an allow rule can reach and the rule does not list.
// Packages are free, unless it lists one.
func (c *checker) forbidUnlisted(claims map[unit]part) {
	var reached []unit
	for member, own := range claims {
		if c.externals[member] == nil && (own.rank == importing || c.Indirect) {
			for _, arc := range c.graph.Out(core.Vertex(member)) {
				if c.paths[arc.To] != "" {
					reached = append(reached, unit(arc.To))
				}
			}
		}
	}
	if slices.ContainsFunc(c.Paths, isExternal) {
		reached = append(reached, c.externalUnits...)
	}
	for _, target := range reached {
		if _, listed := claims[target]; !listed {
			claims[target] = part{rank: forbidden}
		}
	}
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
