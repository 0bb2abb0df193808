package corpus_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/sdk"
)

// activeProgress gives the finished and total tasks of each change that is not archived.
func activeProgress(reply *sdk.LoadReply) map[string][2]int {
	progress := map[string][2]int{}
	for _, node := range reply.Nodes {
		if node.Kind == sdk.KindSpec && node.State != sdk.StateArchived {
			progress[node.ID] = [2]int{node.Progress.Done, node.Progress.Total}
		}
	}
	return progress
}

func TestProgressEqualsOpenSpecs(t *testing.T) {
	for _, project := range projectsOf("openspec") {
		t.Run(project.folder, func(t *testing.T) {
			got := activeProgress(project.load(t, sdk.ContentSpecs|sdk.ContentProgress))
			expect(t, "progress, against expected.json", got, project.expected(t).Progress)

			testenv.Slow(t, "starts OpenSpec")
			tool := testenv.Installed(t, "node/node_modules/@fission-ai/openspec/bin/openspec.js")
			list := exec.CommandContext(t.Context(), testenv.Program(t, "node"), tool, "list", "--json")
			list.Dir = testenv.Corpus(t, project.folder)
			list.Env = append(os.Environ(), "OPENSPEC_TELEMETRY=0", "DO_NOT_TRACK=1", "OPENSPEC_NO_UPDATE_CHECK=1",
				"XDG_CONFIG_HOME="+t.TempDir())
			output, err := list.Output()
			var listed struct {
				Changes []struct {
					Name                       string
					CompletedTasks, TotalTasks int
				}
			}
			if err != nil || json.Unmarshal(output, &listed) != nil {
				t.Fatalf("openspec list: %v\n%s", err, output)
			}
			want := map[string][2]int{}
			for _, change := range listed.Changes {
				want[change.Name] = [2]int{change.CompletedTasks, change.TotalTasks}
			}
			expect(t, "progress, against openspec list", got, want)
		})
	}
}
