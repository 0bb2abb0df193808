package speckit

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

const openTasks = sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentOpenTasks

func TestOpenTasksLeaveOutWhatBearsOnNoUnfinishedWork(t *testing.T) {
	reply := fixture.Load(t, New(), fixture.Project(t, sample.Files), openTasks)
	fixture.Equal(t, fixture.States(reply, sdk.KindTask),
		prefix+"T002 open", prefix+"T003 open", prefix+"T004 open", prefix+"T005 open", prefix+"T006 open")
	fixture.Same(t, fixture.Node(t, reply, prefix+"phase-1").State, sdk.StateDone)
}

func TestOpenTasksKeepAllThatAPlanRestsOn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		list := randomList(random)
		root := fixture.Project(t, map[string]string{tasksFile: list})
		whole, open := fixture.Load(t, New(), root, openTasks&^sdk.ContentOpenTasks), fixture.Load(t, New(), root, openTasks)
		fixture.Sound(t, open)
		fixture.Equal(t, fixture.Problems(open), fixture.Problems(whole)...)
		isOpen := func(id string) bool {
			return slices.ContainsFunc(whole.Nodes, func(node sdk.Node) bool { return node.ID == id && !node.State.Finished() })
		}
		kept := fixture.Edges(open)
		for i, text := range fixture.Edges(whole) {
			from, _, _ := strings.Cut(text, " ")
			to, isStage := text[strings.LastIndexByte(text, ' ')+1:], !strings.HasPrefix(from, prefix+"T")
			needed := strings.Contains(text, " depends_on ") || isOpen(from) && (!isStage || isOpen(to))
			if needed && !slices.Contains(kept, text) {
				t.Fatalf("edge %d, %s, is lost from:\n%s", i, text, list)
			}
		}
	}
}

func randomList(random *rand.Rand) string {
	const tasks = 12
	var list strings.Builder
	for number := range tasks {
		if random.IntN(4) == 0 {
			fmt.Fprintf(&list, "## Phase %d: User Story %d\n", number, random.IntN(3))
		}
		fmt.Fprintf(&list, "- [%c] T%03d %s", " xx"[random.IntN(3)], number, []string{"", "[P] "}[random.IntN(2)])
		if random.IntN(6) == 0 {
			fmt.Fprintf(&list, "(depends on T%03d)", random.IntN(tasks+1))
		}
		list.WriteString("\n")
	}
	return list.String()
}

func TestBoxesWithoutNumbersFinishASpec(t *testing.T) {
	reply := sample.With(tasksFile, "- [x] One\n- [x] Two\n").Load(t)
	fixture.Same(t, fixture.Node(t, reply, "001-login").State, sdk.StateDone)
	fixture.Equal(t, fixture.Problems(reply))
}
