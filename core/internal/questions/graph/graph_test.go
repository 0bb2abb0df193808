package graph_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/questions/graph"
	"github.com/spectool/spectool/core/internal/view"
)

func TestArchivedSpecsAreCountedUnlessAskedFor(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a>b a>old:archived")}
	result := asktest.Result[*graph.Result](t, project, "graph")
	asktest.Equal(t, "specs", view.IDs(result.Graph, result.Specs), []string{"a", "b"})
	asktest.Equal(t, "hidden", result.Hidden, 1)
	asktest.Equal(t, "what a depends on", result.Relations(result.Specs[0]).DependsOn, []string{"b"})
	project.Golden(t, "adjacency-list", "graph")
	project.Golden(t, "edge-list", "graph archived shape=edge-list")
}
