package why_test

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/questions/why"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// expectChain checks the ids on the chain, and whether it runs only the other way.
func expectChain(t *testing.T, project asktest.Project, from, to, want string) {
	t.Helper()
	result := asktest.Result[*why.Result](t, project, "why from="+from+" to="+to)
	got := strings.Join(view.IDs(result.Graph, result.Path), " ")
	if result.Reversed {
		got = "reversed"
	}
	asktest.Equal(t, from+" to "+to, got, want)
}

func TestChainsBetweenFolders(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("src/serve/a.ts>src/serve/b.ts src/serve/b.ts>src/mid.ts src/mid.ts>src/core/c.ts")}
	expectChain(t, project, "src/serve", "src/core", "src/serve/b.ts src/mid.ts src/core/c.ts")
	project.Golden(t, "folders", "why from=src/serve to=src/core")
	expectChain(t, project, "src/core", "src/serve", "reversed")
	project.Golden(t, "reversed", "why from=src/core to=src/serve")
	expectChain(t, project, "src", "src/core", "src/mid.ts src/core/c.ts")
	expectChain(t, project, "src/serve", "src/serve", "")
}

func TestASpecsOwnCycle(t *testing.T) {
	expectChain(t, asktest.Project{Reply: asktest.Sketch("a>b b>a a>a")}, "a", "a", "a b a")
}

func TestNoChainIsClaimedOnlyOfWhatWasRead(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a b")}
	project.Reply.Diagnostics = []sdk.Diagnostic{{Severity: sdk.SeverityError, Code: sdk.CodeUnreadableFile, File: "c.md"}}
	project.Golden(t, "incomplete", "why from=a to=b")
}

func TestAUseWithNoImportIsAChain(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("sum_test.go>sum.go")}
	project.Reply.Edges[0].Kind = sdk.Uses
	expectChain(t, project, "sum_test.go", "sum.go", "sum_test.go sum.go")
}

func TestWorkNeedsTheTasksOfWhatItDependsOn(t *testing.T) {
	reply := asktest.Sketch("ship>build pack label code polish")
	for i, parent := range []string{"ship", "ship", "build", "build"} {
		task := &reply.Nodes[2+i]
		task.Kind = sdk.KindTask
		task.Optional = task.ID == "polish"
		reply.Edges = append(reply.Edges, sdk.Edge{
			From: task.ID, To: parent, Kind: sdk.ChildOf, Role: sdk.RoleHierarchy, Marks: sdk.MarkInheritsBlockers,
		})
	}
	project := asktest.Project{Reply: reply}
	expectChain(t, project, "pack", "code", "pack ship build code")
	project.Golden(t, "tasks", "why from=pack to=code")
	expectChain(t, project, "pack", "polish", "")
	expectChain(t, project, "pack", "label", "")
	expectChain(t, project, "pack", "ship", "reversed")
	expectChain(t, project, "ship", "ship", "ship")
	project.Golden(t, "no-cycle", "why from=ship to=ship")
}
