package footprint

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/sdk"
)

func TestFilesAsPeopleNameThem(t *testing.T) {
	for text, named := range map[string]string{
		"Change `src/cart/total.ts`.":             "src/cart/total.ts",
		"Change src/cart/total.ts, then stop.":    "src/cart/total.ts",
		"See ./src/cart/total.ts:12-40":           "src/cart/total.ts",
		"See [it](../../src/cart/total.ts#L3)":    "src/cart/total.ts",
		`In src\cart\total.ts`:                    "src/cart/total.ts",
		"In cart/total.ts":                        "src/cart/total.ts",
		"In @/cart/total":                         "src/cart/total.ts",
		"In **total.ts**":                         "src/cart/total.ts",
		"Call computeTotal() first":               "src/cart/total.ts",
		"The module shop.pricing is slow":         "py/shop/pricing.py",
		"In index.ts, which two folders have":     "",
		"The total, an ordinary word":             "",
		"https://example.com/src/cart/total.ts":   "",
		"Do not touch src/cart/total.ts":          "",
		"## Out of scope\n- src/cart/total.ts":    "",
		"In subtotal.ts or my-cart/total.ts only": "",
	} {
		w := newWorld("src/cart/total.ts#computeTotal total", "src/a/index.ts", "src/b/index.ts", "py/shop/pricing.py")
		w.spec("s-1", sdk.StateOpen, "Work", text)
		want(t, text, withBasis(t, w.index(), "s-1", Named), named)
	}
}

func TestBasesAndReasons(t *testing.T) {
	w := newWorld("src/a.ts", "src/b.ts", "src/c.ts", "src/invoice.ts")
	w.spec("task-1", sdk.StateActive, "Print an invoice", "First line.\nEdit b.ts and docs/new.md.")
	w.declare("task-1", "src/a.ts")
	w.commit("TASK-001: begin", "src/c.ts")
	x := w.index()
	reasons := map[string]string{}
	for _, file := range slices.Concat(x.Files(vertex(t, x, "task-1"), 0), x.OtherFiles(vertex(t, x, "task-1"))) {
		reasons[file.ID] = string(file.Basis) + ": " + file.Reason
	}
	want(t, "a", reasons["src/a.ts"], "declared: listed on line 3")
	want(t, "b", reasons["src/b.ts"], "named: named as b.ts on line 6")
	want(t, "c", reasons["src/c.ts"], `committed: changed by c0000001 "TASK-001: begin"`)
	want(t, "invoice", reasons["src/invoice.ts"], `predicted: its path shares the word "invoice" with the spec`)
	want(t, "new", reasons["docs/new.md"], "named: named on line 6")
}

func TestAHeadingInAFenceIsNoHeading(t *testing.T) {
	for _, fence := range []string{"```", "~~~"} {
		w := newWorld("a.py")
		w.spec("s-1", sdk.StateOpen, "Work", fence+"\n# out of scope\n"+fence+"\nChange a.py.")
		want(t, fence, withBasis(t, w.index(), "s-1", Named), "a.py")
	}
}

func TestCommittedFilesFollowMovesAndNeedNoScan(t *testing.T) {
	w := newWorld("src/moved/c.ts")
	w.spec("s-1", sdk.StateDone, "Work", "")
	w.texts[".tools/run.py"] = ""
	w.commit("s-1: begin", "src/c.ts", ".tools/run.py", "lib/gone.ex", "notes.txt")
	w.commit("Move", "-src/c.ts", "+src/moved/c.ts")
	x := w.index()
	want(t, "files", withBasis(t, x, "s-1", Committed), ".tools/run.py src/moved/c.ts")
	want(t, "commits", len(x.Commits(vertex(t, x, "s-1"))), 1)
}

func TestSimilarCommitsPredictAndSweepingOnesDoNot(t *testing.T) {
	var swept []string
	for i := range attribution.Sweeping + 1 {
		swept = append(swept, fmt.Sprintf("src/many/f%d.ts", i))
	}
	w := newWorld(append([]string{"src/x.ts", "src/y.ts"}, swept...)...)
	w.spec("s-1", sdk.StateOpen, "Round currency amounts", "")
	w.commit("Format currency amounts", "src/x.ts")
	w.commit("Round currency amounts everywhere", swept...)
	w.commit("Speed up login", "src/y.ts")
	x := w.index()
	files := x.Files(vertex(t, x, "s-1"), 0)
	want(t, "first", files[0].ID, "src/x.ts")
	want(t, "swept", slices.ContainsFunc(files, func(file File) bool { return slices.Contains(swept, file.ID) }), false)
}

