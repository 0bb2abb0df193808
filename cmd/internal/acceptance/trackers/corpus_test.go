package trackers_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

func (i installation) beadsCorpus(t *testing.T) {
	root := testenv.Corpus(t, "beads/beads")
	expect(t, "counts", i.ask(t, root, "render").counts(), map[string]int{
		"beads spec": 704, "depends_on": 377, "child_of": 359, "discovered_from": 7, "tracks": 2,
		"absent depends_on": 21, "absent child_of": 5, "absent discovered_from": 2, "absent tracks": 2,
	})
	issues := readBeads(t, root)
	plan := i.ask(t, root, "plan")
	expect(t, "unfinished", len(plan.Specs), 301)
	expect(t, "ready", plan.ready(), issues.ready())
	expect(t, "as many as bd ready lists", len(plan.ready()), 13)
	expect(t, "cycles", i.ask(t, root, "cycles").Summary.Total, 0)

	var want []string
	for _, dependency := range issues["bd-bvec"].Dependencies {
		if _, exists := issues[dependency.Target]; exists && dependency.Type == "blocks" {
			want = append(want, dependency.Target)
		}
	}
	slices.Sort(want)
	expect(t, "dependencies", i.ask(t, root, "deps", "bvec").dependencies(), want)
}

func (i installation) backlogCorpus(t *testing.T) {
	root := testenv.Corpus(t, "backlog/backlog-md")
	counts := i.ask(t, root, "render").counts()
	expect(t, "tasks, dependencies, absent targets and parents",
		[]int{counts["backlog spec"], counts["depends_on"], counts["absent depends_on"], counts["child_of"]}, []int{613, 89, 1, 118})
	tasks := readBacklog(t, root)
	plan := i.ask(t, root, "plan")
	expect(t, "unfinished", len(plan.Specs), 37)
	expect(t, "ready", plan.ready(), tasks.ready())
	expect(t, "cycles", i.ask(t, root, "cycles").Summary.Total, 0)
	// This task's file says task-4.1.
	expect(t, "dependencies", i.ask(t, root, "deps", "4.2").dependencies(), []string{"BACK-4.1"})
}

// The rest works out readiness a second time, with none of spectool's code.

type bead struct {
	ID, Status        string
	Type              string `json:"issue_type"`
	Pinned, Ephemeral bool
	Dependencies      []struct {
		Target string `json:"depends_on_id"`
		Type   string
	}
}

type beads map[string]bead

func readBeads(t *testing.T, root string) beads {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, ".beads", "issues.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	issues := beads{}
	for line := range strings.Lines(string(text)) {
		var issue bead
		if err := json.Unmarshal([]byte(line), &issue); err != nil {
			t.Fatal(err)
		}
		issues[issue.ID] = issue
	}
	return issues
}

func (b beads) blocked(id string) bool {
	for _, dependency := range b[id].Dependencies {
		if target, exported := b[dependency.Target]; exported && target.Status != "closed" && target.Status != "pinned" &&
			(dependency.Type == "blocks" || dependency.Type == "parent-child" && b.blocked(dependency.Target)) {
			return true
		}
	}
	return false
}

func (b beads) ready() []string {
	var ids []string
	for id, issue := range b {
		isWork := !issue.Ephemeral &&
			!slices.Contains([]string{"merge-request", "gate", "molecule", "message", "agent", "role", "rig"}, issue.Type)
		if isWork && !issue.Pinned && slices.Contains([]string{"open", "in_progress", "hooked"}, issue.Status) && !b.blocked(id) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

type backlogTask struct {
	ID, Status   string
	Dependencies []string
}

// backlog holds tasks by their number, without leading zeros.
type backlog map[string]backlogTask

func number(id string) string { return regexp.MustCompile(`^\D*0*|(\.)0+`).ReplaceAllString(id, "$1") }

func readBacklog(t *testing.T, root string) backlog {
	t.Helper()
	tasks := backlog{}
	for _, folder := range []string{"tasks", "completed"} {
		files, _ := filepath.Glob(filepath.Join(root, "backlog", folder, "back-*.md"))
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			block, _, _ := strings.Cut(strings.ReplaceAll(string(text), "@", ""), "\n---")
			var task backlogTask
			if err := yaml.Unmarshal([]byte(block), &task); err != nil {
				t.Fatalf("%s: %v", file, err)
			}
			if folder == "completed" {
				task.Status = "Done"
			}
			tasks[number(task.ID)] = task
		}
	}
	return tasks
}

func (b backlog) ready() []string {
	var ids []string
	unmet := func(id string) bool { return b[number(id)].Status != "Done" }
	for _, task := range b {
		if task.Status != "Done" && !slices.ContainsFunc(task.Dependencies, unmet) {
			ids = append(ids, task.ID)
		}
	}
	slices.Sort(ids)
	return ids
}
