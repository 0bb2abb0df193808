package affected_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/git/gittest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/questions/affected"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/code"
	"github.com/spectool/spectool/sources/leanspec"
)

type files = map[string]string

// newProject commits some files to the branch main.
func newProject(t *testing.T, first files) (*gittest.Repository, asktest.Project) {
	t.Helper()
	t.Parallel()
	repository := gittest.New(t)
	for name, text := range first {
		repository.Write(name, text)
	}
	repository.Commit("start")
	return repository, asktest.Project{Root: repository.Root, Sources: []sdk.Source{leanspec.New(), code.New()}}
}

func ask(t *testing.T, project asktest.Project, arguments string) *affected.Result {
	t.Helper()
	return asktest.Result[*affected.Result](t, project, "affected "+arguments)
}

func specIDs(result *affected.Result) []string {
	return list.Map(result.Specs, func(spec affected.Spec) string { return spec.ID })
}

func fileIDs(result *affected.Result) []string {
	return list.Map(result.Files, func(file affected.File) string { return file.ID })
}

var shop = files{
	"src/money.ts":              "export const cents = 100;\n",
	"src/cart.ts":               "import { cents } from './money';\n",
	"src/cart.test.ts":          "import './cart';\n",
	"src/page.ts":               "import './cart';\n",
	"package-lock.json":         "{}\n",
	"specs/001-money/README.md": "---\nstatus: in-progress\n---\n# Money\n\nCount in cents, in `src/money.ts`.\n",
	"specs/002-cart/README.md":  "---\nstatus: planned\ndepends_on: [001-money]\n---\n# Cart\n\nChange `src/cart.ts`.\n",
	"specs/003-old/README.md":   "---\nstatus: complete\n---\n# Old\n\nIt was in `src/page.ts`.\n",
}

func TestAChangedFileReachesFilesTestsAndSpecs(t *testing.T) {
	_, project := newProject(t, shop)
	result := ask(t, project, "files=src/money.ts")
	asktest.Equal(t, "likely", result.Likely[0].ID, "001-money")
	asktest.Equal(t, "files", fileIDs(result), []string{"src/cart.ts", "src/cart.test.ts", "src/page.ts"})
	asktest.Equal(t, "tests", result.Tests, []string{"src/cart.test.ts"})
	asktest.Equal(t, "specs", specIDs(result), []string{"001-money", "002-cart", "003-old"})
	asktest.Equal(t, "reason", result.Specs[1].Reason, "mentions src/cart.ts, which imports src/money.ts")

	narrow := ask(t, project, "files=src/money.ts depth=1 open")
	asktest.Equal(t, "near files", fileIDs(narrow), []string{"src/cart.ts"})
	asktest.Equal(t, "open specs", specIDs(narrow), []string{"001-money", "002-cart"})
	asktest.Equal(t, "tests at any depth", narrow.Tests, result.Tests)
}

func TestAnEditedSpecComesFirstWithTheWorkThatWaitsOnIt(t *testing.T) {
	repository, project := newProject(t, shop)
	project.Golden(t, "nothing", "affected since=main")

	repository.Write("specs/001-money/README.md", shop["specs/001-money/README.md"]+"Round down.\n")
	repository.Write("src/money.ts", "export const cents = 1000;\n")
	result := ask(t, project, "since=main")
	asktest.Equal(t, "basis", result.Likely[0].Basis, "edited")
	asktest.Equal(t, "reason", result.Specs[1].Reason, "depends on 001-money, which is edited")
	project.Golden(t, "brief", "affected since=main")
	project.Golden(t, "all", "affected since=main all")
}

func TestNoCountIsClaimedForAPathOutsideTheGraph(t *testing.T) {
	_, project := newProject(t, shop)
	asktest.Equal(t, "unknown", ask(t, project, "files=package-lock.json,src/cart.test.ts").Unknown, []string{"package-lock.json"})
	project.Golden(t, "all-unknown", "affected files=package-lock.json")
	project.Golden(t, "some-unknown", "affected files=package-lock.json,src/money.ts,specs/001-money/README.md")
}

func TestTheBriefReportFitsAComment(t *testing.T) {
	long := strings.Repeat("long_[名]", 15)
	many := files{"src/core.ts": ""}
	for i := range 30 {
		title := strings.Repeat("<{*@a|", 200)
		many[fmt.Sprintf("specs/%03d-%s/README.md", i+1, long)] = "---\nstatus: planned\n---\n# " + title + "\n`src/core.ts`\n"
		many[fmt.Sprintf("src/%s/%s%d.test.ts", long, long, i)] = "import '../core';"
	}
	_, project := newProject(t, many)
	for _, format := range []string{"text", "markdown"} {
		_, text := project.Render(t, "affected files=src/core.ts limit=30", engine.Output{Format: format})
		if lines := strings.Count(text, "\n"); lines > 40 || lines < 5 || len(text) > 8000 {
			t.Errorf("%s has %d lines and %d bytes:\n%s", format, lines, len(text), text)
		}
	}
}
