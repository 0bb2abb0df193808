package evidence_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/git/gittest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/questions/drift"
	"github.com/spectool/spectool/core/internal/questions/next"
	"github.com/spectool/spectool/core/internal/questions/show"
	"github.com/spectool/spectool/core/internal/questions/status"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/flow"
	"github.com/spectool/spectool/sources/kiro"
	"github.com/spectool/spectool/sources/speckit"
	"github.com/spectool/spectool/sources/taskmaster"
)

// shop is a repository with a little code. Each commit is a day after the last.
type shop struct {
	*gittest.Repository
	t      *testing.T
	config string
}

func newShop(t *testing.T) *shop {
	t.Helper()
	s := &shop{Repository: gittest.New(t), t: t}
	s.Write(".specify/memory/constitution.md", "# Rules\n")
	s.Write("src/cart.py", "def cart_total():\n    return 0\n")
	s.Commit("Start")
	return s
}

// plan writes a Spec Kit feature. A task that starts with "x " is ticked.
func (s *shop) plan(id string, tasks ...string) {
	_, title, _ := strings.Cut(id, "-")
	s.Write("specs/"+id+"/spec.md", "# Feature Specification: "+title+"\n")
	lines := []string{"# Tasks", ""}
	for i, task := range tasks {
		box := "[ ]"
		if rest, isDone := strings.CutPrefix(task, "x "); isDone {
			box = "[x]"
			task = rest
		}
		lines = append(lines, fmt.Sprintf("- %s T%03d %s", box, i+1, task))
	}
	s.Write("specs/"+id+"/tasks.md", strings.Join(lines, "\n")+"\n")
}

// goOn makes a week of commits that have nothing to do with any spec. With five days as the limit, that stalls work.
func (s *shop) goOn() {
	s.config += "drift:\n  stalled-after: 5d\n"
	for range 7 {
		s.Commit("Tidy", "src/misc.py")
	}
}

func (s *shop) project() asktest.Project {
	return asktest.Project{Root: s.Root, Config: s.config, Sources: []sdk.Source{speckit.New(), kiro.New(), flow.New(), taskmaster.New()}}
}

// expectDrift checks every row of drift, as "list id".
func (s *shop) expectDrift(want ...string) *drift.Result {
	s.t.Helper()
	result := asktest.Result[*drift.Result](s.t, s.project(), "drift")
	var got []string
	for i, rows := range [][]drift.Row{result.Built, result.Stalled, result.SetAside, result.Closable} {
		for _, row := range rows {
			got = append(got, []string{"built", "stalled", "aside", "closable"}[i]+" "+row.ID)
		}
	}
	asktest.Equal(s.t, "drift", got, want)
	return result
}

// expectNext checks every row of next, as "action id".
func (s *shop) expectNext(arguments string, want ...string) {
	s.t.Helper()
	ready := asktest.Result[*next.Result](s.t, s.project(), "next "+arguments).Ready
	asktest.Equal(s.t, "next", list.Map(ready, func(item *agenda.Item) string { return string(item.Action) + " " + item.ID() }), want)
}

func builtExport(t *testing.T) *shop {
	t.Helper()
	s := newShop(t)
	s.plan("001-export", "Create `src/export.py`")
	s.Commit("Plan the export")
	s.expectDrift()
	s.Commit("export (spec 001)", "src/export.py")
	return s
}

func TestAFileThatALaterCommitAddsLooksBuilt(t *testing.T) {
	s := builtExport(t)
	s.expectDrift("built 001-export")
	s.expectNext("", "verify 001-export", "verify 001-export/T001")
	s.expectNext("as-written", "work 001-export/T001", "children 001-export")
	shown := asktest.Result[*show.Result](t, s.project(), "show ref=001").Output()
	asktest.Equal(t, "show", shown.Action, agenda.Verify)
	asktest.Equal(t, "picks", len(asktest.Result[*next.Result](t, s.project(), "next parallel=2").Parallel.Picks), 0)
	asktest.Equal(t, "status", asktest.Result[*status.Result](t, s.project(), "status").Sentences()[0], "Nothing is left to hand out.")
	s.project().Golden(t, "built", "drift")
	s.project().Golden(t, "built-next", "next")
}

