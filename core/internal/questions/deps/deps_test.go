package deps_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/sdk"
)

var code = asktest.Project{
	Reply: asktest.Sketch("src/ui/page.ts>src/core/a.ts src/core/a.ts>src/core/b.ts src/core/b.ts>src/util.ts main.ts>src/ui/page.ts"),
}

func TestAFolderStandsForItsFiles(t *testing.T) {
	code.Expect(t, "deps ref=src/core", "→ src/util.ts", "← src/ui/page.ts", "!src/core/b.ts")
	code.Expect(t, "deps ref=src/core/ mode=impact", "Changing this folder affects 2 files")
}

func TestTheImpactOfAFileIsItsDependents(t *testing.T) {
	code.Expect(t, "deps ref=src/ui/page.ts mode=impact", "Changing this file affects 1 file:")
	asktest.Project{Reply: asktest.Sketch("a>b b>c")}.Expect(t, "deps ref=b mode=impact", "Changing this spec affects 2 specs:")
}

func TestDepthCountsWhatItLeavesOut(t *testing.T) {
	code.Expect(t, "deps ref=main.ts mode=upstream depth=1", "3 more beyond depth 1", "!src/util.ts")
}

func TestASpecWithTasksSaysSo(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a b")}
	project.Reply.Nodes[0].HasTasks = true
	project.Expect(t, "deps ref=a", "It has tasks")
	project.Expect(t, "deps ref=b", "!It has tasks")
}

func TestAFileThatAFolderImportsIsNotAlsoListedAsUsed(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("src/a.go>x.go src/b.go>x.go src/b.go>y.go")}
	project.Reply.Edges[1].Kind, project.Reply.Edges[2].Kind = sdk.Uses, sdk.Uses
	project.Expect(t, "deps ref=src/", "→ x.go", "No Import:\n  → y.go")
}
