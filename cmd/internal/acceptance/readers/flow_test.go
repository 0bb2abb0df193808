package readers

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/flow"
)

// phasesOf layers the unfinished specs in the plainest way, so that this checks
// the source alone.
func phasesOf(reply *sdk.LoadReply) (phases [][]string) {
	met, needs := map[string]bool{}, map[string][]string{}
	for _, node := range reply.Nodes {
		met[node.ID] = node.State.Finished()
	}
	for _, edge := range reply.Edges {
		if edge.Kind == sdk.DependsOn {
			needs[edge.From] = append(needs[edge.From], edge.To)
		}
	}
	for {
		var phase []string
		for _, node := range reply.Nodes {
			if node.Kind == sdk.KindSpec && !met[node.ID] && !slices.ContainsFunc(needs[node.ID], func(id string) bool { return !met[id] }) {
				phase = append(phase, node.ID)
			}
		}
		if len(phase) == 0 {
			return phases
		}
		for _, id := range phase {
			met[id] = true
		}
		phases = append(phases, phase)
	}
}

func TestFlowProjects(t *testing.T) {
	t.Setenv("FLOW_STATE_DIR", "")
	for project, want := range map[string]struct {
		specs, edges int
		noun         string
	}{"flow-next": {198, 56, "spec"}, "gno": {109, 87, "spec"}, "containai": {41, 32, "epic"}} {
		t.Run(project, func(t *testing.T) {
			root := testenv.Corpus(t, "flow/"+project)
			reply := load(t, flow.New(), root)
			var expected struct{ Phases [][]string }
			if err := json.Unmarshal(readFile(t, root, "expected-plan.json"), &expected); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(expected.Phases, phasesOf(reply), cmpopts.SortSlices(func(a, b string) bool { return a < b })); diff != "" {
				t.Error(diff)
			}
			removable := 0
			for _, edge := range reply.Edges {
				if edge.Remove != nil && edge.Remove[1] == want.noun {
					removable++
				}
			}
			if specs := countKind(reply, sdk.KindSpec); specs != want.specs || removable != want.edges || countKind(reply, sdk.KindTask) == 0 {
				t.Errorf("%d specs, %d tasks and %d edges with a command", specs, countKind(reply, sdk.KindTask), removable)
			}
			for _, problem := range reply.Diagnostics {
				if problem.Code != sdk.CodeDuplicateNumber && problem.Code != sdk.CodeUnknownStatus {
					t.Errorf("%+v", problem)
				}
			}
		})
	}
}

// BenchmarkFlowPlan compares whole-process "plan", less "version", with a program
// that only reads the same files. The runs take turns, and the medians count.
func BenchmarkFlowPlan(b *testing.B) {
	programs := testenv.Build(b, "./cmd/spectool", "./cmd/internal/acceptance/readers/testdata/bareread")
	spectool, bare := filepath.Join(programs, "spectool"), filepath.Join(programs, "bareread")
	compare := func(b *testing.B, root string) {
		b.Helper()
		commands := [][]string{{spectool, "-C", root, "plan"}, {spectool, "version"}, {bare, filepath.Join(root, ".flow", "specs")}}
		wall, cpu := make([][]time.Duration, len(commands)), make([][]time.Duration, len(commands))
		for b.Loop() {
			for index, words := range commands {
				command, start := exec.CommandContext(b.Context(), words[0], words[1:]...), time.Now()
				if err := command.Run(); err != nil {
					b.Fatal(words, err)
				}
				wall[index] = append(wall[index], time.Since(start))
				cpu[index] = append(cpu[index], command.ProcessState.UserTime()+command.ProcessState.SystemTime())
			}
		}
		for clock, times := range map[string][][]time.Duration{"wall": wall, "cpu": cpu} {
			plan, read := median(times[0])-median(times[1]), median(times[2])
			b.ReportMetric(plan, "plan-"+clock+"-ms")
			b.ReportMetric(read, "bare-"+clock+"-ms")
			b.ReportMetric(plan/read, "x-bare-"+clock)
		}
	}
	b.Run("flow-next", func(b *testing.B) { compare(b, testenv.Corpus(b, "flow/flow-next")) })
	b.Run("100000", func(b *testing.B) { compare(b, generateFlow(b, 100_000)) })
}

func median(times []time.Duration) (milliseconds float64) {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// generateFlow writes specs that each depend on three earlier ones.
func generateFlow(tb testing.TB, count int) string {
	tb.Helper()
	root, random := tb.TempDir(), rand.New(rand.NewPCG(1, 1))
	folder := filepath.Join(root, ".flow", "specs")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		tb.Fatal(err)
	}
	id := func(index int) string { return fmt.Sprintf("fn-%d-feature", index+1) }
	for index := range count {
		record := struct {
			Needs  []string `json:"depends_on_epics"`
			ID     string   `json:"id"`
			Status string   `json:"status"`
			Title  string   `json:"title"`
		}{ID: id(index), Status: "open", Title: "Feature " + id(index)}
		for range min(index, 3) {
			record.Needs = append(record.Needs, id(random.IntN(index)))
		}
		text, err := json.MarshalIndent(record, "", "  ")
		if err != nil {
			tb.Fatal(err)
		}
		writeFile(tb, filepath.Join(folder, record.ID+".json"), text)
	}
	return root
}
