package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/questions/plan"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

func TestWorkIsOrderedIntoPhases(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("d>b d>c b>a c>old:done e")}
	result := asktest.Result[*plan.Result](t, project, "plan")
	phases := list.Map(result.Phases, func(phase []core.Vertex) []string { return view.IDs(result.Graph, phase) })
	asktest.Equal(t, "phases", phases, [][]string{{"a", "c", "e"}, {"b"}, {"d"}})
	asktest.Equal(t, "critical path", view.IDs(result.Graph, result.Critical), []string{"a", "b", "d"})
	asktest.Equal(t, "work for b", workOf(t, project, "plan target=b"), []string{"a", "b"})
}

func workOf(t *testing.T, project asktest.Project, line string) []string {
	t.Helper()
	result := asktest.Result[*plan.Result](t, project, line)
	return view.IDs(result.Graph, result.Work)
}

func TestADeadlockFailsOnlyAGate(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a>b b>a c>gone d>c e")}
	result := asktest.Result[*plan.Result](t, project, "plan")
	asktest.Equal(t, "causes", list.Map(result.Deadlocks, result.Cause), []string{"cycle", "cycle", "missing: gone", "waiting on c"})
	project.Golden(t, "deadlocks", "plan")
	for line, want := range map[string]bool{"plan": false, "plan fail": true, "plan target=e fail": false} {
		answer, _ := project.Ask(t, line)
		asktest.Equal(t, line+" failed", answer.Failed, want)
	}
}

func TestAnOmittedTargetIsFixedAsItsSourceSays(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a>gone")}
	project.Reply.Omitted = []sdk.Omission{{Reference: "gone", Reason: "is a draft", Fix: "promote the draft"}}
	result := asktest.Result[*plan.Result](t, project, "plan")
	asktest.Equal(t, "fixes", list.Map(result.Deadlocks, result.Fix), []string{"promote the draft"})
}

func TestTasksNameTheirSpecOnceAndAStageWhatItWaitsFor(t *testing.T) {
	asktest.TaskList("f f/T3>f/phase-1 f/phase-1>f/T0:done f/phase-1>f/T1 f/phase-1>f/T2").Golden(t, "stage", "plan")
}

func TestALongPlanOfTasksSaysHowToGetLess(t *testing.T) {
	words := []string{"f"}
	for number := range 41 {
		words = append(words, fmt.Sprint("f/T", number))
	}
	project := asktest.TaskList(strings.Join(words, " "))
	opening := func(project asktest.Project, line string) []sdk.Line {
		return asktest.Result[*plan.Result](t, project, line).Report()[0].Lines
	}
	const hint = "41 of these are tasks. Name a spec to plan only that, or add specs-only."
	asktest.Equal(t, "hint", opening(project, "plan")[1][0].Text, hint)
	asktest.Equal(t, "lines if tasks were asked for", len(opening(project, "plan tasks")), 1)
	asktest.Equal(t, "lines of a short plan", len(opening(asktest.TaskList("f f/T1"), "plan")), 1)
	asktest.Equal(t, "work", workOf(t, project, "plan specs-only"), []string{"f"})
}

func TestATaskIsFoundByAShortNameOfItsSpec(t *testing.T) {
	project := asktest.TaskList("12-login 12-login/T2>12-login/T1 13-logout 13-logout/T2")
	asktest.Equal(t, "work", workOf(t, project, "plan target=012/t2"), []string{"12-login/T1", "12-login/T2"})
}

func TestAVeryLongCriticalPathShowsItsEnds(t *testing.T) {
	var words []string
	for number := range 1000 {
		words = append(words, fmt.Sprintf("s%d>s%d", number+1, number))
	}
	_, text := asktest.Project{Reply: asktest.Sketch(strings.Join(words, " "))}.Ask(t, "plan")
	_, path, _ := strings.Cut(text, "Critical Path:\n")
	asktest.Golden(t, "long-path", path)
}
