package corpus_test

import (
	"bytes"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/plugins"
	jsonrenderer "github.com/spectool/spectool/renderers/json"
	"github.com/spectool/spectool/sdk"
)

// answer is the keys that these tests read, of any question.
type answer struct {
	Nodes       []struct{ ID, Kind, Source string }
	Ready       []struct{ ID string }
	Deadlocked  []struct{ ID string }
	Groups      []struct{ Members []string }
	Diagnostics []struct{ Severity, Code, File, Message string }
}

// ask names no source, so that each project must be recognised.
func ask(t *testing.T, selection engine.Selection, question string, arguments query.Arguments) (decoded answer) {
	t.Helper()
	asker := engine.Engine{Sources: plugins.BuiltinSources(), Renderers: []sdk.Renderer{jsonrenderer.New()}}
	var output bytes.Buffer
	run(t, asker, selection, engine.Call{Question: question, Arguments: arguments}, "json", &output)
	if err := json.Unmarshal(output.Bytes(), &decoded); err != nil {
		t.Fatal(err)
	}
	return decoded
}

func run(tb testing.TB, asker engine.Engine, selection engine.Selection, call engine.Call, format string, output io.Writer) {
	tb.Helper()
	opened, err := asker.Open(tb.Context(), selection)
	if err != nil {
		tb.Fatal(err)
	}
	found, err := opened.Ask(tb.Context(), call)
	if err == nil {
		_, err = opened.Render(tb.Context(), found, engine.Output{Format: format}, output)
	}
	if err != nil {
		tb.Fatal(err)
	}
}

func (p project) selection(tb testing.TB) engine.Selection {
	tb.Helper()
	selection := engine.Selection{Folders: []string{testenv.Corpus(tb, p.folder)}}
	if p.recipe != "" {
		selection.Options = map[string]map[string]string{p.source(): p.options(tb)}
	}
	return selection
}

func (a answer) ready() (ids []string) {
	for _, row := range a.Ready {
		ids = append(ids, row.ID)
	}
	return ids
}

func (a answer) specs() (specs []string) {
	for _, node := range a.Nodes {
		if node.Kind == string(sdk.KindSpec) {
			specs = append(specs, node.Source+" "+node.ID)
		}
	}
	return sorted(specs)
}

func TestNoFalseCycleOrError(t *testing.T) {
	for _, project := range projects {
		t.Run(project.folder, func(t *testing.T) {
			selection := project.selection(t)
			all := ask(t, selection, "render", query.Arguments{"archived": sdk.Bool(true)})
			expect(t, "specs", len(all.specs()), project.expected(t).Specs)
			var cycles [][]string
			for _, group := range ask(t, selection, "cycles", nil).Groups {
				cycles = append(cycles, group.Members)
			}
			expect(t, "cycles", cycles, project.cycles)
			var errors []string
			for _, found := range ask(t, selection, "check", nil).Diagnostics {
				if found.Severity == string(sdk.SeverityError) {
					errors = append(errors, found.Code)
				}
			}
			expect(t, "errors", errors, slices.Repeat([]string{"spec-cycle"}, len(project.cycles)))
			expect(t, "a deadlock", len(ask(t, selection, "plan", nil).Deadlocked) > 0, project.cycles != nil)
		})
	}
}

func TestNextHoldsTheToolsOwnPicks(t *testing.T) {
	for _, project := range projects {
		if project.picks == nil {
			continue
		}
		for _, arguments := range []query.Arguments{nil, {"tasks": sdk.Bool(true)}} {
			ready := ask(t, project.selection(t), "next", arguments).ready()
			expect(t, project.folder+": picks that next lacks", without(project.picks, ready), nil)
		}
	}
}

func write(t *testing.T, files map[string]string) engine.Selection {
	t.Helper()
	return engine.Selection{Folders: []string{testenv.Write(t, filepath.Join(t.TempDir(), "project"), files)}}
}

func TestEachFormatGetsItsOwn(t *testing.T) {
	selection := write(t, map[string]string{
		"specs/001-lean/README.md":           "---\nstatus: planned\n---\n# Lean\n",
		"specs/001-lean/tasks.md":            "- [ ] T001 Not Spec Kit's\n",
		"specs/120-kit/spec.md":              "# Kit\n",
		"specs/121-noted/spec.md":            "# Noted\n",
		"specs/121-noted/README.md":          "# A stray file\n",
		"openspec/changes/add-sso/tasks.md":  "- [ ] 1.1 One\n",
		".kiro/specs/search/requirements.md": "# Search\n",
		".planning/ROADMAP.md":               "### Phase 1: Setup\n",
		".taskmaster/tasks/tasks.json":       `{"tasks": [{"id": 1}]}`,
	})
	expect(t, "specs", ask(t, selection, "render", nil).specs(), []string{
		"gsd gsd:1", "kiro search", "leanspec 001-lean", "openspec add-sso", "speckit 120-kit", "speckit 121-noted", "taskmaster 1",
	})
	expect(t, "problems", len(ask(t, selection, "check", nil).Diagnostics), 0)
}

func TestNextNamesTheTasksThatCanStart(t *testing.T) {
	selection := write(t, map[string]string{"specs/001-a/tasks.md": `## Phase 1: Setup
- [x] T001 Module
## Phase 2: User Story 1
- [ ] T002 [P] Model
- [ ] T003 [P] Session
- [ ] T004 Form
## Phase 3: User Story 2
- [ ] T005 Button (depends on T006)
- [ ] T006 Route
## Phase 4: Polish
- [ ] T007 [P] Docs
`})
	tasks := func() []string {
		return sorted(slices.DeleteFunc(ask(t, selection, "next", nil).ready(), func(id string) bool { return id == "001-a" }))
	}
	expect(t, "ready", tasks(), []string{"001-a/T002", "001-a/T003", "001-a/T006"})
	selection.Options = map[string]map[string]string{"speckit": {"order": "stated"}}
	expect(t, "ready by what is stated", tasks(), []string{"001-a/T002", "001-a/T003", "001-a/T004", "001-a/T006", "001-a/T007"})
}
