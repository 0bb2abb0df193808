//go:build unix

// Package pullrequests_test runs the commands of docs/pull-requests.md, against the real test runners.
package pullrequests_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

type files map[string]string

// project is a repository whose branch main has some files.
type project struct {
	*testing.T
	root string
}

func newProject(t *testing.T, first files) project {
	t.Helper()
	p := project{t, filepath.Join(t.TempDir(), "a project")}
	p.write(first)
	testenv.Commit(t, p.root, "start")
	return p
}

func (p project) write(all files) { testenv.Write(p, p.root, all) }

// run stops at the first command that fails, as CI systems do.
func (p project) run(script string) string {
	p.Helper()
	command := exec.CommandContext(p.Context(), testenv.Program(p, "sh"), "-ec", script)
	command.Dir = p.root
	command.Env = append(os.Environ(), "BASE=main", "RUNNER_TEMP="+filepath.Dir(p.root), "GIT_CONFIG_GLOBAL="+os.DevNull, "NO_COLOR=1")
	return string(testenv.Output(p, command))
}

// shown returns the guide's commands that a pattern's group matches.
func shown(t *testing.T, pattern string) string {
	t.Helper()
	guide, err := os.ReadFile(filepath.Join(testenv.Checkout(t), "docs", "pull-requests.md"))
	match := regexp.MustCompile(pattern).FindSubmatch(guide)
	if err != nil || match == nil {
		t.Fatalf("the guide has nothing like %s: %v", pattern, err)
	}
	return string(match[1])
}

func fence(words string) string { return "```bash\n([^`]*" + words + "[^`]*)```" }

func TestGuide(t *testing.T) {
	testenv.Program(t, "git")
	t.Setenv("PATH", testenv.Build(t, "./cmd/spectool")+":"+os.Getenv("PATH"))
	t.Run("comment", testComment)
	t.Run("workflow", testWorkflow)
	t.Run("go test", testGo)
	t.Run("pytest", testPytest)
	t.Run("vitest", testVitest)
}

// step is a change to the first files. The recipe must then run the tests named, and pass or fail.
type step struct {
	name   string
	change files
	ran    string
	fails  bool
}

// testRecipe takes a project with tests called test_near and test_far. Its other tests fail, and the full run leaves them out.
func testRecipe(t *testing.T, runner, setup string, first files, steps ...step) {
	t.Helper()
	p := newProject(t, first)
	script := setup + "\nif (\n" + shown(t, fence(runner)) + ") 2>&1; then echo recipe passed; fi"
	for _, one := range steps {
		p.write(one.change)
		output := strings.ToLower(p.run(script))
		if strings.Contains(output, "recipe passed") == one.fails {
			t.Errorf("%s: failing should be %t:\n%s", one.name, one.fails, output)
		}
		for _, name := range []string{"near", "far"} {
			if want := strings.Contains(one.ran, name); strings.Contains(output, "test_"+name) != want {
				t.Errorf("%s: running the test %q should be %t:\n%s", one.name, name, want, output)
			}
		}
		p.run("git checkout -q . && git clean -fdq")
	}
}

func testGo(t *testing.T) {
	test := "package %s\n\nimport \"testing\"\n\nfunc Test_%s(t *testing.T) { Total() }\n"
	leftOut := "package other\n\nimport (\n\t\"testing\"\n\n\t\"example.com/shop\"\n)\n\n" +
		"func TestOther(t *testing.T) { t.Fatal(shop.Total()) }\n"
	testRecipe(t, "go test", `export GOFLAGS="$(go env GOFLAGS) -v"`, files{
		"go.mod":              "module example.com/shop\n",
		"cart.go":             "package shop\n\nfunc Total() int { return 1 }\n",
		"cart_test.go":        fmt.Sprintf(test, "shop", "near"),
		"far/far.go":          "package far\n\nfunc Total() {}\n",
		"far/far_test.go":     fmt.Sprintf(test, "far", "far"),
		"till/main.go":        "package main\n\nimport \"example.com/shop\"\n\nfunc main() { println(shop.Total() + 1) }\n",
		"slow/slow_test.go":   "//go:build slow\n\n" + leftOut,
		"_drafts/one_test.go": leftOut,
		"nested/go.mod":       "module example.com/nested\n\nrequire example.com/shop v0.0.0\n\nreplace example.com/shop => ../\n",
		"nested/one_test.go":  leftOut,
	},
		step{name: "prose", change: files{"README.md": "Hello"}},
		step{name: "code", change: files{"cart.go": "package shop\n\nfunc Total() int { return 2 }\n"}, ran: "near"},
		step{name: "a lock file", change: files{"any.lock": ""}, ran: "near far"},
		step{name: "an untested importer breaks", change: files{"cart.go": "package shop\n\nfunc Total() bool { return true }\n"}, fails: true},
	)
}

func testPytest(t *testing.T) {
	testenv.Program(t, "pytest")
	testRecipe(t, "pytest", "export PYTEST_ADDOPTS=-v", files{
		".gitignore":              "__pycache__/\n.pytest_cache/\n",
		"pytest.ini":              "[pytest]\npythonpath = .\ntestpaths = 'my tests'\n",
		"cart.py":                 "total = 1\n",
		"stock.py":                "",
		"my tests/test_[a].py":    "import cart\ndef test_near(): assert cart.total > 0\n",
		"my tests/test_b.py":      "import stock\ndef test_far(): pass\n",
		"my tests/test_shared.py": "from stock import *\n",
		"tools/stress_test.py":    "import cart\nraise SystemExit(1)\n",
	},
		step{name: "prose", change: files{"README.md": "Hello"}},
		step{name: "code", change: files{"cart.py": "total = 2\n"}, ran: "near"},
		step{name: "broken code", change: files{"cart.py": "total = 0\n"}, ran: "near", fails: true},
		step{name: "a file with no tests", change: files{"my tests/test_shared.py": "from stock import *\nimport os\n"}},
		step{name: "a lock file", change: files{"any.lock": ""}, ran: "near far"},
	)
}