func TestNoEvidenceGivesNoFiles(t *testing.T) {
	w := newWorld("src/a.ts")
	w.spec("s-1", sdk.StateOpen, "Hire somebody", "Nothing to do with code.")
	x := w.index()
	want(t, "files", len(x.Files(vertex(t, x, "s-1"), 0)), 0)
}

func TestNothingIsPredictedForProcess(t *testing.T) {
	w := newWorld("src/request.ts", "src/version.ts")
	w.spec("s-1", sdk.StateOpen, "Open a pull request", "Bump version.ts first.")
	x := w.index()
	want(t, "as work", idsOf(x.Files(vertex(t, x, "s-1"), 0)), "src/version.ts src/request.ts")
	w.specs.Nodes[0].Kind = sdk.KindTask
	x = w.index()
	want(t, "as process", idsOf(x.Files(vertex(t, x, "s-1"), 0)), "src/version.ts")
}

func TestSameInputGivesSameAnswer(t *testing.T) {
	w := newWorld("src/cart.ts", "src/cart.test.ts", "src/pay.ts")
	for i := range 20 {
		id := fmt.Sprint("s-", i)
		w.spec(id, []sdk.State{sdk.StateOpen, sdk.StateDone}[i%2], "Cart and pay", "cart.ts, lib/fillera/")
		w.commit(id+" cart", w.code.Nodes[i].ID, "src/pay.ts")
	}
	answer := func() ([]File, []Match) {
		x := w.index()
		return x.Files(vertex(t, x, "s-2"), 0), x.Likely([]Change{{Project: "p", Files: []string{"src/cart.ts"}}}, anySpec)
	}
	files, likely := answer()
	for range 5 {
		if again, likelyAgain := answer(); !reflect.DeepEqual(files, again) || !reflect.DeepEqual(likely, likelyAgain) {
			t.Fatalf("%v and %v, then %v and %v", files, likely, again, likelyAgain)
		}
	}
}

func TestTestsForFiles(t *testing.T) {
	w := newWorld("a/cart.go", "a/cart_test.go", "a/all_test.go", "b/use.go", "b/use_test.go", "c/other_test.go")
	imports := func(from, to string) sdk.Edge {
		return sdk.Edge{From: from, To: to, Kind: sdk.Imports, Role: sdk.RoleDependency}
	}
	uses := func(from, to string) sdk.Edge {
		return sdk.Edge{From: from, To: to, Kind: sdk.Uses, Role: sdk.RoleDependency, Marks: sdk.MarkOnRequest}
	}
	w.code.Edges = []sdk.Edge{
		uses("a/cart_test.go", "a/cart.go"), uses("a/all_test.go", "a/cart.go"),
		imports("b/use.go", "a/cart.go"), uses("b/use_test.go", "b/use.go"),
	}
	x := w.index()
	nearestFirst := vertices(t, x, "a/cart_test.go a/all_test.go b/use_test.go")
	want(t, "tests", fmt.Sprint(Tests(x.graph, []string{"a/cart.go"})), fmt.Sprint(nearestFirst))
}

// FuzzText feeds any text to the readers of specs, of commit messages and of paths.
func FuzzText(f *testing.F) {
	f.Add("Edit `src/a.ts` and ../x/.ts\n```\n# shop.pricing", "feat(1, 2): s-1 \x1b[31m\u202e\nSpec: 012", "src/.a")
	f.Fuzz(func(t *testing.T, body, message, path string) {
		w := newWorld("src/a.ts#computeTotal")
		w.spec("s-1", sdk.StateOpen, message, body)
		w.commit(message, "src/a.ts", "+"+path, specFile("s-1"))
		x := w.index()
		for _, file := range x.Files(vertex(t, x, "s-1"), 0) {
			if !(file.Score >= 0.01 && file.Score <= 1) || file.Reason == "" || strings.ContainsFunc(file.Reason, unicode.IsControl) {
				t.Errorf("%+v", file)
			}
		}
		for _, match := range x.Likely([]Change{{Project: "p", Files: []string{"src/a.ts", path}, Commits: w.log}}, anySpec) {
			if !(match.Score >= 0.01 && match.Score <= 1) || strings.ContainsFunc(match.Reason, unicode.IsControl) {
				t.Errorf("%+v", match)
			}
		}
	})
}
