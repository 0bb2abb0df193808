// Package html_test drives the html renderer's page in a real browser, and runs the svg and png renderers.
package html_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// installation is a folder of executables, which also holds their cache.
type installation string

func install(tb testing.TB, plugins ...string) installation {
	tb.Helper()
	packages := []string{"./cmd/spectool"}
	for _, name := range plugins {
		packages = append(packages, "./plugins/spectool-"+name)
	}
	return installation(testenv.Build(tb, packages...))
}

func (tools installation) command(tb testing.TB, project string, args ...string) *exec.Cmd {
	tb.Helper()
	command := exec.CommandContext(tb.Context(), filepath.Join(string(tools), "spectool"), append([]string{"-C", project}, args...)...)
	command.Env = append(os.Environ(),
		"XDG_CACHE_HOME="+filepath.Join(string(tools), "cache"), "XDG_CONFIG_HOME="+string(tools), "SPECTOOL_PLUGIN_PATH=")
	return command
}

func (tools installation) run(tb testing.TB, project string, args ...string) []byte {
	tb.Helper()
	return testenv.Output(tb, tools.command(tb, project, args...))
}

// browse runs a script of .ci/node on a folder of pages, all in one browser.
func browse(tb testing.TB, script, pages string) []byte {
	tb.Helper()
	testenv.Installed(tb, "node/node_modules/playwright-core")
	return testenv.Output(tb, testenv.Node(tb, script, testenv.Program(tb, "chromium"), pages))
}

// generateSpecs makes a project in which two specs in three are done, and each needs up to two earlier ones.
func generateSpecs(tb testing.TB, count int) string {
	tb.Helper()
	project := tb.TempDir()
	name := func(i int) string { return fmt.Sprintf("%05d-feature", i) }
	for i := range count {
		status := "complete"
		needs := ""
		if i > count*2/3 {
			status = []string{"planned", "planned", "planned", "in-progress"}[i%4]
		}
		if i > 40 && i%7 != 0 {
			needs = name(i-1-i%37) + ", " + name(i*7919%(i-40))
		}
		testenv.WriteFile(tb, filepath.Join(project, "specs", name(i), "README.md"), fmt.Appendf(nil,
			"---\nstatus: %s\ntags: [area-%d]\ndepends_on: [%s]\n---\n\n# The feature numbered %d\n\n"+
				"What it is for, in a sentence.\n\n- [x] One\n- [ ] Two\n",
			status, i%20, needs, i))
	}
	return project
}

// generateCode makes a project of 100 folders, in which each file imports three others.
func generateCode(tb testing.TB, count int) string {
	tb.Helper()
	project := tb.TempDir()
	path := func(i int) string { return fmt.Sprintf("part%d/unit%d/file%d", i*10/count, i*100/count, i) }
	for i := range count {
		testenv.WriteFile(tb, filepath.Join(project, "src", path(i)+".ts"), fmt.Appendf(nil,
			"import '../../%s';\nimport '../../%s';\nimport '../../%s';\n", path(i/2), path(i*9/10), path((i+1-i%5*2+count)%count)))
	}
	return project
}
