package graph_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
)

func TestArchivedSpecsAreCountedUnlessAskedFor(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a>b a>old:archived")}
	project.Expect(t, "graph", "2 specs. 1 archived not shown", "!old")
	project.Expect(t, "graph archived shape=edge-list", "3 specs.", "depends_on  old")
}
