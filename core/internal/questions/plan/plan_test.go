package plan_test

import (
	"fmt"
	"strings"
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

func TestAStageThatBlocksNamesWhatItWaitsFor(t *testing.T) {
	project := asktest.TaskList("f f/T3>f/phase-1 f/phase-1>f/T0:done f/phase-1>f/T1 f/phase-1>f/T2")
	project.Expect(t, "plan", "phase-1 (T1 and 1 more)")
}

func TestALongPlanOfTasksSaysHowToGetLess(t *testing.T) {
	words := []string{"f"}
	for number := range 41 {
		words = append(words, fmt.Sprint("f/T", number))
	}
	project := asktest.TaskList(strings.Join(words, " "))
	project.Expect(t, "plan", "42 unfinished", "41 of these are tasks", "specs-only")
	project.Expect(t, "plan tasks", "42 unfinished", "!specs-only")
	project.Expect(t, "plan specs-only", "1 unfinished", "!T1")
	asktest.TaskList("f f/T1").Expect(t, "plan", "2 unfinished", "!specs-only")
}

func TestATaskIsFoundByAShortNameOfItsSpec(t *testing.T) {
	project := asktest.TaskList("12-login 12-login/T2>12-login/T1 13-logout 13-logout/T2")
	project.Expect(t, "plan target=012/t2", "2 unfinished", "12-login/T1", "!13-")
}

func TestAVeryLongCriticalPathShowsItsEnds(t *testing.T) {
	var words []string
	for number := range 1000 {
		words = append(words, fmt.Sprintf("s%d>s%d", number+1, number))
	}
	asktest.Project{Reply: asktest.Sketch(strings.Join(words, " "))}.Expect(t, "plan", "s0 → s1 →", "s9 → (981 more) → s991 →", "→ s1000\n")
}
