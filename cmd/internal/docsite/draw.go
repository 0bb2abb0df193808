package docsite

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sdk/safetext"
)

// legend stands in for the renderer's legend, whose small print a page would shrink too far.
const legend = "Marks: ► ready, ◐ in progress, ⊘ blocked, ‖ on hold, ✕ deadlocked, ✓ done, □ archived, ? missing. " +
	"A line that ends in a dot leads to a parent."

// A page shrinks a diagram to its column. Within these caps, its text keeps 10 pixels in a column of 700.
const (
	maxNodes = 14
	maxEdges = 20
	// A diagram runs across the page if no chain in it is longer than maxAcross. Otherwise it runs down, with at most maxNodesDown.
	maxAcross    = 5
	maxNodesDown = 7
	// maxWordWidth is in columns. Mermaid wraps a label only at spaces and hyphens.
	maxWordWidth = 18

	// settings heads each diagram.
	settings = "---\nconfig:\n  flowchart: {padding: 8, nodeSpacing: 20, rankSpacing: 36, wrappingWidth: 156}\n---\n"
)

// direction returns the way that a picture's arrows must run for it to be readable, or "" if it is too large.
func direction(picture *sdk.Picture) sdk.Direction {
	across := maxAcross
	if slices.ContainsFunc(picture.Edges, isLabelled) {
		across--
	}
	switch {
	case len(picture.Nodes) > maxNodes || len(picture.Edges) > maxEdges:
		return ""
	case !hasChainOver(picture, across) && spread(picture) <= across:
		return sdk.LeftToRight
	case len(picture.Nodes) <= maxNodesDown:
		return sdk.TopToBottom
	default:
		return ""
	}
}

func isLabelled(edge sdk.PictureEdge) bool {
	plain := []sdk.EdgeKind{sdk.DependsOn, sdk.Imports, sdk.ChildOf, sdk.Related}
	return edge.Cut || edge.Count > 1 || edge.Marks != 0 || !slices.Contains(plain, edge.Kind)
}

// spread counts the ranks that a picture takes if its edges are kept short. Short chains that zigzag can take many.
func spread(picture *sdk.Picture) (most int) {
	for start := range picture.Nodes {
		ranks := map[int]int{start: 1}
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			node := queue[0]
			most = max(most, ranks[node])
			for _, edge := range picture.Edges {
				if _, seen := ranks[edge.To]; edge.From == node && !seen {
					ranks[edge.To] = ranks[node] + 1
					queue = append(queue, edge.To)
				} else if _, seen := ranks[edge.From]; edge.To == node && !seen {
					ranks[edge.From] = ranks[node] - 1
					queue = append(queue, edge.From)
				}
			}
		}
	}
	return most
}

// hasChainOver reports whether some chain has more than so many nodes, as any cycle has.
func hasChainOver(picture *sdk.Picture, nodes int) bool {
	// After n rounds, only the edges that start a chain of n+1 edges are left.
	edges := slices.Clone(picture.Edges)
	for range nodes - 1 {
		starts := map[int]bool{}
		for _, edge := range edges {
			starts[edge.From] = true
		}
		edges = slices.DeleteFunc(edges, func(edge sdk.PictureEdge) bool { return !starts[edge.To] })
	}
	return len(edges) > 0
}

// canvas draws parts of a graph, with the arcs that it follows.
type canvas struct {
	graph  *core.Graph
	follow core.Follow
	node   func(core.Vertex) sdk.PictureNode
	// adjust, if not nil, changes each edge after it is made.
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
	if file, name, isQualified := strings.Cut(node.ID, ":"); isQualified && node.Kind == sdk.KindSymbol {
		node.ID = name[strings.LastIndexByte(name, ':')+1:]
		node.Title = path.Base(file)
	} else if folder, name := path.Split(node.ID); isCode(&node) {
		node.ID = name
		node.Title = strings.TrimPrefix(path.Base(folder)+"/", "./")
	}
	node.ID = shortWords(node.ID)
	node.Title = shortWords(node.Title)
	node.Hold = shortWords(node.Hold)
	return node
}

var unbreakable = lazy.Regexp(`[^ \-\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]+`)

func shortWords(text string) string {
	const maxWidth = 64
	return unbreakable().ReplaceAllStringFunc(safetext.Shorten(clean(text), maxWidth), func(word string) string {
		return safetext.Shorten(word, maxWordWidth)
	})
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
	if picture.Direction = direction(picture); picture.Direction == "" {
		return nil
	}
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
	for tries := 0; tries < maxTries && len(chosen) < maxNodes; tries++ {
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
