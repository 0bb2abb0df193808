package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// carefulSize is the largest part that gets Graphviz's full effort.
const carefulSize = 2500

// sketch is one part as Graphviz is told of it: sizes and numbers, and none of
// the project's text.
type sketch struct {
	*draft
	*part
	names map[int]string // node → its box's name
}

func newSketch(d *draft, p *part) sketch {
	names := make(map[int]string, len(p.boxes))
	for i, box := range p.boxes {
		names[box.nodes[0]] = "n" + strconv.Itoa(i)
	}
	return sketch{draft: d, part: p, names: names}
}

// ends names an edge's boxes, the earlier column first.
func (s sketch) ends(edge sdk.PictureEdge) (ends [2]string, reversed bool) {
	if s.columns[edge.To] < s.columns[edge.From] {
		return [2]string{s.names[edge.To], s.names[edge.From]}, true
	}
	return [2]string{s.names[edge.From], s.names[edge.To]}, false
}

// rankDirection runs from what is needed to what needs it, against the arrows.
func rankDirection(picture *sdk.Picture) sdk.Direction {
	switch {
	case picture.Staged:
		return sdk.LeftToRight
	case picture.Direction == sdk.LeftToRight:
		return sdk.RightToLeft
	case picture.Direction == sdk.TopToBottom:
		return sdk.BottomToTop
	case picture.Direction == sdk.BottomToTop:
		return sdk.TopToBottom
	default:
		return sdk.LeftToRight
	}
}

func isHorizontal(picture *sdk.Picture) bool {
	direction := rankDirection(picture)
	return direction == sdk.LeftToRight || direction == sdk.RightToLeft
}

// sides names the compass points between which an edge runs.
func (s sketch) sides(edge sdk.PictureEdge) (tail, head string) {
	switch {
	case !isHorizontal(s.picture), s.columns[edge.From] == s.columns[edge.To]:
		return "", ""
	case rankDirection(s.picture) == sdk.LeftToRight:
		return ":e", ":w"
	default:
		return ":w", ":e"
	}
}

func (s sketch) dot() string {
	var text strings.Builder
	inches := func(pixels float64) string { return strconv.FormatFloat(pixels/pixelsPerInch, 'f', 4, 64) }
	fmt.Fprintf(&text, "digraph{rankdir=%s;nodesep=%s;ranksep=%s;\n", rankDirection(s.picture), inches(cardGap), inches(columnGap))
	if s.sizeOf(s.part) > carefulSize {
		text.WriteString("nslimit=1;nslimit1=1;mclimit=0.1;\n")
	}
	if len(s.picture.Groups) > 0 && !s.picture.Staged {
		// Otherwise each group is ranked alone, and edges between groups run backwards.
		text.WriteString("newrank=true;\n")
	}
	text.WriteString("node[shape=box,fixedsize=true,label=\"\"];edge[dir=none];\n")

	sets := map[int][]string{} // column, or else group → names
	for _, box := range s.boxes {
		node, size := box.nodes[0], s.sizeOfBox(box)
		fmt.Fprintf(&text, "%s[width=%s,height=%s];\n", s.names[node], inches(size.X), inches(size.Y))
		if s.picture.Staged {
			sets[s.columns[node]] = append(sets[s.columns[node]], s.names[node])
		} else if group := s.picture.Nodes[node].Group; group > 0 {
			sets[group] = append(sets[group], s.names[node])
		}
	}
	for i, key := range slices.Sorted(maps.Keys(sets)) {
		members := strings.Join(sets[key], ";")
		if !s.picture.Staged {
			fmt.Fprintf(&text, "subgraph cluster%d{margin=%d;%s}\n", i, frameHeader-8, members)
			continue
		}
		// A chain of unseen nodes keeps the columns in order.
		fmt.Fprintf(&text, "{rank=same;c%d[shape=point,width=0.02];%s}\n", i, members)
		if i > 0 {
			fmt.Fprintf(&text, "c%d->c%d;\n", i-1, i)
		}
	}
	for _, index := range s.edges {
		edge := s.picture.Edges[index]
		ends, _ := s.ends(edge)
		tail, head := s.sides(edge)
		fmt.Fprintf(&text, "%s%s->%s%s[weight=%d];\n", ends[0], tail, ends[1], head, weight(edge))
	}
	return text.String() + "}\n"
}

// weight is how hard Graphviz tries to keep an edge short and straight.
func weight(edge sdk.PictureEdge) int {
	switch {
	case edge.Highlighted:
		return 8
	case edge.Role == sdk.RoleDependency:
		return 3
	default:
		return 1
	}
}
