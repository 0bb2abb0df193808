package footprint

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git/gittest"
	"github.com/spectool/spectool/core/query"
)

func open(t *testing.T, graph *core.Graph, root string, confine ...string) *Index {
	t.Helper()
	layout := &query.Layout{Projects: []query.Project{{Name: "p", Root: root}}, Confine: confine}
	x, err := NewLoader(t.Context(), layout).Index(t.Context(), graph)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func TestIndexIsKeptUntilHeadMoves(t *testing.T) {
	repository, graph := gittest.New(t), shop().graph()
	notes := open(t, graph, repository.Root).Notes()
	want(t, "notes", strings.Join(notes, ""), "No git history was used, because the repository has no commits.")
	repository.Commit("s-2: begin", "src/quiet.ts")
	first := open(t, graph, repository.Root)
	want(t, "notes", len(first.Notes()), 0)
	want(t, "kept", open(t, graph, repository.Root), first)
	repository.Commit("s-2: go on", "src/old.ts")
	want(t, "files", withBasis(t, open(t, graph, repository.Root), "s-2", Committed), "src/old.ts src/quiet.ts")
}

func TestShallowCloneThatIsDeepened(t *testing.T) {
	repository, graph := gittest.New(t), shop().graph()
	repository.Commit("s-2: begin", "src/quiet.ts")
	repository.Commit("s-2: go on", "src/old.ts")
	clone := repository.Clone("--depth=1")
	x := open(t, graph, clone.Root)
	want(t, "notes", strings.Join(x.Notes(), ""), "Only part of the git history was used, because the clone is shallow.")
	want(t, "files", withBasis(t, x, "s-2", Committed), "")
	clone.Git("fetch", "--quiet", "--unshallow")
	want(t, "files", withBasis(t, open(t, graph, clone.Root), "s-2", Committed), "src/old.ts src/quiet.ts")
}

func TestSourceFileThatTheScanLeavesOut(t *testing.T) {
	repository, graph := gittest.New(t), shop().graph()
	repository.Commit("s-2: begin", ".tools/run.py", "lib/print.ex", "notes.txt")
	want(t, "files", withBasis(t, open(t, graph, repository.Root), "s-2", Committed), ".tools/run.py lib/print.ex")
	repository.Git("rm", "--quiet", "lib/print.ex")
	want(t, "files", withBasis(t, open(t, graph, repository.Root), "s-2", Committed), ".tools/run.py")
}

func TestWithoutGit(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	x := open(t, shop().graph(), t.TempDir())
	want(t, "notes", strings.Join(x.Notes(), ""), "No git history was used, because git is not installed.")
	want(t, "files", withBasis(t, x, "s-1", Named), "src/cart.ts")
}

func TestHistoryIsConfined(t *testing.T) {
	repository := gittest.New(t)
	repository.Commit("s-2: inside", "app/src/quiet.ts", "other/a.ts")
	repository.Commit("s-2: outside", "other/b.ts")
	app := filepath.Join(repository.Root, "app")
	x := open(t, shop().graph(), app, app)
	if commits := x.Commits(vertex(t, x, "s-2")); len(commits) != 1 || commits[0].Subject != "s-2: inside" {
		t.Errorf("commits: %v", commits)
	}

	pointing := &gittest.Repository{}
	*pointing = *repository
	pointing.Root = t.TempDir()
	pointing.Write(".git", "gitdir: "+filepath.Join(repository.Root, ".git")+"\n")
	x = open(t, shop().graph(), pointing.Root, pointing.Root)
	want(t, "commits", len(x.Commits(vertex(t, x, "s-2"))), 0)
	want(t, "says why", strings.Contains(strings.Join(x.Notes(), ""), "outside the folders that may be read"), true)
}
