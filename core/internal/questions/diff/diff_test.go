package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/git/gittest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/questions/diff"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/leanspec"
	"github.com/spectool/spectool/sources/openspec"
	"github.com/spectool/spectool/sources/taskmaster"
)

func newProject(t *testing.T) (*gittest.Repository, asktest.Project) {
	t.Helper()
	t.Parallel()
	repository := gittest.New(t)
	return repository, asktest.Project{Root: repository.Root, Sources: []sdk.Source{leanspec.New(), openspec.New(), taskmaster.New()}}
}

func writeSpec(repository *gittest.Repository, id, status string, needs ...string) {
	text := fmt.Sprintf("---\nstatus: %s\ndepends_on: [%s]\n---\n# Title of %s\n", status, strings.Join(needs, ", "), id)
	repository.Write("specs/"+id+"/README.md", text)
}

func ids(rows []diff.Work) string {
	return strings.Join(list.Map(rows, func(row diff.Work) string { return row.ID }), " ")
}

func TestEachKindOfChange(t *testing.T) {
	repository, project := newProject(t)
	writeSpec(repository, "001-base", "planned")
	writeSpec(repository, "002-next", "planned", "001-base")
	writeSpec(repository, "003-dropped", "planned")
	writeSpec(repository, "004-misnamed", "planned")
	writeSpec(repository, "005-shipped", "complete")
	writeSpec(repository, "006-free", "planned")
	repository.Commit("start")
	repository.Git("rm", "-rq", "specs/003-dropped")
	repository.Git("mv", "specs/004-misnamed", "specs/004-named")
	writeSpec(repository, "001-base", "complete")
	writeSpec(repository, "002-next", "in-progress", "001-base")
	writeSpec(repository, "005-shipped", "planned")
	writeSpec(repository, "006-free", "planned", "002-next")
	writeSpec(repository, "007-new", "planned", "006-free")

	result := asktest.Result[*diff.Result](t, project, "diff from=HEAD")
	asktest.Equal(t, "added", ids(result.Added), "007-new")
	asktest.Equal(t, "removed", ids(result.Removed), "003-dropped")
	asktest.Equal(t, "finished", ids(result.Finished), "001-base")
	asktest.Equal(t, "reopened", ids(result.Reopened), "005-shipped")
	asktest.Equal(t, "started", ids(result.Started), "002-next")
	asktest.Equal(t, "newly ready", ids(result.NewlyReady), "002-next")
	asktest.Equal(t, "newly blocked", ids(result.NewlyBlocked), "006-free")
	asktest.Equal(t, "renamed", result.Renamed, []diff.Rename{{"004-misnamed", "004-named"}})
	asktest.Equal(t, "edges", result.EdgesAdded, []diff.Edge{{"006-free", "002-next", sdk.DependsOn}, {"007-new", "006-free", sdk.DependsOn}})
	asktest.Equal(t, "critical path", result.CriticalPath.After, []string{"002-next", "006-free", "007-new"})
	project.Golden(t, "each-kind", "diff from=HEAD")
}

func TestACycleThatOnlyShrankIsNotNew(t *testing.T) {
	repository, project := newProject(t)
	writeSpec(repository, "001-a", "planned", "002-b")
	writeSpec(repository, "002-b", "planned", "001-a", "003-c")
	writeSpec(repository, "003-c", "planned", "001-a")
	repository.Commit("a cycle of three")
	writeSpec(repository, "003-c", "planned")
	repository.Commit("a cycle of two")

	asktest.Equal(t, "after shrinking", asktest.Result[*diff.Result](t, project, "diff from=HEAD~1").CyclesAdded, nil)
	grown := asktest.Result[*diff.Result](t, project, "diff from=HEAD to=HEAD~1")
	asktest.Equal(t, "after growing", grown.CyclesAdded, []diff.Cycle{{[]string{"001-a", "002-b", "003-c"}}})
}

