package review_test

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/git/gittest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/questions/affected"
	"github.com/spectool/spectool/core/internal/review"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/code"
	"github.com/spectool/spectool/sources/flow"
	"github.com/spectool/spectool/sources/kiro"
	"github.com/spectool/spectool/sources/leanspec"
	"github.com/spectool/spectool/sources/openspec"
	"github.com/spectool/spectool/sources/speckit"
)

type files = map[string]string

// pullRequest commits some files to main and others to a branch, and leaves main checked out.
func pullRequest(t *testing.T, base, change files) asktest.Project {
	t.Helper()
	t.Parallel()
	repository := gittest.New(t)
	for i, all := range []files{base, change} {
		for name, text := range all {
			repository.Write(name, text)
		}
		repository.Commit("work")
		if i == 0 {
			repository.Git("checkout", "--quiet", "-b", "change")
		}
	}
	repository.Git("checkout", "--quiet", "main")
	sources := []sdk.Source{leanspec.New(), speckit.New(), kiro.New(), openspec.New(), flow.New(), code.New()}
	return asktest.Project{Root: repository.Root, Sources: sources}
}

const question = "affected since=main...change"

func reviewOf(t *testing.T, project asktest.Project) *review.Review {
	t.Helper()
	found := asktest.Result[*affected.Result](t, project, question).Review
	if found == nil {
		t.Fatal("there is no review")
	}
	return found
}

func titles(items []review.Item) []string {
	return list.Map(items, func(item review.Item) string { return item.Title })
}

func ids(findings []review.Finding) []string {
	return list.Map(findings, func(finding review.Finding) string { return finding.ID })
}

// citations gives each requirement as "id: citer citer".
func citations(found *review.Review) []string {
	return list.Map(found.Requirements, func(row review.Requirement) string { return row.ID + ": " + strings.Join(row.CitedBy, " ") })
}

func TestASpecThatIsMarkedCompleteByAnUnrelatedChange(t *testing.T) {
	spec := "\n---\n# Export\n\nWrite the rows in `export.py`.\n\n- [ ] Commas are quoted\n"
	project := pullRequest(t,
		files{"specs/001-export/README.md": "---\nstatus: planned" + spec, "export.py": "rows = []\n", "auth.py": "tries = 3\n"},
		files{"specs/001-export/README.md": "---\nstatus: complete" + spec, "auth.py": "tries = 300\n"})
	found := reviewOf(t, project)
	asktest.Equal(t, "left", titles(found.Left), []string{"Commas are quoted"})
	asktest.Equal(t, "unsupported", found.Unsupported,
		[]review.Finding{{"001-export", "it is marked complete, but nothing has changed in export.py"}})
	asktest.Equal(t, "unexplained", ids(found.Unexplained), []string{"auth.py"})
	_, comment := project.Render(t, question, engine.Output{Format: "markdown"})
	asktest.Golden(t, "unrelated", comment)
}

func TestTicksAreHeldAgainstTheCode(t *testing.T) {
	tasks := `- [x] T001 Set up the folder
- [?] T002 Add ` + "`round_total`" + ` to shop/total.py (FR-001)
- [?] T003 Add ` + "`split_payment`" + ` to shop/total.py
- [?] T004 Create the ledger in shop/ledger.py
- [?] T005 Run the checks with ` + "`make_release`" + `
- [ ] T006 Write the guide
`
	project := pullRequest(t, files{
		".specify/memory/constitution.md": "",
		"specs/001-rounding/spec.md": "# Rounding\n\n- **FR-001**: Round up.\n- **FR-002**: Keep cents.\n" +
			"- **FR-003**: Split.\n- **FR-004**: Log.\n",
		"specs/001-rounding/tasks.md": strings.ReplaceAll(tasks, "?", " "),
		"shop/total.py":               "def add(): pass\n",
		"shop/till.py":                "from shop import total\n",
		"shop/mail.py":                "retries = 1\n",
		"tests/test_total.py":         "from shop import total\n# FR-004 of an earlier feature\n",
	}, files{
		"specs/001-rounding/tasks.md": strings.ReplaceAll(tasks, "?", "x"),
		"shop/total.py":               "def add(): pass\ndef round_total(): pass\n",
		"shop/till.py":                "from shop import total\ntotal.add()\n",
		"shop/mail.py":                "retries = 2\n",
		"tests/test_total.py":         "from shop import total\n# FR-004 of an earlier feature\ndef test_up(): 'FR-001/002'\n",
	})
	found := reviewOf(t, project)
	asktest.Equal(t, "ticked", len(found.Ticked), 4)
	asktest.Equal(t, "left", titles(found.Left), []string{"Write the guide"})
	asktest.Equal(t, "unsupported", ids(found.Unsupported), []string{"001-rounding/T003", "001-rounding/T004"})
	asktest.Equal(t, "unexplained", ids(found.Unexplained), []string{"shop/mail.py"})
	asktest.Equal(t, "citations", citations(found),
		[]string{"FR-001: tests/test_total.py 001-rounding/T002", "FR-002: tests/test_total.py", "FR-003: ", "FR-004: "})
	asktest.Equal(t, "uncovered", found.Uncovered, []string{"FR-003", "FR-004"})
	_, comment := project.Render(t, question, engine.Output{Format: "markdown"})
	asktest.Golden(t, "ticks", comment)
}

func TestKiroCitesByNumber(t *testing.T) {
	project := pullRequest(t, files{"cart.ts": ""}, files{
		".kiro/specs/cart/requirements.md": "### Requirement 1\n\n#### Acceptance Criteria\n\n" +
			"1. It SHALL add\n2. It SHALL remove\n3. It SHALL count\n",
		".kiro/specs/cart/tasks.md": "- [ ] 1. Build the cart\n  - _Requirements: 1.1, 1.3_\n",
		"cart.test.ts":              "// Validates: Requirements 1.2\nconst price = 1.1;\n",
	})
	asktest.Equal(t, "citations", citations(reviewOf(t, project)), []string{"1.1: cart/1", "1.2: cart.test.ts", "1.3: cart/1"})
}

func TestFlowCitesBySatisfies(t *testing.T) {
	project := pullRequest(t, files{"cart.ts": ""}, files{
		".flow/specs/fn-1-cart.json":   `{"id": "fn-1-cart", "title": "Cart", "status": "open"}`,
		".flow/specs/fn-1-cart.md":     "# Cart\n\n## Acceptance Criteria\n\n- **R1:** It adds.\n- **R2:** It removes.\n",
		".flow/tasks/fn-1-cart.1.json": `{"id": "fn-1-cart.1", "spec": "fn-1-cart", "title": "Add", "status": "todo"}`,
		".flow/tasks/fn-1-cart.1.md":   "---\nsatisfies: [R1]\n---\n# Add\n",
	})
	found := reviewOf(t, project)
	asktest.Equal(t, "citations", citations(found), []string{"R1: fn-1-cart.1", "R2: "})
	asktest.Equal(t, "uncovered", found.Uncovered, []string{"R2"})
}

func TestNothingIsUncoveredWhereNothingCites(t *testing.T) {
	project := pullRequest(t, files{"cart.test.ts": ""}, files{
		"openspec/changes/gifts/proposal.md":        "# Gifts\n",
		"openspec/changes/gifts/specs/cart/spec.md": "## ADDED Requirements\n\n### Requirement: Gift wrapping\nIt SHALL wrap.\n",
	})
	found := reviewOf(t, project)
	asktest.Equal(t, "citations", citations(found), []string{"Gift wrapping: "})
	asktest.Equal(t, "uncovered", found.Uncovered, nil)
	project.Golden(t, "never-cited", question)
}
