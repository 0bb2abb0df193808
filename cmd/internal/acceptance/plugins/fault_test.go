//go:build unix

package plugins_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

var faultLimits = sdk.Limits{sdk.LimitNodes: 2500, sdk.LimitDataBytes: 1 << 20}

type fault struct {
	name, cause string
	// atStart says that the plugin never gets as far as describing itself.
	atStart, sourceOnly bool
}

const timeIsUp = "did not answer: past the limit of 1 seconds for one plugin call (SPECTOOL_MAX_PLUGIN_SECONDS raises it)"

var faults = []fault{
	{name: "exits-at-start", cause: "ended unexpectedly (exit status 3)", atStart: true},
	{name: "hangs-at-start", cause: timeIsUp, atStart: true, sourceOnly: true},
	{name: "prints-rubbish", cause: `welcome" in place of the handshake`, atStart: true},
	{name: "floods-at-start", cause: "in place of the handshake", atStart: true},
	{name: "other-version", cause: "speaks protocol version 2, and this spectool speaks version 1", atStart: true},
	{name: "never-listens", cause: "closed its connection", atStart: true, sourceOnly: true},
	{name: "other-kind", cause: "does not serve what its name promises", atStart: true},
	{name: "other-name", cause: `calls itself "something-else"`, atStart: true},
	{name: "crashes", cause: "ended unexpectedly (exit status 3)"},
	{name: "panics", cause: "panicked at standin_test.go:"},
	{name: "panics-aside", cause: "panic: boom"},
	{name: "hangs", cause: timeIsUp},
	{name: "is-stopped", cause: timeIsUp, sourceOnly: true},
	{name: "floods-stdout", cause: "flooded its output"},
	{name: "floods-stderr", cause: "flooded its output", sourceOnly: true},
	{name: "declines", cause: "failed: no \\x1b[2Jluck"},
	{name: "no-reply", cause: "returned neither a reply nor an error"},
	{name: "too-large", cause: "SPECTOOL_MAX_DATA_BYTES raises it"},
	{name: "too-many-nodes", cause: "past the limit of 2500 nodes", sourceOnly: true},
	{name: "empty-id", cause: "invalid graph: node 1 of 1 has an empty id", sourceOnly: true},
	{name: "duplicate-id", cause: "is a duplicate", sourceOnly: true},
	{name: "stray-edge", cause: "starts at no node", sourceOnly: true},
	{name: "unknown-state", cause: `has the state "closed"`, sourceOnly: true},
	{name: "escaping-file", cause: "not a relative path inside the project", sourceOnly: true},
}

func limitsFor(cause string) sdk.Limits {
	limits := maps.Clone(faultLimits)
	if cause == timeIsUp {
		limits[sdk.LimitPluginSeconds] = 1
	}
	return limits
}

func (f fault) expectIn(t *testing.T, kind, message string) {
	t.Helper()
	contains(t, message, fmt.Sprintf("%s plugin %q", kind, f.name), f.cause, "the end of its stderr")
	if f.name != "floods-stderr" && f.name != "panics-aside" {
		contains(t, message, lastWords)
	}
	if strings.Contains(message, "\x1b") || len(message) > 4000 {
		t.Errorf("the message is unfit for a terminal: %.200q", message)
	}
}

func TestFaultySources(t *testing.T) {
	m := newMachine(t)
	for _, fault := range faults {
		m.install(m.bin, "source-"+fault.name)
		t.Run(fault.name, func(t *testing.T) {
			t.Parallel()
			source, err := m.open(limitsFor(fault.cause)).Source(t.Context(), fault.name)
			if err == nil && !fault.atStart {
				_, err = source.Load(t.Context(), m.request())
			}
			if err == nil || errors.Is(err, plugins.ErrUnknown) {
				t.Fatalf("error = %v", err)
			}
			fault.expectIn(t, "source", err.Error())
		})
	}
}

