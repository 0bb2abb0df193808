package plan_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/sdk"
)

func TestADeadlockFailsOnlyAGate(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a>b b>a c>gone d>c e")}
	project.Expect(t, "plan", "5 unfinished: 1 ready, 0 blocked, 4 deadlocked; 1 phase.", "missing: gone", "waiting on c")
	asked, _ := project.Ask(t, "plan")
	gated, _ := project.Ask(t, "plan fail")
	narrowed, _ := project.Ask(t, "plan target=e fail")
	if asked.Failed || !gated.Failed || narrowed.Failed {
		t.Errorf("failed: %t with no gate, %t with one, %t for e alone", asked.Failed, gated.Failed, narrowed.Failed)
	}
}

func TestAListOfTasksNamesTheirSpecOnce(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("f f/T1 f/T2 other/x other/y")}
	for _, at := range []int{1, 2} {
		task := &project.Reply.Nodes[at]
		task.Kind, project.Reply.Edges = sdk.KindTask, append(project.Reply.Edges, sdk.Edge{From: task.ID, To: "f", Kind: sdk.ChildOf})
	}
	project.Expect(t, "plan tasks", "f, T1, T2, other/x, other/y")
}

func TestAnOmittedTargetIsFixedAsItsSourceSays(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a>gone")}
	project.Reply.Omitted = []sdk.Omission{{Reference: "gone", Reason: "is a draft", Fix: "promote the draft"}}
	project.Expect(t, "plan", "promote the draft", "!remove the dependency")
}