func TestTheGateFailsOnBuiltWorkOrMissingHistory(t *testing.T) {
	s := builtExport(t)
	failed := func() bool {
		answer, _ := s.project().Ask(t, "drift fail")
		return answer.Failed
	}
	asktest.Equal(t, "built", failed(), true)
	s.config = "drift:\n  still-open: [001-export, 404]\n"
	asktest.Equal(t, "overruled", failed(), false)
	asktest.Equal(t, "notes", s.expectDrift().Notes, []string{"spectool.yaml:2: still-open lists 404, which names no single spec or task."})
	s.Repository = s.Clone("--depth=1")
	asktest.Equal(t, "shallow", failed(), true)
}

func TestATaskThatIsStillOpenKeepsItsSpecOpen(t *testing.T) {
	s := builtExport(t)
	s.config = "drift:\n  still-open: [001-export/T001]\n"
	s.expectNext("", "work 001-export/T001", "children 001-export")
}

func TestNamesCountWhereverTheyEndedUp(t *testing.T) {
	s := newShop(t)
	s.plan("001-export", "Add `write_rows` to `src/export/csv.py`", "Add `RowFormat` to `src/export/csv.py`", "Run the tests")
	s.Commit("Plan")
	s.Write("src/cart.py", "def cart_total():\n    return 0\n\nclass RowFormat:\n    def write_rows(self): pass\n")
	s.Commit("More")
	row := s.expectDrift("built 001-export").Built[0]
	asktest.Equal(t, "line of write_rows", row.Evidence[1].Line, 5)
}

func TestNamesThatWereThereOrAreOnlyCommentsAreNoEvidence(t *testing.T) {
	s := newShop(t)
	s.plan("001-rounding", "Round in `cart_total` in `src/cart.py`", "Add `round_half_even`")
	s.Commit("Plan")
	s.Write("src/cart.py", "# TODO: round_half_even\ndef cart_total():\n    return 1\n")
	s.Write("src/report.py", "print(cart_total())\n")
	s.Commit("More")
	s.expectDrift()
}

func TestAFileThatOnlyMovedIsNotNew(t *testing.T) {
	s := newShop(t)
	s.plan("001-rounding", "Round in `cart_total` in `cart.py`")
	s.Commit("Plan")
	s.Git("mv", "src", "lib")
	s.Commit("Move")
	s.expectDrift()
}

func TestAPartlyBuiltSpecStaysWork(t *testing.T) {
	s := newShop(t)
	s.plan("001-export", "Create `src/export.py`", "Stream the rows in `src/export.py`", "Create `src/upload.py`")
	s.Commit("Plan")
	s.Commit("export (spec 001)", "src/export.py")
	s.expectDrift("built 001-export/T001")
	s.expectNext("", "work 001-export", "verify 001-export/T001")
}

func TestOnlyProcessIsLeftOfASpecThatCameWithItsCode(t *testing.T) {
	s := newShop(t)
	s.plan("001-export", "x Write the rows", "Run the checks", "Open a pull request")
	s.Commit("Add something", "src/export.py")
	s.plan("002-upload", "x Send the rows", "Retry on failure", "Open a pull request")
	s.Commit("upload (spec 002)", "src/upload.py")
	s.expectDrift("built 001-export")
}

