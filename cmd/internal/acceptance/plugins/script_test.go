//go:build unix

package plugins_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/dial"
)

const soundDescription = `echo '{"version": "2", "description": "A script", "markers": ["` + standInMarker + `"],
	"options": [{"name": "depth", "default": "3"}]}'`

// script installs a shell script that notes its start, and runs one of two commands.
func (m *machine) script(folder, name, describe, load string) {
	text := fmt.Sprintf("#!/bin/sh\necho start $$ >>'%s'\necho '%s' >&2\ncase $1 in\ndescribe) %s ;;\nload) %s ;;\nesac\n",
		m.journal, lastWords, describe, load)
	must(m, os.MkdirAll(folder, 0o755))
	must(m, os.WriteFile(filepath.Join(folder, "spectool-script-"+name), []byte(text), 0o755))
}

func TestFaultyScripts(t *testing.T) {
	const stuck = `sleep 60 & echo child $! >>"$` + journalVariable + `"; wait`
	m := newMachine(t)
	for name, fault := range map[string]struct{ describe, load, cause string }{
		"exits-at-start": {"exit 3", "", "ended unexpectedly (exit status 3)"},
		"hangs-at-start": {stuck, "", timeIsUp},
		"greets":         {"echo hello; " + soundDescription, "", "printed no description"},
		"floods-at-once": {"yes", "", "a description of over 256 KiB"},
		"other-name":     {`echo '{"name": "x"}'`, "", "must be named spectool-script-x"},
		"bad-marker":     {`echo '{"markers": ["../up"]}'`, "", "is not a path or pattern below"},
		"fails-late":     {soundDescription, `echo '{"nodes": []}'; exit 1`, "exit status 1"},
		"is-killed":      {soundDescription, "kill -9 $$", "signal: killed"},
		"hangs":          {soundDescription, stuck, timeIsUp},
		"says-nothing":   {soundDescription, ":", "printed no graph: line 1: it is empty"},
		"chatters":       {soundDescription, `echo reading; echo '{"nodes": []}'`, "print anything else to stderr"},
		"floods":         {soundDescription, "yes", "print anything else to stderr"},
		"too-large":      {soundDescription, `echo '{"nodes": ['; yes '"a string that goes on",'`, "SPECTOOL_MAX_DATA_BYTES raises it"},
		"too-many-nodes": {soundDescription, `echo '{"nodes": ['; seq 2500 | sed 's/.*/{"id": &},/'; echo '{"id": 0}]}'`, "limit of 2500 nodes"},
	} {
		m.script(m.bin, name, fault.describe, fault.load)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source, err := m.open(limitsFor(fault.cause)).Source(t.Context(), name)
			if err == nil {
				if _, err = source.Load(t.Context(), m.request()); !errors.Is(err, dial.ErrFault) {
					t.Fatalf("error = %v", err)
				}
			}
			contains(t, err.Error(), fmt.Sprintf("source plugin %q", name), fault.cause, "the end of its stderr: "+lastWords)
		})
	}
}

func TestScriptAnswersCommandsAndTools(t *testing.T) {
	m := newMachineWithCLI(t)
	request := filepath.Join(t.TempDir(), "request")
	m.script(m.bin, "todo", soundDescription, `cat >`+request+`; echo '{"edges": [{"from": "b", "to": "a"}, {"from": "c", "to": "a"}],
		"nodes": [{"id": "a", "file": "`+standInMarker+`", "line": 1}, {"id": "b", "title": "Second step"}]}'`)
	m.script(m.bin, "idle", `echo '{"markers": ["absent"]}'`, "exit 1")

	stdout, stderr := m.run(0, "deps", "b", "--upstream")
	contains(t, stdout+stderr, "→ a", `in the script's output, edges[1].from: no node has the id "c"`)
	sent, err := os.ReadFile(request)
	must(t, err)
	contains(t, string(sent), `"want":["specs"`, `"options":{"depth":"3"}`, filepath.Base(m.project)+`"`)
	m.expectStarts(3)

	stdout, _ = m.run(0, "plugins", "list")
	contains(t, stdout, "todo", "source script", "A script")
	stdout, _ = m.run(0, "plugins", "info", "todo")
	contains(t, stdout, m.bin+"/spectool-script-todo", "depth", standInMarker)
	m.expectStarts(3)

	server := m.command("mcp")
	server.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18",` +
		`"capabilities":{},"clientInfo":{"name":"test","version":"1"}}}` + "\n" +
		`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"plan","arguments":{}}}` + "\n")
	output, err := server.Output()
	must(t, err)
	contains(t, string(output), "Second step")
}

func TestScriptIsKeptToTheConfinement(t *testing.T) {
	for link, starts := range map[string]int{standInMarker: 1, "notes.md": 2} {
		m := newMachine(t)
		m.script(m.bin, "todo", soundDescription, `echo '{"nodes": [{"id": "a", "file": "notes.md"}]}'`)
		must(t, os.Symlink(m.bin+"/spectool-script-todo", m.project+"/"+link))
		source := m.source(m.open(nil), "todo")
		request := m.request()
		project, err := filepath.EvalSymlinks(m.project)
		must(t, err)
		request.Confine = []string{project}
		if _, err := source.Load(t.Context(), request); err == nil || !strings.Contains(err.Error(), link+", which is outside the folders") {
			t.Errorf("error = %v", err)
		}
		m.expectStarts(starts)
	}
}

func TestNewScriptReadsItsSample(t *testing.T) {
	python := testenv.Program(t, "python3")
	m := newMachine(t)
	t.Setenv("PATH", filepath.Dir(python)+":/usr/bin:/bin")
	_, err := plugins.Scaffold("script", "todo", m.bin, "")
	must(t, err)
	reply, err := sdk.Load(t.Context(), m.source(m.open(nil), "todo"), &sdk.LoadRequest{Root: m.bin + "/sample", Want: sdk.ContentSpecs})
	must(t, err)
	if len(reply.Nodes) != 3 || len(reply.Edges) != 3 || len(reply.Diagnostics) != 0 || reply.Nodes[1].State != sdk.StateActive {
		t.Errorf("reply = %+v", reply)
	}
}
