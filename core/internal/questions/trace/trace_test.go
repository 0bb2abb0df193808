package trace_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/questions/trace"
	"github.com/spectool/spectool/sdk"
)

func TestAFileAndAPackageHaveTheirImporters(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("src/a.ts>@lodash src/b.ts>@lodash src/b.ts>src/a.ts")}
	file := asktest.Result[*trace.Result](t, project, "trace file=a.ts")
	asktest.Equal(t, "outgoing", file.Outgoing, []trace.Relation{{File: "lodash", Kind: sdk.Imports}})
	asktest.Equal(t, "incoming", file.Incoming, []trace.Relation{{File: "src/b.ts", Kind: sdk.Imports}})
	asktest.Equal(t, "importers of lodash", asktest.Result[*trace.Result](t, project, "trace file=lodash").BlastRadius, 2)
	project.Golden(t, "file", "trace file=a.ts")
}
