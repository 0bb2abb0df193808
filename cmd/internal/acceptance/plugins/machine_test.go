//go:build unix

// Package plugins_test runs real plugins, well and badly behaved, under the
// registry and under the command line.
package plugins_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

// scratch has a short path, as the folder of a socket must.
var scratch string

func TestMain(m *testing.M) {
	if parts := strings.SplitN(filepath.Base(os.Args[0]), "-", 3); len(parts) == 3 && parts[0] == "spectool" {
		runStandIn(parts[1], parts[2])
	}
	var err error
	if scratch, err = os.MkdirTemp("/tmp", "plugins"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	// The parallel tests mostly wait for a plugin that hangs, so more than the processors may run.
	if err := flag.Set("test.parallel", "6"); err != nil {
		panic(err)
	}
	m.Run()
}

var must = testenv.Must

// machine is a user's folders, all empty, for one test. At its end no plugin's
// process or socket may be left.
type machine struct {
	testing.TB
	spectool                         string
	bin, project, temporary, journal string
	// environment is added to that of each command.
	environment []string
}

// newMachine is in force for this process too, so its test cannot be parallel.
func newMachine(tb testing.TB, standIns ...string) *machine {
	tb.Helper()
	m := newIsolatedMachine(tb, standIns...)
	for _, setting := range m.environment {
		name, value, _ := strings.Cut(setting, "=")
		tb.Setenv(name, value)
	}
	m.environment = nil
	return m
}

// newIsolatedMachine is in force only for its commands.
func newIsolatedMachine(tb testing.TB, standIns ...string) *machine {
	tb.Helper()
	root := tb.TempDir()
	temporary, err := os.MkdirTemp(scratch, "") //nolint:usetesting // A socket needs a short path.
	must(tb, err)
	m := &machine{TB: tb, bin: root + "/bin", project: root + "/project", temporary: temporary, journal: root + "/journal"}
	m.environment = []string{
		"HOME=" + root + "/home", "XDG_CACHE_HOME=", "XDG_CONFIG_HOME=", "TMPDIR=" + temporary,
		"PATH=/usr/bin:/bin", "SPECTOOL_PLUGIN_PATH=" + m.bin, journalVariable + "=" + m.journal,
	}
	must(tb, os.Mkdir(m.project, 0o755))
	m.install(m.bin, standIns...)
	tb.Cleanup(m.expectNothingLeft)
	return m
}

func buildSpectool(tb testing.TB) string {
	tb.Helper()
	return testenv.Build(tb, "./cmd/spectool") + "/spectool"
}

func newMachineWithCLI(tb testing.TB, standIns ...string) *machine {
	tb.Helper()
	return newMachine(tb, standIns...).withCLI(buildSpectool(tb))
}

// withCLI also adds a lean-spec project that every stand-in claims.
func (m *machine) withCLI(spectool string) *machine {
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

func (m *machine) write(files map[string]string) { testenv.Write(m, m.project, files) }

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

func (m *machine) expectNothingLeft() {
	for _, pid := range m.noted("") {
		testenv.Await(m, "every plugin and its children have ended", func() bool { return !alive(pid) })
	}
	testenv.Await(m, "no socket's folder is left", func() bool {
		left, _ := filepath.Glob(m.temporary + "/plugin*")
		return len(left) == 0
	})
}

func (m *machine) command(arguments ...string) *exec.Cmd {
	command := exec.CommandContext(m.Context(), m.spectool, arguments...)
	command.Dir = m.project
	command.Env = append(os.Environ(), m.environment...)
	return command
}

func (m *machine) run(wantStatus int, arguments ...string) (stdout, stderr string) {
	m.Helper()
	var out, errors strings.Builder
	command := m.command(arguments...)
	command.Stdout = &out
	command.Stderr = &errors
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
