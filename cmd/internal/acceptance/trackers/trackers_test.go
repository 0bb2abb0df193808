// Package trackers_test runs spectool with the beads and backlog plugins beside it.
package trackers_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// installation is a folder that holds spectool and the plugins.
type installation string

// answer is the keys that these tests read, of any command.
type answer struct {
	Nodes []struct{ ID, Kind, Source string }
	Edges []struct{ From, To, Kind string }
	Specs []struct {
		ID, Readiness string
		BlockedBy     []string `json:"blocked_by"`
	}
	Ready []struct{ ID string }

	Deadlocked  []struct{ ID, Cause, Fix string }
	DependsOn   []struct{ Path string }
	Summary     struct{ Total, Phases int }
	Cuts        []struct{ Fix string }
	Diagnostics []struct{ Code, Message string }
}

func (i installation) ask(t *testing.T, folder string, args ...string) answer {
	t.Helper()
	command := exec.CommandContext(t.Context(), filepath.Join(string(i), "spectool"), append(args, "--json")...)
	command.Dir = folder
	command.Env = append(os.Environ(), "XDG_CACHE_HOME="+string(i), "XDG_CONFIG_HOME="+string(i), "SPECTOOL_PLUGIN_PATH=")
	var decoded answer
	testenv.Must(t, json.Unmarshal(testenv.Output(t, command), &decoded))
	return decoded
}

func (a answer) ready() []string {
	var ids []string
	for _, spec := range a.Specs {
		if spec.Readiness == "ready" {
			ids = append(ids, spec.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

func (a answer) dependencies() []string {
	var ids []string
	for _, item := range a.DependsOn {
		ids = append(ids, item.Path)
	}
	slices.Sort(ids)
	return ids
}

// counts tallies nodes and edges by kind, and the edges that lead nowhere.
func (a answer) counts() map[string]int {
	counts := map[string]int{}
	missing := map[string]bool{}
	for _, node := range a.Nodes {
		if missing[node.ID] = node.Kind == "missing"; !missing[node.ID] {
			counts[node.Source+" "+node.Kind]++
		}
	}
	for _, edge := range a.Edges {
		counts[edge.Kind]++
		if missing[edge.To] {
			counts["absent "+edge.Kind]++
		}
	}
	return counts
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func project(t *testing.T, files map[string]string) string {
	t.Helper()
	return testenv.Write(t, t.TempDir(), files)
}

func TestTrackers(t *testing.T) {
	tool := installation(testenv.Build(t, "./cmd/spectool", "./plugins/spectool-source-beads", "./plugins/spectool-source-backlog"))
	t.Run("the beads project", tool.beadsCorpus)
	t.Run("the Backlog.md project", tool.backlogCorpus)
	t.Run("blocked parents", tool.blockedParents)
	t.Run("bd's rules", tool.beadsRules)
	t.Run("barriers", tool.barriers)
	t.Run("drafts and archived tasks", tool.shelvedTasks)
	t.Run("a task started by force", tool.forcedTask)
	t.Run("a draft", tool.draftComesLast)
	t.Run("a map that is out of date", tool.outdatedMap)
	t.Run("lessons in another encoding", tool.lessonsInAnotherEncoding)
	t.Run("a beads cycle", tool.beadsCycle)
	t.Run("a shared id", tool.sharedID)
	t.Run("across projects", tool.acrossProjects)
	t.Run("verify", func(t *testing.T) {
		for _, name := range []string{"spectool-source-beads", "spectool-source-backlog"} {
			tool.ask(t, string(tool), "plugins", "verify", filepath.Join(string(tool), name))
		}
	})
}

func (i installation) blockedParents(t *testing.T) {
	root := project(t, map[string]string{".beads/issues.jsonl": `
{"id":"base"}
{"id":"held","dependencies":[{"depends_on_id":"base","type":"blocks"}]}
{"id":"held.1","parent":"held"}
{"id":"held.1.1","parent":"held.1"}
{"id":"free"}
{"id":"free.1","parent":"free"}
{"id":"knot","dependencies":[{"depends_on_id":"knot.1","type":"blocks"}]}
{"id":"knot.1","parent":"knot"}
{"id":"gate","dependencies":[{"depends_on_id":"free","type":"waits-for"}]}
{"id":"later","status":"deferred"}
`})
	plan := i.ask(t, root, "plan")
	expect(t, "ready", plan.ready(), []string{"base", "free", "free.1"})
	var deadlocked []string
	for _, row := range plan.Deadlocked {
		deadlocked = append(deadlocked, row.ID)
	}
	expect(t, "deadlocked", deadlocked, []string{"knot", "knot.1"})
}

func (i installation) beadsCycle(t *testing.T) {
	root := project(t, map[string]string{".beads/issues.jsonl": `
{"id":"a","dependencies":[{"depends_on_id":"b","type":"blocks"}]}
{"id":"b","dependencies":[{"depends_on_id":"a","type":"blocks"}]}
`})
	cycles := i.ask(t, root, "cycles")
	if cycles.Summary.Total != 1 || len(cycles.Cuts) != 1 || !strings.Contains(cycles.Cuts[0].Fix, "bd dep remove ") {
		t.Errorf("got %+v", cycles)
	}
}

func (i installation) sharedID(t *testing.T) {
	root := project(t, map[string]string{
		"backlog/config.yml":     "task_prefix: shop\n",
		"backlog/tasks/a.md":     "---\nid: SHOP-1\nstatus: Done\n---\n",
		"backlog/completed/b.md": "---\nid: shop-01\nstatus: Done\n---\n",
		"backlog/tasks/c.md":     "---\nid: SHOP-2\nstatus: To Do\ndependencies: [SHOP-1]\n---\n",
	})
	plan := i.ask(t, root, "plan")
	if len(plan.ready()) != 0 || len(plan.Deadlocked) != 1 {
		t.Errorf("SHOP-2 is not blocked: %+v", plan)
	}
	expect(t, "tasks", i.ask(t, root, "render").counts()["backlog spec"], 3)
}

func (i installation) acrossProjects(t *testing.T) {
	root := project(t, map[string]string{
		"shop/backlog/config.yml": "task_prefix: shop\n",
		"shop/backlog/tasks/a.md": "---\nid: SHOP-7.02\nstatus: To Do\n---\n",
		"pay/.beads/issues.jsonl": `{"id":"pay-1","labels":["provides:refunds"]}`,
		"app/.beads/issues.jsonl": `{"id":"app-1","dependencies":[{"depends_on_id":"external:shop:task-7.2"},` +
			`{"depends_on_id":"external:pay:refunds"}]}`,
	})
	found := i.ask(t, root, "-C", "app", "-C", "shop", "-C", "pay", "deps", "app:app-1")
	expect(t, "dependencies", found.dependencies(), []string{"pay:pay-1", "shop:SHOP-7.02"})
}
