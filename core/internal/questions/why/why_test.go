package why_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/sdk"
)

func TestChainsBetweenFolders(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("src/serve/a.ts>src/serve/b.ts src/serve/b.ts>src/mid.ts src/mid.ts>src/core/c.ts")}
	project.Expect(t, "why from=src/serve to=src/core", "src/serve needs src/core in 2 steps", "src/serve/b.ts:2", "!a.ts")
	project.Expect(t, "why from=src/core to=src/serve", "does not need src/serve, but is needed by it.")
	project.Expect(t, "why from=src to=src/core", "in 1 step", "src/mid.ts")
	project.Expect(t, "why from=src/serve to=src/serve", "is on no cycle")
}

func TestASpecsOwnCycle(t *testing.T) {
	asktest.Project{Reply: asktest.Sketch("a>b b>a a>a")}.Expect(t, "why from=a to=a", "in 2 steps")
}

func TestNoChainIsClaimedOnlyOfWhatWasRead(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a b")}
	project.Reply.Diagnostics = []sdk.Diagnostic{{Severity: sdk.SeverityError, Code: sdk.CodeUnreadableFile, File: "c.md"}}
	project.Expect(t, "why from=a to=b", "Incomplete: could not read c.md.", "a does not need b in what could be read.")
}

func TestAUseWithNoImportIsAChain(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("sum_test.go>sum.go")}
	project.Reply.Edges[0].Kind = sdk.Uses
	project.Expect(t, "why from=sum_test.go to=sum.go", "in 1 step", "(uses, sum_test.go:1)")
}

func TestWorkNeedsTheTasksOfWhatItDependsOn(t *testing.T) {
	reply := asktest.Sketch("ship>build pack label code polish")
	for i, parent := range []string{"ship", "ship", "build", "build"} {
		task := &reply.Nodes[2+i]
		task.Kind, task.Optional = sdk.KindTask, task.ID == "polish"
		reply.Edges = append(reply.Edges, sdk.Edge{
			From: task.ID, To: parent, Kind: sdk.ChildOf, Role: sdk.RoleHierarchy, Marks: sdk.MarkInheritsBlockers,
		})
	}
	project := asktest.Project{Reply: reply}
	project.Expect(t, "why from=pack to=code", "in 3 steps", "→ ship", "→ build", "→ code [open] (has_task, code.md:1)")
	project.Expect(t, "why from=pack to=polish", "pack does not need polish.")
	project.Expect(t, "why from=pack to=label", "pack does not need label.")
	project.Expect(t, "why from=pack to=ship", "does not need ship, but is needed by it")
	project.Expect(t, "why from=ship to=ship", "is on no cycle")
}
