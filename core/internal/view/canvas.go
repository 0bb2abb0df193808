package view

import (
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// Canvas builds a picture from a graph's vertices and arcs.
type Canvas struct {
	sdk.Picture
	graph *core.Graph
	// place is each vertex's index in Nodes plus one, or 0.
	place []int32
}

// NewCanvas draws the vertices in the order given, each once.
func NewCanvas(graph *core.Graph, title string, vertices []core.Vertex) *Canvas {
	drawing := &Canvas{graph: graph, place: make([]int32, graph.Len())}
	drawing.Title = title
	drawing.Nodes = make([]sdk.PictureNode, 0, len(vertices))
	for _, v := range vertices {
		drawing.Node(v)
	}
	return drawing
}

// Node draws a vertex unless it is there already. The pointer is good until
// another is drawn.
func (c *Canvas) Node(v core.Vertex) *sdk.PictureNode {
	if c.place[v] == 0 {
		c.Nodes = append(c.Nodes, Node(c.graph, v))
		c.place[v] = int32(len(c.Nodes))
	}
	return &c.Nodes[c.place[v]-1]
}

// Node returns a vertex as it is drawn.
func Node(graph *core.Graph, v core.Vertex) sdk.PictureNode {
	node := graph.Node(v)
	origin := graph.Origin(v)
	drawn := sdk.PictureNode{
		ID: graph.ID(v), Kind: node.Kind, Title: node.Title, Status: node.Status, State: node.State,
		Source: origin.Source, Project: origin.Project, File: graph.File(v), Line: node.Line,
		Area: node.Area, Priority: node.Priority, Urgency: node.Urgency, Tags: node.Tags, Test: node.Test, Attributes: node.Attributes,
	}
	switch {
	case node.Kind.IsWork():
		drawn.Readiness = graph.Plan().Readiness(v)
		drawn.Hold = Hold(graph, v)
		if !node.State.Finished() && !graph.Plan().Unfinished(v) { // a task that was left open in a finished spec
			drawn.State = sdk.StateArchived
		}
	case node.Kind == sdk.KindStage && graph.Plan().Unfinished(v):
		drawn.State = sdk.StateOpen
	case node.Kind == sdk.KindStage:
		drawn.State = sdk.StateDone
	}
	return drawn
}

// Has reports whether a vertex is drawn.
func (c *Canvas) Has(v core.Vertex) bool { return c.place[v] > 0 }

// Connect draws the followed arcs between drawn vertices. adjust, if not nil,
// changes each edge after it is made.
func (c *Canvas) Connect(follow core.Follow, adjust func(core.Arc, *sdk.PictureEdge)) {
	drawn := func(arc core.Arc) bool { return c.Has(arc.From) && c.Has(arc.To) && follow(arc) }
	groups := c.graph.Groups(core.Stated)
	for _, arc := range c.graph.Arcs() {
		if !drawn(arc) {
			continue
		}
		c.Edges = append(c.Edges, c.Edge(arc))
		edge := &c.Edges[len(c.Edges)-1]
		edge.InCycle = core.Stated(arc) && groups.Contain(arc)
		if adjust != nil {
			adjust(arc, edge)
		}
	}
}

// Edge returns an arc as it is drawn. Both of its ends must be.
func (c *Canvas) Edge(arc core.Arc) sdk.PictureEdge {
	return sdk.PictureEdge{
		From: int(c.place[arc.From] - 1), To: int(c.place[arc.To] - 1), Kind: arc.Edge.Kind, Role: arc.Edge.Role, Marks: arc.Edge.Marks,
		File: ArcFile(c.graph, arc), Line: arc.Edge.Line,
	}
}

// AddGroup returns the new group's number.
func (c *Canvas) AddGroup(title string, alert bool) int {
	c.Groups = append(c.Groups, sdk.Group{Title: title, Alert: alert})
	return len(c.Groups)
}
