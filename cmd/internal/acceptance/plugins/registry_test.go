//go:build unix

package plugins_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

func (m *machine) source(registry *plugins.Registry, name string) sdk.Source {
	m.Helper()
	source, err := registry.Source(m.Context(), name)
	must(m, err)
	return source
}

// servedBy loads from a stand-in, and returns the process that answered.
func (m *machine) servedBy(source sdk.Source) int {
	m.Helper()
	reply, err := source.Load(m.Context(), m.request())
	must(m, err)
	pid, err := strconv.Atoi(reply.Nodes[0].Title)
	must(m, err)
	return pid
}

func (m *machine) externals(registry *plugins.Registry) []plugins.Plugin {
	return slices.DeleteFunc(registry.List(m.Context()), func(plugin plugins.Plugin) bool { return plugin.Builtin })
}

func (m *machine) misbehaving(how string) *sdk.LoadRequest {
	request := m.request()
	request.Options = map[string]string{"misbehave": how}
	return request
}

func TestUnneededPluginsStartOnlyOnce(t *testing.T) {
	m := newMachine(t, "source-one", "renderer-two", "source-exits-at-start")
	first := m.open(nil)
	m.source(first, "leanspec")
	_, err := first.Renderer(t.Context(), "absent")
	if !errors.Is(err, plugins.ErrUnknown) {
		t.Fatalf("error = %v", err)
	}
	contains(t, err.Error(), `unknown renderer "absent"`, "text", "two")
	m.expectStarts(0)

	for range 3 {
		registry := m.open(nil)
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() { registry.List(t.Context()) })
		}
		group.Wait()
		sources := registry.Sources(t.Context())
		renderers := registry.Renderers(t.Context())
		if info := sources[len(sources)-1].Describe(); info.Name != "one" || !slices.Equal(info.Markers, []string{standInMarker}) {
			t.Errorf("the last source is %+v", info)
		}
		if info := renderers[len(renderers)-1].Describe(); info.Name != "two" {
			t.Errorf("the last renderer is %+v", info)
		}
		m.expectStarts(3)
		m.expectNothingLeft()
	}
}

func TestBrokenPluginIsTriedAfreshWhenNamed(t *testing.T) {
	m := newMachine(t, "source-needs-mending")
	m.externals(m.open(nil))
	t.Setenv("STAND_IN_MENDED", "yes")
	registry := m.open(nil)
	contains(t, m.externals(registry)[0].Problem, "exit status 1")
	m.servedBy(m.source(registry, "needs-mending"))
	if problem := m.externals(m.open(nil))[0].Problem; problem != "" || !registry.Refresh(t.Context()) {
		t.Errorf("the mending went unnoticed: %s", problem)
	}
}

func TestCachedDescriptionIsCorrectedAtEachStart(t *testing.T) {
	m := newMachine(t, "source-one")
	source := m.source(m.open(nil), "one")
	t.Setenv("STAND_IN_REVISION", ".1")
	m.servedBy(source)
	if cached := m.externals(m.open(nil))[0].Version; cached != "1.1" || source.Describe().Version != "1.1" {
		t.Errorf("versions = %q, %q", cached, source.Describe().Version)
	}
}

func TestInterruptedDescribeIsNotRemembered(t *testing.T) {
	m := newMachine(t, "source-one")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.open(nil).Source(cancelled, "one"); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
	if problem := m.externals(m.open(nil))[0].Problem; problem != "" {
		t.Error(problem)
	}
}

func TestClashesAndUnusableFilesAreListed(t *testing.T) {
	m := newMachine(t, "source-leanspec", "source-one")
	later := t.TempDir()
	same := t.TempDir()
	m.install(same, "source-one")
	must(t, os.WriteFile(later+"/spectool-source-one", []byte("#!/bin/sh\n"), 0o755))
	must(t, os.WriteFile(later+"/spectool-source-plain", nil, 0o644))
	must(t, os.WriteFile(later+"/spectool-source-text", []byte("no program"), 0o755))
	must(t, os.Symlink("absent", later+"/spectool-source-unlinked"))
	t.Setenv("PATH", same+":"+later)

	registry := m.open(nil)
	listed := m.externals(registry)
	wants := []string{
		"the built-in one has the same name", "", m.bin + "/spectool-source-one has the same name",
		"not executable", "could not be started", "leads nowhere",
	}
	if len(listed) != len(wants) {
		t.Fatalf("listed %+v", listed)
	}
	for index, want := range wants {
		plugin := listed[index]
		if contains(t, plugin.Problem, want); (plugin.Problem == "") != (want == "") || plugin.Shadowed != strings.HasSuffix(want, "same name") {
			t.Errorf("listed %+v", plugin)
		}
	}
	if m.source(registry, "leanspec").Describe().Description == "A stand-in" {
		t.Error("the built-in lost")
	}
	if _, err := registry.Source(t.Context(), "plain"); err == nil || !strings.Contains(err.Error(), "not executable") {
		t.Errorf("error = %v", err)
	}
	m.expectStarts(1)
}

