package branches_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/git/gittest"
	"github.com/spectool/spectool/core/internal/list"
	question "github.com/spectool/spectool/core/internal/questions/branches"
	"github.com/spectool/spectool/plugins"
)

// shop is a repository with the specs 001-cart, 002-search and 003-export, of which the last needs the first.
type shop struct {
	*gittest.Repository
	t *testing.T
}

func spec(status, rest string) string { return "---\nstatus: " + status + "\n" + rest }

// lines is a file whose first and last line can be edited without a conflict.
func lines(first, last string) string { return "// " + first + "\n\n\n\n\n\n\n\n// " + last + "\n" }

func newShop(t *testing.T) shop {
	t.Helper()
	s := shop{gittest.New(t), t}
	s.Write("specs/001-cart/README.md", spec("planned", "---\n# Cart\n\nEdit `src/cart.ts`.\n\n- [ ] add\n- [ ] remove\n"))
	s.Write("specs/002-search/README.md", spec("planned", "---\n# Search\n\nEdit `src/search.ts`.\n"))
	s.Write("specs/003-export/README.md", spec("planned", "depends_on: [001-cart]\n---\n# Export\n\nEdit `src/shared.ts`.\n"))
	for _, name := range []string{"cart", "search", "shared"} {
		s.Write("src/"+name+".ts", lines("first", "last"))
	}
	s.Commit("Begin")
	return s
}

// branch commits files, given as a path and its text in turn, to a new branch off another, and goes back to main.
func (s shop) branch(name, from, subject string, files ...string) {
	s.t.Helper()
	s.Git("switch", "--quiet", "--create", name, from)
	s.edit(subject, files...)
	s.Git("switch", "--quiet", "main")
}

func (s shop) edit(subject string, files ...string) {
	s.t.Helper()
	for ; len(files) > 0; files = files[2:] {
		s.Write(files[0], files[1])
	}
	s.Commit(subject)
}

// worktree checks a branch out beside the repository.
func (s shop) worktree(name string, flags ...string) shop {
	s.t.Helper()
	linked := *s.Repository
	linked.Root = filepath.Join(filepath.Dir(s.Root), name)
	s.Git(append([]string{"worktree", "add", "--quiet", linked.Root}, flags...)...)
	return shop{&linked, s.t}
}

func (s shop) project() asktest.Project {
	return asktest.Project{Root: s.Root, Sources: plugins.BuiltinSources()}
}

func (s shop) ask(arguments string) *question.Result {
	s.t.Helper()
	return asktest.Result[*question.Result](s.t, s.project(), "branches "+arguments)
}

// expect compares the branches, as "name=spec/basis,…", and the collisions, as "kind a b files".
func (s shop) expect(arguments, rows string, collisions ...string) *question.Result {
	s.t.Helper()
	result := s.ask(arguments)
	var gotRows, gotCollisions []string
	for _, b := range result.Branches {
		var specs []string
		for _, spec := range b.Specs {
			specs = append(specs, spec.ID+"/"+string(spec.Basis))
		}
		gotRows = append(gotRows, b.Name+"="+strings.Join(specs, ","))
	}
	for _, one := range result.Collisions {
		doubt := strings.Repeat("?", list.OneIf(one.Predicted))
		gotCollisions = append(gotCollisions, fmt.Sprint(one.Kind, " ", one.A, " ", one.B, " ", one.Files, doubt))
	}
	asktest.Equal(s.t, "branches", strings.Join(gotRows, " "), rows)
	asktest.Equal(s.t, "collisions", gotCollisions, collisions)
	return result
}

func order(result *question.Result) (names []string) {
	for _, step := range result.Order {
		names = append(names, step.Branch.Name)
	}
	return names
}

