package snapshot_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/git/gittest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/snapshot"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/leanspec"
)

// reading is a question that reads the specs at a commit, or with "" in the working tree.
type reading struct {
	commit string
	graph  *core.Graph
}

func (*reading) Params() []query.Param { return nil }

func (r *reading) Run(ctx context.Context, session *query.Session) (*query.Answer, error) {
	project := session.Projects[0]
	repository, err := git.Open(ctx, project.Root)
	if err != nil {
		return nil, err
	}
	repositories := map[string]*git.Repository{project.Name: repository}
	reader, err := snapshot.NewReader(ctx, session, query.Need{Content: sdk.ContentSpecs}, repositories)
	if err != nil {
		return nil, err
	}
	var commits map[string]string
	if r.commit != "" {
		commits = map[string]string{project.Name: r.commit}
	}
	r.graph, err = reader.Read(ctx, commits)
	return &query.Answer{}, err
}

// read returns each spec as "id status", and the files that could not be read.
func read(t *testing.T, repository *gittest.Repository, commit string) (specs, unread []string) {
	t.Helper()
	request := &reading{commit: commit}
	asker := engine.Engine{
		Sources: []sdk.Source{leanspec.New()}, WorkingDir: repository.Root,
		Questions: []*query.Question{{Name: "read", New: func() query.Request { return request }}},
	}
	opened, err := asker.Open(t.Context(), engine.Selection{Folders: []string{"."}})
	if err == nil {
		_, err = opened.Ask(t.Context(), engine.Call{Question: "read"})
	}
	if err != nil {
		t.Fatal(err)
	}
	graph := request.graph
	specs = list.Map(view.All(graph), func(v core.Vertex) string { return graph.ID(v) + " " + graph.Node(v).Status })
	return specs, list.Map(graph.Unread(), func(found sdk.Diagnostic) string { return found.File })
}

func spec(status string) string { return "---\nstatus: " + status + "\n---\n" }

func TestACommitIsReadWhateverTheWorkingTreeHolds(t *testing.T) {
	temporary := t.TempDir()
	repository := gittest.New(t)
	t.Setenv("TMPDIR", temporary)
	repository.Write(".lean-spec/config.json", `{"specsDir": "plans"}`)
	repository.Write("plans/001-old/README.md", spec("planned"))
	first := repository.Commit("specs in another folder")
	repository.Git("rm", "-rq", ".lean-spec", "plans")
	repository.Write("specs/002-new/README.md", spec("complete"))

	specs, unread := read(t, repository, first)
	asktest.Equal(t, "specs", specs, []string{"001-old planned"})
	asktest.Equal(t, "unread", len(unread), 0)
	left, _ := filepath.Glob(filepath.Join(temporary, "spectool-*"))
	asktest.Equal(t, "copies left behind", left, nil)
}

func TestTheWorkingTreeLacksWhatGitIgnores(t *testing.T) {
	t.Parallel()
	repository := gittest.New(t)
	repository.Write(".gitignore", "specs/002-private\n")
	repository.Write("specs/001-untracked/README.md", spec("planned"))
	repository.Write("specs/002-private/README.md", spec("planned"))
	specs, _ := read(t, repository, "")
	asktest.Equal(t, "specs", specs, []string{"001-untracked planned"})
}

func TestALinkIsFollowedOnlyWithinTheProject(t *testing.T) {
	t.Parallel()
	repository := gittest.New(t)
	repository.Write("kept/README.md", spec("planned"))
	repository.Write("../outside/README.md", spec("complete"))
	repository.Write("specs/001-plain/README.md", spec("planned"))
	for name, target := range map[string]string{"002-inside": "../kept", "003-outside": "../../outside"} {
		if err := os.Symlink(target, filepath.Join(repository.Root, "specs", name)); err != nil {
			t.Skip("needs symbolic links")
		}
	}
	specs, unread := read(t, repository, repository.Commit("links"))
	asktest.Equal(t, "specs", specs[:2], []string{"001-plain planned", "002-inside planned"})
	asktest.Equal(t, "unread", unread, []string{"specs/003-outside/README.md", "specs/003-outside"})
}

func TestSpecsInASubmoduleAreReportedAsUnread(t *testing.T) {
	t.Parallel()
	plans := gittest.New(t)
	plans.Write("001-a/README.md", spec("planned"))
	plans.Commit("a spec")
	repository := gittest.New(t)
	repository.Git("submodule", "--quiet", "add", plans.Root, "specs")
	_, unread := read(t, repository, repository.Commit("add the specs"))
	asktest.Equal(t, "unread", unread, []string{"specs"})
}
