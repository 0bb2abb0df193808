package superpowers

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/fixture"
)

const (
	cart     = "2026-01-05-cart"
	planFile = usualFolder + "/" + cart + ".md"
)

var plan = strings.ReplaceAll(`# Cart Implementation Plan

> REQUIRED SUB-SKILL: Use superpowers:executing-plans. Steps use checkbox ('- [ ]') syntax.

### Task 1: Model
**Files:**
- Create: 'src/cart.py'
- Modify: 'src/app.py:12-40', 'src/urls.py' (the route 'cart.view')

- [x] **Step 1: Write the test**
'''markdown
### Task 9: Only quoted
- [ ] Only quoted
'''
#### Notes
- [x] **Step 2: Commit**

### Task 2: Form
- [x] **Step 1: Write the test**
- [ ] **Step 2: Commit**, after Task 3.

### Task 3: Button
**Depends on:** Task 1

**Step 1: An older plan has no boxes**
`, "'", "`")

var sample = fixture.Sample{Source: New(), Files: map[string]string{
	planFile:                             plan,
	"src/app.py":                         "pass\n",
	usualFolder + "/README.md":           "# Plans\n",
	olderFolder + "/2025-11-01-old.md":   "# Old\n> Use superpowers:subagent-driven-development\n### Task 1: One\n",
	olderFolder + "/2025-11-02-other.md": "# Not of superpowers\n### Task 1: One\n",
}}

func TestConforms(t *testing.T) { sample.Conforms(t) }
func FuzzFiles(f *testing.F)    { sample.Fuzz(f) }

func TestUnreadableIsNotAbsent(t *testing.T) { sample.ReportsEach(t, usualFolder, planFile) }

func TestPlans(t *testing.T) {
	reply := sample.Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), cart+" active", "2025-11-01-old open")
	fixture.Equal(t, fixture.States(reply, sdk.KindTask), cart+"/1 done", cart+"/2 active", cart+"/3 open", "2025-11-01-old/1 open")
	fixture.Equal(t, fixture.Links(reply, sdk.Follows, cart+"/"), "2 1", "3 2")
	fixture.Equal(t, append(fixture.Links(reply, sdk.DependsOn, cart+"/"), fixture.Problems(reply)...), "3 1")
	node := fixture.Node(t, reply, cart)
	fixture.Equal(t, []string{node.Title, string(node.Created), node.Nicknames[0]}, "Cart", "2026-01-05", "cart")
	var declared []string
	for _, edge := range reply.Edges {
		if edge.Marks.Any(sdk.MarkDeclared) && edge.From == cart+"/1" {
			declared = append(declared, edge.To)
		}
	}
	fixture.Equal(t, declared, "src/cart.py", "src/app.py", "src/urls.py")
}

func TestWaysToFinishAPlan(t *testing.T) {
	for _, files := range [][]string{
		{planFile, strings.Replace(plan, "\n\n", "\n\n**Status:** executed 2026-01-06.\n", 1)},
		{planFile, strings.NewReplacer("### Task 2", "### [x] Task 2", "Task 3: Button", "Task 3: Button ✅").Replace(plan)},
		{".superpowers/sdd/" + cart + "/progress.md", "Task 2: complete (commits a..b)\n- Task 3: complete\n"},
	} {
		fixture.Same(t, fixture.Node(t, sample.With(files...).Load(t), cart).State, sdk.StateDone)
	}
	unclear := sample.With(planFile, strings.Replace(plan, "\n\n", "\n\n**Status:** Complete design, awaiting code\n", 1))
	fixture.Same(t, fixture.Node(t, unclear.Load(t), cart).State, sdk.StateActive)
}

func TestANamedFolder(t *testing.T) {
	reply := sample.With("plans/done/a.md", "### Task 1: One\n").Option("specs-dir", "plans").Load(t)
	fixture.Equal(t, fixture.States(reply, sdk.KindSpec), "a archived")
}

func TestAFenceThatEndsInTheWrongPlaceHidesNoTask(t *testing.T) {
	const text = "### Task 1: A\n- [ ] Commit\n  ~~~sh\nnot indented\n  ~~~\n### Task 2: B\n~~~go\n~~~\n### Task 3: C\n"
	reply := fixture.Sample{Source: New()}.With(usualFolder+"/a.md", text).Load(t)
	fixture.Equal(t, fixture.IDs(reply), "a", "a/1", "a/2", "a/3")
}

func TestAPlanMayDependOnAnother(t *testing.T) {
	reply := sample.With(usualFolder+"/b.md", "**Depends on:** `2025-11-01-old.md`\n### Task 1: One\n").Load(t)
	fixture.Equal(t, fixture.Links(reply, sdk.DependsOn, cart+"/"), "3 1", "b 2025-11-01-old")
}
