package cycles_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/questions/cycles"
	"github.com/spectool/spectool/core/internal/view"
)

var tangled = asktest.Project{
	Reply: asktest.Sketch("ui/a.ts>db/b.ts db/b.ts>db/c.ts db/c.ts>ui/a.ts db/b.ts>ui/a.ts " +
		"ui/d.ts>db/c.ts ui/d.ts>db/b.ts x.ts>y.ts y.ts~x.ts"),
}

func TestCyclesAreCountedAndListedShortestFirst(t *testing.T) {
	result := asktest.Result[*cycles.Result](t, tangled, "cycles max-cycles=2")
	asktest.Equal(t, "total", result.Total(), 3)
	asktest.Equal(t, "exact", result.Exact, true)
	listed := list.Map(result.Cycles(), func(cycle cycles.Cycle) []string {
		return append(view.IDs(result.Graph, cycle.Members), cycle.Harmless)
	})
	asktest.Equal(t, "cycles", listed, [][]string{{"db/b.ts", "ui/a.ts", ""}, {"x.ts", "y.ts", "type-only"}})
	tangled.Golden(t, "files", "cycles max-cycles=2")
}

func TestACutBetweenFoldersHasEveryPlace(t *testing.T) {
	result := asktest.Result[*cycles.Result](t, tangled, "cycles collapse=1")
	asktest.Equal(t, "cuts", len(result.Cuts), 1)
	asktest.Equal(t, "places", result.Cut(result.Cuts[0]).Places, []string{"db/b.ts:4", "db/c.ts:3"})
	tangled.Golden(t, "folders", "cycles collapse=1")
}