func TestACommitThatReadsLikeTheSpec(t *testing.T) {
	s := newShop(t)
	s.plan("001-gift-wrapping", "Offer it at the checkout", "Charge for it")
	s.plan("002-gift-cards", "Sell them", "Redeem them")
	s.Commit("Plan gift wrapping and gift cards")
	s.Commit("feat: gift wrapping", "src/a.py", "src/b.py")
	s.expectDrift("built 001-gift-wrapping")
	s.Git("rm", "--quiet", "src/a.py", "src/b.py")
	s.Commit(`Revert "feat: gift wrapping"`)
	s.expectDrift()
}

func TestASpecThatWasFiledWithOtherWorkDoesNotOwnItsNames(t *testing.T) {
	s := newShop(t)
	s.plan("001-export", "x Write the rows")
	s.plan("002-speed", "Speed up `write_rows` in `src/export.py`")
	s.Write("src/export.py", "def write_rows(): pass\n")
	s.Commit("export (spec 001)")
	s.Commit("Tidy", "src/misc.py")
	s.expectDrift()
}

func TestASpecThatCameWithItsOwnFilesInTheCommitOfAnotherLooksBuilt(t *testing.T) {
	files := []string{"src/pay/card.py", "src/pay/bank.py", "src/pay/refund.py", "src/pay/receipt.py"}
	named := "`" + strings.Join(files, "`, `") + "`"
	for exportTask, want := range map[string][]string{"x Write the rows": {"built 002-payments"}, "x Write " + named: nil} {
		s := newShop(t)
		s.plan("001-export", exportTask)
		s.Write("specs/002-payments/spec.md", "# Feature Specification: Payments\n\nThe work is in "+named+".\n")
		s.Commit("export (spec 001)", files...)
		s.Commit("Tidy", "src/misc.py")
		s.expectDrift(want...)
	}
}

func TestAPlanThatWasCommittedJustAfterItsCodeLooksBuilt(t *testing.T) {
	for name, one := range map[string]struct {
		verb        string
		daysBetween int
		want        []string
	}{
		"it is to create the files": {verb: "Create", want: []string{"built 001-checkout"}},
		"it builds on them":         {verb: "Extend"},
		"they are older":            {verb: "Create", daysBetween: 1},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop(t)
			s.Write("src/card_form.py", "class CardForm: pass\n")
			s.Commit("Add some pages", "src/receipt.py")
			for range one.daysBetween {
				s.Commit("Tidy", "src/misc.py")
			}
			s.plan("001-checkout", one.verb+" `CardForm`", one.verb+" `src/receipt.py`")
			s.Commit("Add the plans")
			s.expectDrift(one.want...)
		})
	}
}

func TestOnlyWorkThatWasBegunStalls(t *testing.T) {
	s := newShop(t)
	s.plan("001-begun", "x Design it", "Do the rest")
	s.Commit("Plan")
	s.plan("002-idea", "Think")
	s.Commit("Plan more")
	s.goOn()
	s.plan("003-fresh", "x Design it", "Do the rest")
	s.Commit("Plan again")
	s.expectDrift("stalled 001-begun")
	s.expectNext("", "work 003-fresh/T002", "work 002-idea/T001", "children 003-fresh", "children 002-idea",
		"stalled 001-begun", "stalled 001-begun/T002")
	s.project().Golden(t, "stalled-status", "status")
}

func TestATrackerThatStoppedStallsAllItsWork(t *testing.T) {
	s := newShop(t)
	s.plan("002-idea", "Think")
	s.Commit("Plan")
	s.goOn()
	s.expectDrift() // Nobody ever began to use it.

	s = newShop(t)
	s.plan("001-done", "x Do it")
	s.plan("002-idea", "Think")
	s.Commit("Plan")
	s.goOn()
	s.expectDrift("stalled 002-idea")
	s.plan("003-new", "Think again")
	s.expectDrift() // It is in use again, though that is not committed.
}

