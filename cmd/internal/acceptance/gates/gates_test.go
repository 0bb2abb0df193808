//go:build linux

// Package gates_test breaks projects, and checks that no gate then passes.
package gates_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// faulty are projects whose one fault is a cycle between two files.
var faulty = map[string]map[string]string{
	"leanspec": {
		"specs/001-a/README.md": "---\nstatus: planned\ndepends_on: [002-b]\n---\n# A\n",
		"specs/002-b/README.md": "---\nstatus: planned\ndepends_on: [001-a]\n---\n# B\n",
	},
	"flow": {
		".flow/specs/fn-1-a.json": `{"id": "fn-1-a", "title": "A", "status": "open", "depends_on_epics": ["fn-2-b"]}`,
		".flow/specs/fn-2-b.json": `{"id": "fn-2-b", "title": "B", "status": "open", "depends_on_epics": ["fn-1-a"]}`,
	},
	"beads": {
		".beads/issues.jsonl": `{"id":"bd-1","title":"A","status":"open","dependencies":[{"depends_on_id":"bd-2","type":"blocks"}]}` + "\n" +
			`{"id":"bd-2","title":"B","status":"open","dependencies":[{"depends_on_id":"bd-1","type":"blocks"}]}` + "\n",
	},
	"backlog": {
		"backlog/config.yml":          "project_name: p\n",
		"backlog/tasks/task-1 - A.md": "---\nid: task-1\ntitle: A\nstatus: To Do\ndependencies: [task-2]\n---\n",
		"backlog/tasks/task-2 - B.md": "---\nid: task-2\ntitle: B\nstatus: To Do\ndependencies: [task-1]\n---\n",
	},
	"taskmaster": {
		".taskmaster/tasks/tasks.json": `{"master":{"tasks":[{"id":1,"title":"A","status":"pending","dependencies":[2]},` +
			`{"id":2,"title":"B","status":"pending","dependencies":[1]}]}}`,
	},
	"speckit": {
		".specify/memory/constitution.md": "# Rules\n", "specs/001-f/spec.md": "# F\n",
		"specs/001-f/tasks.md": "## Phase 1\n\n- [ ] T001 Build it (depends on T002)\n- [ ] T002 Test it (depends on T001)\n",
	},
	"graph": {
		"spectool.graph.json": `{"nodes":[{"id":"a"},{"id":"b"}],"edges":[{"from":"a","to":"b"},{"from":"b","to":"a"}]}`,
	},
	"code": {"src/shop/a.ts": "import '../till/b'\n", "src/till/b.ts": "import '../shop/a'\n"},
}

// healthy is read beside each, so that there is always something to report as fine.
var healthy = map[string]string{"openspec/changes/fine/tasks.md": "- [ ] 1.1 Do it\n", "lib/fine.py": "x = 1\n"}

var gates = []string{"cycles --fail", "check --strict", "plan --tasks --fail"}

// damages each leave a path there, but unreadable. The last two apply to files that have a syntax.
var damages = []func(file string) error{
	func(file string) error { return os.Chmod(file, 0) },
	func(file string) error { return errors.Join(os.RemoveAll(file), os.Symlink("nowhere", file)) },
	func(file string) error { return errors.Join(os.RemoveAll(file), os.Symlink(filepath.Base(file), file)) },
	func(file string) error { return errors.Join(os.RemoveAll(file), syscall.Mkfifo(file, 0o600)) },
	func(file string) error { return os.Truncate(file, 24) },
	func(file string) error { return os.WriteFile(file, []byte("\x00\xff\x00\xfe binary \x00"), 0o600) },
}

type machine struct {
	*testing.T
	programs, plugins string
}

func (m machine) project(name string) (root string, paths []string) {
	root = testenv.Write(m, testenv.Write(m, m.TempDir(), healthy), faulty[name])
	for file := range faulty[name] {
		for ; file != "."; file = path.Dir(file) {
			paths = append(paths, file)
		}
	}
	return root, slices.Compact(slices.Sorted(slices.Values(paths)))
}