func TestEachSignTiesABranchToItsSpec(t *testing.T) {
	s := newShop(t)
	s.branch("feature/002-search", "main", "Work", "src/a.ts", "")
	s.branch("by-commit", "main", "Totals (spec 001)", "src/b.ts", "")
	s.branch("by-edit", "main", "Work", "src/c.ts", "", "specs/003-export/README.md", spec("complete", "---\n# Export\n"))
	s.branch("by-adding", "main", "Work", "specs/004-tax/README.md", spec("planned", "---\n# Tax\n- [x] a\n- [ ] b\n"))
	s.branch("by-files", "main", "Work", "src/cart.ts", "")
	s.branch("chore", "main", "Work", "notes.txt", "")
	result := s.expect("", "by-files=001-cart/footprint by-adding=004-tax/added by-edit=003-export/edited by-commit=001-cart/commits "+
		"feature/002-search=002-search/name chore=", "overlap by-commit by-files [src/cart.ts]?")
	asktest.Equal(t, "progress", result.Branches[1].Specs[0].Progress.Count(), "1/2 done")
	asktest.Equal(t, "claim", result.Claims()["003-export"].Reason, "finished on the branch by-edit, which is not merged")
	s.project().Golden(t, "signs", "branches")
}

func TestConflictsAreGitsOwn(t *testing.T) {
	s := newShop(t)
	s.branch("a", "main", "Work", "notes.txt", "a", "src/shared.ts", lines("a", "last"), "src/a.ts", "", "src/a2.ts", "")
	s.branch("b", "main", "Work", "src/shared.ts", lines("first", "b"), "src/b.ts", "", "src/b2.ts", "")
	s.branch("c", "main", "Work", "notes.txt/inner", "c", "late.txt", "c")
	s.edit("Move on", "late.txt", "main")
	result := s.ask("")
	asktest.Equal(t, "conflicts of c", result.ConflictsOf(result.Branches[0]), []string{"a", "main"})
	asktest.Equal(t, "overlap", fmt.Sprint(result.Collisions[2:]), "[{a b [src/shared.ts] overlap false}]")
	asktest.Equal(t, "order", order(result), []string{"b", "a", "c"})
	if answer, err := s.project().Answer(t, "branches fail"); err != nil || !answer.Failed {
		t.Errorf("the gate passed: %v", err)
	}
}

func TestMergedBranchesAreLeftOutHoweverTheyWereMerged(t *testing.T) {
	s := newShop(t)
	for _, name := range []string{"merged", "squashed", "rebased", "continued"} {
		s.branch(name, "main", "One", name+".txt", lines("one", "last"))
		s.Git("switch", "--quiet", name)
		s.edit("Two", name+".txt", lines("two", "last"), name+".md", "")
		s.Git("switch", "--quiet", "main")
	}
	s.edit("Move on", "other.txt", "")
	s.Git("merge", "--quiet", "--no-edit", "merged")
	s.Git("cherry-pick", "rebased~1", "rebased")
	for _, name := range []string{"squashed", "continued"} {
		s.Git("merge", "--quiet", "--squash", name)
		s.edit("Land something")
	}
	s.edit("Edit the same lines again", "squashed.txt", "later", "rebased.txt", "later")
	s.Git("switch", "--quiet", "continued")
	s.edit("Three", "more.txt", "")
	s.Git("switch", "--quiet", "main")
	asktest.Equal(t, "merged", s.expect("", "continued=").Merged, 3)
}

func TestOldBranchesAreOnlyCounted(t *testing.T) {
	s := newShop(t)
	s.branch("001-cart", "main", "Work", "a.txt", "")
	for range 3 {
		s.edit("Move on")
	}
	asktest.Equal(t, "old", s.expect("active=2d", "").Old, 1)
	s.expect("active=1w", "001-cart=001-cart/name")
}

func TestABranchItsUpstreamAndItsWorktreeAreOneRow(t *testing.T) {
	origin := newShop(t)
	origin.branch("001-cart", "main", "Work", "a.txt", "")
	origin.branch("theirs", "main", "Work", "b.txt", "")
	s := shop{origin.Clone(), t}
	cart := s.worktree("cart", "-b", "mine", "origin/001-cart")
	cart.edit("More", "c.txt", "")
	cart.Write("new.txt", "")
	row := s.expect("", "mine=001-cart/name origin/theirs=").Branches[0]
	asktest.Equal(t, "row", fmt.Sprintln(row.Worktree, row.Ahead, row.Uncommitted, row.Files), "../cart 2 1 [a.txt c.txt new.txt]\n")
	asktest.Equal(t, "own", cart.ask("").Claims()["001-cart"].Own, true)
}

