package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
)

// crossings finds the imports that lead from one part to another that it may not import.
func (c *checker) crossings(divided partition) (violations []violation) {
	for number, target := range divided.parts {
		closed := list.Filter(divided.members[number], func(member unit) bool { return !c.isEntry(target, member) })
		violations = append(violations, c.violationsInto(divided, target, closed)...)
	}
	slices.SortStableFunc(violations, func(a, b violation) int {
		return cmp.Or(int(a.arc.From-b.arc.From), len(a.chain)-len(b.chain), int(a.arc.To-b.arc.To), a.arc.Edge.Line-b.arc.Edge.Line)
	})
	return violations
}

func (c *checker) isEntry(within part, member unit) (isEntry bool) {
	for _, entry := range c.Entries {
		if c.externals[member] != nil {
			break
		}
		if file := c.paths[member]; entry.Find(strings.TrimPrefix(file, within.name+"/")) != "" || entry.Find(file) != "" {
			isEntry = true
			c.entered[entry] = true
		}
	}
	return isEntry
}

// violationsInto walks back from a part's units. A chain passes only through files that are
// in no part, since any other is a violation of its own or is allowed.
func (c *checker) violationsInto(divided partition, target part, members []unit) (violations []violation) {
	onward := map[core.Vertex]core.Arc{}
	for queue := members; len(queue) > 0; queue = queue[1:] {
		for _, arc := range c.importsOf(queue[0]) {
			number, inPart := divided.of[unit(arc.From)]
			if _, seen := onward[arc.From]; seen || !inPart && !c.Indirect || !c.counts(arc, queue[0]) {
				continue
			}
			if !inPart {
				onward[arc.From] = arc
				queue = append(queue, unit(arc.From))
			} else if reason := c.objection(divided.parts[number], target); reason != "" {
				violations = append(violations, violation{arc: arc, chain: chainFrom(onward, arc.To), reason: reason})
			}
		}
	}
	return violations
}

func chainFrom(onward map[core.Vertex]core.Arc, start core.Vertex) (chain []core.Arc) {
	for arc, found := onward[start]; found; arc, found = onward[arc.To] {
		chain = append(chain, arc)
	}
	return chain
}
