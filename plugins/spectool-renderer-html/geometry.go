package main

import (
	"encoding/json"
	"math"
	"strconv"
)

// point is a position or a size in CSS pixels, with y running down.
type point struct{ X, Y float64 }

func (p point) plus(q point) point         { return point{p.X + q.X, p.Y + q.Y} }
func (p point) minus(q point) point        { return point{p.X - q.X, p.Y - q.Y} }
func (p point) times(factor float64) point { return point{p.X * factor, p.Y * factor} }

var _ json.Marshaler = point{}

// MarshalJSON writes [x,y] in whole pixels, which keeps the page small.
func (p point) MarshalJSON() ([]byte, error) {
	text := strconv.AppendInt([]byte("["), int64(math.Round(p.X)), 10)
	text = strconv.AppendInt(append(text, ','), int64(math.Round(p.Y)), 10)
	return append(text, ']'), nil
}

// rectangle's zero value is empty, and adds nothing to a union.
type rectangle struct {
	Min point `json:"min"`
	Max point `json:"max"`
}

func around(center, size point) rectangle {
	return rectangle{center.minus(size.times(0.5)), center.plus(size.times(0.5))}
}

func (r rectangle) size() point { return r.Max.minus(r.Min) }

func (r rectangle) union(other rectangle) rectangle {
	switch {
	case r == rectangle{}:
		return other
	case other == rectangle{}:
		return r
	}
	return rectangle{
		point{min(r.Min.X, other.Min.X), min(r.Min.Y, other.Min.Y)},
		point{max(r.Max.X, other.Max.X), max(r.Max.Y, other.Max.Y)},
	}
}

func (r rectangle) moved(by point) rectangle { return rectangle{r.Min.plus(by), r.Max.plus(by)} }

// framed leaves room for a frame's border and title.
func (r rectangle) framed() rectangle {
	return rectangle{r.Min.minus(point{framePadding, frameHeader}), r.Max.plus(point{framePadding, framePadding})}
}
