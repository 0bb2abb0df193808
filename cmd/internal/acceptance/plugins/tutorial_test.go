//go:build unix

package plugins_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// TestTutorial runs the sh blocks of docs/plugins.md in one shell, outside the
// checkout. Each text block there must appear in what they print.
func TestTutorial(t *testing.T) {
	testenv.Slow(t, "builds, tests and installs two Go modules")
	checkout := testenv.Checkout(t)
	page := testenv.ReadFile(t, checkout, "docs", "plugins.md")
	script := ""
	outputs := []string{}
	for _, block := range regexp.MustCompile("(?ms)^```(sh|text)\n(.*?)^```$").FindAllStringSubmatch(string(page), -1) {
		if block[1] == "sh" {
			script += block[2]
		} else {
			outputs = append(outputs, block[2])
		}
	}
	contains(t, script, "--script", "plugins new source", "plugins new renderer", "go test", "plugins verify")

	settings := testenv.Output(t, exec.CommandContext(t.Context(), "go", "env"))
	// The go command keeps its caches, and must need nothing more than they hold.
	keep := regexp.MustCompile(`(?m)^(GOCACHE|GOMODCACHE|GOPATH|GOENV)=.*$`)
	for _, setting := range keep.FindAllString(string(settings), -1) {
		script = "export " + setting + "\n" + script
	}
	goFolder := filepath.Dir(testenv.Program(t, "go"))
	pythonFolder := filepath.Dir(testenv.Program(t, "python3"))
	m := newMachineWithCLI(t)
	shell := exec.CommandContext(t.Context(), "sh", "-eux", "-c", script)
	shell.Dir = t.TempDir()
	shell.Env = append(os.Environ(), "CLONE="+checkout, "GOBIN="+m.bin, "GOPROXY=off", "SPECTOOL_PLUGIN_PATH=",
		"PATH="+filepath.Dir(m.spectool)+":"+m.bin+":"+goFolder+":/usr/bin:/bin:"+pythonFolder)
	printed, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	contains(t, string(printed), outputs...)
}
