package formats_test

import "strings"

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
	{folder: "taskmaster/Typosentinel"},
	{folder: "taskmaster/testcraft"},
	{folder: "gsd/autoMIL"},
	{folder: "gsd/godot-mcp"},
	{folder: "documents/EIPs", options: map[string]string{
		"files": "EIPS/eip-*.md", "id-key": "eip", "done-statuses": "final,living,withdrawn,moved",
	}},
	{folder: "documents/peps", options: map[string]string{
		"files": "peps/pep-*.rst", "id-key": "pep", "done-statuses": "final,active,rejected,withdrawn,superseded",
	}},
	{folder: "documents/semantic-kernel", options: map[string]string{"files": "docs/decisions/[0-9]*.md"}},
}

// within gives edges between the tasks of one spec their whole ids.
func within(spec string, edges ...string) []string {
	for i, edge := range edges {
		edges[i] = spec + "/" + strings.Replace(edge, " ", " "+spec+"/", 1)
	}
	return edges
}
