package status_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/questions/status"
	"github.com/spectool/spectool/sdk"
)

func TestItFitsOneScreenWhateverTheProject(t *testing.T) {
	for _, shape := range []struct{ id, title string }{
		{"s", "Short"}, {strings.Repeat("long-", 12), strings.Repeat("A long title ", 900)},
		{strings.Repeat("x", 250), strings.Repeat("漢字", 500)},
		{"s", strings.Repeat("\"\x1b\n\u202e", 500)},
	} {
		var words strings.Builder
		for i := range 30 {
			id := fmt.Sprint(shape.id, i)
			fmt.Fprintf(&words, "a%[1]s:active b%[1]s>c%[1]s d%[1]s>gone e%[1]s:active %[1]s/file.go ", id)
		}
		project := asktest.Project{Reply: asktest.Sketch(words.String())}
		for i, node := range project.Reply.Nodes {
			if project.Reply.Nodes[i].Title = shape.title; node.ID[0] == 'e' {
				project.Reply.Nodes[i].Progress = sdk.Progress{Done: 2, Total: 2}
			}
		}
		_, text := project.Render(t, "status", engine.Output{Format: "text", Width: 80})
		_, document := project.Render(t, "status", engine.Output{Format: "json", Options: map[string]string{"compact": "true"}})
		if lines := strings.Count(text, "\n"); lines > 40 || len(document) > 4000 {
			t.Errorf("%d lines at 80 columns, and %d bytes of JSON:\n%s", lines, len(document), text)
		}
		for _, title := range []string{"In progress (", "Ready to start (", "Bottlenecks (", "To close", "Deadlocked ("} {
			if !strings.Contains(text, title) {
				t.Errorf("no %q in:\n%s", title, text)
			}
		}
	}
}

func ask(t *testing.T, project asktest.Project, line string) *status.Result {
	t.Helper()
	return asktest.Result[*status.Result](t, project, line)
}

func ids(items []*agenda.Item) []string { return list.Map(items, (*agenda.Item).ID) }

func TestEachPieceOfWorkIsInItsList(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("ticked begun:active late>needed later>late lost>gone old:done src/a.go")}
	project.Reply.Nodes[0].Progress = sdk.Progress{Done: 2, Total: 2}
	result := ask(t, project, "status")
	asktest.Equal(t, "active", ids(result.Active), []string{"begun"})
	asktest.Equal(t, "next", ids(result.Next), []string{"begun", "needed"})
	asktest.Equal(t, "closable", ids(result.Closable), []string{"ticked"})
	asktest.Equal(t, "problems", result.Problems, status.Problems{Errors: 1})
	project.Golden(t, "lists", "status")
}

func TestAFilterNarrowsTheCountsAndTheLists(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("mine>theirs old:done")}
	project.Reply.Nodes[0].Assignees = []string{"@Kim"}
	project.Reply.Nodes[2].Assignees = []string{"kim"}
	result := ask(t, project, "status assignee=kim")
	asktest.Equal(t, "headline", result.Headline(), "1 unfinished (0 ready, 1 blocked) and 1 finished, with the assignee kim.")
	asktest.Equal(t, "next", ids(result.Next), []string{})
	asktest.Equal(t, "notes", ask(t, project, "status assignee=kin").Notes, []string{"No unfinished work has the assignee kin. In use: @Kim."})
}

func TestWorkOnHoldIsCountedApart(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("held b>a")}
	project.Reply.Nodes[0].Hold = "it is deferred"
	asktest.Equal(t, "headline", ask(t, project, "status").Headline(), "3 unfinished (1 ready, 1 blocked, 1 on hold) and 0 finished.")
}

func TestAFolderThatHoldsMostOfTheCodeIsOpened(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("src/a/1.go src/a/2.go src/b/1.go src/main.go test/1.go")}
	want := []status.Folder{{ID: "src/a", Files: 2}, {ID: "src/b", Files: 1}, {ID: "test", Files: 1}}
	asktest.Equal(t, "folders", ask(t, project, "status").Code.Folders, want)
}

func TestTheFolderToLookAtIsTheOneThatOthersImport(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("test/1.go>lib/1.go test/2.go>test/1.go test/3.go>test/1.go lib/2.go cmd/1.go")}
	asktest.Equal(t, "entry", ask(t, project, "status").Code.Entry, "lib")
}

func TestWithoutImportsTheFolderToLookAtHasNoTests(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("checks/1.go checks/2.go checks/3.go lib/1.go lib/2.go cmd/1.go")}
	project.Reply.Nodes[1].Test = true
	asktest.Equal(t, "entry", ask(t, project, "status").Code.Entry, "lib")
}

func TestFilesAtTheRootAreCountedWhereTheyOutnumberAnyFolder(t *testing.T) {
	asktest.Project{Reply: asktest.Sketch("a.c b.c compat/c.c")}.Golden(t, "only-code", "status")
}

func TestALongIDLeavesItsTitleALineOfItsOwn(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("first")}
	project.Reply.Nodes[0].ID = "add-the-capabilities-of-each-tool-command-surface/0.1"
	project.Reply.Nodes[0].Title = "Rebase this change on the one that renames the commands"
	project.Golden(t, "long-id", "status")
}
