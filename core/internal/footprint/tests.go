package footprint

import (
	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/selection"
	"github.com/spectool/spectool/core/internal/sourcefile"
)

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
			subjects[sourcefile.Subject(graph.Node(v).ID)] = true
			if isTest(v) {
				own = append(own, v)
			}
		}
	}
	for _, visit := range graph.Walk(starts, core.Downstream, selection.Dependencies(graph)) {
		switch v := visit.Vertex; {
		case isTest(v) && subjects[sourcefile.Subject(graph.Node(v).ID)]:
			named = append(named, v)
		case isTest(v):
			others = append(others, v)
		}
	}
	return append(append(own, named...), others...)
}