func TestFaultsThroughTheCommandLine(t *testing.T) {
	t.Parallel()
	spectool := buildSpectool(t)
	for _, fault := range faults {
		t.Run(fault.name, func(t *testing.T) {
			t.Parallel()
			m := newIsolatedMachine(t, "source-"+fault.name).withCLI(spectool)
			for limit, value := range limitsFor(fault.cause) {
				m.environment = append(m.environment, fmt.Sprintf("%s=%d", limit, value))
			}
			_, stderr := m.run(1, "plan", "--source", fault.name)
			fault.expectIn(t, "source", stderr)

			stdout, _ := m.run(0, "plan", "--json")
			contains(t, stdout, "002-billing")
			if fault.atStart {
				stdout, _ = m.run(0, "plugins", "list", "--json")
				m.expectStarts(1)
			} else {
				contains(t, stdout, "source-failed", "incomplete")
			}
			contains(t, stdout, fault.name, "the end of its stderr")

			if !fault.sourceOnly {
				m.install(m.bin, "renderer-"+fault.name)
				stdout, stderr = m.run(1, "plan", "--source", "leanspec", "--format", fault.name)
				fault.expectIn(t, "renderer", stderr)
				if stdout != "" {
					t.Errorf("a failed renderer left %d bytes of output", len(stdout))
				}
			}
		})
	}
}

func TestNothingOutlivesTheHost(t *testing.T) {
	spectool := buildSpectool(t)
	for _, name := range []string{"hangs-at-start", "hangs", "is-stopped"} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
			t.Run(name+"/"+signal.String(), func(t *testing.T) {
				m := newMachine(t, "source-"+name).withCLI(spectool)
				t.Setenv(string(sdk.LimitPluginSeconds), "600")
				var output bytes.Buffer
				host := m.command("plan", "--source", name)
				host.Stdout = &output
				host.Stderr = &output
				must(t, host.Start())
				testenv.Await(m, "the plugin is stuck", func() bool { return len(m.noted("waiting")) > 0 })
				must(t, host.Process.Signal(signal))
				m.expectNothingLeft()
				if err := host.Wait(); err == nil {
					t.Errorf("an interrupted run succeeded: %s", &output)
				}
				if signal == syscall.SIGINT && strings.Contains(output.String(), "plugin") {
					t.Errorf("Ctrl-C was blamed on the plugin: %s", &output)
				}
			})
		}
	}
}

func TestPluginGetsNoStdinAndAPrivateFolder(t *testing.T) {
	m := newMachineWithCLI(t, "source-reports-surroundings")
	host := m.command("render", "--json", "--source", "reports-surroundings")
	host.Stdin = strings.NewReader("meant for the host\n")
	output, err := host.Output()
	must(t, err)
	contains(t, string(output), `stdin=\"\" mode=700`)
	if bytes.Contains(output, []byte("folder=project")) {
		t.Error("the plugin ran in the project's folder")
	}
}

func TestExecutableInTheProjectIsNeverRun(t *testing.T) {
	m := newMachineWithCLI(t)
	script := fmt.Sprintf("#!/bin/sh\necho start $$ >>'%s'\n", m.journal)
	for _, name := range []string{"spectool-source-planted", "spectool-renderer-planted", "specs/spectool-source-below", "interpreter"} {
		must(t, os.WriteFile(m.project+"/"+name, []byte(script), 0o755))
	}
	must(t, os.Symlink(m.project+"/spectool-source-planted", m.bin+"/spectool-source-linked"))
	must(t, os.WriteFile(m.bin+"/spectool-source-script", []byte("#!/usr/bin/env interpreter\n"), 0o755))
	t.Setenv("PATH", ".::"+m.project+":/usr/bin:/bin")
	t.Setenv("SPECTOOL_PLUGIN_PATH", m.bin+":.:"+m.project+"/specs")

	m.run(0, "plan")
	if stdout, _ := m.run(0, "plugins", "list"); strings.Contains(stdout, "planted") || strings.Contains(stdout, "linked") {
		t.Errorf("listed:\n%s", stdout)
	}
	for _, arguments := range [][]string{{"plan", "--source", "planted"}, {"plan", "--format", "planted"}} {
		output, _ := m.command(arguments...).CombinedOutput()
		contains(t, string(output), "lies inside a project")
	}
	// From a folder below it, the project's root is known only after a search.
	for _, arguments := range [][]string{{"plan"}, {"plugins", "list"}, {"plan", "--format", "planted"}, {"plan", "--source", "planted"}} {
		below := m.command(arguments...)
		below.Dir = m.project + "/specs/001-accounts"
		_ = below.Run()
		m.expectStarts(0)
	}
}
