package deps_test

import (
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/questions/deps"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

var code = asktest.Project{
	Reply: asktest.Sketch("src/ui/page.ts>src/core/a.ts src/core/a.ts>src/core/b.ts src/core/b.ts>src/util.ts main.ts>src/ui/page.ts"),
}

func ids(result *deps.Result, visits []core.Visit) []string {
	return view.IDs(result.Graph, view.Vertices(visits))
}

func TestAFolderStandsForItsFiles(t *testing.T) {
	result := asktest.Result[*deps.Result](t, code, "deps ref=src/core")
	asktest.Equal(t, "upstream", ids(result, result.Upstream.Found), []string{"src/util.ts"})
	asktest.Equal(t, "downstream", ids(result, result.Downstream.Found), []string{"src/ui/page.ts"})
	code.Golden(t, "folder-impact", "deps ref=src/core/ mode=impact")
}

func TestTheImpactOfAFileIsItsDependents(t *testing.T) {
	asktest.Equal(t, "of a file", asktest.Result[*deps.Result](t, code, "deps ref=src/ui/page.ts mode=impact").Total(), 1)
	specs := asktest.Project{Reply: asktest.Sketch("a>b b>c")}
	asktest.Equal(t, "of a spec", asktest.Result[*deps.Result](t, specs, "deps ref=b mode=impact").Total(), 2)
}

func TestDepthCountsWhatItLeavesOut(t *testing.T) {
	const line = "deps ref=main.ts mode=upstream depth=1"
	result := asktest.Result[*deps.Result](t, code, line)
	asktest.Equal(t, "upstream", ids(result, result.Upstream.Found), []string{"src/ui/page.ts"})
	asktest.Equal(t, "beyond", result.Upstream.Beyond, 3)
	code.Golden(t, "depth", line)
}

func TestASpecSaysItsCycleAndThatItHasTasks(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a>b b>a a>gone")}
	project.Reply.Nodes[0].HasTasks = true
	result := asktest.Result[*deps.Result](t, project, "deps ref=a")
	asktest.Equal(t, "cycle", result.Cycle, []string{"a", "b", "a"})
	asktest.Equal(t, "missing", ids(result, result.Upstream.Missing), []string{"gone"})
	project.Golden(t, "with-tasks", "deps ref=a")
	project.Golden(t, "without-tasks", "deps ref=b")
}

func TestAFileThatAFolderImportsIsNotAlsoListedAsUsed(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("src/a.go>x.go src/b.go>x.go src/b.go>y.go")}
	project.Reply.Edges[1].Kind = sdk.Uses
	project.Reply.Edges[2].Kind = sdk.Uses
	result := asktest.Result[*deps.Result](t, project, "deps ref=src/")
	asktest.Equal(t, "imports", ids(result, result.Upstream.Found), []string{"x.go"})
	asktest.Equal(t, "uses", ids(result, result.Uses), []string{"y.go"})
}
