package attribution

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git/gittest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
)

func load(t *testing.T, graph *core.Graph, root string, confine ...string) *Index {
	t.Helper()
	loader := NewLoader(t.Context(), &query.Layout{Projects: []query.Project{{Name: "p", Root: root}}, Confine: confine})
	defer loader.Close()
	x, err := loader.Index(t.Context(), graph)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// expect checks the subjects of the commits for the only spec, and the notes.
func expect(t *testing.T, x *Index, subjects, notes string) {
	t.Helper()
	if got := strings.Join(list.Map(x.Work(0).Links, func(link Link) string { return link.Commit.Subject }), ", "); got != subjects {
		t.Errorf("commits: got %q, want %q", got, subjects)
	}
	if got := strings.Join(x.Notes(), " "); got != notes {
		t.Errorf("notes: got %q, want %q", got, notes)
	}
}

func TestIndexIsKeptUntilHeadMoves(t *testing.T) {
	repository := gittest.New(t)
	graph := graphOf("s-2")
	expect(t, load(t, graph, repository.Root), "", "No git history was used, because the repository has no commits.")
	repository.Commit("s-2: begin", "a.ts")
	if first := load(t, graph, repository.Root); load(t, graph, repository.Root) != first {
		t.Error("the index was built again")
	}
	repository.Commit("s-2: go on", "b.ts")
	expect(t, load(t, graph, repository.Root), "s-2: go on, s-2: begin", "")
}

func TestShallowCloneThatIsDeepened(t *testing.T) {
	repository := gittest.New(t)
	graph := graphOf("s-2")
	repository.Commit("s-2: begin", "a.ts")
	repository.Commit("s-2: go on", "b.ts")
	clone := repository.Clone("--depth=1")
	expect(t, load(t, graph, clone.Root), "", "Only part of the git history was used, because the clone is shallow.")
	clone.Git("fetch", "--quiet", "--unshallow")
	expect(t, load(t, graph, clone.Root), "s-2: go on, s-2: begin", "")
}

func TestWithoutGit(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	expect(t, load(t, graphOf("s-2"), t.TempDir()), "", "No git history was used, because git is not installed.")
}

func TestHistoryIsConfined(t *testing.T) {
	repository := gittest.New(t)
	repository.Commit("s-2: inside", "app/a.ts", "other/a.ts")
	repository.Commit("s-2: outside", "other/b.ts")
	app := filepath.Join(repository.Root, "app")
	expect(t, load(t, graphOf("s-2"), app, app), "s-2: inside", "")

	pointing := *repository
	pointing.Root = t.TempDir()
	pointing.Write(".git", "gitdir: "+filepath.Join(repository.Root, ".git")+"\n")
	expect(t, load(t, graphOf("s-2"), pointing.Root, pointing.Root), "",
		"No git history was used, because the repository lies outside the folders that may be read.")
}
