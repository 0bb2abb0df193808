//go:build unix

package plugins_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
)

// samples has a small project for each of our sources.
var samples = map[string]map[string]string{
	"leanspec": {
		"specs/001-accounts/README.md": "---\nstatus: complete\ntags: [core]\n---\n# Accounts\n\nSee `src/a.js`.\n",
		"specs/002-billing/README.md":  "---\nstatus: in-progress\npriority: high\ndepends_on: [001-accounts]\n---\n# Billing \"für\" <all>\n",
		"specs/003-invoices/README.md": "---\nstatus: planned\ndepends_on: [2, 009-gone]\nrelated: [001-accounts]\n---\n# Invoices\n",
	},
	"flow": {
		".flow/specs/fn-1-login.json":   `{"id": "fn-1-login", "title": "Login", "status": "done"}`,
		".flow/specs/fn-2-teams.json":   `{"id": "fn-2-teams", "title": "Teams", "status": "open", "depends_on_epics": ["fn-1-login"]}`,
		".flow/tasks/fn-2-teams.1.json": `{"id": "fn-2-teams.1", "spec": "fn-2-teams", "title": "Invite", "status": "todo", "depends_on": []}`,
	},
	"speckit": {
		"specs/001-login/spec.md":  "# Feature Specification: Login\n",
		"specs/001-login/tasks.md": "## Phase 1: Setup\n- [x] T001 Schema\n## Phase 2: Polish\n- [ ] T002 Form (depends on T001)\n",
	},
	"openspec": {
		"openspec/changes/add-login/proposal.md": "# Change: Login\n",
		"openspec/changes/add-login/tasks.md":    "- [x] 1.1 Schema\n- [ ] 1.2 Form\n",
	},
	"kiro":        {".kiro/specs/login/tasks.md": "- [x] 1. Schema\n- [ ] 2. Form\n  - _Depends: 1_\n"},
	"taskmaster":  {".taskmaster/tasks/tasks.json": `{"tasks": [{"id": 1, "status": "done"}, {"id": 2, "dependencies": [1]}]}`},
	"gsd":         {".planning/ROADMAP.md": "### Phase 1: Schema\n### Phase 2: Form\n**Depends on**: Phase 1\n"},
	"bmad":        {"_bmad-output/implementation-artifacts/sprint-status.yaml": "development_status:\n  1-1-db: done\n  1-2-form: backlog\n"},
	"conductor":   {"conductor/tracks/login/plan.md": "## Phase 1\n- [x] Task: Schema\n- [ ] Task: Form\n"},
	"superpowers": {"docs/superpowers/plans/2026-01-05-login.md": "# Login\n### Task 1: Schema\n- [x] Step 1\n### Task 2: Form\n"},
	"documents":   {"rfc/1.md": "---\nstatus: final\n---\n# Schema\n", "rfc/2.md": "---\nrequires: 1\n---\n# Form\n"},
	"code": {
		"src/a.js":  "// The entry point\nimport {b} from './b.js'\nexport function a() {}\n",
		"src/b.js":  "import {a} from './a.js'\nexport const b = 1\n",
		"tool/c.py": "import os\n\ndef main():\n    pass\n",
	},
	"codegraph": {
		"llm-code-graph.md": "# CODE_GRAPH\n\n- a.js (1↑ 0↓) | d: The entry\n  - s: [start [()]]\n" +
			"- b.js (0↑ 1↓) | d: Helpers\n  - s: []\n\n## EDGES\n[a.js] -> [b.js]",
	},
	"rpg": {
		".rpg/graph.json": `{"version": "2.2.0", "entities": {
			"a.rs:f": {"id": "a.rs:f", "kind": "function", "name": "f", "file": "a.rs", "line_start": 1, "hierarchy_path": "Core/Run"},
			"b.rs:g": {"id": "b.rs:g", "kind": "function", "name": "g", "file": "b.rs", "line_start": 2, "hierarchy_path": "Core/Run"}},
			"edges": [{"source": "a.rs:f", "target": "b.rs:g", "kind": "invokes"}]}`,
	},
	"graph": {
		"spectool.graph.json": `{"nodes": [{"id": "a", "title": "First", "status": "done"}, {"id": "b"}], "edges": [{"from": "b", "to": "a"}]}`,
	},
	"beads": {
		".beads/issues.jsonl": `{"id":"bd-1","title":"Schema","status":"closed"}` + "\n" +
			`{"id":"bd-2","title":"Queries","status":"open","dependencies":[{"issue_id":"bd-2","depends_on_id":"bd-1","type":"blocks"}]}` + "\n",
	},
	"backlog": {
		"backlog/config.yml":                "statuses: [To Do, In Progress, Done]\n",
		"backlog/tasks/task-1 - Schema.md":  "---\nid: TASK-1\ntitle: Schema\nstatus: Done\n---\n",
		"backlog/tasks/task-2 - Queries.md": "---\nid: TASK-2\ntitle: Queries\nstatus: To Do\ndependencies: [TASK-1]\n---\n",
	},
}

// sampleOptions has the options without which a source reads nothing.
var sampleOptions = map[string]map[string]string{"documents": {"files": "rfc/*.md"}}

func sampleFor(t *testing.T, source string) map[string]string {
	t.Helper()
	if samples[source] == nil {
		t.Fatalf("add a project for the source %s to samples", source)
	}
	return samples[source]
}

func expectVerified(t *testing.T, path, sample string) {
	t.Helper()
	plugin, checks, err := plugins.Verify(t.Context(), path, sample)
	must(t, err)
	for _, check := range checks {
		if check.Problem != "" {
			t.Errorf("%s: %s", check.Name, check.Problem)
		}
	}
	if last := checks[len(checks)-1].Name; last != "cancellation" || plugin.Version == "" {
		t.Errorf("the checks of %+v ended at %q", plugin, last)
	}
}

