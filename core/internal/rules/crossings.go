package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
)

// crossings finds the imports that lead from one part to another that it may not import.
func (c *checker) crossings() (breaches []breach) {
	divided := c.partition()
	targets := make([][]core.Vertex, len(divided.parts))
	for v, number := range divided.of {
		if number > 0 && !c.isEntry(divided.parts[number-1], core.Vertex(v)) {
			targets[number-1] = append(targets[number-1], core.Vertex(v))
		}
	}
	for i, files := range targets {
		breaches = append(breaches, c.breachesInto(divided, divided.parts[i], files)...)
	}
	slices.SortStableFunc(breaches, func(a, b breach) int {
		return cmp.Or(cmp.Compare(a.arc.From, b.arc.From), cmp.Compare(len(a.chain), len(b.chain)), cmp.Compare(a.arc.To, b.arc.To))
	})
	return breaches
}

func (c *checker) isEntry(within part, v core.Vertex) (isEntry bool) {
	inner := strings.TrimPrefix(c.paths[v], within.name+"/")
	for _, entry := range c.Entries {
		if entry.Find(inner) != "" || entry.Find(c.paths[v]) != "" {
			isEntry = true
			c.used[entry] = true
		}
	}
	return isEntry
}

// breachesInto walks back from a part's files. A chain passes only through files
// that are in no part, since any other is a breach of its own or is allowed.
func (c *checker) breachesInto(divided partition, target part, files []core.Vertex) (breaches []breach) {
	onward := map[core.Vertex]core.Arc{}
	for queue := files; len(queue) > 0; queue = queue[1:] {
		for _, arc := range c.graph.In(queue[0]) {
			number := divided.of[arc.From]
			if _, seen := onward[arc.From]; seen || !c.counts(arc) {
				continue
			}
			if number == 0 && c.Indirect {
				onward[arc.From] = arc
				queue = append(queue, arc.From)
			} else if number > 0 {
				if reason := c.objection(divided.parts[number-1], target); reason != "" {
					breaches = append(breaches, breach{arc: arc, chain: chainFrom(onward, arc.To), reason: reason})
				}
			}
		}
	}
	return breaches
}

func chainFrom(onward map[core.Vertex]core.Arc, start core.Vertex) (chain []core.Arc) {
	for arc, found := onward[start]; found; arc, found = onward[arc.To] {
		chain = append(chain, arc)
	}
	return chain
}
