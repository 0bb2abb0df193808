package show

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/internal/view"
)

// addTests lists every test that can see a change to the subject's paths, each of which has a weight.
// First come those that are among the paths, are named after one, or import one that few others do.
func (r *Result) addTests(weights []float64) filler {
	tests := footprint.Tests(r.graph, r.paths)
	closeness := map[core.Vertex]float64{}
	for i, id := range r.paths {
		v, known := r.graph.ByID(id)
		if !known {
			continue
		}
		closeness[v] += 2 * weights[i]
		importers := list.Filter(r.graph.In(v), r.isImport)
		stem := strings.ToLower(sourcefile.Stem(id))
		for _, arc := range importers {
			closeness[arc.From] += weights[i] / float64(len(importers))
			if name := strings.ToLower(sourcefile.Stem(r.graph.ID(arc.From))); strings.Contains(name, stem) {
				closeness[arc.From] += weights[i] * float64(len(stem)+1) / float64(len(name)+1)
			}
		}
	}
	slices.SortStableFunc(tests, func(a, b core.Vertex) int { return cmp.Compare(closeness[b], closeness[a]) })
	return addList(r, &r.kept.Tests, view.IDs(r.graph, tests), "tests", "").atMost(shortList)
}
