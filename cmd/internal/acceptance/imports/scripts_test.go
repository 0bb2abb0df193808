package imports

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/sdk"
)

const notAtLoad = sdk.MarkTypeOnly | sdk.MarkLazy

func TestRxjs(t *testing.T) {
	root := testenv.Installed(t, "node/node_modules/rxjs/src")
	all, _ := parsed(corpus(t, "rxjs-7.8.2.tsv"))
	runtime, _ := parsed(corpus(t, "rxjs-7.8.2-runtime.tsv"))
	ours := scanned(t, root, 0)
	unmarked := scanned(t, root, notAtLoad)
	requireAccuracy(t, ours, all)
	requireRuntime(t, unmarked, runtime)
	if groups := cyclicGroups(ours); !slices.Equal(groups, []int{10, 2, 2, 2}) {
		t.Errorf("cyclic groups = %v, want 10, 2, 2 and 2", groups)
	}
	if groups := cyclicGroups(unmarked); groups != nil {
		t.Errorf("cyclic groups at run time = %v, want none", groups)
	}
}

func TestAgainstTypeScript(t *testing.T) {
	testenv.Slow(t, "runs TypeScript's compiler")
	packages := testenv.Installed(t, "node/node_modules")
	projects(t, func(t *testing.T, root string) {
		t.Helper()
		all, runtime := parsed(output(t, testenv.Node(t, "import-oracle.mjs", root)))
		requireAccuracy(t, scanned(t, root, 0).amongCode(), all)
		requireRuntime(t, scanned(t, root, sdk.MarkTypeOnly).amongCode(), runtime)
	}, filepath.Join(packages, "ajv", "lib"))
}

func TestPip(t *testing.T) {
	root := testenv.Installed(t, "tools/pip/pip")
	all, _ := parsed(strings.NewReplacer("pip/_internal", "_internal", "pip/__", "__").Replace(corpus(t, "pip-23.2.1.tsv")))
	requireAccuracy(t, scanned(t, root, 0), all)
	if groups := cyclicGroups(scanned(t, root, 0)); !slices.Equal(groups, []int{65, 2}) {
		t.Errorf("cyclic groups = %v, want 65 and 2", groups)
	}
	if groups := cyclicGroups(scanned(t, root, notAtLoad)); groups != nil {
		t.Errorf("cyclic groups at run time = %v, want none", groups)
	}
}

func TestAgainstPython(t *testing.T) {
	testenv.Slow(t, "has Python parse whole packages")
	python := testenv.Program(t, "python3")
	library := strings.TrimSpace(output(t, exec.CommandContext(t.Context(), python, "-c",
		"import sysconfig; print(sysconfig.get_path('stdlib'))")))
	projects(t, func(t *testing.T, root string) {
		t.Helper()
		all, runtime := parsed(output(t, exec.CommandContext(t.Context(), python, "testdata/oracle.py", root)))
		requireAccuracy(t, scanned(t, root, 0), all)
		requireRuntime(t, scanned(t, root, notAtLoad), runtime)
	}, testenv.Installed(t, "tools/pip/pip"), filepath.Join(library, "asyncio"))
}
