package ops

import (
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// canvas builds a picture from a graph's vertices and arcs.
type canvas struct {
	sdk.Picture
	graph *core.Graph
	// place is each vertex's index in Nodes plus one, or 0.
	place []int32
}

// newCanvas draws the vertices in the order given, each once.
func newCanvas(graph *core.Graph, title string, vertices []core.Vertex) *canvas {
	drawing := &canvas{graph: graph, place: make([]int32, graph.Len())}
	drawing.Title, drawing.Nodes = title, make([]sdk.PictureNode, 0, len(vertices))
	for _, v := range vertices {
		drawing.node(v)
	}
	return drawing
}

// node draws a vertex unless it is there already. The pointer is good until
// another is drawn.
func (c *canvas) node(v core.Vertex) *sdk.PictureNode {
	if c.place[v] == 0 {
		node, origin := c.graph.Node(v), c.graph.Origin(v)
		c.Nodes = append(c.Nodes, sdk.PictureNode{
			ID: c.graph.ID(v), Kind: node.Kind, Title: node.Title,
			Status: node.Status, State: node.State, Readiness: c.graph.Plan().Readiness(v),
			Source: origin.Source, Project: origin.Project, File: c.graph.File(v), Line: node.Line,
			Area: node.Area, Priority: node.Priority, Tags: node.Tags,
		})
		c.place[v] = int32(len(c.Nodes))
	}
	return &c.Nodes[c.place[v]-1]
}

// connect draws the followed arcs between drawn vertices. adjust, if not nil,
// has the last word on each.
func (c *canvas) connect(follow core.Follow, adjust func(core.Arc, *sdk.PictureEdge)) {
	drawn := func(arc core.Arc) bool { return c.place[arc.From] > 0 && c.place[arc.To] > 0 && follow(arc) }
	count := 0
	for _, arc := range c.graph.Arcs() {
		if drawn(arc) {
			count++
		}
	}
	c.Edges = make([]sdk.PictureEdge, 0, count)
	groups := c.graph.Groups(core.Dependencies)
	for _, arc := range c.graph.Arcs() {
		if !drawn(arc) {
			continue
		}
		c.Edges = append(c.Edges, c.edge(arc))
		edge := &c.Edges[len(c.Edges)-1]
		edge.InCycle = core.Dependencies(arc) && groups.Contain(arc)
		if adjust != nil {
			adjust(arc, edge)
		}
	}
}

// edge needs both of the arc's ends to be drawn.
func (c *canvas) edge(arc core.Arc) sdk.PictureEdge {
	return sdk.PictureEdge{From: int(c.place[arc.From] - 1), To: int(c.place[arc.To] - 1), Kind: arc.Edge.Kind, Role: arc.Edge.Role, Marks: arc.Edge.Marks}
}

// addGroup returns the new group's number.
func (c *canvas) addGroup(title string, alert bool) int {
	c.Groups = append(c.Groups, sdk.Group{Title: title, Alert: alert})
	return len(c.Groups)
}

// shownByDefault follows every arc but those that must be asked for.
func shownByDefault(arc core.Arc) bool { return !arc.Edge.Marks.Any(sdk.MarkOnRequest) }

// listPicture draws things that are not in a graph, each in the group it names.
func listPicture[Item any](title string, items []Item, draw func(Item) (node sdk.PictureNode, group string)) sdk.Picture {
	picture := sdk.Picture{Title: title}
	numbers := map[string]int{"": 0}
	for _, item := range items {
		node, group := draw(item)
		if _, known := numbers[group]; !known {
			picture.Groups = append(picture.Groups, sdk.Group{Title: group})
			numbers[group] = len(picture.Groups)
		}
		node.Group = numbers[group]
		picture.Nodes = append(picture.Nodes, node)
	}
	return picture
}
