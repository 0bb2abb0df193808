package docsite

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"github.com/spectool/spectool/sdk"
)

// A page shrinks a diagram to its column, so 16-pixel text stays at 10 pixels in a
// column of 700 only if the diagram is no wider than maxWidth. Pages are made
// without a browser, so widths are estimated, in pixels and on the high side.
const (
	maxWidth = 700 * 16 / 10
	// A diagram with more than these is too tall, or too tangled, to take in.
	maxNodes = 20
	maxEdges = 32

	// settings heads each diagram, and the lengths below follow from it.
	settings = "---\nconfig:\n  flowchart: {padding: 8, nodeSpacing: 20, rankSpacing: 36, wrappingWidth: 156}\n---\n"

	margins        = 16
	nodePadding    = 32
	nodeGap        = 20
	rankGap        = 36
	wrapWidth      = 156
	labelWrapWidth = 200
	// laneWidth is the room that a line takes beside a node.
	laneWidth = 40
)

// fit returns the way that a picture's arrows must run for it to be readable, if there is one.
// The picture has no groups, and no edge from a node to itself.
func fit(picture *sdk.Picture) (way sdk.Direction, fits bool) {
	if len(picture.Nodes) > maxNodes || len(picture.Edges) > maxEdges {
		return "", false
	}
	if len(picture.Nodes) == 0 {
		return sdk.LeftToRight, true
	}
	measured := measure(picture)
	// The renderer stacks folders in layers, with further links of its own.
	layered := slices.ContainsFunc(picture.Edges, func(edge sdk.PictureEdge) bool {
		return edge.Cut && picture.Nodes[edge.From].Kind == sdk.KindFolder
	})
	if !layered && measured.widthAcross() <= maxWidth {
		return sdk.LeftToRight, true
	}
	return sdk.TopToBottom, measured.widthDown() <= maxWidth
}

// shape is a small picture's graph, with the widths of its parts.
type shape struct {
	edges         []sdk.PictureEdge
	nodes, labels []int
	// reaches has, for each node, a bit for each that it leads to.
	reaches []uint32
}

func measure(picture *sdk.Picture) shape {
	measured := shape{edges: picture.Edges, reaches: make([]uint32, len(picture.Nodes))}
	for i := range picture.Nodes {
		node := &picture.Nodes[i]
		text := max(textWidth("W "+node.ID, wrapWidth), textWidth(node.Title, wrapWidth), textWidth(node.Hold, wrapWidth))
		if node.Kind != sdk.KindSpec && node.Kind != sdk.KindMissing && node.Kind != sdk.KindFile && node.Kind != sdk.KindFolder {
			text += 2 * nodePadding // for a slanted or pointed frame
		}
		measured.nodes = append(measured.nodes, text+nodePadding)
	}
	for _, edge := range picture.Edges {
		measured.labels = append(measured.labels, labelWidth(picture.Edges, edge))
		measured.reaches[edge.From] |= 1 << edge.To
	}
	for via := range measured.reaches {
		for from, reached := range measured.reaches {
			if reached&(1<<via) != 0 {
				measured.reaches[from] |= measured.reaches[via]
			}
		}
	}
	return measured
}

// labelWidth allows for every word that the renderer may put on an edge.
func labelWidth(all []sdk.PictureEdge, edge sdk.PictureEdge) int {
	label := ""
	if edge.Cut {
		label += "W cut, "
	}
	if edge.Count > 1 {
		label += "x9999 "
	}
	if edge.Marks.Any(sdk.MarkWaived) {
		label += "waived, "
	}
	switch edge.Kind {
	case sdk.DependsOn, sdk.ChildOf, sdk.Related, sdk.Mentions:
	case sdk.Imports:
		if slices.ContainsFunc(all, func(other sdk.PictureEdge) bool { return other.Kind != sdk.Imports }) {
			label += "type only"
		} else if edge.Marks.Any(sdk.MarkLazy) {
			label += "lazy"
		}
	default:
		label += string(edge.Kind) + ", lazy"
	}
	return textWidth(label, labelWrapWidth)
}

