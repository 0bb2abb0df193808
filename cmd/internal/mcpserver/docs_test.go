package mcpserver

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheManualListsEveryToolAndParameter(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/mcp.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(strings.ReplaceAll(string(manual), "\r", ""), "| Tool | Answers | Parameters |\n|---|---|---|\n")
	table, _, _ = strings.Cut(table, "\n\n")
	documented := map[string]string{}
	for line := range strings.Lines(table) {
		cells := strings.Split(line, "|")
		documented[strings.Trim(cells[1], " `")] = strings.TrimSpace(cells[3])
	}

	offered := map[string]string{}
	for _, one := range allTools() {
		var listed, unlisted []string
		for _, known := range one.parameters {
			entry := "`" + known.name + "`"
			switch {
			case slices.Contains([]string{projectPath, pageOffset, pageLimit}, known.name):
				unlisted = append(unlisted, known.name)
				continue
			case known.required:
				entry = "**" + entry + "**"
			case known.choices != nil && known.kind == text:
				entry += " (" + strings.Join(known.choices, ", ") + ")"
			}
			listed = append(listed, entry)
		}
		offered[one.name] = strings.Join(listed, ", ")
		if shared := strings.Join(unlisted, " "); one.writes && shared != "project_path" || !one.writes && shared != "project_path offset limit" {
			t.Errorf("%s has the shared parameters %s", one.name, shared)
		}
	}
	if diff := cmp.Diff(offered, documented); diff != "" {
		t.Errorf("docs/mcp.md (+) differs from the server (-):\n%s", diff)
	}
}

func TestDefinitionsAreWhatTheServerLists(t *testing.T) {
	config := newConfig(t)
	var listed struct{ Tools []map[string]any }
	var defined []map[string]any
	definitions, err := Definitions(t.Context())
	if err != nil || json.Unmarshal(definitions, &defined) != nil {
		t.Fatalf("%v: %s", err, definitions)
	}
	responses := exchange(t, config, allTools(), `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	if err := json.Unmarshal(responses[0].Result, &listed); err != nil || len(defined) != len(allTools()) {
		t.Fatalf("%v, with %d tools", err, len(defined))
	}
	if diff := cmp.Diff(listed.Tools, defined); diff != "" {
		t.Error(diff)
	}
}
