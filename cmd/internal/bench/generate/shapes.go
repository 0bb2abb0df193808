// Package generate writes projects of any size and shape, in the format of each
// built-in source. The same arguments always give the same bytes.
package generate

import (
	"math/rand/v2"
	"slices"
)

// Shape is a way to join numbered nodes.
type Shape string

// The shapes.
const (
	// Layered has three edges from each node to earlier ones, and no cycle.
	Layered Shape = "layered"
	// Chain has each node need the one before.
	Chain Shape = "chain"
	// Fan has the last node need all others, and each of those the first.
	Fan Shape = "fan"
	// Tangle has six edges from each node to any others: one large cyclic group.
	Tangle Shape = "tangle"
	// Epic has the middle node need all before it, and hold all after it as children.
	Epic Shape = "epic"
	// Barrier has the middle node as a stage of all before it, which all after it wait for.
	Barrier Shape = "barrier"
)

// Shapes lists the shapes that a source's projects can have.
func Shapes(source string) []Shape {
	if source == "graph" {
		return []Shape{Layered, Chain, Fan, Tangle, Epic, Barrier}
	}
	return []Shape{Layered, Chain, Fan, Tangle}
}

// needs returns what a node depends on, among size nodes numbered from 0.
func (s Shape) needs(node, size int) []int {
	const seed = 20260101
	random := rand.New(rand.NewPCG(seed, uint64(node)))
	var targets []int
	switch {
	case s == Tangle:
		for range 6 {
			targets = append(targets, (node+1+random.IntN(size-1))%size)
		}
	case node == 0, (s == Epic || s == Barrier) && node < size/2:
	case (s == Epic || s == Barrier) && node > size/2:
		targets = []int{size / 2}
	case s == Chain:
		targets = []int{node - 1}
	case s == Fan && node == size-1, s == Epic, s == Barrier:
		for other := range node {
			targets = append(targets, other)
		}
	case s == Fan:
		targets = []int{0}
	default:
		targets = []int{random.IntN(node), random.IntN(node), random.IntN(node)}
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}
