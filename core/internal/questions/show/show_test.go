package show_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/view"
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

func TestTheAnswerFillsItsBudgetWithWhatMattersMost(t *testing.T) {
	for _, budget := range []int{400, 1000, 4000, 9000} {
		answer, text := large().Ask(t, fmt.Sprint("show ref=big budget=", budget))
		if size := view.IndentedBytes(answer.Document(), 0); size > 4*budget || size < 3*budget || len(text) > 4*budget {
			t.Errorf("%d tokens gave %d bytes of JSON and %d of text", budget, size, len(text))
		}
	}
	large().Expect(t, "show ref=big budget=1000", "It works.", "It is big.", "[ ] big/100 Step 100 (ready)", "!Long ago", "![x]",
		"text: Background; see big.md:7", "finished tasks (100); see tasks.md")
	large().Expect(t, "show ref=big budget=0", "[x] big/99 ", "[ ] big/199 ", "!Left out")
	large().Expect(t, "show ref=big budget=1", "big: BIG", "open tasks (100)")
}

func TestATaskComesWithWhatItsSpecAsks(t *testing.T) {
	large().Expect(t, "show ref=big/150", "Part of: big", "From its spec:", "It works.", "!Long ago")
}

func TestItSaysWhyWorkWaits(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("stage>a stage>b:done late>stage held lost>gone")}
	project.Reply.Nodes[0].Kind, project.Reply.Nodes[0].Title = sdk.KindStage, "Setup"
	project.Reply.Nodes[4].Hold = "it is deferred"
	project.Expect(t, "show ref=late", "Blocked: waits for a (Setup)", "→ a [open]", "!→ b")
	project.Expect(t, "show ref=a", "Ready: nothing blocks it", "← late")
	project.Expect(t, "show ref=held", "Blocked: on hold: it is deferred")
	project.Expect(t, "show ref=lost", "Deadlocked: waits for gone; missing: gone; fix: ")
	project.Expect(t, "show ref=stage", "[ ] a ", "[x] b ")
}

func TestAFileAndAFolder(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("src/a.ts>src/b.ts main.ts>src/b.ts any.test.ts>src/b.ts b.test.ts>src/b.ts")}
	project.Reply.Nodes[1].Symbols = []sdk.Symbol{{Name: "total", Kind: "function", Line: 7}}
	project.Reply.Nodes[3].Test, project.Reply.Nodes[4].Test = true, true
	project.Expect(t, "show ref=b.ts", "7     total  function", "← main.ts:2\n  ← src/a.ts:1", "b.test.ts\n  any.test.ts")
	project.Expect(t, "show ref=src", "src: 2 files", "src/b.ts  3", "← main.ts", "!← src/a.ts")
}

func TestAFileOfWhichOnlySymbolsAreKnown(t *testing.T) {
	project := asktest.Project{Reply: &sdk.LoadReply{}}
	project.Reply.Nodes = []sdk.Node{
		{ID: "src/a.rs:late", Kind: sdk.KindSymbol, Title: "late", File: "src/a.rs", Line: 9},
		{ID: "src/a.rs:soon", Kind: sdk.KindSymbol, Title: "soon", File: "src/a.rs", Line: 2},
	}
	project.Expect(t, "show ref=a.rs", "src/a.rs\n", "2     soon\n  9     late")
	project.Expect(t, "show ref=src", "src: 1 file")
}

func TestATaskIsTickedOnlyIfItWasDone(t *testing.T) {
	project := large()
	project.Reply.Nodes[0].State = sdk.StateDone
	project.Expect(t, "show ref=big budget=0", "[x] big/99 Step 99\n", "[ ] big/100 Step 100 (left open in finished work)")
}

func TestAReferenceNamesItsFileUnlessThatIsTheMainOne(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("add-cart add-tax add-vat")}
	project.Reply.Nodes[1].Body = []sdk.Passage{{File: "add-tax.md", Line: 3, Text: "See add-cart.\n"}}
	project.Reply.Nodes[2].Body = []sdk.Passage{{File: "vat/design.md", Line: 8, Text: "See add-cart.\n"}}
	project.Expect(t, "show ref=add-cart", "ADD-TAX (line 3)", "ADD-VAT (vat/design.md:8)")
}

func TestATaskComesWithTheRequirementsThatItCites(t *testing.T) {
	project := large()
	project.Reply.Nodes[0].Body[0].Text = "# Big\n\n### Requirement 1\n\n#### Acceptance Criteria\n\n1. It opens.\n\n" +
		"### Requirement 12: End\n\n#### Acceptance Criteria\n\n1. It closes.\n\n### User Story 2 - Wait\n\nIt idles.\n"
	for text, pieces := range map[string][]string{
		"_Requirements: 12.1, 30.2_": {"It closes.", "!It opens.", "!It idles."},
		"[US2] Add a timer":          {"It idles.", "!It opens.", "!It closes."},
		"_Requirements: 30.2_":       {"It opens.", "It closes."},
	} {
		project.Reply.Nodes[151].Body = []sdk.Passage{{File: "tasks.md", Line: 1, Text: text}}
		project.Expect(t, "show ref=big/150", pieces...)
	}
}
