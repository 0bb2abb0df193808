// Package core links what sources found into one graph, and answers questions
// about it. It knows no files, flags or formats.
package core

import (
	"cmp"
	"path"
	"slices"
	"sync"

	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/names"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/digraph"
)

// Part is one source's reply for one project.
type Part struct {
	// Project is the project's name. It leads every id if Qualified is set.
	Project   string
	Qualified bool
	// Folder, if not empty, is put before the reply's file paths.
	Folder string
	// Plan is the name of the plan in a subfolder that the source read, if it read one. It leads the ids in
	// place of Project. PlanFolder is the way there from the project's root, where the reply's paths start.
	Plan, PlanFolder string
	// Narrowed says that answers are about none of the part's nodes but those whose files lie in one of
	// the folders Within. See [Graph.InScope].
	Narrowed bool
	Within   []string
	Source   string
	// Freshness and PlansTasks are what the source declares.
	Freshness  sdk.Freshness
	PlansTasks bool
	Reply      *sdk.LoadReply
}

// Name returns that of the part's plan, or else of its project.
func (p *Part) Name() string { return cmp.Or(p.Plan, p.Project) }

// Path returns one of the reply's file paths as answers show it.
func (p *Part) Path(file string) string {
	if p.Folder == "" || file == "" || path.IsAbs(file) {
		return file
	}
	return path.Join(p.Folder, file)
}

// Vertex is a node's number in a [Graph]. Numbers follow the natural order of
// the ids, in which "fn-2" comes before "fn-10".
type Vertex int32

// Arc is an edge with both ends resolved. A graph has one for each pair and
// kind, and one for each pair of related nodes.
type Arc struct {
	From, To Vertex
	Edge     *sdk.Edge
}

// Other returns the end of the arc that is not v.
func (a Arc) Other(v Vertex) Vertex {
	if a.From == v {
		return a.To
	}
	return a.From
}

// Follow chooses the arcs that a question looks at.
type Follow func(Arc) bool

// Dependencies follows what blocks work or is imported, as most questions do.
func Dependencies(arc Arc) bool {
	return arc.Edge.Role == sdk.RoleDependency && !arc.Edge.Marks.Any(sdk.MarkOnRequest)
}

// Stated is [Dependencies] without the orders that a format only implies, which
// are never an error and so form no cycle.
func Stated(arc Arc) bool { return Dependencies(arc) && arc.Edge.Kind != sdk.Follows }

// CompareIDs orders texts as a graph orders ids, with "fn-2" before "fn-10".
func CompareIDs(a, b string) int { return names.Compare(a, b) }

// Graph is the linked graph. It is safe for concurrent use, and neither it nor
// the slices and nodes that it returns may be changed.
type Graph struct {
	parts    []*linkedPart
	vertices []vertex
	// out is sorted by From and then To; in by To and then From.
	out, in           []Arc
	outStart, inStart []int32
	// repeats holds the further edges that an arc's edge stands for.
	repeats  map[*sdk.Edge][]*sdk.Edge
	findings []Finding
	// whole is set if the graph is narrowed.
	whole *Graph

	plan        func() *Plan
	workCycles  func() []Finding
	suggestions func() suggestionIndex
	// memos holds the result of each [Memo].
	memos sync.Map
}

type vertex struct {
	id   string
	node *sdk.Node
	part *linkedPart
}

// Len returns the number of vertices, which count from 0.
func (g *Graph) Len() Vertex { return Vertex(len(g.vertices)) }

// ID returns the id that users see, with any project or source before it.
func (g *Graph) ID(v Vertex) string { return g.vertices[v].id }

// Node returns what the source said of the vertex.
func (g *Graph) Node(v Vertex) *sdk.Node { return g.vertices[v].node }

// Origin returns the part that the vertex came from. For a reference into a
// project that is not loaded, the part has that project's name and no Reply.
func (g *Graph) Origin(v Vertex) *Part { return &g.vertices[v].part.Part }

// Parts returns the parts that were linked, in order.
func (g *Graph) Parts() []*Part {
	return list.Map(g.parts, func(part *linkedPart) *Part { return &part.Part })
}

// File returns the path of the vertex's file as answers show it.
func (g *Graph) File(v Vertex) string { return g.Origin(v).Path(g.Node(v).File) }

// Arcs returns every arc, sorted by From and then To.
func (g *Graph) Arcs() []Arc { return g.out }

// Out returns the arcs from a vertex, sorted by To.
func (g *Graph) Out(v Vertex) []Arc { return g.out[g.outStart[v]:g.outStart[v+1]] }

// In returns the arcs to a vertex, sorted by From.
func (g *Graph) In(v Vertex) []Arc { return g.in[g.inStart[v]:g.inStart[v+1]] }

// Written returns every edge that an arc stands for, such as two imports of one
// file. The arc's own edge is first.
func (g *Graph) Written(arc Arc) []*sdk.Edge {
	return append([]*sdk.Edge{arc.Edge}, g.repeats[arc.Edge]...)
}

// ByID returns the vertex with exactly this id.
func (g *Graph) ByID(id string) (Vertex, bool) {
	at, found := slices.BinarySearchFunc(g.vertices, id, func(v vertex, id string) int { return names.Compare(v.id, id) })
	return Vertex(at), found
}

// pairs returns the followed arcs as distinct sorted edges, and for each edge
// its first arc.
func (g *Graph) pairs(follow Follow) ([]digraph.Edge, []Arc) {
	edges := make([]digraph.Edge, 0, len(g.out))
	arcs := make([]Arc, 0, len(g.out))
	for _, arc := range g.out {
		edge := digraph.Edge{From: int32(arc.From), To: int32(arc.To)}
		if follow(arc) && (len(edges) == 0 || edges[len(edges)-1] != edge) {
			edges = append(edges, edge)
			arcs = append(arcs, arc)
		}
	}
	return edges, arcs
}

// Memo returns what build gave for this key on this graph, and calls it if it has
// not yet succeeded. A graph that is kept is kept with its memos, so the key must
// hold all else that the value depends on. As with a context's keys, give it a type of its own.
func Memo[Key comparable, Value any](graph *Graph, key Key, build func() (Value, error)) (Value, error) {
	stored, _ := graph.memos.Load(key)
	if value, known := stored.(Value); known {
		return value, nil
	}
	value, err := build()
	if err == nil {
		graph.memos.Store(key, value)
	}
	return value, err
}
