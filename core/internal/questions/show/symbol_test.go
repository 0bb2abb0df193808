package show_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/git/gittest"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/code"
	"github.com/spectool/spectool/sources/leanspec"
)

var declared = map[string]string{
	"price.ts":  "// Adds them up.\nexport function total(prices) {\n  return 0\n}\nexport class Cart {\n  empty() {}\n}\n",
	"page.ts":   "import { total as sum } from './price'\nexport function draw() {\n  sum([])\n  sum([1])\n}\nfunction empty() {}\n",
	"a.test.ts": "import { total } from './price'\ntotal([])\n",
	"Main.java": "class Main { void go() {} }\n",
}

func withCode(files map[string]string) asktest.Project {
	return asktest.Project{Files: files, Sources: []sdk.Source{code.New()}}
}

func TestADeclarationComesWithItsCallers(t *testing.T) {
	for _, ref := range []string{"price.ts:total", "total", "price.ts:3"} {
		shown := ask(t, withCode(declared), "ref="+ref)
		asktest.Equal(t, "id", shown.ID, "price.ts:total")
		asktest.Equal(t, "source", shown.Body, "// Adds them up.\nexport function total(prices) {\n  return 0\n}\n")
		asktest.Equal(t, "callers", fmt.Sprint(*shown.Callers), "[{page.ts 3 draw} {page.ts 4 draw} {a.test.ts 2 }]")
		asktest.Equal(t, "tests", fmt.Sprint(*shown.Tests), "[a.test.ts]")
	}
	withCode(declared).Golden(t, "symbol", "show ref=total")
}

func TestAMethodIsFoundWithOrWithoutItsType(t *testing.T) {
	for _, ref := range []string{"price.ts:empty", "price.ts:Cart.empty", "Cart.empty"} {
		asktest.Equal(t, ref, ask(t, withCode(declared), "ref="+ref).ID, "price.ts:Cart.empty")
	}
}

func TestANameMustFitOneDeclaration(t *testing.T) {
	for ref, want := range map[string]query.Failure{"empty": query.Ambiguous, "price.ts:draw": query.NotFound} {
		if _, err := withCode(declared).Answer(t, "show ref="+ref); err == nil || query.ErrorOf(err).Kind != want {
			t.Errorf("%s gives %v", ref, err)
		}
	}
}

func TestCallersByNameAloneAreSaidToBeSo(t *testing.T) {
	if notes := ask(t, withCode(declared), "ref=Main.go").Notes; !strings.Contains(fmt.Sprint(notes), "by name alone") {
		t.Errorf("notes = %q", notes)
	}
}

func TestALongDeclarationIsCutToTheBudget(t *testing.T) {
	shown := ask(t, withCode(map[string]string{"a.py": "def long():\n" + strings.Repeat("    step()\n", 2000)}), "ref=long budget=300")
	kept := strings.Count(shown.Body, "\n")
	asktest.Equal(t, "the rest", fmt.Sprint(shown.Cut), fmt.Sprintf("[{%d lines of source a.py:%d}]", 2001-kept, kept+1))
}

func TestADeclarationNamesTheCommitsAndSpecsThatWroteIt(t *testing.T) {
	repository := gittest.New(t)
	repository.Write("specs/001-totals/README.md", "---\nstatus: complete\n---\n# Totals\n")
	repository.Write("specs/002-tax/README.md", "---\nstatus: complete\n---\n# Tax\n")
	repository.Commit("Plan")
	repository.Write("price.py", "def total():\n    return 0\n")
	repository.Commit("001-totals: add them up")
	repository.Write("price.py", "def total():\n    return 0\n\ndef tax():\n    return 1\n")
	repository.Commit("002-tax: add the tax")
	shown := ask(t, asktest.Project{Root: repository.Root, Sources: []sdk.Source{code.New(), leanspec.New()}}, "ref=price.py:total")
	if len(*shown.Commits) != 1 || (*shown.Commits)[0].Subject != "001-totals: add them up" {
		t.Errorf("commits = %v", *shown.Commits)
	}
	if len(*shown.Specs) != 1 || (*shown.Specs)[0].ID != "001-totals" {
		t.Errorf("specs = %v", *shown.Specs)
	}
}
