package affected_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/questions/affected"
	"github.com/spectool/spectool/sources/openspec"
)

func likelyIDs(result *affected.Result) []string {
	return list.Map(result.Likely, func(row affected.Likely) string { return row.ID + " " + string(row.Effect) })
}

func TestARangeIsReadAtItsEnd(t *testing.T) {
	repository, project := newProject(t, shop)
	repository.Git("checkout", "--quiet", "-b", "work")
	repository.Write("specs/004-coins/README.md", "---\nstatus: planned\n---\n# Coins\n")
	repository.Write("src/money.ts", "export const cents = 5;\n")
	repository.Write("checks/coins.test.ts", "import '../src/money';\n")
	repository.Commit("more")
	onBranch := ask(t, project, "since=main...work")
	repository.Git("checkout", "--quiet", "main")

	for _, result := range []*affected.Result{onBranch, ask(t, project, "since=main...work")} {
		asktest.Equal(t, "first", likelyIDs(result)[0], "004-coins adds")
		asktest.Equal(t, "tests", result.Tests, []string{"checks/coins.test.ts", "src/cart.test.ts"})
		asktest.Equal(t, "doubts", result.RunAll, nil)
	}
}

func TestABranchMayBeNamedForItsSpec(t *testing.T) {
	repository, project := newProject(t, shop)
	repository.Git("checkout", "--quiet", "-b", "002-cart")
	repository.Commit("more", "src/other.ts")
	asktest.Equal(t, "on the branch", ask(t, project, "since=main").Review.Spec, "002-cart")
	repository.Git("checkout", "--quiet", "main")
	asktest.Equal(t, "from the base", ask(t, project, "since=main...002-cart").Review.Spec, "002-cart")
}

func TestARevertRemovesItsSpec(t *testing.T) {
	repository, project := newProject(t, shop)
	repository.Git("rm", "-rq", "specs/003-old")
	repository.Write("src/money.ts", "export const cents = 5;\n")
	repository.Commit("revert")
	asktest.Equal(t, "likely", likelyIDs(ask(t, project, "since=HEAD~1")), []string{"003-old removes"})
	project.Golden(t, "removed", "affected since=HEAD~1")
}

func TestArchivingAChangeEditsItsCapability(t *testing.T) {
	repository, project := newProject(t, files{
		"openspec/changes/gifts/proposal.md": "# Gifts\n",
		"openspec/changes/gifts/tasks.md":    "- [x] 1.1 Add `wrapGift`\n",
		"openspec/specs/app/spec.md":         "# App\n",
	})
	project.Sources = append(project.Sources, openspec.New())
	repository.Write("openspec/changes/archive/.keep", "")
	repository.Commit("make room")
	repository.Git("mv", "openspec/changes/gifts", "openspec/changes/archive/2025-03-01-gifts")
	repository.Write("openspec/specs/app/spec.md", "# App\n\n### Requirement: Gift wrapping\nIt SHALL wrap.\n")
	result := ask(t, project, "since=HEAD")
	asktest.Equal(t, "effect", result.Likely[0].Effect, affected.Archives)
	asktest.Equal(t, "ticked", len(result.Review.Ticked), 0)
	asktest.Equal(t, "unknown", result.Unknown, nil)
	asktest.Equal(t, "the capability is listed", slices.Contains(specIDs(result), "app"), true)
}

func TestChangedDeclarationsLeadToCallersAndTests(t *testing.T) {
	money := "export function round(n) {\n  return n;\n}\n\nexport function split(n) {\n  check(n);\n  return n;\n}\n\n" +
		"export function sum() {}\n"
	first := files{
		"src/money.ts":     money,
		"src/till.ts":      "import { round, sum } from './money';\nexport function pay() {\n  return round(sum());\n}\n",
		"test/zed.test.ts": "import { round } from '../src/money';\nround(1);\n",
	}
	for i := range 12 {
		first[fmt.Sprintf("test/a%d.test.ts", i)] = "import { sum } from '../src/money';\nsum();\n"
	}
	repository, project := newProject(t, first)
	repository.Write("src/money.ts", strings.NewReplacer("(n) {\n  return n;", "(n) {\n  return n | 0;", "  check(n);\n", "").Replace(money))
	result := ask(t, project, "since=main")
	asktest.Equal(t, "symbols", result.ChangedSymbols, []affected.Symbol{
		{File: "src/money.ts", Name: "round", Line: 1, Callers: []affected.Caller{{"src/till.ts", 3, "pay"}, {"test/zed.test.ts", 2, ""}}},
		{File: "src/money.ts", Name: "split", Line: 5, Callers: []affected.Caller{}},
	})
	asktest.Equal(t, "first test", result.FirstTests[0], "test/zed.test.ts")
	asktest.Equal(t, "counts", []int{len(result.FirstTests), len(result.Tests)}, []int{10, 13})
}
