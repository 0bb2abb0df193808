//go:build unix

package mcp_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// commit commits every change in a folder, which becomes a repository if it is none.
func commit(tb testing.TB, folder, message string) {
	tb.Helper()
	for _, args := range [][]string{{"init", "-q"}, {"add", "."}, {"commit", "-q", "--allow-empty", "-m", message}} {
		command := exec.CommandContext(tb.Context(), testenv.Program(tb, "git"), "-c", "user.name=test", "-c", "user.email=test@example.com")
		command.Args, command.Dir = append(command.Args, args...), folder
		if output, err := command.CombinedOutput(); err != nil {
			tb.Fatalf("git %s: %v\n%s", args[0], err, output)
		}
	}
}

func TestRootConfinesHistory(t *testing.T) {
	const secret = "Classified"
	m := newMachine(t)
	whole := m.write("whole")
	app := m.write("whole/app", leanSpecFiles)
	commit(t, whole, "002-billing: begin")
	m.write("whole", files{secret + ".ts": ""})
	commit(t, whole, "002-billing: "+secret)
	borrower := m.write("borrower", leanSpecFiles)
	must(t, os.WriteFile(borrower+"/.git", []byte("gitdir: "+whole+"/.git\n"), 0o644))

	server := m.serve(app, "--root", app, "--root", borrower)
	for _, text := range []string{
		server.expect("show", args{"ref": "002-billing"}, "002-billing: begin"),
		server.expect("affected", args{"since": "HEAD~1"}),
		server.expect("show", args{"ref": "002-billing", "project_path": borrower}, "outside the folders"),
	} {
		if strings.Contains(text, secret) {
			t.Errorf("what lies outside the root is shown: %s", text)
		}
	}
	server.refused("affected", args{"since": "HEAD~1", "project_path": borrower}, "INVALID_PATH", "outside the folders")
}
