package main

import (
	"encoding/json"
	"fmt"
	"slices"
)

// margin is the blank border, in points.
const margin = 20

// drawing is what Graphviz's "json" format says to paint. Its y axis points up.
type drawing struct {
	left, bottom, right, top float64
	// runs are in the order to paint them in. Each starts with the default pen.
	runs [][]operation
}

// operation is a step of the xdot language: https://graphviz.org/docs/outputs/canon/#xdot
type operation struct {
	Op       string       `json:"op"`
	Points   [][2]float64 `json:"points"`
	Rect     [4]float64   `json:"rect"`
	Color    string       `json:"color"`
	Style    string       `json:"style"`
	Size     float64      `json:"size"`
	FontChar int          `json:"fontchar"`
	At       [2]float64   `json:"pt"`
	Align    string       `json:"align"`
	Width    float64      `json:"width"`
	Text     string       `json:"text"`
}

type object struct {
	Shape []operation `json:"_draw_"`
	Label []operation `json:"_ldraw_"`
	Head  []operation `json:"_hdraw_"`
	Tail  []operation `json:"_tdraw_"`
}

func readDrawing(text []byte) (*drawing, error) {
	var graph struct {
		object
		Bounds    string   `json:"bb"`
		Subgraphs int      `json:"_subgraph_cnt"`
		Objects   []object `json:"objects"`
		Edges     []object `json:"edges"`
	}
	if err := json.Unmarshal(text, &graph); err != nil {
		return nil, fmt.Errorf("reading the layout: %w", err)
	}
	read := &drawing{}
	if _, err := fmt.Sscanf(graph.Bounds, "%g,%g,%g,%g", &read.left, &read.bottom, &read.right, &read.top); err != nil {
		return nil, fmt.Errorf("reading the layout's bounds: %w", err)
	}
	// The objects are the subgraphs and then the nodes, which are painted over the edges.
	frames := min(max(graph.Subgraphs, 0), len(graph.Objects))
	for _, each := range slices.Concat([]object{{Label: graph.Label}}, graph.Objects[:frames], graph.Edges, graph.Objects[frames:]) {
		read.runs = append(read.runs, each.Shape, each.Head, each.Tail, each.Label)
	}
	return read, nil
}

func (d *drawing) size() (width, height float64) {
	return d.right - d.left + 2*margin, d.top - d.bottom + 2*margin
}
