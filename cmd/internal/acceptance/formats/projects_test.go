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
}

// within gives edges between the tasks of one spec their whole ids.
func within(spec string, edges ...string) []string {
	for i, edge := range edges {
		edges[i] = spec + "/" + strings.Replace(edge, " ", " "+spec+"/", 1)
	}
	return edges
}
