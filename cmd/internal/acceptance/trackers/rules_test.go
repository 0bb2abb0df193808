package trackers_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func (a answer) codes() (codes []string) {
	for _, problem := range a.Diagnostics {
		codes = append(codes, problem.Code)
	}
	return codes
}

func (i installation) beadsRules(t *testing.T) {
	plan := i.ask(t, project(t, map[string]string{".beads/issues.jsonl": `
{"id":"molecule","issue_type":"molecule"}
{"id":"molecule.1","parent":"molecule"}
{"id":"stopped","status":"blocked"}
{"id":"stopped.1","parent":"stopped"}
{"id":"pinned","status":"pinned"}
{"id":"pinned.1","parent":"pinned"}
{"id":"someday","status":"deferred"}
{"id":"someday.1","parent":"someday"}
{"id":"later","defer_until":"2999-01-01"}
{"id":"later.1","parent":"later"}
{"id":"waiting","issue_type":"molecule","dependencies":[{"depends_on_id":"later","type":"blocks"}]}
{"id":"waiting.1","parent":"waiting"}
{"id":"wisp","ephemeral":true}
{"id":"custom","status":"on_hold"}
{"id":"unexported","dependencies":[{"depends_on_id":"k-wisp-1","type":"blocks"}]}
`}), "plan")
	expect(t, "ready", plan.ready(), []string{"molecule.1", "pinned.1", "someday.1", "stopped.1", "unexported"})
	expect(t, "deadlocked", len(plan.Deadlocked), 0)
}

func (i installation) barriers(t *testing.T) {
	const half = 100
	var lines, blockers []string
	for n := range half {
		lines = append(lines,
			fmt.Sprintf(`{"id":"first-%d"}`, n), fmt.Sprintf(`{"id":"part-%d","parent":"epic"}`, n),
			fmt.Sprintf(`{"id":"gate-%d","dependencies":[{"depends_on_id":"epic","type":"waits-for"}]}`, n))
		blockers = append(blockers, fmt.Sprintf(`{"depends_on_id":"first-%d"}`, n))
	}
	lines = append(lines, `{"id":"epic","dependencies":[`+strings.Join(blockers, ",")+`]}`)
	plan := i.ask(t, project(t, map[string]string{".beads/issues.jsonl": strings.Join(lines, "\n")}), "plan")
	listed := 0
	for _, row := range plan.Specs {
		listed += len(row.BlockedBy)
	}
	expect(t, "rows, ready, phases and blockers",
		[]int{len(plan.Specs), len(plan.ready()), plan.Summary.Phases, listed}, []int{3*half + 1, half, 3, 2*half + 1})
}

func (i installation) shelvedTasks(t *testing.T) {
	plan := i.ask(t, project(t, map[string]string{
		"backlog/config.yml":                  "priorities: [P0, P1]\n",
		"backlog/drafts/draft-1 - A.md":       "---\nid: DRAFT-1\n---\n",
		"backlog/archive/tasks/task-5 - B.md": "---\nid: TASK-5\n---\n",
		"backlog/tasks/task-1 - C.md":         "---\nid: TASK-1\nstatus: To Do\ndependencies: [DRAFT-1]\n---\n",
		"backlog/tasks/task-2 - D.md":         "---\nid: TASK-2\nstatus: To Do\nparent_task_id: TASK-5\n---\n",
	}), "plan")
	var messages []string
	for _, problem := range plan.Diagnostics {
		messages = append(messages, problem.Message)
	}
	expect(t, "ready", plan.ready(), []string{"TASK-2"})
	expect(t, "messages", messages,
		[]string{"TASK-1 depends on DRAFT-1, which is a draft", "TASK-2 has as its parent TASK-5, which is archived"})
}

func (i installation) forcedTask(t *testing.T) {
	forced := i.ask(t, project(t, map[string]string{
		".flow/specs/fn-1.json":   `{"id": "fn-1", "status": "open"}`,
		".flow/tasks/fn-1.1.json": `{"id": "fn-1.1", "status": "todo"}`,
		".flow/tasks/fn-1.2.json": `{"id": "fn-1.2", "status": "in_progress", "depends_on": ["fn-1.1"]}`,
	}), "next", "--tasks")
	expect(t, "a task started by force", forced.Ready[0].ID, "fn-1.2")
}

func (i installation) outdatedMap(t *testing.T) {
	root := project(t, map[string]string{"src/a.js": "export function pay() {}\n", "src/b.js": "export function payBack() {}\n"})
	warnings := func() []string { return i.ask(t, root, "--source", "codegraph", "search", "pay").codes() }
	i.ask(t, root, "map")
	expect(t, "fresh", warnings(), nil)

	earlier := time.Now().Add(-time.Hour)
	if err := os.Chtimes(filepath.Join(root, "llm-code-graph.md"), earlier, earlier); err != nil {
		t.Fatal(err)
	}
	expect(t, "older than the code", warnings(), []string{"outdated-map"})
	i.ask(t, root, "map")
	expect(t, "found to be right", warnings(), nil)

	if err := os.Remove(filepath.Join(root, "src", "b.js")); err != nil {
		t.Fatal(err)
	}
	expect(t, "a file deleted", warnings(), []string{"outdated-map"})
}

func (i installation) lessonsInAnotherEncoding(t *testing.T) {
	root := project(t, map[string]string{"llm-agent-project-learnings.md": "1. caf\xe9\n"})
	expect(t, "warnings", i.ask(t, root, "reflections").codes(), []string{"not-utf8"})
}

func (i installation) draftComesLast(t *testing.T) {
	draft := i.ask(t, project(t, map[string]string{
		"specs/001-a/README.md": "---\nstatus: draft\npriority: critical\n---\n", "specs/002-b/README.md": "---\nstatus: planned\n---\n",
	}), "next")
	expect(t, "a draft", draft.Ready, []struct{ ID string }{{"002-b"}, {"001-a"}})
}
