package main

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"
)

// canvas paints a drawing's operations. go-graphviz has a painter too, but it
// draws no bold text and takes its fonts from the machine.
type canvas struct {
	image   *image.RGBA
	shapes  *gg.Context
	fonts   *fonts
	drawing *drawing
	scale   float64
}

type pen struct {
	stroke, fill color.Color
	width        float64
	dashes       []float64
	fontSize     float64
	isBold       bool
}

func paint(ctx context.Context, drawing *drawing, scale float64) (*canvas, error) {
	fonts, err := newFonts()
	if err != nil {
		return nil, err
	}
	width, height := drawing.size()
	pixels := image.NewRGBA(image.Rect(0, 0, int(math.Ceil(width*scale)), int(math.Ceil(height*scale))))
	c := &canvas{image: pixels, shapes: gg.NewContextForRGBA(pixels), fonts: fonts, drawing: drawing, scale: scale}
	c.shapes.SetColor(color.White)
	c.shapes.Clear()
	c.shapes.SetLineCapButt()
	for _, run := range drawing.runs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		current := pen{stroke: color.Black, fill: color.Black, width: 1}
		for i := range run {
			if err := c.apply(&run[i], &current); err != nil {
				return nil, err
			}
		}
	}
	return c, nil
}

func (c *canvas) apply(step *operation, pen *pen) error {
	switch step.Op {
	case "c":
		pen.stroke = colorOf(step.Color)
	case "C":
		pen.fill = colorOf(step.Color)
	case "S":
		pen.setStyle(step.Style)
	case "F":
		pen.fontSize = step.Size
	case "t":
		pen.isBold = step.FontChar&1 != 0
	case "T":
		return c.text(step, pen)
	case "e", "E":
		x, y := c.pixel([2]float64(step.Rect[:2]))
		c.shapes.DrawEllipse(x, y, step.Rect[2]*c.scale, step.Rect[3]*c.scale)
		c.finish(pen, step.Op == "E")
	case "p", "P", "L":
		for _, point := range step.Points {
			c.shapes.LineTo(c.pixel(point))
		}
		if step.Op != "L" {
			c.shapes.ClosePath()
		}
		c.finish(pen, step.Op == "P")
	case "b", "B":
		c.curve(step.Points)
		c.finish(pen, step.Op == "B")
	}
	return nil
}

func (c *canvas) pixel(point [2]float64) (x, y float64) {
	return (point[0] - c.drawing.left + margin) * c.scale, (c.drawing.top - point[1] + margin) * c.scale
}

func (c *canvas) curve(points [][2]float64) {
	for i := 0; i+3 < len(points); i += 3 {
		if i == 0 {
			c.shapes.MoveTo(c.pixel(points[0]))
		}
		x1, y1 := c.pixel(points[i+1])
		x2, y2 := c.pixel(points[i+2])
		x3, y3 := c.pixel(points[i+3])
		c.shapes.CubicTo(x1, y1, x2, y2, x3, y3)
	}
}

func (c *canvas) finish(pen *pen, isFilled bool) {
	if isFilled {
		c.shapes.SetColor(pen.fill)
		c.shapes.FillPreserve()
	}
	dashes := make([]float64, len(pen.dashes))
	for i, length := range pen.dashes {
		dashes[i] = length * c.scale
	}
	c.shapes.SetColor(pen.stroke)
	c.shapes.SetLineWidth(pen.width * c.scale)
	c.shapes.SetDash(dashes...)
	c.shapes.Stroke()
}

func (p *pen) setStyle(style string) {
	switch style {
	case "solid":
		p.dashes = nil
	case "dashed":
		p.dashes = []float64{5, 2}
	case "dotted":
		p.dashes = []float64{1, 3}
	case "bold":
		p.width = 2
	default:
		_, _ = fmt.Sscanf(style, "setlinewidth(%g)", &p.width) // Other styles are already in the shapes.
	}
}

// colorOf reads #rrggbb and #rrggbbaa.
func colorOf(text string) color.Color {
	read := color.NRGBA{A: 0xff}
	_, _ = fmt.Sscanf(text, "#%02x%02x%02x%02x", &read.R, &read.G, &read.B, &read.A)
	return read
}
