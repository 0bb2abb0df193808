package docsite

import (
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// Content is what the pages say.
type Content struct {
	Graph *core.Graph
	// Nodes has each vertex as it is drawn.
	Nodes  []sdk.PictureNode
	Status Status
	Plan   Plan
	Cycles Cycles
	// Qualified says that there are several projects.
	Qualified bool
}

// Status is where the work stands.
type Status struct {
	Summary string
	Lists   []Shortlist
}

// Shortlist is the first few of some work. Its title needs no escapes.
type Shortlist struct {
	Title string
	Total int
	Rows  []Listed
}

// Listed is work in a shortlist.
type Listed struct {
	Vertex core.Vertex
	Remark string
}

// Plan is what the graph's own plan does not put in words.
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
