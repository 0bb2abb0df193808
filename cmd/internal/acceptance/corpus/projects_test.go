package corpus_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

var projects = []project{
	// The sentence wraps between "depends" and "on", where expected.json's reader stops.
	{folder: "speckit/mcpproxy-go", extra: within("084-toon-output", "T017 T016")},
	{folder: "speckit/remo"},
	{folder: "openspec/OpenSpec"},
	{folder: "openspec/design-pipeline"},
	{folder: "kiro/pulse"},
	// Each of these tasks names the task that it is a part of. As an edge, that would be a deadlock.
	{folder: "kiro/takt-sdd", missed: within("kiro-workflow-surface",
		"2.2 2", "2.3 2", "3.2 3", "5.2 5", "6.2 6", "7.2 7", "8.2 8", "9.2 9", "10.2 10", "11.2 11")},
	{folder: "taskmaster/Typosentinel", picks: []string{"44"}},
	{folder: "taskmaster/testcraft", picks: []string{"30"}},
	{folder: "gsd/autoMIL"},
	{folder: "gsd/godot-mcp", picks: []string{"6", "06-02"}},
	{folder: "documents/EIPs", recipe: "EIPs", cycles: [][]string{{"2780", "8037", "8038"}, {"4750", "5450"}}},
	{folder: "documents/peps", recipe: "PEPs"},
	{folder: "documents/semantic-kernel", recipe: "Decision records"},
}

// within gives edges between the tasks of one spec their whole ids.
func within(spec string, edges ...string) []string {
	for i, edge := range edges {
		edges[i] = spec + "/" + strings.Replace(edge, " ", " "+spec+"/", 1)
	}
	return edges
}

func projectsOf(source string) []project {
	return slices.DeleteFunc(slices.Clone(projects), func(p project) bool { return p.source() != source })
}

// options reads the project's recipe from the manual, so that what users copy is what is tested.
func (p project) options(tb testing.TB) map[string]string {
	tb.Helper()
	if p.recipe == "" {
		return nil
	}
	page, err := os.ReadFile(filepath.Join(testenv.Checkout(tb), "docs", "sources", "documents.md"))
	if err != nil {
		tb.Fatal(err)
	}
	_, block, _ := strings.Cut(string(page), "### "+p.recipe+"\n\n```yaml\n")
	block, _, _ = strings.Cut(block, "```")
	var config struct {
		Sources struct{ Documents map[string]yaml.Node }
	}
	if err := yaml.Unmarshal([]byte(block), &config); err != nil {
		tb.Fatal(err)
	}
	options := map[string]string{}
	for name, value := range config.Sources.Documents {
		for _, item := range value.Content {
			value.Value += item.Value + ","
		}
		options[name] = strings.TrimSuffix(value.Value, ",")
	}
	return options
}
