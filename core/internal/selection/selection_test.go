package selection_test

import (
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/spectool/spectool/core/internal/asktest"
	"github.com/spectool/spectool/core/internal/git/gittest"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/questions/affected"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/code"
	"github.com/spectool/spectool/sources/leanspec"
)

type files = map[string]string

var sources = []sdk.Source{leanspec.New(), code.New()}

// outcome gives the tests, and then each doubt as "!cause".
func outcome(t *testing.T, project asktest.Project, arguments string) string {
	t.Helper()
	result := asktest.Result[*affected.Result](t, project, "affected "+arguments)
	doubts := list.Map(result.RunAll, func(doubt affected.Doubt) string { return "!" + string(doubt.Cause) })
	return strings.Join(slices.Concat(result.Tests, doubts), " ")
}

func TestAHiddenTestIsListedOrEveryTestMustRun(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/hidden.txtar")
	if err != nil {
		t.Fatal(err)
	}
	header := regexp.MustCompile(`^(.*): (\S+) -> (\S+)$`)
	var outcomes strings.Builder
	for rest := archive.Files; len(rest) > 0; {
		parts := header.FindStringSubmatch(rest[0].Name)
		project := asktest.Project{Sources: sources, Files: files{}}
		for rest = rest[1:]; len(rest) > 0 && !header.MatchString(rest[0].Name); rest = rest[1:] {
			project.Files[rest[0].Name] = string(rest[0].Data)
		}
		got := outcome(t, project, "files="+parts[2])
		if !slices.Contains(strings.Fields(got), parts[3]) && !strings.Contains(got, "!") {
			t.Errorf("%s: %s is left out of %q", parts[1], parts[3], got)
		}
		fmt.Fprintf(&outcomes, "%s: %s\n", parts[1], got)
	}
	asktest.Golden(t, "hidden", outcomes.String())
}

var store = files{
	"store/__init__.py":    "",
	"store/cart.py":        "",
	"store/stock.py":       "",
	"store/unused.py":      "",
	"store/prompts/ask.md": "",
	"tests/test_cart.py":   "import store.cart\n",
	"tests/test_stock.py":  "import store.stock\nopen('docs/stock.md')\n",
	"tests/test_smoke.py":  "def test_up(): pass\n",
	"tests/data/cart.md":   "",
	"README.md":            "",
	"docs/stock.md":        "",
	"docs/shot.png":        "",
	"requirements.txt":     "",
	"ci/job.yml":           "",
}

func TestSelectionSavesWork(t *testing.T) {
	project := asktest.Project{Sources: sources, Files: store}
	for changed, want := range map[string]string{
		"store/cart.py":        "tests/test_cart.py tests/test_smoke.py",
		"tests/test_cart.py":   "tests/test_cart.py",
		"README.md":            "",
		"docs/shot.png":        "",
		"docs/stock.md":        "tests/test_stock.py",
		"store/unused.py":      "tests/test_smoke.py !untested-code",
		"requirements.txt":     "tests/test_smoke.py !unknown-path",
		"tests/data/cart.md":   "tests/test_smoke.py !unknown-path",
		"store/prompts/ask.md": "tests/test_smoke.py !unknown-path",
	} {
		asktest.Equal(t, changed, outcome(t, project, "files="+changed), want)
	}
}

func TestATeamSaysTheRest(t *testing.T) {
	withShell := files{"tests/till.bats": "@test 'up' { grep -q Till README.md; }\n"}
	maps.Copy(withShell, store)
	for _, test := range []struct{ config, changed, want string }{
		{"", "store/cart.py", "tests/test_cart.py tests/test_smoke.py !unscanned-test"},
		{"", "README.md", "!unscanned-test"},
		{"", "docs/shot.png", ""},
		{"{always: ['tests/*.bats']}", "store/cart.py", "tests/test_cart.py tests/test_smoke.py tests/till.bats"},
		{"{always: [tests/test_cart.py], ignore: [ci]}", "ci/job.yml", "tests/test_cart.py"},
		{"{always: [tests/typo.py], ignore: [ci]}", "ci/job.yml", "!unmatched-always"},
		{"{ignore: ['**']}", "spectool.yaml", "tests/test_smoke.py !unknown-path"},
	} {
		project := asktest.Project{Sources: sources, Files: withShell}
		if test.config != "" {
			project.Config = "affected: " + test.config
		}
		asktest.Equal(t, test.config+" "+test.changed, outcome(t, project, "files="+test.changed), test.want)
	}
}

func TestAnImportedManifestStillAffectsEveryTest(t *testing.T) {
	project := asktest.Project{Sources: sources, Files: files{"package.json": "{}", "a.test.js": "require('./package.json')"}}
	asktest.Equal(t, "outcome", outcome(t, project, "files=package.json"), "a.test.js !unknown-path")
}

func TestProseThatARunnerMayRun(t *testing.T) {
	project := asktest.Project{Sources: sources, Files: files{
		"pytest.ini": "[pytest]\naddopts = --doctest-glob=*.rst\n", "test_cart.py": "", "guide.rst": "", "README.md": "",
	}}
	asktest.Equal(t, "doctests", outcome(t, project, "files=guide.rst"), "!unread-test-config")
	asktest.Equal(t, "other prose", outcome(t, project, "files=README.md"), "")
}

func TestWhatGitHidesFromTheScan(t *testing.T) {
	repository := gittest.New(t)
	repository.Write("web/lib/cart.js", "")
	repository.Write("web/lib/cart.test.js", "import './cart.js'")
	repository.Write("web/checks/buy.test.js", "import '../lib/cart.js'")
	repository.Commit("start", "shared/tax.js", "README.md")
	web := asktest.Project{Sources: sources, Root: repository.Root + "/web"}

	repository.Write("README.md", "More")
	asktest.Equal(t, "prose outside", outcome(t, web, "since=main"), "")
	repository.Write("shared/tax.js", "export {}")
	asktest.Equal(t, "code outside", outcome(t, web, "since=main"), "!outside-change")

	repository.Commit("outside")
	repository.Git("sparse-checkout", "set", "web/lib")
	repository.Write("web/lib/cart.js", "export {}")
	for _, arguments := range []string{"since=main", "files=lib/cart.js"} {
		asktest.Equal(t, "sparse, "+arguments, outcome(t, web, arguments), "lib/cart.test.js !sparse-checkout")
	}
}

func TestPathsArePrintedSafely(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a line break in a file's name")
	}
	project := asktest.Project{Sources: sources, Files: files{"cart.py": ""}}
	for _, test := range []string{"-x_test.py", "@all_test.py", "test_a\nb.py", "test_é b.py"} {
		project.Files[test] = "import cart\n"
	}
	answer, err := project.Answer(t, "affected files=cart.py tests fail")
	if err != nil {
		t.Fatal(err)
	}
	asktest.Equal(t, "lines", string(answer.Text()), "./-x_test.py\n./@all_test.py\ntest_é b.py\n")
	asktest.Equal(t, "failed", answer.Failed, true)
}