// run gives up root's right to read anything, if it has that.
func (m machine) run(root, line string) (exit int, output string) {
	args := slices.Concat([]string{filepath.Join(m.programs, "spectool"), "-C", root}, strings.Fields(line))
	if os.Geteuid() == 0 {
		args = slices.Insert(args, 0, testenv.Program(m, "setpriv"), "--bounding-set=-dac_override,-dac_read_search")
	}
	command := exec.CommandContext(m.Context(), args[0], args[1:]...)
	command.Env = []string{"SPECTOOL_PLUGIN_PATH=" + m.plugins, "HOME=" + filepath.Join(m.programs, "home")}
	printed, _ := command.CombinedOutput()
	return command.ProcessState.ExitCode(), string(printed)
}

func newMachine(t *testing.T) machine {
	t.Helper()
	programs := testenv.Build(t, "./cmd/spectool", "./plugins/spectool-source-beads", "./plugins/spectool-source-backlog")
	return machine{T: t, programs: programs, plugins: programs}
}

func TestNoDamageLetsAFailingProjectPass(t *testing.T) {
	m := newMachine(t)
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range slices.Sorted(maps.Keys(faulty)) {
		whole, paths := m.project(name)
		failing := slices.DeleteFunc(slices.Clone(gates), func(gate string) bool { exit, _ := m.run(whole, gate); return exit != 3 })
		if len(failing) < 2 {
			t.Fatalf("%s fails only %v", name, failing)
		}
		for _, broken := range paths {
			for kind, damage := range damages {
				text, isFile := faulty[name][broken]
				if hasSyntax := strings.HasPrefix(text, "{") || strings.HasPrefix(text, "---"); kind == 4 && !hasSyntax || kind >= 3 && !isFile {
					continue
				}
				root, _ := m.project(name)
				if err := damage(filepath.Join(root, broken)); err != nil {
					t.Fatal(err)
				}
				gate := failing[random.IntN(len(failing))]
				if exit, output := m.run(root, gate); exit != 3 {
					t.Errorf("%s, damage %d to %s: %s exits %d:\n%s", name, kind, broken, gate, exit, output)
				}
				_ = os.Chmod(filepath.Join(root, broken), 0o700)
			}
		}
	}
}

func TestNoBrokenOrMissingPluginLetsItsProjectPass(t *testing.T) {
	m := newMachine(t)
	root, _ := m.project("beads")
	alone := t.TempDir() // since spectool finds the plugins that lie beside it
	if err := os.Link(filepath.Join(m.programs, "spectool"), filepath.Join(alone, "spectool")); err != nil {
		t.Fatal(err)
	}
	m.programs = alone
	for program, wanted := range map[string]string{"": "install", "#!/bin/sh\nexit 1\n": "beads", "not a program": "beads"} {
		m.plugins = t.TempDir()
		if program != "" {
			if err := os.WriteFile(filepath.Join(m.plugins, "spectool-source-beads"), []byte(program), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		for _, gate := range append(gates, "next --strict", "docs build --out site --check") {
			if exit, output := m.run(root, gate); exit != 3 || !strings.Contains(output, wanted) || strings.Contains(output, "No cycles.") {
				t.Errorf("with the plugin %q, %s exits %d:\n%s", program, gate, exit, output)
			}
		}
	}
}

func TestEveryQuestionInEveryFormatNamesWhatItCouldNotRead(t *testing.T) {
	m := newMachine(t)
	root, _ := m.project("flow")
	if err := os.Chmod(filepath.Join(root, ".flow"), 0); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.Chmod(filepath.Join(root, ".flow"), 0o700) }()
	formats := []string{"text", "markdown", "json", "toon", "tree", "dot", "mermaid", "sarif"}
	for i, question := range []string{
		"plan", "next", "check", "cycles", "graph", "render", "deps fine", "why fine fine", "affected lib/fine.py", "search fine",
		"status", "show fine",
	} {
		for _, format := range []string{formats[i%len(formats)], formats[(i+3)%len(formats)], "markdown"} {
			if _, output := m.run(root, question+" -q -f "+format); !strings.Contains(output, ".flow") {
				t.Errorf("%s as %s does not name .flow:\n%s", question, format, output)
			}
		}
	}
}