func TestNewTasksAreAChangeEvenIfTheyAreNotCompared(t *testing.T) {
	repository, project := newProject(t)
	repository.Write("openspec/changes/cart/proposal.md", "# Cart\n")
	repository.Write("openspec/changes/cart/tasks.md", "- [ ] 1.1 Write the model\n")
	repository.Commit("start")
	project.Golden(t, "unchanged", "diff from=HEAD")

	repository.Write("openspec/changes/cart/tasks.md", "- [ ] 1.1 Write the model\n- [ ] 1.2 Write the view\n")
	project.Golden(t, "only-tasks", "diff from=HEAD")
	asktest.Equal(t, "added", ids(asktest.Result[*diff.Result](t, project, "diff from=HEAD tasks").Added), "cart/1.2")
}

func TestATaskThatIsPutIntoAListOnlyRenumbersTheOthers(t *testing.T) {
	repository, project := newProject(t)
	repository.Write("openspec/changes/a/proposal.md", "# A\n")
	repository.Write("openspec/changes/a/tasks.md", "- [x] Write model\n- [ ] Write view\n- [ ] Ship it\n")
	repository.Commit("start")
	for _, test := range []struct{ tasks, added, removed, finished string }{
		{"- [ ] Brand new\n- [x] Write model\n- [ ] Write view\n- [ ] Ship it\n", "a/1", "", ""},
		{"- [x] Write view\n- [ ] Ship it\n", "", "a/1", "a/1"},
		{"- [ ] Choose a database\n- [ ] Write view\n- [ ] Ship it\n", "a/1", "a/1", ""},
		{"- [x] Write model\n- [x] Write the view\n- [ ] Ship it\n", "", "", "a/2"},
	} {
		repository.Write("openspec/changes/a/tasks.md", test.tasks)
		result := asktest.Result[*diff.Result](t, project, "diff from=main tasks")
		got := []string{ids(result.Added), ids(result.Removed), ids(result.Finished), ids(result.Reopened)}
		asktest.Equal(t, test.tasks, got, []string{test.added, test.removed, test.finished, ""})
	}
}

const twoLists = `{
"master": {"tasks": [{"id": 1, "title": "Login", "status": "done"}, {"id": 2, "title": "Cart", "status": "pending"}]},
"feat": {"tasks": [{"id": 1, "title": "Export", "status": "in-progress"}, {"id": 2, "title": "Import", "status": "done"}]}}`

func TestSwitchingTheCurrentListRenamesNothing(t *testing.T) {
	repository, project := newProject(t)
	repository.Write(".taskmaster/tasks/tasks.json", twoLists)
	repository.Write(".taskmaster/state.json", `{"currentTag": "master"}`)
	repository.Commit("start")
	repository.Write(".taskmaster/state.json", `{"currentTag": "feat"}`)
	project.Golden(t, "other-list", "diff from=main")
}

func TestCancelledWorkIsNotFinished(t *testing.T) {
	repository, project := newProject(t)
	repository.Write(".taskmaster/tasks/tasks.json", twoLists)
	repository.Commit("start")
	repository.Write(".taskmaster/tasks/tasks.json", strings.Replace(twoLists, "pending", "cancelled", 1))
	result := asktest.Result[*diff.Result](t, project, "diff from=main")
	asktest.Equal(t, "cancelled and finished", []string{ids(result.Cancelled), ids(result.Finished)}, []string{"2", ""})
}

func TestASparseCheckoutRemovesNothing(t *testing.T) {
	repository, project := newProject(t)
	writeSpec(repository, "001-a", "planned")
	writeSpec(repository, "002-b", "planned", "001-a")
	repository.Commit("start", "src/a.js")
	writeSpec(repository, "001-a", "complete")
	repository.Commit("finish")
	for _, kept := range []string{"specs/002-b", "src"} {
		repository.Git("sparse-checkout", "set", kept)
		result := asktest.Result[*diff.Result](t, project, "diff from=HEAD~1")
		asktest.Equal(t, "removed and finished with "+kept, []string{ids(result.Removed), ids(result.Finished)}, []string{"", "001-a"})
	}
}

func TestAFilteredFileInventsNoChange(t *testing.T) {
	repository, project := newProject(t)
	writeSpec(repository, "001-a", "planned")
	writeSpec(repository, "002-b", "planned", "001-a")
	repository.Write(".gitattributes", "specs/002-b/** filter=rot\n")
	repository.Git("config", "filter.rot.clean", "tr a-z n-za-m")
	repository.Commit("start")
	project.Golden(t, "filtered", "diff from=HEAD")
}
