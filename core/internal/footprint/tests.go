package footprint

import (
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// Scanned returns a test for the files that a source of code gave. It is false for
// a path that is in the graph only because a spec names it. It is not for concurrent use.
func Scanned(graph *core.Graph) func(core.Vertex) bool {
	hasFiles := map[*core.Part]bool{}
	return func(v core.Vertex) bool {
		part := graph.Origin(v)
		if graph.Node(v).Kind != sdk.KindFile || part.Reply == nil {
			return false
		}
		if _, known := hasFiles[part]; !known {
			hasFiles[part] = slices.ContainsFunc(part.Reply.Nodes, func(node sdk.Node) bool { return node.Kind == sdk.KindFile })
		}
		return hasFiles[part]
	}
}

// Reaches follows one file's dependency on another, whether or not an import states it.
func Reaches(graph *core.Graph) core.Follow {
	return func(arc core.Arc) bool {
		return (core.Dependencies(arc) || arc.Edge.Kind == sdk.Uses) && graph.Node(arc.From).Kind == sdk.KindFile
	}
}

// Tests returns every test that can see a change to some files, which are ids.
// Those among the files come first, then those named after one, then the nearest.
// It needs neither bodies nor history.
func Tests(graph *core.Graph, files []string) []core.Vertex {
	var starts, own, named, others []core.Vertex
	subjects := map[string]bool{}
	seen := map[core.Vertex]bool{}
	isTest := func(v core.Vertex) bool { return graph.Node(v).Test || graph.Node(v).HoldsTests }
	for _, id := range files {
		if v, known := graph.ByID(id); known && !seen[v] && !graph.Node(v).Kind.IsWork() {
			starts = append(starts, v)
			seen[v] = true
			subjects[testSubject(graph.Node(v).ID)] = true
			if isTest(v) {
				own = append(own, v)
			}
		}
	}
	for _, visit := range graph.Walk(starts, core.Downstream, Reaches(graph)) {
		switch v := visit.Vertex; {
		case isTest(v) && subjects[testSubject(graph.Node(v).ID)]:
			named = append(named, v)
		case isTest(v):
			others = append(others, v)
		}
	}
	return append(append(own, named...), others...)
}