func TestAStackDoesNotCollideAndMergesFromTheBottom(t *testing.T) {
	s := newShop(t)
	s.branch("002-search", "main", "Work", "notes.txt", "one")
	s.branch("001-cart", "002-search", "Work", "notes.txt", "two", "specs/001-cart/README.md", spec("complete", "---\n# Cart\n"))
	s.branch("003-export", "main", "Work", "specs/003-export/README.md", spec("complete", "depends_on: [1]\n---\n# Export\n"))
	result := s.expect("", "003-export=003-export/name 001-cart=001-cart/name 002-search=002-search/name")
	asktest.Equal(t, "stacked on", result.Branches[1].StackedOn.Name, "002-search")
	asktest.Equal(t, "order", order(result), []string{"002-search", "001-cart", "003-export"})

	s.Git("switch", "--quiet", "002-search")
	s.edit("Go on below", "more.txt", "")
	s.Git("switch", "--quiet", "main")
	result = s.expect("", "002-search=002-search/name 003-export=003-export/name 001-cart=001-cart/name")
	asktest.Equal(t, "order", order(result), []string{"002-search", "001-cart", "003-export"})
}

func TestUncommittedEditsCollideAndWorkJustBegunIsForecast(t *testing.T) {
	s := newShop(t)
	s.worktree("one", "-b", "one").Write("src/shared.ts", lines("one", "last"))
	two := s.worktree("two", "--detach")
	two.Write("src/shared.ts", lines("two", "last"))
	two.Write("specs/002-search/README.md", spec("complete", "---\n# Search\n"))
	s.worktree("three", "-b", "003-export")
	s.expect("", "003-export=003-export/name one=003-export/footprint two (detached)=002-search/edited",
		"conflict one two (detached) [src/shared.ts]", "overlap 003-export one [src/shared.ts]?",
		"overlap 003-export two (detached) [src/shared.ts]?")
}

func TestAWorktreeThatWasMergedIsNotJustBegun(t *testing.T) {
	s := newShop(t)
	s.worktree("cart", "-b", "001-cart").edit("Work", "a.txt", "")
	s.Git("merge", "--quiet", "--ff-only", "001-cart")
	s.expect("", "")
}

func TestOneBranchMayFinishManySpecs(t *testing.T) {
	s := newShop(t)
	var files []string
	for _, id := range []string{"001-cart", "002-search", "003-export"} {
		files = append(files, "specs/"+id+"/README.md", spec("complete", "---\n"))
	}
	s.branch("dev", "main", "Release", files...)
	asktest.Equal(t, "claims", len(s.ask("").Claims()), 3)
	s.expect("base=dev", "")
}