func TestASpecInASharedFileIsDatedByItsTitle(t *testing.T) {
	s := newShop(t)
	const export = `{"id": 1, "title": "Export", "details": "Add write_rows and RowFormat", "status": "pending"}`
	s.Write(".taskmaster/tasks/tasks.json", `{"tasks": [`+export+`]}`)
	s.Commit("Plan")
	s.Write("src/export.py", "class RowFormat:\n    def write_rows(self): pass\n")
	s.Commit("More")
	s.Write(".taskmaster/tasks/tasks.json",
		`{"tasks": [`+export+`, {"id": 2, "title": "Speed", "details": "Tune write_rows and RowFormat", "status": "pending"}]}`)
	s.Commit("Plan more")
	s.Commit("Tidy", "src/misc.py")
	s.expectDrift("built 1")
}

func TestWhatItsToolRecordedAndWhatItSaysNeedNoGit(t *testing.T) {
	s := newShop(t)
	if err := os.RemoveAll(filepath.Join(s.Root, ".git")); err != nil {
		t.Fatal(err)
	}
	s.Write(".flow/specs/fn-1.json", `{"id": "fn-1", "title": "Export", "status": "open"}`)
	s.Write(".flow/tasks/fn-1.1.json", `{"id": "fn-1.1", "spec": "fn-1", "title": "Write rows", "status": "todo"}`)
	s.Write(".flow/tasks/fn-1.1.md", "# fn-1.1 Write rows\n\n## Done summary\nRows are written.\n\n## Evidence\n- Commits: 1a2b3c4\n")
	s.Write(".kiro/specs/basket/requirements.md", "# Basket\n\nStatus: SUPERSEDED. Do not implement.\n")
	s.Write(".kiro/specs/basket/tasks.md", "- [ ] 1. Build it\n")
	result := s.expectDrift("built fn-1", "aside basket")
	asktest.Equal(t, "fix", result.Built[0].Fix, `set "status" to "done" at .flow/tasks/fn-1.1.json:1; then flowctl spec close fn-1`)
	s.expectNext("tasks", "verify fn-1", "verify fn-1.1", "aside basket", "aside basket/1")
}

func TestATaskThatIsOnlyProcessHasNoFiles(t *testing.T) {
	s := newShop(t)
	s.plan("001-cart", "Run the tests of the cart")
	s.Commit("Plan")
	picks := asktest.Result[*next.Result](t, s.project(), "next parallel=1").Parallel.Picks
	asktest.Equal(t, "files of the pick", len(picks[0].Files), 0)
	asktest.Equal(t, "files", len(*asktest.Result[*show.Result](t, s.project(), "show ref=001/T001").Output().Files), 0)
}

func TestACommitThatOnlyPlansOrBeginsIsNotTheWhole(t *testing.T) {
	s := newShop(t)
	s.plan("001-gift-wrapping", "Offer it at the checkout", "Charge for it")
	s.Commit("docs(001): gift wrapping", "tools/a.py", "tools/b.py")
	s.Commit("feat(001): gift wrapping, part 1", "src/a.py", "src/b.py")
	s.expectDrift()
}

func TestAShallowCloneShowsOnlyHowLongItHasSeenNoChange(t *testing.T) {
	s := newShop(t)
	s.plan("001-begun", "x Design it", "Do the rest")
	s.Write("specs/001-begun/spec.md", "# Feature Specification: begun\n\n**Created**: 2020-01-01\n")
	s.Commit("Plan")
	s.goOn()
	whole := s.Repository
	s.Repository = whole.Clone("--depth=2")
	s.expectDrift()
	s.Repository = whole.Clone("--depth=7")
	s.expectDrift("stalled 001-begun")
}

func TestACommitWithTheSubjectThatATaskGives(t *testing.T) {
	s := newShop(t)
	s.plan("001-wording", "Reword the guide, then `git commit -m \"guide: say less about carts\"`", "Reword the rest")
	s.Commit("Plan")
	s.Commit("guide: say less about carts", "guide.md")
	s.expectDrift("built 001-wording/T001")
}

