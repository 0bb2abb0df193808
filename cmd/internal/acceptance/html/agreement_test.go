package html_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// testAgreement has a browser compare the page and the docs site of one project of each format with show.
func (tools installation) testAgreement(t *testing.T) {
	// Of a larger project, so many specs are taken at even steps, since each costs a run of show.
	const maxSpecs = 50
	chosen := []string{
		"coco", "containai", "remo", "design-pipeline", "takt-sdd", "godot-mcp", "testcraft", "beads", "backlog-md", "semantic-kernel",
	}
	folder := t.TempDir()
	for _, project := range corpusProjects(t) {
		if !slices.Contains(chosen, project.name) {
			continue
		}
		var graph struct{ Nodes []struct{ ID string } }
		if err := json.Unmarshal(tools.run(t, project.root, "render", "--kind", "spec", "--all", "--json"), &graph); err != nil {
			t.Fatal(err)
		}
		var shown []json.RawMessage
		for i := 0; i < len(graph.Nodes); i += 1 + (len(graph.Nodes)-1)/maxSpecs {
			shown = append(shown, tools.run(t, project.root, "show", graph.Nodes[i].ID, "--budget", "0", "--json"))
		}
		answers, err := json.Marshal(shown)
		if err != nil {
			t.Fatal(err)
		}
		name := filepath.Join(folder, project.format)
		testenv.WriteFile(t, name+".json", answers)
		testenv.WriteFile(t, name+".html", tools.run(t, project.root, "render", "--all", "-f", "html"))
		tools.run(t, project.root, "docs", "build", "--history", "--out", name)
	}
	t.Logf("%s", browse(t, "html-agreement.mjs", folder))
}