// textWidth is that of bold text in a wide font, which wraps at spaces and hyphens.
func textWidth(text string, wrapAt int) int {
	line := 0
	word := 0
	widest := 0
	for _, char := range text {
		width := 11
		switch {
		case unicode.IsLower(char) && char > unicode.MaxASCII:
			width = 13
		case char > unicode.MaxASCII, strings.ContainsRune("mwMW@%#&+<=>~^", char):
			width = 17
		case unicode.IsUpper(char):
			width = 13
		case strings.ContainsRune(" iljtfr.,:;-'()[]", char):
			width = 7
		}
		line = line + width
		word = word + width
		widest = max(widest, word)
		if char == ' ' || char == '-' && word > 2*width || wrapsAnywhere(char) {
			word = 0
		}
	}
	return min(line, max(widest, wrapAt))
}

func wrapsAnywhere(char rune) bool {
	return char > unicode.MaxLatin1 && unicode.In(char, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func (s shape) isOnCycle(edge sdk.PictureEdge) bool { return s.reaches[edge.To]&(1<<edge.From) != 0 }

func otherEnd(edge sdk.PictureEdge, node int) int {
	if edge.From == node {
		return edge.To
	}
	return edge.From
}

// widthAcross is the width with the ranks as columns: at worst, each has one of the widest nodes and labels.
func (s shape) widthAcross() int {
	gaps := s.span()
	return margins + sumOfLargest(s.nodes, gaps+1) + gaps*rankGap + sumOfLargest(s.labels, gaps)
}

func sumOfLargest(widths []int, count int) (sum int) {
	sorted := slices.Clone(widths)
	slices.Sort(sorted)
	for _, width := range sorted[max(len(sorted)-count, 0):] {
		sum += width
	}
	return sum
}

// span bounds how many ranks apart two nodes are. Mermaid keeps a tree of edges one
// rank long, so that is the most that any path gains, going with or against the
// arrows. An edge on a cycle may be turned either way.
func (s shape) span() (most int) {
	const tooMany = 8
	steps := 20_000
	var walk func(node, gained int, visited uint32)
	walk = func(node, gained int, visited uint32) {
		if steps--; steps < 0 {
			most = max(most, len(s.nodes)-1)
		}
		most = max(most, gained)
		visited = visited | 1<<node
		if most >= tooMany || gained+len(s.nodes)-bits.OnesCount32(visited) <= most {
			return
		}
		for _, edge := range s.edges {
			switch other := otherEnd(edge, node); {
			case edge.From != node && edge.To != node, visited&(1<<other) != 0:
			case edge.From == node || s.isOnCycle(edge):
				walk(other, gained+1, visited)
			case gained > 0: // A path that starts further on does as well as one below zero.
				walk(other, gained-1, visited)
			}
		}
	}
	for node := range s.nodes {
		walk(node, 0, 0)
	}
	if most >= tooMany {
		return len(s.nodes) - 1
	}
	return most
}

// widthDown is the width with the ranks as rows, with each node as high as it can be or as low.
func (s shape) widthDown() int { return margins + max(s.staircase(false), s.staircase(true)) }

// staircase allows for Mermaid shifting rows against each other to straighten lines:
// all that is beside another in its row may add to the width.
func (s shape) staircase(upward bool) int {
	ranks := s.ranks(upward)
	width := slices.Max(s.nodes)
	widest := make([]int, len(s.nodes)+1)
	for node, own := range s.nodes {
		if first := widest[ranks[node]]; first > 0 {
			width += min(first, own) + nodeGap
		}
		widest[ranks[node]] = max(widest[ranks[node]], own)
	}
	// An edge needs a lane of its own if it passes a row, or joins the same nodes as another.
	for i, edge := range s.edges {
		rows := ranks[edge.From] - ranks[edge.To]
		if rows*rows != 1 || edge.Cut || slices.ContainsFunc(s.edges[:i], func(other sdk.PictureEdge) bool {
			return other.From == edge.From && other.To == edge.To || other.From == edge.To && other.To == edge.From
		}) {
			width += laneWidth + s.labels[i]
		}
	}
	return width + slices.Max(append(s.labels, 0))
}

// ranks turns the edges that close a cycle, which are the cuts if there are any.
func (s shape) ranks(upward bool) []int {
	ranks := make([]int, len(s.nodes))
	known := make([]bool, len(s.nodes))
	var rankOf func(node int) int
	rankOf = func(node int) int {
		if !known[node] {
			known[node] = true
			rank := 0
			for _, edge := range s.edges {
				if upward == edge.Cut && edge.To == node || upward != edge.Cut && edge.From == node {
					rank = max(rank, rankOf(otherEnd(edge, node))+1)
				}
			}
			ranks[node] = rank
		}
		return ranks[node]
	}
	for node := range ranks {
		rankOf(node)
	}
	return ranks
}
