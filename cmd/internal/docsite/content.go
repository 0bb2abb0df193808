package docsite

import (
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// Content is what the pages say.
type Content struct {
	Graph *core.Graph
	// Nodes has each vertex as it is drawn, with the details of work.
	Nodes []sdk.PictureNode
	// Summary and Lists are those of status.
	Summary []string
	Lists   []sdk.WorkList
	Plan    Plan
	Cycles  Cycles
	// Qualified says that there are several projects.
	Qualified bool
}

// Plan is the order of the specs, in words.
type Plan struct {
	Summary   string
	Deadlocks []Deadlock
}

// Deadlock is work that has no phase.
type Deadlock struct {
	Vertex     core.Vertex
	Cause, Fix string
}

// Cycles is the cyclic groups, and how to end them.
type Cycles struct {
	Summary  string
	Groups   [][]core.Vertex
	Shortest [][]core.Vertex
	Cuts     []Cut
}

// Cut is an edge whose removal is advised.
type Cut struct {
	From, To core.Vertex
	Fix      string
}
