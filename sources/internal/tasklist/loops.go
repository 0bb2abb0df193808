package tasklist

import (
	"cmp"
	"slices"
)

// Each vertex has two events, as in a plan: a part starts after its parent does,
// and ends before it.
func start(vertex int32) int32 { return 2 * vertex }
func end(vertex int32) int32   { return 2*vertex + 1 }

// waitsBackwards reports whether tasks have no parts, and wait only for what stands
// above them in the list. Most lists are so, and then there is no cycle to look for.
func (s *Spec) waitsBackwards() bool {
	lastMember := make([]int32, len(s.stages))
	place := func(vertex int32) int32 {
		if int(vertex) < len(s.Tasks) {
			return vertex
		}
		return lastMember[int(vertex)-len(s.Tasks)]
	}
	for _, link := range s.links {
		if link.kind == member {
			lastMember[int(link.from)-len(s.Tasks)] = max(place(link.from), place(link.to))
		} else if int(link.from) >= len(s.Tasks) || place(link.to) >= link.from {
			return false
		}
	}
	return !slices.ContainsFunc(s.Tasks, func(task Task) bool { return task.hasParts })
}

// dropLoops removes the implied links that would close a cycle, so that what is
// stated wins. The planner would drop all on the cycle, and so free a whole list
// for one task that is out of place. Within each cyclic group this ranks the events
// by all other links, as near to the implied order as those allow, and
// keeps what agrees with that.
func (s *Spec) dropLoops() {
	waits := make([][]int32, 2*(len(s.Tasks)+len(s.stages)))
	wait := func(event, earlier int32) { waits[event] = append(waits[event], earlier) }
	for vertex := range int32(len(waits) / 2) {
		wait(end(vertex), start(vertex))
	}
	for i := range s.Tasks {
		if parent := int32(s.Tasks[i].Parent); parent >= 0 {
			wait(start(int32(i)), start(parent))
			wait(end(parent), end(int32(i)))
		}
	}
	var soft []link
	for _, link := range s.links {
		if link.kind == implied {
			soft = append(soft, link)
		} else {
			wait(start(link.from), end(link.to))
		}
	}
	hard := slices.Clone(waits)
	roots := make([]int32, 0, len(soft))
	for _, link := range soft {
		wait(start(link.from), end(link.to))
		roots = append(roots, start(link.from))
	}
	group := components(waits, roots)
	if !slices.ContainsFunc(soft, func(link link) bool { return group[start(link.from)] == group[end(link.to)] }) {
		return
	}
	rank := components(hard, s.impliedOrder(soft))
	s.links = slices.DeleteFunc(s.links, func(link link) bool {
		event, earlier := start(link.from), end(link.to)
		return link.kind == implied && group[event] == group[earlier] && rank[earlier] >= rank[event]
	})
}

// impliedOrder lists the events as they would come if nothing were stated.
func (s *Spec) impliedOrder(soft []link) []int32 {
	waits := make([][]int32, len(s.Tasks)+len(s.stages))
	for _, link := range s.links {
		if link.kind != stated {
			waits[link.from] = append(waits[link.from], link.to)
		}
	}
	vertices := make([]int32, 0, 2*len(soft))
	for _, link := range soft {
		vertices = append(vertices, link.to, link.from)
	}
	rank := components(waits, vertices)
	slices.SortFunc(vertices, func(a, b int32) int { return cmp.Or(cmp.Compare(rank[a], rank[b]), cmp.Compare(a, b)) })
	vertices = slices.Compact(vertices)
	for i, vertex := range vertices {
		vertices[i] = end(vertex)
	}
	return vertices
}

// components numbers the strongly connected components that the roots reach, so
// that none waits for one with a higher number. It is Tarjan's algorithm.
func components(waits [][]int32, roots []int32) []int32 {
	component, low := make([]int32, len(waits)), make([]int32, len(waits))
	var stack []int32
	var visits, count int32
	var visit func(event int32)
	visit = func(event int32) {
		visits++
		own, depth := visits, len(stack)
		low[event], stack = own, append(stack, event)
		for _, earlier := range waits[event] {
			if low[earlier] == 0 {
				visit(earlier)
			}
			if component[earlier] == 0 {
				low[event] = min(low[event], low[earlier])
			}
		}
		if low[event] == own {
			count++
			for _, other := range stack[depth:] {
				component[other] = count
			}
			stack = stack[:depth]
		}
	}
	for _, root := range roots {
		if low[root] == 0 {
			visit(root)
		}
	}
	return component
}
