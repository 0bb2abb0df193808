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
	t.Run("go test", func(t *testing.T) {
		test := "package %s\n\nimport \"testing\"\n\nfunc Test_%s(t *testing.T) { Run() }\n"
		testRecipe(t, "go test", "cart.go", "tool/tool.go", files{
			"go.mod": "module example.com/shop\n", "tool/tool.go": "package tool\n",
			"cart.go": "package shop\n\nfunc Run() {}\n", "cart_test.go": fmt.Sprintf(test, "shop", "near"),
			"far/far.go": "package far\n\nfunc Run() {}\n", "far/far_test.go": fmt.Sprintf(test, "far", "far"),
		}, `export GOFLAGS="$(go env GOFLAGS) -v"`)
	})
	t.Run("pytest", func(t *testing.T) {
		testenv.Program(t, "pytest")
		testRecipe(t, "pytest", "cart.py", "tool.py", files{
			".gitignore": "__pycache__/\n", "cart.py": "", "tool.py": "",
			"my tests/test_a.py": "import cart\ndef test_near(): pass\n", "my tests/test_b.py": "def test_far(): pass\n",
		}, "export PYTEST_ADDOPTS=-v PYTHONPATH=.")
	})
	t.Run("vitest", func(t *testing.T) {
		testenv.Slow(t, "starts vitest three times")
		modules := filepath.Dir(testenv.Installed(t, "node/node_modules/vitest"))
		test := "import { test } from 'vitest';\n%s\ntest('runs', () => console.log('test_%s'));\n"
		testRecipe(t, "vitest", "cart.js", "tool.js", files{
			".gitignore": "node_modules\n", "package.json": `{"type": "module", "devDependencies": {"vitest": "*"}}`, "cart.js": "", "tool.js": "",
			"my tests/a.test.js": fmt.Sprintf(test, "import '../cart.js';", "near"), "my tests/b.test.js": fmt.Sprintf(test, "", "far"),
		}, fmt.Sprintf("mkdir -p node_modules && ln -sf '%[1]s/vitest' '%[1]s/.bin' node_modules/", modules))
	})
}

// testRecipe takes a project whose test "near" sees the tested file, and whose test "far" sees nothing.
func testRecipe(t *testing.T, runner, tested, untested string, first files, setup string) {
	t.Helper()
	p, recipe := newProject(t, first), shown(t, fence(runner))
	for _, step := range []struct{ changed, ran string }{{untested, ""}, {tested, "near"}, {"any.lock", "far near"}} {
		p.write(files{step.changed: first[step.changed] + "\n"})
		output := strings.ToLower(p.run(setup + "\n" + recipe))
		for _, name := range []string{"near", "far"} {
			if want := slices.Contains(strings.Fields(step.ran), name); strings.Contains(output, "test_"+name) != want {
				t.Errorf("after a change to %s, running the test %q should be %t:\n%s", step.changed, name, want, output)
			}
		}
	}
}

// testComment makes a change that touches everything, in a project whose names are long and need escapes.
func testComment(t *testing.T) {
	long, first, second := strings.Repeat("long_[名]", 15), files{"src/core.ts": ""}, files{"src/core.ts": "\n"}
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
		if lines := strings.Count(output, "\n"); lines > 40 || len(output) > 8000 || !strings.Contains(output, "Likely for") {
			t.Errorf("%d lines and %d bytes:\n%s", lines, len(output), output)
		}
	}
	if saved := p.run(shown(t, `- run: (spectool .*)`) + "\ncat \"$RUNNER_TEMP/affected.md\""); saved != comment {
		t.Errorf("the workflow saves another comment:\n%s", saved)
	}
}