func TestABranchTakesWorkExceptFromItself(t *testing.T) {
	s := newShop(t)
	s.plan("001-export", "x Design it", "Write the rows")
	s.plan("002-upload", "Send the rows", "Retry")
	s.Commit("Plan")
	s.Git("switch", "--quiet", "--create", "002-upload")
	s.Commit("upload (spec 002)", "src/upload.py", "src/retry.py")
	s.expectNext("", "work 002-upload/T001", "work 001-export/T002", "children 002-upload", "children 001-export")
	s.Git("switch", "--quiet", "main")
	s.expectNext("", "work 001-export/T002", "taken 002-upload", "taken 002-upload/T001", "children 001-export")
	s.expectNext("as-written", "work 001-export/T002", "work 002-upload/T001", "children 001-export", "children 002-upload")
	asktest.Equal(t, "branch", asktest.Result[*show.Result](t, s.project(), "show ref=002/T001").Output().Branch, "002-upload")
	s.project().Golden(t, "taken-status", "status")
	picked := asktest.Result[*next.Result](t, s.project(), "next parallel=2").Parallel.Picked
	asktest.Equal(t, "picks", list.Map(picked, (*agenda.Item).ID), []string{"001-export/T002"})
}

func TestWorkThatIsBuiltHereStaysSoWhateverABranchHolds(t *testing.T) {
	s := builtExport(t)
	s.Git("switch", "--quiet", "--create", "001-export")
	s.Commit("more export (spec 001)", "src/more.py")
	s.Git("switch", "--quiet", "main")
	s.expectDrift("built 001-export")
}

func TestWorkThatALongLivedBranchPlannedAndBuiltLooksBuilt(t *testing.T) {
	s := newShop(t)
	s.Git("switch", "--quiet", "--create", "staging")
	s.plan("001-export", "Create `src/export.py`")
	s.Commit("Plan")
	s.Git("switch", "--quiet", "main")
	for range 3 {
		s.Commit("Tidy", "src/misc.py")
	}
	s.Git("switch", "--quiet", "staging")
	s.Git("merge", "--quiet", "--no-edit", "main")
	s.Commit("export (spec 001)", "src/export.py")
	s.expectDrift("built 001-export")
}

func TestAPlanThatLandsWithItsScriptsOrStylesLooksBuilt(t *testing.T) {
	for file, text := range map[string]string{
		"bin/deploy.sh":  "retry_upload() { :; }\nmax_upload_tries=3\n",
		"site/theme.css": ".retry_upload {}\n.max_upload_tries {}\n",
	} {
		s := newShop(t)
		s.Commit("Begin", file)
		s.plan("001-upload-retries", "Reproduce the failure", "Add `retry_upload` and `max_upload_tries` to `"+file+"`")
		s.Write(file, text)
		s.Commit("fix: upload retries")
		s.expectDrift("built 001-upload-retries")
	}
}

func TestAPlanThatOnlyEditsADocumentIsNotBuilt(t *testing.T) {
	s := newShop(t)
	s.Commit("Begin", "docs/roadmap.md")
	s.plan("001-upload-retries", "Retry each upload", "Strike it from `docs/roadmap.md`")
	s.Commit("upload retries", "docs/roadmap.md")
	s.expectDrift()
}

func TestANewFolderDoesNotStandForAPlannedFileOfItsName(t *testing.T) {
	s := newShop(t)
	s.plan("001-guide", "Create `docs/export.md`")
	s.Commit("Plan")
	s.Commit("More", "src/export/rows.py")
	s.expectDrift()
}

func TestCodeFromBeforeTheTasksWereWrittenIsNoSign(t *testing.T) {
	s := newShop(t)
	s.Write("specs/001-export/spec.md", "# Feature Specification: export\n")
	s.Commit("An idea")
	s.Commit("Other work", "src/rows.py")
	s.plan("001-export", "Write the totals in `src/rows.py`")
	s.Commit("Plan")
	s.expectDrift()
}
