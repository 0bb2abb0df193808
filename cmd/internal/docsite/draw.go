package docsite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// legend stands in for the renderer's legend, whose small print a page would shrink too far.
const legend = "Marks: ► ready, ◐ in progress, ⊘ blocked, ‖ on hold, ✕ deadlocked, ✓ done, □ archived, ? missing. " +
	"A line that ends in a dot leads to a parent, and one with no head joins related specs."

// longestID bounds an id that has nowhere to wrap.
const longestID = 40

// canvas draws parts of a graph, with the arcs that it follows.
type canvas struct {
	graph  *core.Graph
	follow core.Follow
	node   func(core.Vertex) sdk.PictureNode
	// adjust, if not nil, has the last word on each edge.
	adjust func(core.Arc, *sdk.PictureEdge)
}

// canvas returns one for the site's graph.
func (s *Site) canvas(follow core.Follow) canvas {
	return canvas{graph: s.Graph, follow: follow, node: s.box, adjust: func(arc core.Arc, edge *sdk.PictureEdge) {
		edge.InCycle = core.Stated(arc) && s.cyclic.Contain(arc)
	}}
}

// box returns a node as it is drawn. Mermaid cannot wrap a long word, so a path
// gives its folder to the title, and the title's long words are cut.
func (s *Site) box(v core.Vertex) sdk.PictureNode {
	node := s.Nodes[v]
	if slash := strings.LastIndexByte(node.ID, '/'); isCode(&node) {
		node.ID = node.ID[slash+1:]
		node.Title = node.ID[strings.LastIndexByte(node.ID[:max(slash, 0)], '/')+1 : slash+1]
	}
	if file, name, isQualified := strings.Cut(node.ID, ":"); isQualified && node.Kind == sdk.KindSymbol {
		node.ID = name[strings.LastIndexByte(name, ':')+1:]
		node.Title = file
	}
	if !strings.ContainsAny(node.ID, " -") {
		node.ID = cut(node.ID, longestID)
	}
	node.ID = cut(clean(node.ID), 64)
	node.Title = shortWords(node.Title)
	node.Hold = shortWords(node.Hold)
	return node
}

func shortWords(text string) string {
	const longestWord = 20
	const longestText = 60
	words := strings.Fields(cut(clean(text), longestText))
	for i, word := range words {
		for length := longestWord; length > 1 && textWidth(words[i], wrapWidth) > wrapWidth; length-- {
			words[i] = cut(word, length)
		}
	}
	return strings.Join(words, " ")
}

// picture draws some vertices, and the followed arcs among them.
func (c canvas) picture(vertices []core.Vertex) *sdk.Picture {
	vertices = sortedSet(slices.Clone(vertices))
	picture := &sdk.Picture{Nodes: make([]sdk.PictureNode, len(vertices))}
	for i, v := range vertices {
		picture.Nodes[i] = c.node(v)
	}
	for _, arc := range c.graph.Subgraph(vertices, func(arc core.Arc) bool { return arc.From != arc.To && c.follow(arc) }).Arcs() {
		edge := sdk.PictureEdge{From: int(arc.From), To: int(arc.To), Kind: arc.Edge.Kind, Role: arc.Edge.Role, Marks: arc.Edge.Marks}
		if c.adjust != nil {
			c.adjust(core.Arc{From: vertices[arc.From], To: vertices[arc.To], Edge: arc.Edge}, &edge)
		}
		picture.Edges = append(picture.Edges, edge)
	}
	return picture
}

// fitting returns the picture of some vertices, or nil if it would not be readable.
func (c canvas) fitting(vertices []core.Vertex) *sdk.Picture {
	if len(vertices) > maxNodes {
		return nil
	}
	picture := c.picture(vertices)
	way, fits := fit(picture)
	if !fits {
		return nil
	}
	picture.Direction = way
	return picture
}

// neighbours returns the far end of each followed arc of a vertex, once and in order.
func (c canvas) neighbours(v core.Vertex) (others []core.Vertex) {
	for _, arcs := range [...][]core.Arc{c.graph.Out(v), c.graph.In(v)} {
		for _, arc := range arcs {
			if arc.From != arc.To && c.follow(arc) {
				others = append(others, arc.Other(v))
			}
		}
	}
	return sortedSet(others)
}

// summary draws as much of a connected set as is readable. It starts with the
// seeds, or else with the member that has most edges, and adds their busiest neighbours.
func (c canvas) summary(members, seeds []core.Vertex) *sdk.Picture {
	if whole := c.fitting(members); whole != nil {
		return whole
	}
	const maxTries = 80
	const maxDrawn = 16
	degrees := make(map[core.Vertex]int, len(members))
	for _, v := range members {
		degrees[v] = len(c.neighbours(v))
	}
	busier := func(a, b core.Vertex) int { return cmp.Or(cmp.Compare(degrees[b], degrees[a]), cmp.Compare(a, b)) }
	if len(seeds) == 0 {
		seeds = []core.Vertex{slices.MinFunc(members, busier)}
	}
	var chosen, candidates []core.Vertex
	var drawn *sdk.Picture
	for tries := 0; tries < maxTries && len(chosen) < maxDrawn; tries++ {
		candidates = slices.DeleteFunc(candidates, func(v core.Vertex) bool { return degrees[v] == 0 })
		var next core.Vertex
		switch {
		case tries < len(seeds):
			next = seeds[tries]
		case len(candidates) > 0:
			next = slices.MinFunc(candidates, busier)
		default:
			return drawn
		}
		delete(degrees, next) // Each is tried once.
		if larger := c.fitting(append(chosen, next)); larger != nil {
			drawn = larger
			chosen = append(chosen, next)
			candidates = append(candidates, c.neighbours(next)...)
		}
	}
	return drawn
}

// draw adds a readable picture as a diagram. A nil picture adds nothing.
func (w *pageWriter) draw(caption string, picture *sdk.Picture) {
	if picture == nil || len(picture.Nodes) == 0 || w.failed() {
		return
	}
	var text strings.Builder
	text.WriteString(settings)
	request := &sdk.RenderRequest{Result: &sdk.Result{Picture: *picture}, Options: map[string]string{"legend": "false"}}
	if _, err := w.site.mermaid.Render(w.ctx, request, &text); err != nil {
		w.err = fmt.Errorf("drawing for %s: %w", w.name, err)
		return
	}
	w.diagram(caption, text.String())
}

func sortedSet[Item cmp.Ordered](items []Item) []Item {
	slices.Sort(items)
	return slices.Compact(items)
}
