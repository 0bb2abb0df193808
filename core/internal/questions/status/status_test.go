package status_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/view"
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
		answer, text := project.Ask(t, "status")
		lines := 0
		for line := range strings.Lines(text) {
			lines += 1 + max(view.Width(strings.TrimSuffix(line, "\n"))-1, 0)/80
		}
		if size := view.CompactBytes(answer.Document()); lines > 40 || size > 4000 {
			t.Errorf("%d lines at 80 columns, and %d bytes of JSON:\n%s", lines, size, text)
		}
		for _, title := range []string{"In progress (", "Ready to start (", "Bottlenecks (", "To close", "Deadlocked ("} {
			if !strings.Contains(text, title) {
				t.Errorf("no %q in:\n%s", title, text)
			}
		}
	}
}

func TestAFilterNarrowsTheCountsAndTheLists(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("mine>theirs old:done")}
	project.Reply.Nodes[0].Assignees, project.Reply.Nodes[2].Assignees = []string{"@Kim"}, []string{"kim"}
	project.Expect(t, "status assignee=kim", "1 unfinished (0 ready, 1 blocked) and 1 finished, with the assignee kim.", "!THEIRS")
	project.Expect(t, "status assignee=kin", "No unfinished work has the assignee kin. In use: @Kim.")
}

func TestWorkOnHoldIsCountedApart(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("held b>a")}
	project.Reply.Nodes[0].Hold = "it is deferred"
	project.Expect(t, "status", "3 unfinished (1 ready, 1 blocked, 1 on hold)", "!Deadlocked")
}

func TestAFolderThatHoldsMostOfTheCodeIsOpened(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("src/a/1.go src/a/2.go src/b/1.go src/main.go test/1.go")}
	project.Expect(t, "status", "No specs.", "code: 5 files; src/a 2, src/b 1, test 1.", "No problems.")
}

func TestTheFolderToLookAtIsTheOneThatOthersImport(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("test/1.go>lib/1.go test/2.go>test/1.go test/3.go>test/1.go lib/2.go cmd/1.go")}
	project.Expect(t, "status", "code: 6 files; test 3, lib 2, cmd 1.", "show ref lib")
}

func TestFilesAtTheRootAreCountedWhereTheyOutnumberAnyFolder(t *testing.T) {
	asktest.Project{Reply: asktest.Sketch("a.c b.c compat/c.c")}.Expect(t, "status", "code: 3 files, 2 of them at the root; compat 1.")
}

func TestALongIDLeavesItsTitleALineOfItsOwn(t *testing.T) {
	const id, title = "add-the-capabilities-of-each-tool-command-surface/0.1", "Rebase this change on the one that renames the commands"
	project := asktest.Project{Reply: asktest.Sketch("first")}
	project.Reply.Nodes[0].ID, project.Reply.Nodes[0].Title = id, title
	project.Expect(t, "status", id, "\n    "+title+"\n")
}

func TestWithoutImportsTheFolderToLookAtHasNoTests(t *testing.T) {
	project := asktest.Project{Reply: asktest.Sketch("checks/1.go checks/2.go checks/3.go lib/1.go lib/2.go cmd/1.go")}
	project.Reply.Nodes[1].Test = true
	project.Expect(t, "status", "show ref lib")
}
