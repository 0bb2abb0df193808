package readers

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/flow"
)

// phasesOf layers the unfinished specs in the plainest way, so that this checks
// the source alone.
func phasesOf(reply *sdk.LoadReply) (phases [][]string) {
	met := map[string]bool{}
	needs := map[string][]string{}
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
			if err := json.Unmarshal(testenv.ReadFile(t, root, "expected-plan.json"), &expected); err != nil {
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
