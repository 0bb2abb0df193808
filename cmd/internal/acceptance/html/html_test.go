// Package html_test drives the html renderer's page in a real browser.
package html_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// TestPage makes the pages that .ci/node/html-page.mjs expects, and runs each of
// its scenarios.
func TestPage(t *testing.T) {
	browser := testenv.Program(t, "chromium")
	testenv.Installed(t, "node/node_modules/playwright-core")
	tools := testenv.Build(t, "./cmd/spectool", "./plugins/spectool-renderer-html", "./plugins/spectool-source-beads")
	small := filepath.Join(testenv.Checkout(t), "cmd", "internal", "acceptance", "html", "testdata", "shop")

	drive := func(t *testing.T, scenario, project string, args ...string) {
		t.Helper()
		page := render(t, tools, project, args)
		if !bytes.Equal(page, render(t, tools, project, args)) {
			t.Error("a second run gave other bytes")
		}
		file := filepath.Join(t.TempDir(), "page.html")
		if err := os.WriteFile(file, page, 0o644); err != nil {
			t.Fatal(err)
		}
		if output, err := testenv.Node(t, "html-page.mjs", browser, scenario, file).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	t.Run("graph", func(t *testing.T) { drive(t, "graph", small, "render") })
	t.Run("plan", func(t *testing.T) { drive(t, "plan", small, "plan") })
	t.Run("cycles", func(t *testing.T) { drive(t, "cycles", small, "cycles") })
	t.Run("empty", func(t *testing.T) { drive(t, "empty", small, "render", "--tag", "none") })
	t.Run("large", func(t *testing.T) { drive(t, "large", testenv.Corpus(t, "leanspec/lean-spec"), "render", "--archived") })
	if _, err := os.Stat(filepath.Join(tools, "cache", "spectool", "go-graphviz")); err != nil && runtime.GOOS == "linux" {
		t.Errorf("Graphviz's compiled code is not in the user's own cache: %v", err)
	}
}

func render(t *testing.T, tools, project string, args []string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), filepath.Join(tools, "spectool"), append([]string{"-C", project, "-f", "html"}, args...)...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	command.Env = append(os.Environ(), "XDG_CACHE_HOME="+filepath.Join(tools, "cache"), "XDG_CONFIG_HOME="+tools, "SPECTOOL_PLUGIN_PATH=")
	page, err := command.Output()
	if err != nil {
		t.Fatalf("spectool %v: %v\n%s", args, err, &stderr)
	}
	return page
}
