package engine_test

import (
	"slices"
	"testing"
	"time"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/git/gittest"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/code"
	"github.com/spectool/spectool/sources/speckit"
)

// Each edit must change some answer, or it would not show that what was kept is dropped.
func TestAKeptAnswerIsNeverOutOfDate(t *testing.T) {
	shop := gittest.New(t)
	shop.Write(".specify/memory/constitution.md", "# Rules\n")
	shop.Write("src/cart.py", "def cart_total():\n    return 0\n")
	shop.Write("bin/deploy.sh", "echo start\n")
	shop.Write("tests/test_cart.py", "from src.cart import cart_total\n")
	shop.Commit("Start")
	shop.Write("specs/001-export/spec.md", "# Feature Specification: export\n")
	shop.Write("specs/001-export/tasks.md", "- [ ] T001 Add `write_rows` to `src/cart.py`\n- [ ] T002 Add `upload_rows`\n")
	shop.Commit("Plan")
	shop.Write("src/cart.py", "def cart_total():\n    return 1\n")
	shop.Commit("Count")

	fresh := asktest.Project{Root: shop.Root, Sources: []sdk.Source{speckit.New(), code.New()}}
	kept := fresh
	kept.Cache = &engine.Cache{}
	lines := []string{
		"status", "drift", "next parallel=2", "show ref=001", "search query=upload+rows", "affected since=main~1", "diff from=main~1", "branches",
	}
	answers := func(project asktest.Project) (texts []string) {
		for _, line := range lines {
			_, text := project.Render(t, line, engine.Output{Format: "json"})
			texts = append(texts, text)
		}
		return texts
	}
	var earlier []string
	for _, step := range []struct {
		name string
		edit func()
	}{
		{"nothing", func() {}},
		{"scanned code", func() { shop.Write("src/cart.py", "def cart_total():\n    return 1\ndef write_rows(): pass\n") }},
		{"code that is not scanned", func() { shop.Write("bin/deploy.sh", "echo upload rows\n") }},
		{"its text alone", func() { shop.Write("bin/deploy.sh", "echo finish\n") }},
		{"the config", func() { shop.Write("spectool.yaml", "drift:\n  still-open: [001-export]\n") }},
		{"the config's text alone", func() { shop.Write("spectool.yaml", "affected:\n  ignore: [bin]\n") }},
		{"a commit", func() { shop.Commit("Export the rows (spec 001)") }},
		{"a branch", func() { shop.Git("checkout", "-q", "-b", "001-export") }},
		{"a tick", func() {
			shop.Write("specs/001-export/tasks.md", "- [x] T001 Add `write_rows` to `src/cart.py`\n- [ ] T002 Add `upload_rows`\n")
		}},
	} {
		step.edit()
		time.Sleep(60 * time.Millisecond) // Nothing is kept that rests on a file of a moment ago.
		want := answers(fresh)
		if slices.Equal(want, earlier) {
			t.Errorf("%s changed no answer", step.name)
		}
		asktest.Equal(t, "the first answers after "+step.name, answers(kept), want)
		asktest.Equal(t, "the repeated answers after "+step.name, answers(kept), want)
		earlier = want
	}
}