func testVitest(t *testing.T) {
	testenv.Slow(t, "starts vitest several times")
	modules := filepath.Dir(testenv.Installed(t, "node/node_modules/vitest"))
	test := "import { test } from 'vitest';\nimport { check } from '../%s.js';\ntest('runs', () => { console.log('test_%s'); check(); });\n"
	browser := "import { test } from '@playwright/test';\ntest('opens', () => {});\n"
	testRecipe(t, "vitest", fmt.Sprintf("mkdir -p node_modules && ln -sf '%[1]s/vitest' '%[1]s/.bin' node_modules/", modules), files{
		".gitignore":         "node_modules\n",
		"package.json":       `{"type": "module", "devDependencies": {"vitest": "*", "@playwright/test": "*"}}`,
		"vitest.config.js":   "export default { test: { include: ['my tests/*.test.js'] } };\n",
		"cart.js":            "export function check() {}\n",
		"stock.js":           "export function check() {}\n",
		"my tests/a.test.js": fmt.Sprintf(test, "cart", "near"),
		"my tests/b.test.js": fmt.Sprintf(test, "stock", "far"),
		"e2e/home.spec.js":   browser,
	},
		step{name: "prose", change: files{"README.md": "Hello"}},
		step{name: "broken code", change: files{"cart.js": "export function check() { throw 1 }\n"}, ran: "near", fails: true},
		step{name: "another runner's test", change: files{"e2e/home.spec.js": browser + "\n"}},
		step{name: "a lock file", change: files{"any.lock": ""}, ran: "near far"},
	)
}

// fakeGH answers the workflow's query from comments.json, and records any other call.
const fakeGH = `gh() {
  if [ "$2" = --paginate ]; then jq -r "$5" ../comments.json; else echo "$*"; fi
}
`

// testWorkflow runs the workflow's script in a clone that has only the base branch checked out.
func testWorkflow(t *testing.T) {
	testenv.Program(t, "jq")
	origin := newProject(t, files{"cart.py": ""})
	origin.write(files{"specs/007-gifts/README.md": "---\nstatus: planned\n---\n# Gifts\n", "cart.py": "gifts = []\n"})
	testenv.Commit(t, origin.root, "gifts")
	origin.run("git update-ref refs/pull/3/head HEAD && git reset -q --hard HEAD~1 && git clone -q . ../clone")
	clone := project{t, filepath.Join(origin.root, "..", "clone")}
	script := fakeGH + "BASE=origin/main BRANCH=pull/gifts NUMBER=3 GITHUB_REPOSITORY=o/r\n" + shown(t, "- run: \\|\n([^`]*)```")

	others := `{"id": 1, "user": {"login": "github-actions[bot]"}, "body": "Coverage"},
		{"id": 2, "user": {"login": "someone"}, "body": "<!-- spectool affected -->"}`
	own := `{"id": 9, "user": {"login": "github-actions[bot]"}, "body": "<!-- spectool affected -->\nOld"}`
	for comments, want := range map[string]string{
		others:             "--silent repos/o/r/issues/3/comments ",
		others + "," + own: "PATCH repos/o/r/issues/comments/9 ",
	} {
		clone.write(files{"../comments.json": "[" + comments + "]"})
		if output := clone.run(script + `cat "$comment"`); !strings.Contains(output, want) || !strings.Contains(output, "`007-gifts`") {
			t.Errorf("want a call with %q, and a comment about the branch's own spec:\n%s", want, output)
		}
	}
}

// testComment makes a change that touches everything, in a project whose names are long and need escapes.
func testComment(t *testing.T) {
	long := strings.Repeat("long_[名]", 15)
	first := files{"src/core.ts": ""}
	second := files{"src/core.ts": "\n"}
	for i := range 30 {
		spec := fmt.Sprintf("specs/%03d-%s/README.md", i+1, long)
		first[spec] = fmt.Sprintf("---\nstatus: planned\n---\n# %s\n`src/core.ts`\n", strings.Repeat("<{*@a|", 200))
		first[fmt.Sprintf("src/%s/%s%d.ts", long, long, i)] = "import '../core';"
		first[fmt.Sprintf("src/%s/%s%d.test.ts", long, long, i)] = "import '../core';"
		second[fmt.Sprintf("%s/%s%d.lock", long, long, i)] = ""
	}
	p := newProject(t, first)
	p.write(second)
	for _, spec := range slices.Sorted(maps.Keys(first))[:10] {
		p.write(files{spec: first[spec] + "More.\n"})
	}
	comment := p.run(shown(t, fence("--format markdown")))
	for _, output := range []string{comment, p.run(`spectool affected --since main`)} {
		if lines := strings.Count(output, "\n"); lines > 40 || len(output) > 8000 || !strings.Contains(output, "A change to") {
			t.Errorf("%d lines and %d bytes:\n%s", lines, len(output), output)
		}
	}
}
