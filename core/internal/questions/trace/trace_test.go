package trace_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
)

func TestAFileAndAPackageHaveTheirImporters(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("src/a.ts>@lodash src/b.ts>@lodash src/b.ts>src/a.ts")}
	project.Expect(t, "trace file=a.ts", "src/a.ts is needed by 1 file.", "lodash (imports)")
	project.Expect(t, "trace file=lodash", "lodash is needed by 2 files.")
}