func filesIn(t *testing.T, folder string) (files []string) {
	t.Helper()
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(path)
		files = append(files, path+string(text))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestNothingIsWrittenOrRun(t *testing.T) {
	s := newShop(t)
	s.edit("Attributes", ".gitattributes", "*.txt merge=own filter=own\n*.log merge=union\n", "a.txt", "base", "b.log", "base\n")
	s.branch("a", "main", "Work", "a.txt", "a", "b.log", "a\n")
	b := s.worktree("b", "-b", "b")
	b.edit("Work", "b.log", "b\n")
	b.Write("a.txt", "edit")
	trace := "touch '" + filepath.ToSlash(filepath.Join(filepath.Dir(s.Root), "ran")) + "'"
	for _, key := range []string{"merge.own.driver", "filter.own.clean", "core.fsmonitor"} {
		s.Git("config", key, trace)
	}
	before := filesIn(t, filepath.Dir(s.Root))
	s.expect("", "b= a=", "conflict a b [a.txt]")
	asktest.Equal(t, "files", filesIn(t, filepath.Dir(s.Root)), before)
}

func TestWhatCannotBeSeenIsSaid(t *testing.T) {
	s := newShop(t)
	s.branch("001-cart", "main", "Work", "a.txt", "cart")
	s.branch("002-search", "main", "Work", "a.txt", "search")
	s.edit("Move on", "a.txt", "main")
	if err := os.RemoveAll(s.worktree("gone", "001-cart").Root); err != nil {
		t.Fatal(err)
	}
	rebase := exec.CommandContext(t.Context(), "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "rebase", "main")
	rebase.Dir = s.worktree("rebasing", "002-search").Root
	if rebase.Run() == nil {
		t.Fatal("the rebase did not stop")
	}
	says := func(result *question.Result, isUnsure bool, pieces ...string) {
		t.Helper()
		asktest.Equal(t, "claims", len(result.Claims()), 2)
		asktest.Equal(t, "unsure", result.Unsure, isUnsure)
		for _, piece := range pieces {
			if notes := strings.Join(result.Notes, " "); !strings.Contains(notes, piece) {
				t.Errorf("no %q in %q", piece, notes)
			}
		}
	}
	says(s.ask(""), false, "001-cart is gone", "002-search is in the middle of a rebase")
	says(shop{s.Clone("--depth=1", "--no-single-branch"), t}.ask(""), true, "does not reach back")
	partial := shop{s.Clone("--filter=blob:none"), t}
	says(partial.ask(""), true, "could not be tried")
	if answer, err := partial.project().Answer(t, "branches fail"); err != nil || !answer.Failed {
		t.Errorf("the gate passed without having merged: %v", err)
	}
}

func TestWithoutARepositoryOrACommit(t *testing.T) {
	for _, root := range []string{t.TempDir(), gittest.New(t).Root} {
		project := asktest.Project{Root: root, Reply: asktest.Sketch("a")}
		asktest.Equal(t, "branches", len(asktest.Result[*question.Result](t, project, "branches").Branches), 0)
	}
}

func TestWorkThatWasMergedSinceACheckoutIsTakenThere(t *testing.T) {
	s := newShop(t)
	behind := s.worktree("behind", "-b", "002-search")
	s.edit("Finish", "specs/001-cart/README.md", spec("complete", "---\n"))
	claims := behind.ask("").Claims()
	asktest.Equal(t, "reason", claims["001-cart"].Reason, "finished on main, which this checkout is behind")
	asktest.Equal(t, "own", claims["002-search"].Own, true)
}

func TestSpecsInOneFileAreToldApart(t *testing.T) {
	s := shop{gittest.New(t), t}
	tasks := func(first, second string) string {
		return `{"tasks": [{"id": 1, "title": "A", "status": "` + first + `"}, {"id": 2, "title": "B", "status": "` + second + `"}]}`
	}
	const file = ".taskmaster/tasks/tasks.json"
	s.edit("Begin", file, tasks("pending", "pending"))
	s.branch("work", "main", "Work", file, tasks("pending", "done"))
	s.edit("Move on", file, tasks("in-progress", "pending"))
	s.expect("", "work=2/edited", "conflict work main ["+file+"]")
}

func TestProjectsOfOneRepositoryShareItsBranches(t *testing.T) {
	s := shop{gittest.New(t), t}
	s.edit("Begin", "spectool.yaml", "version: 1\nprojects: {api: api, web: web}\n", "lib.txt", "base",
		"api/specs/001-login/README.md", spec("planned", "---\n"), "web/specs/001-login/README.md", spec("planned", "---\n"))
	s.branch("001-login", "main", "Work", "api/a.txt", "", "lib.txt", "api")
	s.branch("shared", "main", "Work", "lib.txt", "shared")
	s.branch("far", "main", "Work", "other.txt", "")
	asktest.Equal(t, "elsewhere", s.expect("", "001-login=api:001-login/name shared=", "conflict 001-login shared [lib.txt]").Elsewhere, 1)
}

func TestADetachedCheckoutOfABranchIsThatBranch(t *testing.T) {
	s := newShop(t)
	s.branch("001-cart", "main", "Work", "a.txt", "")
	s.Git("switch", "--quiet", "--detach", "001-cart")
	asktest.Equal(t, "own", s.expect("", "001-cart=001-cart/name").Claims()["001-cart"].Own, true)
}
