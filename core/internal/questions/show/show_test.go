package show_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/questions/show"
	"github.com/spectool/spectool/sdk"
)

// large is a spec with a long text and 200 tasks, of which the first 100 are done.
func large() asktest.Project {
	reply := asktest.Sketch("big")
	reply.Nodes[0].Body = []sdk.Passage{{File: "big.md", Line: 1, Text: "# Big\n\n## Overview\n\nIt is big.\n\n## Background\n\n" +
		strings.Repeat("Long ago, \"things\" were otherwise.\n\n", 2000) + "## Acceptance Criteria\n\n- It works.\n"}}
	for i := range 200 {
		task := sdk.Node{ID: fmt.Sprint("big/", i), Kind: sdk.KindTask, Title: fmt.Sprint("Step ", i), Status: "open", File: "tasks.md"}
		if task.State = sdk.StateOpen; i < 100 {
			task.State = sdk.StateDone
		}
		reply.Nodes = append(reply.Nodes, task)
		reply.Edges = append(reply.Edges, sdk.Edge{From: task.ID, To: "big", Kind: sdk.ChildOf, Role: sdk.RoleHierarchy})
	}
	return asktest.Project{Reply: reply}
}

func ask(t *testing.T, project asktest.Project, arguments string) show.Output {
	t.Helper()
	return asktest.Result[*show.Result](t, project, "show "+arguments).Output()
}

func TestTheAnswerFillsItsBudget(t *testing.T) {
	for _, budget := range []int{400, 1000, 4000, 9000} {
		line := fmt.Sprint("show ref=big budget=", budget)
		_, document := large().Render(t, line, engine.Output{Format: "json"})
		_, text := large().Ask(t, line)
		if len(document) > 4*budget || len(document) < 3*budget || len(text) > 4*budget {
			t.Errorf("%d tokens gave %d bytes of JSON and %d of text", budget, len(document), len(text))
		}
	}
}

func TestASmallBudgetKeepsCriteriaAndOpenTasks(t *testing.T) {
	large().Golden(t, "small-budget", "show ref=big budget=500")
	large().Golden(t, "no-budget-left", "show ref=big budget=1")
	whole := ask(t, large(), "ref=big budget=0")
	asktest.Equal(t, "tasks", len(*whole.Tasks), 200)
	asktest.Equal(t, "cuts", len(whole.Cut), 0)
}

func TestATaskComesWithWhatItsSpecAsks(t *testing.T) {
	task := ask(t, large(), "ref=big/150")
	asktest.Equal(t, "parent", task.Parent.ID, "big")
	asktest.Equal(t, "context", task.Context, "# Big\n\n## Overview\n\nIt is big.\n\n[…]\n\n## Acceptance Criteria\n\n- It works.")
}

func TestItSaysWhyWorkWaits(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("stage>a stage>b:done late>stage held lost>gone")}
	project.Reply.Nodes[0].Kind = sdk.KindStage
	project.Reply.Nodes[0].Title = "Setup"
	project.Reply.Nodes[4].Hold = "it is deferred"
	for ref, want := range map[string]string{
		"late": "blocked: waits for a (Setup)",
		"a":    "ready: nothing blocks it",
		"held": "blocked: on hold: it is deferred",
	} {
		got := ask(t, project, "ref="+ref)
		asktest.Equal(t, ref, string(got.Readiness)+": "+got.Reason, want)
	}
	for _, ref := range []string{"late", "lost", "stage"} {
		project.Golden(t, ref, "show ref="+ref)
	}
	asktest.Equal(t, "what needs a", (*ask(t, project, "ref=a").NeededBy)[0].ID, "late")
}

func TestAFileAndAFolder(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("src/a.ts>src/b.ts main.ts>src/b.ts any.test.ts>src/b.ts b.test.ts>src/b.ts")}
	project.Reply.Nodes[1].Symbols = []sdk.Symbol{{Name: "total", Kind: "function", Line: 7}}
	project.Reply.Nodes[3].Test = true
	project.Reply.Nodes[4].Test = true
	asktest.Equal(t, "tests", *ask(t, project, "ref=b.ts").Tests, []string{"b.test.ts", "any.test.ts"})
	project.Golden(t, "file", "show ref=b.ts")
	project.Golden(t, "folder", "show ref=src")
}

func TestAFileOfWhichOnlySymbolsAreKnown(t *testing.T) {
	project := asktest.Project{Reply: &sdk.LoadReply{}}
	project.Reply.Nodes = []sdk.Node{
		{ID: "src/a.rs:late", Kind: sdk.KindSymbol, Title: "late", File: "src/a.rs", Line: 9},
		{ID: "src/a.rs:soon", Kind: sdk.KindSymbol, Title: "soon", File: "src/a.rs", Line: 2},
	}
	project.Golden(t, "only-symbols", "show ref=a.rs")
	asktest.Equal(t, "title", ask(t, project, "ref=src").Title, "1 file")
}

func TestATaskIsTickedOnlyIfItWasDone(t *testing.T) {
	project := asktest.TaskList("a:done a/T1:done a/T2")
	project.Golden(t, "left-open", "show ref=a")
}

func TestAReferenceNamesItsFileUnlessThatIsTheMainOne(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("add-cart add-tax add-vat")}
	project.Reply.Nodes[1].Body = []sdk.Passage{{File: "add-tax.md", Line: 3, Text: "See add-cart.\n"}}
	project.Reply.Nodes[2].Body = []sdk.Passage{{File: "vat/design.md", Line: 8, Text: "See add-cart.\n"}}
	project.Golden(t, "references", "show ref=add-cart")
}

func TestATaskComesWithTheRequirementsThatItCites(t *testing.T) {
	project := large()
	project.Reply.Nodes[0].Body[0].Text = "# Big\n\n### Requirement 1\n\n#### Acceptance Criteria\n\n1. It opens.\n\n" +
		"### Requirement 12: End\n\n#### Acceptance Criteria\n\n1. It closes.\n\n### User Story 2 - Wait\n\nIt idles.\n"
	for text, want := range map[string][]string{
		"_Requirements: 12.1, 30.2_": {"It closes."},
		"[US2] Add a timer":          {"It idles."},
		"_Requirements: 30.2_":       {"It opens.", "It closes.", "It idles."},
	} {
		project.Reply.Nodes[151].Body = []sdk.Passage{{File: "tasks.md", Line: 1, Text: text}}
		asktest.Equal(t, text, regexp.MustCompile(`It \w+\.`).FindAllString(ask(t, project, "ref=big/150").Context, -1), want)
	}
}