func TestPluginStaysWarmAndIsRestarted(t *testing.T) {
	m := newMachine(t, "source-chatters")
	source := m.source(m.open(nil), "chatters")

	// The thread of the first call ends with its goroutine, and must not take the plugin along.
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		_, err := source.Load(t.Context(), m.request())
		started <- err
	}()
	must(t, <-started)
	for _, how := range []string{"panics", "declines"} {
		if _, err := source.Load(t.Context(), m.misbehaving(how)); err == nil {
			t.Errorf("%s: no error", how)
		}
	}
	pid := m.servedBy(source)
	m.expectStarts(2)

	goroutines := runtime.NumGoroutine()
	for range 5 {
		must(t, syscall.Kill(pid, syscall.SIGKILL))
		pid = m.servedBy(source)
	}
	m.expectStarts(7)
	testenv.Await(m, "restarts leave no goroutines behind", func() bool { return runtime.NumGoroutine() <= goroutines })
	if _, err := source.Load(t.Context(), m.misbehaving("crashes")); err == nil {
		t.Error("a crash gave no error")
	}
	m.servedBy(source)
}

func TestCancelAndCloseEndAStuckCall(t *testing.T) {
	m := newMachine(t, "source-one")
	registry := m.open(nil)
	source := m.source(registry, "one")
	failed := make(chan error)
	getStuck := func(ctx context.Context, how string) {
		before := len(m.noted("waiting"))
		go func() {
			_, err := source.Load(ctx, m.misbehaving(how))
			failed <- err
		}()
		testenv.Await(m, "the call is stuck", func() bool { return len(m.noted("waiting")) > before })
	}

	ctx, cancel := context.WithCancel(t.Context())
	getStuck(ctx, "hangs")
	m.servedBy(source)
	cancel()
	if err := <-failed; !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}

	getStuck(t.Context(), "is-stopped")
	registry.Close()
	if alive(m.noted("waiting")[1]) {
		t.Error("Close returned before the plugin had ended")
	}
	contains(t, (<-failed).Error(), "spectool is closing")
	if _, err := source.Load(t.Context(), m.request()); err == nil {
		t.Error("a plugin ran after Close")
	}
	m.expectStarts(2)
}

func TestRefreshAndExclude(t *testing.T) {
	m := newMachine(t, "source-one")
	registry := m.open(nil)
	expect := func(changed bool, count int) {
		t.Helper()
		got := registry.Refresh(t.Context())
		if listed := m.externals(registry); got != changed || len(listed) != count {
			t.Fatalf("changed = %v with %+v, want %v with %d plugins", got, listed, changed, count)
		}
	}
	expect(false, 1)
	one := m.source(registry, "one")
	pid := m.servedBy(one)
	expect(false, 1)

	m.install(m.bin, "source-two")
	expect(true, 2)
	expect(false, 2)
	if m.servedBy(m.source(registry, "one")) != pid {
		t.Error("an unchanged plugin was restarted")
	}

	two := m.servedBy(m.source(registry, "two"))
	must(t, os.Remove(m.bin+"/spectool-source-two"))
	must(t, os.WriteFile(m.bin+"/spectool-source-two", []byte("#!/bin/sh\nexit 7\n"), 0o755))
	expect(true, 2)
	contains(t, m.externals(registry)[1].Problem, "exit status 7")
	testenv.Await(m, "the replaced plugin has ended", func() bool { return !alive(two) })
	must(t, os.Remove(m.bin+"/spectool-source-two"))
	expect(true, 1)

	registry.Exclude(m.bin)
	if _, err := one.Load(t.Context(), m.request()); err == nil || !strings.Contains(err.Error(), "inside a project") {
		t.Errorf("error = %v", err)
	}
	expect(true, 0)
	m.expectNothingLeft()
}

func TestConcurrentCallsShareOneProcess(t *testing.T) {
	m := newMachine(t, "source-one")
	registry := m.open(nil)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 50 {
				registry.Refresh(t.Context())
				registry.Exclude(m.project)
				sources := registry.Sources(t.Context())
				if reply, err := sources[len(sources)-1].Load(t.Context(), m.request()); err != nil || reply.Nodes[0].ID != "one-1" {
					t.Errorf("reply %+v, error %v", reply, err)
				}
			}
		})
	}
	group.Wait()
	m.expectStarts(2)
}

func TestLargeInputAndProgressCross(t *testing.T) {
	m := newMachine(t, "source-echoes")
	request := m.request()
	progress := 0
	request.Input = &sdk.Input{Name: "-", Data: []byte(strings.Repeat("caf\xe9", 2<<20))}
	request.Progress = func(done, _ int) { progress = done }
	reply, err := m.source(m.open(nil), "echoes").Load(t.Context(), request)
	must(t, err)
	if reply.Nodes[0].Title != string(request.Input.Data) || progress != 7 {
		t.Errorf("%d bytes came back, and progress is %d", len(reply.Nodes[0].Title), progress)
	}
}

func TestPluginRunByHandExplainsItself(t *testing.T) {
	m := newMachine(t, "renderer-one")
	byHand := exec.CommandContext(t.Context(), m.bin+"/spectool-renderer-one")
	output, _ := byHand.CombinedOutput()
	contains(t, string(output), "This is a renderer plugin", "spectool plugins verify", "--format one")
	if status := byHand.ProcessState.ExitCode(); status != 2 {
		t.Errorf("exit status %d", status)
	}
}

func TestVerifyReportsFaults(t *testing.T) {
	m := newMachine(t, "source-other-version", "source-crashes", "renderer-panics")
	for name, want := range map[string]string{
		"source-other-version": "protocol version 2", "source-crashes": "exit status 3", "renderer-panics": "boom",
	} {
		_, checks, err := plugins.Verify(t.Context(), m.bin+"/spectool-"+name, "")
		must(t, err)
		contains(t, checks[len(checks)-1].Problem, want)
	}
}
