package main

import (
	"cmp"
	"math"
	"slices"
)

// ledge is a stretch of the lower outline of what has been packed. It runs from
// its X to that of the next.
type ledge = point

// pack returns a top left corner for each size, such that they do not overlap
// and, with so much more area below them, have about the shape of a screen.
func pack(sizes []point, moreArea float64) []point {
	order := make([]int, len(sizes))
	area, widest, tallest := moreArea, 0.0, 0.0
	for i, size := range sizes {
		order[i] = i
		area += (size.X + partGap) * (size.Y + partGap)
		widest, tallest = max(widest, size.X+partGap), max(tallest, size.Y)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b].Y, sizes[a].Y) })
	const waste = 1.15
	width := max(widest, math.Sqrt(area*waste*screenShape), area*waste/max(tallest, math.Sqrt(area)))

	corners := make([]point, len(sizes))
	outline := []ledge{{}}
	for _, i := range order {
		size := sizes[i].plus(point{partGap, partGap})
		corners[i] = highestPlace(outline, size.X, width)
		outline = cover(outline, corners[i].X, corners[i].plus(size))
	}
	return corners
}

func highestPlace(outline []ledge, needed, width float64) point {
	best := point{0, math.Inf(1)}
	for i, start := range outline {
		if i > 0 && start.X+needed > width {
			break
		}
		for _, next := range outline[i+1:] {
			if next.X >= start.X+needed {
				break
			}
			start.Y = max(start.Y, next.Y)
		}
		if start.Y < best.Y {
			best = start
		}
	}
	return best
}

// cover lowers the outline to a new tile's bottom, from left to its far corner.
func cover(outline []ledge, left float64, far point) []ledge {
	first := slices.IndexFunc(outline, func(l ledge) bool { return l.X >= left })
	last := first
	for last+1 < len(outline) && outline[last+1].X <= far.X {
		last++
	}
	return slices.Replace(outline, first, last+1, ledge{left, far.Y}, ledge{far.X, outline[last].Y})
}
