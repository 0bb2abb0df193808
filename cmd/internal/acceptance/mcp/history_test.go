//go:build unix

package mcp_test

import (
	"os"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

func TestRootConfinesHistory(t *testing.T) {
	const secret = "Classified"
	m := newMachine(t)
	whole := m.write("whole")
	app := m.write("whole/app", leanSpecFiles)
	testenv.Commit(t, whole, "002-billing: begin")
	m.write("whole", files{secret + ".ts": ""})
	testenv.Commit(t, whole, "002-billing: "+secret)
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
