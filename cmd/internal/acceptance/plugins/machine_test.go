//go:build unix

// Package plugins_test runs real plugins, well and badly behaved, under the
// registry and under the command line.
package plugins_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

var (
	// scratch has a short path, as the folder of a socket must.
	scratch string
	// userEnvironment is for the go command, which needs its caches.
	userEnvironment = os.Environ()
	builds          sync.Map
)

func TestMain(m *testing.M) {
	if parts := strings.SplitN(filepath.Base(os.Args[0]), "-", 3); len(parts) == 3 && parts[0] == "spectool" {
		runStandIn(parts[1], parts[2])
	}
	var err error
	if scratch, err = os.MkdirTemp("/tmp", "plugins"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// built compiles a main package once, into a folder of its own. Call it before
// newMachine, which hides the go command.
func built(tb testing.TB, mainPackage string) string {
	tb.Helper()
	name := filepath.Base(mainPackage)
	path := filepath.Join(scratch, "build-"+name, name)
	if _, done := builds.Load(name); !done {
		build := exec.CommandContext(tb.Context(), "go", "build", "-o", path, mainPackage)
		build.Dir, build.Env = testenv.Checkout(tb), userEnvironment
		if output, err := build.CombinedOutput(); err != nil {
			tb.Fatalf("go build: %v\n%s", err, output)
		}
		builds.Store(name, true)
	}
	return path
}

// machine is a user's folders, all empty, in force for one test. At its end no
// plugin's process or socket may be left.
type machine struct {
	testing.TB
	spectool                         string
	bin, project, temporary, journal string
}

func newMachine(tb testing.TB, standIns ...string) *machine {
	tb.Helper()
	root := tb.TempDir()
	m := &machine{TB: tb, bin: root + "/bin", project: root + "/project", temporary: scratch + "/tmp", journal: root + "/journal"}
	for _, folder := range []string{m.bin, m.project, m.temporary} {
		must(tb, os.MkdirAll(folder, 0o755))
	}
	for name, value := range map[string]string{
		"HOME": root + "/home", "XDG_CACHE_HOME": "", "XDG_CONFIG_HOME": "", "TMPDIR": m.temporary,
		"PATH": "/usr/bin:/bin", "SPECTOOL_PLUGIN_PATH": m.bin, journalVariable: m.journal,
	} {
		tb.Setenv(name, value)
	}
	m.install(m.bin, standIns...)
	tb.Cleanup(m.expectNothingLeft)
	return m
}

// newMachineWithCLI also has a lean-spec project that every stand-in claims.
func newMachineWithCLI(tb testing.TB, standIns ...string) *machine {
	tb.Helper()
	spectool := built(tb, "./cmd/spectool")
	m := newMachine(tb, standIns...)
	m.spectool = spectool
	m.write(samples["leanspec"])
	m.write(map[string]string{standInMarker: ""})
	return m
}

// install takes names such as "source-crashes".
func (m *machine) install(folder string, standIns ...string) {
	self, err := os.Executable()
	must(m, err)
	must(m, os.MkdirAll(folder, 0o755))
	for _, name := range standIns {
		must(m, os.Symlink(self, filepath.Join(folder, "spectool-"+name)))
	}
}

func (m *machine) write(files map[string]string) {
	for name, text := range files {
		path := filepath.Join(m.project, name)
		must(m, os.MkdirAll(filepath.Dir(path), 0o755))
		must(m, os.WriteFile(path, []byte(text), 0o644))
	}
}

func (m *machine) open(limits sdk.Limits) *plugins.Registry {
	registry := plugins.Open(plugins.Config{Projects: []string{m.project}, Limits: limits})
	m.Cleanup(registry.Close)
	return registry
}

func (m *machine) request() *sdk.LoadRequest {
	return &sdk.LoadRequest{Root: m.project, Want: sdk.ContentSpecs}
}

// noted returns the process of each event of this name, or of every event for "".
func (m *machine) noted(event string) []int {
	journal, _ := os.ReadFile(m.journal)
	var pids []int
	for line := range strings.Lines(string(journal)) {
		name, number, _ := strings.Cut(strings.TrimSpace(line), " ")
		if pid, err := strconv.Atoi(number); err == nil && (event == "" || event == name) {
			pids = append(pids, pid)
		}
	}
	return pids
}

func (m *machine) expectStarts(want int) {
	m.Helper()
	if got := len(m.noted("start")); got != want {
		m.Errorf("plugins were started %d times, want %d", got, want)
	}
}

func alive(pid int) bool {
	// A container's first process may never reap an orphan.
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) == nil && !bytes.Contains(status, []byte(") Z "))
}

func (m *machine) eventually(what string, holds func() bool) {
	m.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			m.Fatalf("still not true: %s", what)
		}
	}
}

func (m *machine) expectNothingLeft() {
	for _, pid := range m.noted("") {
		m.eventually("every plugin and its children have ended", func() bool { return !alive(pid) })
	}
	m.eventually("no socket's folder is left", func() bool {
		left, _ := filepath.Glob(m.temporary + "/plugin*")
		return len(left) == 0
	})
}

func (m *machine) command(arguments ...string) *exec.Cmd {
	command := exec.CommandContext(m.Context(), m.spectool, arguments...)
	command.Dir = m.project
	return command
}

func (m *machine) run(wantStatus int, arguments ...string) (stdout, stderr string) {
	m.Helper()
	var out, errors strings.Builder
	command := m.command(arguments...)
	command.Stdout, command.Stderr = &out, &errors
	if err := command.Run(); command.ProcessState.ExitCode() != wantStatus {
		m.Fatalf("spectool %q: %v, want status %d\n%.2000s\n%s", arguments, err, wantStatus, &out, &errors)
	}
	return out.String(), errors.String()
}

func contains(tb testing.TB, text string, wanted ...string) {
	tb.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			tb.Errorf("no %q in:\n%.3000s", want, text)
		}
	}
}
