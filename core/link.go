package core

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/names"
	"github.com/spectool/spectool/sdk"
)

// Link joins replies into one graph, and keeps pointers into them. Where two
// parts of a project use one id, the first keeps it and the other's becomes
// "source:id".
func Link(parts []Part) *Graph {
	linking := linker{
		Graph:    &Graph{repeats: map[*sdk.Edge][]*sdk.Edge{}},
		projects: map[string][]*linkedPart{},
		invented: map[string]Vertex{},
	}
	for _, part := range parts {
		linking.addNodes(part)
	}
	for _, part := range linking.parts {
		linking.addMentionedPaths(part)
	}
	for _, part := range linking.parts {
		linking.addEdges(part)
	}
	linking.sortVertices()
	linking.indexArcs()
	if slices.ContainsFunc(parts, func(part Part) bool { return part.Narrowed }) {
		return linking.narrow()
	}
	return linking.Graph
}

type linkedPart struct {
	Part
	omitted map[string]sdk.Omission
	// faults holds the source's error about each node, by preference the first that says it could not be read.
	faults map[*sdk.Node]sdk.Diagnostic
	byID   map[string]Vertex
	// byAlias is made when it is first needed.
	byAlias map[string][]Vertex
}

func (p *linkedPart) qualify(id string) string {
	if p.Qualified || p.Plan != "" {
		return p.Name() + ":" + id
	}
	return id
}

type linker struct {
	*Graph
	arcs []Arc
	// projects holds the parts of each project and of each plan in a subfolder, by name.
	projects map[string][]*linkedPart
	// invented holds the nodes that no source gave, by their ids.
	invented map[string]Vertex
}

func (l *linker) addNodes(given Part) {
	nodes := given.Reply.Nodes
	part := &linkedPart{Part: given, faults: map[*sdk.Node]sdk.Diagnostic{}}
	part.byID = make(map[string]Vertex, len(nodes))
	for i := range nodes {
		if first, repeated := part.byID[nodes[i].ID]; repeated {
			l.reportDuplicateID(first, &nodes[i])
		} else {
			part.byID[nodes[i].ID] = l.addVertex(part, &nodes[i])
		}
	}
	part.omitted = make(map[string]sdk.Omission, len(part.Reply.Omitted))
	for _, omission := range part.Reply.Omitted {
		part.omitted[omission.Reference] = omission
	}
	l.parts = append(l.parts, part)
	l.projects[part.Name()] = append(l.projects[part.Name()], part)
	for _, diagnostic := range part.Reply.Diagnostics {
		about, known := part.byID[diagnostic.Node]
		if !known {
			about = Nowhere
		} else if node := l.Node(about); diagnostic.Severity == sdk.SeverityError && !IsUnread(part.faults[node]) {
			part.faults[node] = diagnostic
		}
		l.report(part, about, diagnostic)
	}
}

func (l *linker) addVertex(part *linkedPart, node *sdk.Node) Vertex {
	id := node.ID
	if _, taken := l.inProject(part.Name(), id); taken {
		id = part.Source + ":" + id
	}
	l.vertices = append(l.vertices, vertex{id: part.qualify(id), node: node, part: part})
	return l.Len() - 1
}

func (l *linker) inProject(project, id string) (Vertex, bool) {
	for _, part := range l.projects[project] {
		if found, ok := part.byID[id]; ok {
			return found, true
		}
	}
	return Nowhere, false
}

func (l *linker) addEdges(part *linkedPart) {
	for i := range part.Reply.Edges {
		edge := &part.Reply.Edges[i]
		from, known := part.byID[edge.From]
		if !known {
			l.reportStrayEdge(part, edge)
			continue
		}
		arc := Arc{From: from, To: l.target(part, from, edge), Edge: edge}
		if arc.From == arc.To {
			l.reportSelfEdge(arc.From, arc.Edge)
		}
		l.arcs = append(l.arcs, arc)
	}
}

// sortVertices renumbers everything in the natural order of the ids.
func (l *linker) sortVertices() {
	order := make([]Vertex, l.Len())
	for v := range l.Len() {
		order[v] = v
	}
	slices.SortFunc(order, func(a, b Vertex) int { return cmp.Or(names.Compare(l.ID(a), l.ID(b)), cmp.Compare(a, b)) })
	sorted := make([]vertex, len(order))
	renumbered := make([]Vertex, len(order))
	for now, before := range order {
		sorted[now] = l.vertices[before]
		renumbered[before] = Vertex(now)
	}
	l.vertices = sorted
	for i := range l.arcs {
		arc := &l.arcs[i]
		arc.From = renumbered[arc.From]
		arc.To = renumbered[arc.To]
	}
	for i := range l.findings {
		if finding := &l.findings[i]; finding.Vertex != Nowhere {
			finding.Vertex = renumbered[finding.Vertex]
		}
	}
}

// indexArcs sorts the arcs, keeps one of each pair and kind, and builds the adjacency arrays.
func (l *linker) indexArcs() {
	grouped, start := groupArcs(l.arcs, l.Len(), func(arc Arc) Vertex { return arc.From })
	for v := range l.Len() {
		slices.SortStableFunc(grouped[start[v]:start[v+1]], compareTargets)
	}
	distinct := l.arcs[:0]
	for _, arc := range grouped {
		last := len(distinct) - 1
		switch {
		case last >= 0 && distinct[last].From == arc.From && distinct[last].To == arc.To && distinct[last].Edge.Kind == arc.Edge.Kind:
			l.repeats[distinct[last].Edge] = append(l.repeats[distinct[last].Edge], arc.Edge)
		case arc.Edge.Kind == sdk.Related && arc.To < arc.From && relates(grouped[start[arc.To]:start[arc.To+1]], arc.From):
		default:
			distinct = append(distinct, arc)
		}
	}
	l.withArcs(distinct)
}

// compareTargets puts the strongest of repeated edges first, so that one import
// at load time outweighs any number that are lazy or for types, and a declared
// file its mentions in the text.
func compareTargets(a, b Arc) int {
	if a.To != b.To {
		return cmp.Compare(a.To, b.To)
	}
	weakness := func(arc Arc) int {
		const both = sdk.MarkTypeOnly | sdk.MarkLazy
		if arc.Edge.Kind == sdk.Mentions && !arc.Edge.Marks.Any(sdk.MarkDeclared) {
			return 1
		}
		return slices.Index([]sdk.Marks{0, sdk.MarkLazy, sdk.MarkTypeOnly, both}, arc.Edge.Marks&both)
	}
	return cmp.Or(strings.Compare(string(a.Edge.Kind), string(b.Edge.Kind)), cmp.Compare(weakness(a), weakness(b)))
}

func relates(sorted []Arc, to Vertex) bool {
	_, found := slices.BinarySearchFunc(sorted, to, func(arc Arc, to Vertex) int {
		return cmp.Or(cmp.Compare(arc.To, to), cmp.Compare(arc.Edge.Kind, sdk.Related))
	})
	return found
}

// groupArcs is a stable counting sort of arcs. It also returns where the arcs of each vertex start.
func groupArcs(arcs []Arc, vertices Vertex, key func(Arc) Vertex) ([]Arc, []int32) {
	grouped := make([]Arc, len(arcs))
	start := make([]int32, vertices+2)
	for _, arc := range arcs {
		start[key(arc)+2]++
	}
	for i := 2; i < len(start); i++ {
		start[i] += start[i-1]
	}
	for _, arc := range arcs {
		next := &start[key(arc)+1]
		grouped[*next] = arc
		*next++
	}
	return grouped, start[:vertices+1]
}
