package main

import (
	"slices"

	"github.com/spectool/spectool/sdk"
)

// neededFirst orders the nodes so that each follows what it needs, as far as
// cycles allow, and its parent, as far as its needs allow. Edges advised for
// cutting are the ones left to run backwards.
func neededFirst(picture *sdk.Picture) []int {
	order := make([]int, len(picture.Nodes))
	for node := range order {
		order[node] = node
	}
	order = targetsFirst(picture, order, sdk.RoleDependency, sdk.RoleHierarchy)
	return targetsFirst(picture, order, sdk.RoleDependency)
}

// targetsFirst keeps an order where it can, and moves up what edges of these roles lead to.
func targetsFirst(picture *sdk.Picture, preferred []int, roles ...sdk.Role) []int {
	needs := make([][]int, len(picture.Nodes))
	for _, edge := range picture.Edges {
		if slices.Contains(roles, edge.Role) && !edge.Cut {
			needs[edge.From] = append(needs[edge.From], edge.To)
		}
	}
	order := make([]int, 0, len(needs))
	seen := make([]bool, len(needs))
	for _, root := range preferred {
		if seen[root] {
			continue
		}
		seen[root] = true
		for stack := []int{root}; len(stack) > 0; {
			top := stack[len(stack)-1]
			if len(needs[top]) == 0 {
				order, stack = append(order, top), stack[:len(stack)-1]
				continue
			}
			next := needs[top][0]
			if needs[top] = needs[top][1:]; !seen[next] {
				seen[next] = true
				stack = append(stack, next)
			}
		}
	}
	return order
}

// rankNodes gives each node a column, so that the two ends of every counted edge
// differ and edges are short.
func rankNodes(picture *sdk.Picture, counts func(sdk.PictureEdge) bool) []int {
	order := neededFirst(picture)
	place := make([]int, len(order))
	for i, node := range order {
		place[node] = i
	}
	earlier, later := make([][]int, len(order)), make([][]int, len(order))
	for _, edge := range picture.Edges {
		first, second := edge.To, edge.From
		if place[first] > place[second] {
			first, second = second, first
		}
		if first != second && counts(edge) {
			earlier[second], later[first] = append(earlier[second], first), append(later[first], second)
		}
	}
	ranks := make([]int, len(order))
	for _, node := range order {
		for _, before := range earlier[node] {
			ranks[node] = max(ranks[node], ranks[before]+1)
		}
	}
	for _, node := range slices.Backward(order) {
		if len(later[node]) > len(earlier[node]) {
			ranks[node] = ranks[later[node][0]] - 1
			for _, after := range later[node] {
				ranks[node] = min(ranks[node], ranks[after]-1)
			}
		}
	}
	return ranks
}

// stageColumns gives each node of a staged picture its column: first the nodes of
// no group, then a column for each step, then missing nodes and the alerts, which
// spread over as many as their edges need.
func stageColumns(picture *sdk.Picture) []int {
	steps := len(picture.Groups)
	stageOf := func(node int) (stage int, isStep bool) {
		switch group := picture.Nodes[node].Group; {
		case group == 0 && picture.Nodes[node].Kind == sdk.KindMissing:
			return steps + 1, false
		case group == 0:
			return 0, false
		case picture.Groups[group-1].Alert:
			return steps + 1 + group, false
		default:
			return group, true
		}
	}
	columns := rankNodes(picture, func(edge sdk.PictureEdge) bool {
		from, isStep := stageOf(edge.From)
		to, _ := stageOf(edge.To)
		return from == to && !isStep
	})
	widths := make([]int, 2*steps+2)
	for node, column := range columns {
		stage, _ := stageOf(node)
		widths[stage] = max(widths[stage], column+1)
	}
	starts := make([]int, len(widths))
	for stage := 1; stage < len(widths); stage++ {
		starts[stage] = starts[stage-1] + widths[stage-1]
	}
	for node := range columns {
		stage, _ := stageOf(node)
		columns[node] += starts[stage]
	}
	return columns
}
