package show

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
)

// addTests lists every test that can see a change to the subject's paths, each of which has a weight.
// First come those that are among the paths, are named after one, or import one that few others do.
func (s *subject) addTests(weights []float64) filler {
	tests, closeness := footprint.Tests(s.graph, s.paths), map[core.Vertex]float64{}
	for i, id := range s.paths {
		v, known := s.graph.ByID(id)
		if !known {
			continue
		}
		closeness[v] += 2 * weights[i]
		importers, stem := list.Filter(s.graph.In(v), s.isImport), stemOf(id)
		for _, arc := range importers {
			closeness[arc.From] += weights[i] / float64(len(importers))
			if name := stemOf(s.graph.ID(arc.From)); strings.Contains(name, stem) {
				closeness[arc.From] += weights[i] * float64(len(stem)+1) / float64(len(name)+1)
			}
		}
	}
	slices.SortStableFunc(tests, func(a, b core.Vertex) int { return cmp.Compare(closeness[b], closeness[a]) })
	return addList(s, &s.kept.Tests, view.IDs(s.graph, tests), "tests", "").atMost(shortList)
}

func stemOf(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return strings.ToLower(stem)
}