func TestBuiltinsConform(t *testing.T) {
	registry := newMachine(t).open(nil)
	sources := registry.Sources(t.Context())
	renderers := registry.Renderers(t.Context())
	if len(sources) == 0 || len(renderers) == 0 {
		t.Fatal("there are no built-ins")
	}
	for _, source := range sources {
		name := source.Describe().Name
		t.Run(name, func(t *testing.T) {
			sdktest.Source(t, source, sdktest.Sample{Files: sampleFor(t, name), Options: sampleOptions[name]})
		})
	}
	for _, renderer := range renderers {
		t.Run(renderer.Describe().Name, func(t *testing.T) { sdktest.Renderer(t, renderer) })
	}
}

func TestOurExternalPluginsConform(t *testing.T) {
	packages := testenv.OurPlugins(t)
	programs := testenv.Build(t, packages...)
	for _, folder := range packages {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			if strings.HasSuffix(folder, "-svg") || strings.HasSuffix(folder, "-png") {
				testenv.Slow(t, "repeats, through the protocol, the drawings that the plugin's own tests check")
			}
			m := newMachine(t)
			path := filepath.Join(programs, filepath.Base(folder))
			sample := ""
			t.Setenv("XDG_CACHE_HOME", testenv.Cache(t))
			if name, isSource := strings.CutPrefix(filepath.Base(folder), "spectool-source-"); isSource {
				m.write(sampleFor(t, name))
				sample = m.project
			}
			expectVerified(t, path, sample)
			if sample != "" {
				expectAbsenceNoticed(t, m, path)
			}
		})
	}
}

// expectAbsenceNoticed requires that the registry knows a source's markers even when the source is not installed.
func expectAbsenceNoticed(t *testing.T, m *machine, path string) {
	t.Helper()
	name := strings.TrimPrefix(filepath.Base(path), "spectool-source-")
	absent := m.open(nil).Unavailable(t.Context())
	at := slices.IndexFunc(absent, func(source sdk.Unavailable) bool { return source.Name == name && source.Missing })
	if at < 0 {
		t.Fatalf("%s is not among %+v", name, absent)
	}
	must(t, os.Symlink(path, filepath.Join(m.bin, filepath.Base(path))))
	registry := m.open(nil)
	for _, marker := range m.source(registry, name).Describe().Markers {
		if !slices.Contains(absent[at].Markers, marker) {
			t.Errorf("add the marker %s to companions, in plugins/unavailable.go", marker)
		}
	}
	if left := registry.Unavailable(t.Context()); len(left) != len(absent)-1 {
		t.Errorf("with %s installed, these are unavailable: %+v", name, left)
	}
}

func TestBuiltinsGiveTheSameBytesOutOfProcess(t *testing.T) {
	m := newMachineWithCLI(t, "source-outer-leanspec")
	must(t, os.Remove(m.project+"/"+standInMarker))
	m.write(map[string]string{"specs/004-broken/README.md": "---\nstatus: [\n---\n"})
	questions := [][]string{{"plan"}, {"deps", "3", "--impact"}, {"render"}}
	for _, question := range questions {
		inside, _ := m.run(0, append(question, "--json", "--source", "leanspec")...)
		outside, _ := m.run(0, append(question, "--json", "--source", "outer-leanspec")...)
		// An answer may name its source.
		if contains(t, inside, "002-billing"); inside != strings.ReplaceAll(outside, "outer-leanspec", "leanspec") {
			t.Errorf("%q in process:\n%s\nout of process:\n%s", question, inside, outside)
		}
	}
	for _, renderer := range m.open(nil).Renderers(t.Context()) {
		name := renderer.Describe().Name
		m.install(m.bin, "renderer-outer-"+name)
		for _, question := range questions {
			inside, _ := m.run(0, append(question, "--format", name)...)
			if outside, _ := m.run(0, append(question, "--format", "outer-"+name)...); inside != outside || inside == "" {
				t.Errorf("%q as %s in process:\n%s\nout of process:\n%s", question, name, inside, outside)
			}
		}
	}
}

func TestRalphScript(t *testing.T) {
	testenv.Program(t, "python3")
	programs := os.Getenv("PATH") // python3 may be a wrapper that starts others
	example := testenv.Checkout(t) + "/plugins/examples/ralph"
	m := newMachineWithCLI(t)
	t.Setenv("PATH", programs)
	t.Setenv("SPECTOOL_PLUGIN_PATH", example)
	expectVerified(t, example+"/spectool-script-ralph", example+"/sample")

	m.project = t.TempDir()
	must(t, os.CopyFS(m.project, os.DirFS(example+"/sample")))
	stdout, _ := m.run(0, "next")
	contains(t, stdout, "1 of 2 unfinished", "US-002")
}

func TestJavaScriptPlugin(t *testing.T) {
	node := testenv.Program(t, "node")
	packages := testenv.Installed(t, "node/node_modules")
	example := testenv.Checkout(t) + "/plugins/examples/checklist"
	m := newMachineWithCLI(t)
	t.Setenv("PATH", filepath.Dir(node))
	t.Setenv("NODE_PATH", packages)
	t.Setenv("SPECTOOL_PLUGIN_PATH", example)
	expectVerified(t, example+"/spectool-source-checklist", example+"/sample")

	m.project = t.TempDir()
	must(t, os.CopyFS(m.project, os.DirFS(example+"/sample")))
	stdout, _ := m.run(0, "deps", "publish", "--upstream")
	contains(t, stdout, "→ build [open]", "→ notes [open]", "→ freeze [done]")
}
