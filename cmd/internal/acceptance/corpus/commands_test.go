// Package corpus_test checks the sources and the commands on real projects, against
// the tools that wrote them and answers that were worked out independently.
package corpus_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/cli"
	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/plugins"
	"github.com/spectool/spectool/sdk"
)

func runCommand(t *testing.T, wantExit int, args ...string) []byte {
	t.Helper()
	var out, complaints bytes.Buffer
	if exit := cli.Run(t.Context(), args, testenv.Checkout(t), cli.Streams{Out: &out, Err: &complaints}); exit != wantExit {
		t.Fatalf("%v exited %d, want %d: %s", args, exit, wantExit, &complaints)
	}
	return out.Bytes()
}

func decode[Document any](t *testing.T, text []byte) (document Document) {
	t.Helper()
	if err := json.Unmarshal(text, &document); err != nil {
		t.Fatal(err)
	}
	return document
}

func askCommand[Document any](t *testing.T, project string, args ...string) Document {
	t.Helper()
	return decode[Document](t, runCommand(t, 0, append(args, "-C", project, "--json")...))
}

func sameSet(t *testing.T, what string, got, want []string) {
	t.Helper()
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

type item struct{ Path, ID string }

func names(items []item) (all []string) {
	for _, one := range items {
		all = append(all, one.Path+one.ID)
	}
	return all
}

type deps struct {
	DependsOn, RequiredBy, Related []item
	Missing, Cycle                 []string
}

// cachedDeps answers as deps --json does, but reads the project only once.
func cachedDeps(t *testing.T, folder string) func(id, mode string) deps {
	t.Helper()
	registry := plugins.Open(plugins.Config{})
	t.Cleanup(registry.Close)
	asker := engine.Engine{Plugins: registry, Cache: &engine.Cache{}}
	project, err := asker.Open(t.Context(), engine.Selection{Folders: []string{folder}})
	testenv.Must(t, err)
	return func(id, mode string) deps {
		call := engine.Call{Question: "deps", Arguments: query.Arguments{"ref": sdk.String(id), "mode": sdk.String(mode)}}
		answer, err := project.Ask(t.Context(), call)
		testenv.Must(t, err)
		var out bytes.Buffer
		_, err = project.Render(t.Context(), answer, engine.Output{Format: "json"}, &out)
		testenv.Must(t, err)
		return decode[deps](t, out.Bytes())
	}
}

func TestDepsOfEverySpec(t *testing.T) {
	for name, count := range map[string]int{"lean-spec": 304, "lean-spec-2025-11": 100, "coco": 30} {
		project := testenv.Corpus(t, "leanspec/"+name)
		expected := decode[map[string]struct{ DependsOn, RequiredBy, Related, Upstream3, Downstream3, Dangling []string }](
			t, testenv.ReadFile(t, filepath.Join(project, "expected-deps.json")))
		if listed := askCommand[struct{ Specs []item }](t, project, "graph", "--archived"); len(listed.Specs) != count || len(expected) != count {
			t.Fatalf("%s has %d specs and %d expected answers, want %d", name, len(listed.Specs), len(expected), count)
		}
		depsOf := cachedDeps(t, project)
		for id, want := range expected {
			direct := depsOf(id, "complete")
			impact := depsOf(id, "impact")
			sameSet(t, id+" dependsOn", names(direct.DependsOn), want.DependsOn)
			sameSet(t, id+" requiredBy", names(direct.RequiredBy), want.RequiredBy)
			sameSet(t, id+" related", names(direct.Related), want.Related)
			sameSet(t, id+" missing", direct.Missing, want.Dangling)
			sameSet(t, id+" upstream", names(impact.DependsOn), want.Upstream3)
			sameSet(t, id+" downstream", names(impact.RequiredBy), want.Downstream3)
		}
	}
}

func TestTheCycleAt184IsNamed(t *testing.T) {
	cycle := askCommand[deps](t, testenv.Corpus(t, "leanspec/lean-spec"), "deps", "184").Cycle
	if len(cycle) != 3 || !strings.HasPrefix(cycle[1], "185-") {
		t.Errorf("the cycle is %v", cycle)
	}
}

func TestPhasesOfFlowProjects(t *testing.T) {
	for _, name := range []string{"flow-next", "gno", "containai"} {
		project := testenv.Corpus(t, "flow/"+name)
		want := decode[struct{ Phases [][]string }](t, testenv.ReadFile(t, filepath.Join(project, "expected-plan.json"))).Phases
		got := askCommand[struct {
			Phases     []struct{ Specs []item }
			Deadlocked []item
		}](t, project, "plan")
		if len(got.Phases) != len(want) || len(want) == 0 || len(got.Deadlocked) > 0 {
			t.Fatalf("%s has %d phases, want %d; deadlocked: %v", name, len(got.Phases), len(want), got.Deadlocked)
		}
		for i, phase := range got.Phases {
			sameSet(t, fmt.Sprint(name, " phase ", i+1), names(phase.Specs), want[i])
		}
		sameSet(t, name+" next", names(askCommand[struct{ Ready []item }](t, project, "next").Ready), want[0])
	}
}

type cycles struct {
	Summary struct {
		Total     int
		Exact     bool
		CountedTo int `json:"counted_to_length"`
	}
	Groups []struct{ Size int }
}

func TestCyclesOfRealCode(t *testing.T) {
	rxjs := askCommand[cycles](t, testenv.Installed(t, "node/node_modules/rxjs/src"), "cycles")
	if got := fmt.Sprint(rxjs); got != "{{31 true 20} [{10} {2} {2} {2}]}" {
		t.Errorf("rxjs gave %s", got)
	}
	pip := askCommand[cycles](t, testenv.Installed(t, "tools/pip/pip"), "cycles", "--runtime-only", "--area", "_internal")
	if pip.Summary.Total != 0 || !pip.Summary.Exact {
		t.Errorf("pip gave %+v", pip)
	}
}

func TestCyclesOfAnRPGGraph(t *testing.T) {
	project := testenv.Corpus(t, "rpg/rpg-encoder")
	if got := askCommand[cycles](t, project, "cycles"); got.Summary.Total != 1 || !got.Summary.Exact {
		t.Errorf("by default: %+v", got)
	}
	if got := askCommand[cycles](t, project, "cycles", "--edge-kinds", "all"); len(got.Groups) != 31 || got.Summary.CountedTo < 10 ||
		got.Summary.Exact {
		t.Errorf("with all kinds: %+v", got)
	}
	for length, want := range map[string]int{"2": 687, "3": 29, "4": 1103, "5": 465, "6": 2792, "10": 103_731} {
		got := askCommand[cycles](t, project, "cycles", "--edge-kinds", "all", "--min-cycle-length", length, "--max-cycle-length", length)
		if got.Summary.Total != want || !got.Summary.Exact {
			t.Errorf("length %s: %+v, want %d", length, got.Summary, want)
		}
	}
}

func TestCheckFindsEachFaultAtItsLine(t *testing.T) {
	project := testenv.Corpus(t, "leanspec/lean-spec")
	found := decode[struct {
		Diagnostics []struct {
			Code, Message, File string
			Line                int
		}
	}](t, runCommand(t, 3, "check", "-C", project, "--json"))
	counts := map[string]int{}
	for _, problem := range found.Diagnostics {
		line := strings.Split(string(testenv.ReadFile(t, filepath.Join(project, problem.File))), "\n")[problem.Line-1]
		written := strings.Trim(strings.TrimPrefix(line, "parent:"), ` -'"`)
		if strings.HasPrefix(line, "parent:") {
			problem.Code = "parent"
		}
		if counts[problem.Code]++; problem.Code != "duplicate-number" && !strings.Contains(problem.Message, " "+written) {
			t.Errorf("%s:%d holds %q, but the message is %q", problem.File, problem.Line, line, problem.Message)
		}
	}
	if got := fmt.Sprint(counts); got != "map[duplicate-number:2 missing-reference:8 parent:29 spec-cycle:1]" {
		t.Errorf("found %s", got)
	}
}

func TestABaselinePassesUntilANewFault(t *testing.T) {
	project := t.TempDir()
	if err := os.CopyFS(project, os.DirFS(testenv.Corpus(t, "leanspec/lean-spec"))); err != nil {
		t.Fatal(err)
	}
	check := []string{"check", "-C", project, "--baseline", filepath.Join(project, "baseline.json")}
	runCommand(t, 0, append(check, "--update-baseline")...)
	runCommand(t, 0, check...)
	spec := filepath.Join(project, "specs", "001-typescript-cli-migration", "README.md")
	if err := os.WriteFile(spec, []byte("---\nstatus: complete\ndepends_on: [999]\n---\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if report := runCommand(t, 3, check...); !bytes.Contains(report, []byte("1 error, 0 warnings")) {
		t.Errorf("got %s", report)
	}
}

func TestThreeFormatsPlanAndDrawAsOne(t *testing.T) {
	t.Setenv("SPECTOOL_PLUGIN_PATH", testenv.Build(t, "./plugins/spectool-source-beads"))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	var together, apart []string
	var all []string
	for _, folder := range []string{"leanspec/lean-spec-2025-11", "flow/gno", "beads/beads"} {
		project := testenv.Corpus(t, folder)
		all = append(all, "-C", project)
		for _, id := range names(askCommand[struct{ Specs []item }](t, project, "plan").Specs) {
			apart = append(apart, filepath.Base(project)+":"+id)
		}
	}
	together = names(decode[struct{ Specs []item }](t, runCommand(t, 0, append(all, "plan", "--json")...)).Specs)
	sameSet(t, "unfinished specs", together, apart)
	drawing := runCommand(t, 0, append(all, "render", "--open", "--connected", "--group-by", "project", "-f", "mermaid")...)
	for _, project := range []string{"lean-spec-2025-11", "gno", "beads"} {
		if !bytes.Contains(drawing, []byte(`["`+project+`"]`)) {
			t.Errorf("the drawing has no cluster for %s", project)
		}
	}
}
