package mcpserver

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/codemap"
	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
)

// neighbours makes the projects "one" and "two", the folder "plain", and more files. It returns their parent.
func neighbours(t *testing.T, more map[string]string) string {
	t.Helper()
	parent := safefile.RealPath(t.TempDir())
	testenv.Write(t, parent, map[string]string{
		"one/specs/001-one/README.md": "---\nstatus: planned\n---\n# One\n",
		"two/specs/001-two/README.md": "---\nstatus: planned\n---\n# Two\n",
		"plain/private.py":            "def secret(): pass\n",
	})
	testenv.Write(t, parent, more)
	return parent
}

func serveIn(t *testing.T, folder, capabilities string) conversation {
	t.Helper()
	config := newConfig(t)
	config.Engine.WorkingDir = folder
	config.Engine.Questions = []*query.Question{codemap.Map, codemap.Text}
	return converse(t, config, initialize("2025-11-25", capabilities))
}

func nextIn(folder string) string {
	return callWith("next", fmt.Sprintf(`{"project_path":%q}`, folder))
}

func rootsResult(folder string) string {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(folder), "/")}
	return `{"roots":[{"uri":"` + address.String() + `"}]}`
}

func modern(capabilities string) string {
	return `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":` + capabilities + `}`
}

func TestAServerStaysInTheProjectWhereItStarts(t *testing.T) {
	parent := neighbours(t, nil)
	if err := os.Symlink(filepath.Join(parent, "two"), filepath.Join(parent, "one", "door")); err != nil {
		t.Skip(err)
	}
	c := serveIn(t, filepath.Join(parent, "one", "specs"), "{}")
	c.say(nextIn(filepath.Join(parent, "one")), "001-one")
	for _, outside := range []string{parent + "/two", parent, parent + "/one/../two", parent + "/one/door", parent + "/absent"} {
		c.say(nextIn(outside), "INVALID_PATH", "--root "+parent+"/one --root "+outside)
	}
	c.say(callWith("generate_graph", fmt.Sprintf(`{"project_path":%q}`, parent+"/plain")), "--root")
	if entries, _ := os.ReadDir(parent + "/plain"); len(entries) != 1 {
		t.Errorf("it wrote outside its project: %v", entries)
	}
}

func TestAProjectOfOnlyCodeBoundsTheServerToo(t *testing.T) {
	parent := neighbours(t, map[string]string{"app/go.mod": "module app\n", "app/cmd/main.go": "package main\n"})
	serveIn(t, filepath.Join(parent, "app", "cmd"), "{}").say(nextIn(filepath.Join(parent, "two")), "--root")
}

func TestOutsideAnyProjectOnlyProjectsMayBeNamed(t *testing.T) {
	parent := neighbours(t, nil)
	c := serveIn(t, t.TempDir(), "{}")
	c.say(nextIn(filepath.Join(parent, "one")), "001-one")
	c.say(nextIn(filepath.Join(parent, "two", "specs")), "001-two")
	for _, folder := range []string{filepath.Join(parent, "plain"), parent, os.TempDir()} {
		c.say(callWith("get_project_graph", fmt.Sprintf(`{"project_path":%q}`, folder)), "is not a project", "--root")
	}
}

func TestTheWorkspaceIsInsideTheBounds(t *testing.T) {
	parent := neighbours(t, map[string]string{"spectool.yaml": "version: 1\nprojects: {one: one, two: two}\n"})
	serveIn(t, filepath.Join(parent, "one"), "{}").say(nextIn(filepath.Join(parent, "two")), "001-two")

	parent = neighbours(t, map[string]string{"all/spectool.yaml": "version: 1\nprojects: {one: ../one}\n"})
	c := serveIn(t, filepath.Join(parent, "all"), "{}")
	c.say(callLine(1, "next"), "001-one")
	c.say(nextIn(filepath.Join(parent, "two")), "--root")
}

func TestWorktreesAreInsideTheBoundsButForgedOnesAreNot(t *testing.T) {
	git := testenv.Program(t, "git")
	parent := neighbours(t, nil)
	main := filepath.Join(parent, "one")
	testenv.Commit(t, main, "first")
	c := serveIn(t, main, "{}")
	linked := filepath.Join(parent, "added later")
	if output, err := exec.CommandContext(t.Context(), git, "-C", main, "worktree", "add", "--detach", linked).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	c.say(nextIn(linked), "001-one")
	serveIn(t, linked, "{}").say(nextIn(main), "001-one")

	testenv.Write(t, parent, map[string]string{
		"one/.git/worktrees/forged/gitdir": filepath.Join(parent, "two", ".git"),
		"plain/.git":                       "gitdir: " + filepath.Join(main, ".git", "worktrees", "none"),
	})
	c.say(nextIn(filepath.Join(parent, "two")), "--root")
	serveIn(t, filepath.Join(parent, "plain"), "{}").say(nextIn(main), "--root")
}

func TestTheClientsRootsReplaceTheStartingProject(t *testing.T) {
	parent := neighbours(t, nil)
	c := serveIn(t, filepath.Join(parent, "one"), `{"roots":{}}`)
	c.say(nextIn(filepath.Join(parent, "one")), `"method":"roots/list"`)
	c.say(`{"jsonrpc":"2.0","id":"roots-1","result":`+rootsResult(filepath.Join(parent, "two"))+`}`, "--root")
	c.say(callLine(1, "next"), "001-two")
}

func TestWithoutAHandshakeRootsAreAskedForInTheResult(t *testing.T) {
	parent := neighbours(t, nil)
	call := func(folder, inputs string) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"next","arguments":{"project_path":%q},`+
			`"inputResponses":{%s},%s}}`, filepath.Join(parent, folder), inputs, modern(`{"roots":{}}`))
	}
	roots := `"roots":` + rootsResult(filepath.Join(parent, "two"))
	c := serveIn(t, filepath.Join(parent, "one"), "{}")
	c.say(call("one", ""), "001-one")
	c.say(call("two", ""), `"resultType":"input_required"`, `"method":"roots/list"`)
	c.say(call("two", roots), "001-two")
	c.say(call("plain", roots), "--root")
}
