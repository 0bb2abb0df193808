package footprint

import (
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/selection"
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
			subjects[testSubject(graph.Node(v).ID)] = true
			if isTest(v) {
				own = append(own, v)
			}
		}
	}
	for _, visit := range graph.Walk(starts, core.Downstream, selection.Dependencies(graph)) {
		switch v := visit.Vertex; {
		case isTest(v) && subjects[testSubject(graph.Node(v).ID)]:
			named = append(named, v)
		case isTest(v):
			others = append(others, v)
		}
	}
	return append(append(own, named...), others...)
}

// testSubject returns the same word for a file and for a test that is named after it.
func testSubject(file string) string {
	name := strings.TrimPrefix(stem(file), "test_")
	for _, suffix := range []string{"_test", "_tests", "_spec", "Test", "Tests"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", ""))
}
