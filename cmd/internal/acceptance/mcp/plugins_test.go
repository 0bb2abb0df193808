//go:build unix

package mcp_test

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

func (c *client) offersSource(name string) bool {
	return slices.ContainsFunc(c.tools(), func(tool toolDefinition) bool {
		return slices.Contains(tool.InputSchema.Properties["source"].Enum, name)
	})
}

func TestAPluginInstalledWhileRunningAppears(t *testing.T) {
	m := newMachine(t)
	server := m.serve(m.write("project", leanSpecFiles, files{standInFile: "From the plugin"}))
	settle()
	server.expect("next", nil, "002-billing")
	server.refused("next", args{"source": "standin"}, "INVALID_INPUT", "standin")
	if server.offersSource("standin") || server.listChanges.Load() != 0 {
		t.Fatal("the plugin is announced before it is installed")
	}

	m.linkSelf(filepath.Join(m.plugins, standInName))
	testenv.Await(m, "a notice, with no call to prompt it", func() bool { return server.listChanges.Load() == 1 })
	if !server.offersSource("standin") {
		t.Error("the schemas do not offer the new source")
	}
	server.expect("next", nil, "002-billing", "From the plugin")
	server.expect("list_plugins", nil, "A source for tests")

	must(t, os.Remove(filepath.Join(m.plugins, standInName)))
	server.refused("deps", args{"specPath": "only"}, "SPEC_NOT_FOUND", "only")
	testenv.Await(m, "a second notice", func() bool { return server.listChanges.Load() == 2 })
}

func TestAPluginStaysWarmAndIsRestartedAfterACrash(t *testing.T) {
	m := newMachine(t)
	m.linkSelf(filepath.Join(m.plugins, standInName))
	server := m.serve(m.write("project", files{standInFile: "First"}))
	server.expect("next", nil, "First")
	starts := m.noted("start")
	m.write("project", files{standInFile: "Second"})
	server.expect("next", nil, "Second")
	if m.noted("start") != starts {
		t.Error("the plugin did not stay warm")
	}
	m.write("project", files{standInFile: "crash"})
	if got := server.refused("next", nil, "SOURCE_FAILED", "standin"); got.Retryable == nil || !*got.Retryable {
		t.Error("a crash is not said to be retryable")
	}
	m.write("project", files{standInFile: "Third"})
	server.expect("next", nil, "Third")
}

func TestAProjectsOwnPluginIsNeverRun(t *testing.T) {
	m := newMachine(t)
	m.plugins = m.write("project/bin")
	t.Setenv("SPECTOOL_PLUGIN_PATH", m.plugins)
	project := m.write("project", leanSpecFiles, files{standInFile: "From the plugin"})
	visitor := m.serve(m.write("elsewhere"))
	visitor.expect("next", args{"project_path": project})
	m.linkSelf(filepath.Join(m.plugins, standInName))
	for _, server := range []*client{visitor, m.serve(project + "/specs"), m.serve(m.write("elsewhere"), "-C", project)} {
		server.refused("next", args{"project_path": project, "source": "standin"}, "INVALID_INPUT", "inside a project")
		if server.offersSource("standin") || m.noted("start") > 0 {
			t.Error("the project's plugin was offered or started")
		}
	}
}

func TestCancellationStopsTheWork(t *testing.T) {
	const calls = 40 // more than run at once on most machines, so some are queued
	m := newMachine(t)
	m.linkSelf(filepath.Join(m.plugins, standInName))
	server := m.serve(m.write("project", files{standInFile: "hang"}), "--root", m.root)
	answers := map[int64]chan message{}
	for range calls {
		id, answered := server.send("tools/call", args{"name": "next"})
		answers[id] = answered
	}
	testenv.Await(m, "the plugin to be at work", func() bool { return m.noted("waiting") > 0 })
	if response := server.request("ping", args{}); response.Result == nil {
		t.Error("no answer to a ping while calls are at work")
	}
	for id := range answers {
		server.write(args{"method": "notifications/cancelled", "params": args{"requestId": id}})
	}
	testenv.Await(m, "the plugin to stop", func() bool { return m.noted("stopped") == m.noted("waiting") })
	server.expect("next", args{"project_path": m.write("other", files{standInFile: "Still here"})}, "Still here")
	server.close()
	for id, answered := range answers {
		if len(answered) > 0 {
			t.Errorf("the cancelled call %d was answered", id)
		}
	}
}

func TestASignalEndsAServerAtWork(t *testing.T) {
	m := newMachine(t)
	m.linkSelf(filepath.Join(m.plugins, standInName))
	server := m.serve(m.write("project", files{standInFile: "hang"}))
	server.exitCode = 130
	server.send("tools/call", args{"name": "next"})
	testenv.Await(m, "the plugin to be at work", func() bool { return m.noted("waiting") > 0 })
	must(t, server.process.Process.Signal(syscall.SIGTERM))
	<-server.ended
}
