package next_test

import (
	"testing"

	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/questions/next"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// rows gives each item as "action id".
func rows(items []*agenda.Item) []string {
	return list.Map(items, func(item *agenda.Item) string { return string(item.Action) + " " + item.ID() })
}

func TestOnlyWorkThatNothingBlocksIsReady(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("ticked plain late>needed after>old:done lost>gone begun:active")}
	project.Reply.Nodes[0].Progress = sdk.Progress{Done: 2, Total: 2}
	result := asktest.Result[*next.Result](t, project, "next")
	asktest.Equal(t, "ready", rows(result.Ready), []string{"work begun", "work needed", "work after", "work plain", "close ticked"})
	asktest.Equal(t, "unfinished", len(result.Unfinished), 7)
	project.Golden(t, "ready", "next")
}

func TestATaskHasTheTagsOfItsSpec(t *testing.T) {
	project := asktest.TaskList("a a/T1 b b/T1")
	project.Reply.Nodes[0].Tags = []string{"API"}
	asktest.Equal(t, "ready", rows(asktest.Result[*next.Result](t, project, "next tag=api").Ready), []string{"work a/T1", "children a"})
	mistyped := asktest.Result[*next.Result](t, project, "next tag=apo")
	asktest.Equal(t, "notes", mistyped.Notes, []string{"No unfinished work has the tag apo. In use: API."})
}

func TestUmbrellasOfListedTasksAreMostlyCounted(t *testing.T) {
	project := asktest.TaskList("a a/T1 b b/T1 c c/T1 d d/T1 e e/T1")
	project.Golden(t, "umbrellas-counted", "next")
	project.Golden(t, "umbrellas-listed", "next limit=0")
	project.PlansTasks = false
	project.Golden(t, "umbrellas-listed", "next tasks")
}

func TestAProjectWithoutSpecsIsNotCalledFinished(t *testing.T) {
	asktest.Project{Reply: asktest.Sketch("")}.Golden(t, "no-specs", "next")
	asktest.Project{Reply: asktest.Sketch("a:done")}.Golden(t, "finished", "next")
}

func TestWorkThatNamesTheSameFileIsNotPickedTogether(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("a b c d:active src/cart.ts src/tax.ts src/user.ts")}
	for i, file := range []string{"src/cart.ts", "src/cart.ts", "src/tax.ts", "src/user.ts"} {
		spec := &project.Reply.Nodes[i]
		spec.Body = []sdk.Passage{{File: spec.File, Line: 1, Text: "Change `" + file + "`.\n"}}
	}
	parallel := asktest.Result[*next.Result](t, project, "next parallel=3").Parallel
	asktest.Equal(t, "picks", rows(parallel.Picked), []string{"work a", "work c"})
	asktest.Equal(t, "in progress", view.IDs(parallel.Graph, parallel.InProgress), []string{"d"})
	asktest.Equal(t, "where b would meet a", parallel.Passed[0].Files, []string{"src/cart.ts"})
}
