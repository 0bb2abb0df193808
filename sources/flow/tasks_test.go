package flow

import (
	"maps"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
	"github.com/spectool/spectool/sources/internal/fixture"
)

const withTasks = sdk.ContentSpecs | sdk.ContentTasks

func TestTask(t *testing.T) {
	reply := fixture.Load(t, New(), "testdata/current", withTasks)
	want := sdk.Node{
		ID: "fn-2-billing.1", Kind: sdk.KindTask, Title: "Model plans", Status: "in_progress", State: sdk.StateActive,
		File: ".flow/tasks/fn-2-billing.1.json", Line: 1, Priority: "0", Urgency: 1, Assignees: []string{"agent"},
		Nicknames:  []string{"2.1", "fn-2.1", "billing.1", "PAY-17.1"},
		Attributes: []sdk.Attribute{{Name: "status_source", Value: "flow-state"}, {Name: "assignee", Value: "agent"}},
	}
	if diff := cmp.Diff(want, fixture.Node(t, reply, want.ID)); diff != "" {
		t.Error(diff)
	}
	parent := sdk.Edge{
		From:  want.ID,
		To:    "fn-2-billing",
		Kind:  sdk.ChildOf,
		Role:  sdk.RoleHierarchy,
		Marks: sdk.MarkInheritsBlockers,
		File:  want.File,
		Line:  1,
	}
	if diff := cmp.Diff(parent, reply.Edges[3]); diff != "" {
		t.Error(diff)
	}
	if second := fixture.Node(t, reply, "fn-2-billing.2"); second.Urgency != 0 || second.Attributes[0].Value != "committed" {
		t.Errorf("%+v", second)
	}
}

func TestHolds(t *testing.T) {
	files := openSpecs("fn-1", "fn-2")
	maps.Copy(files, map[string]string{
		".flow/tasks/fn-1.1.json":  `{"id": "fn-1.1", "status": "done"}`,
		".flow/tasks/fn-2.1.json":  `{"id": "fn-2.1", "depends_on": ["fn-1.1"]}`,
		".flow/tasks/fn-2.2.json":  `{"id": "fn-2.2", "status": "blocked", "blocked_reason": "no key\nyet"}`,
		".flow/tasks/fn-2.3.json":  `{"id": "fn-2.3", "depends_on": ["fn-9.9"], "deps": ["fn-2.1"]}`,
		".flow/tasks/fn-2.10.json": `{"id": "fn-2.10", "status": "skipped", "spec": "fn-1"}`,
	})
	reply := sdktest.Load(t, New(), files)
	var holds []string
	for _, node := range reply.Nodes[2:] {
		holds = append(holds, node.ID+" "+node.Hold)
	}
	fixture.Equal(t, holds,
		"fn-1.1 ", "fn-2.1 depends on fn-1.1, which is not a task of fn-2", "fn-2.2 status is blocked: no key", "fn-2.3 ", "fn-2.10 ")
	fixture.Equal(t, fixture.Problems(reply),
		"cross-spec-task .flow/tasks/fn-2.1.json:1", "unread-dependency .flow/tasks/fn-2.3.json:1",
		"unknown-status .flow/tasks/fn-2.10.json:1", "invalid-field .flow/tasks/fn-2.10.json:1")
	fixture.Equal(t, fixture.Edges(reply)[4:], "fn-2.3 child_of fn-2", "fn-2.3 depends_on fn-9.9", "fn-2.10 child_of fn-2")
}

func TestStateFolder(t *testing.T) {
	const state = "/tasks/fn-1.1.state.json"
	for name, test := range map[string]struct {
		files            map[string]string
		variable, status string
		problems         []string
	}{
		"outside git":          {status: "blocked"},
		"a fresh clone":        {files: map[string]string{"work/.git/HEAD": ""}, status: "done"},
		"a checkout":           {files: map[string]string{"work/.git/flow-state" + state: `{"status": "todo"}`}, status: "todo"},
		"an enclosing project": {files: map[string]string{".git/flow-state" + state: `{"status": "todo"}`}, status: "blocked"},
		"a state of no status": {files: map[string]string{"work/.git/flow-state" + state: `{"assignee": "a"}`}, status: "done"},
		"a worktree": {status: "in_progress", files: map[string]string{
			"work/.git":                          "gitdir: ../main/.git/worktrees/work\r\n",
			"main/.git/worktrees/work/commondir": "../..\n",
			"main/.git/flow-state" + state:       `{"status": "in_progress"}`,
		}},
		"a submodule": {status: "todo", files: map[string]string{
			"work/.git": "gitdir: ../.git/modules/work\n", ".git/modules/work/flow-state" + state: `{"status": "todo"}`,
		}},
		"the variable": {variable: "chosen", status: "in_progress", files: map[string]string{
			"chosen" + state: `{"status": "in_progress"}`, "work/.git/flow-state" + state: `{"status": "todo"}`,
		}},
		"a corrupt state": {
			files: map[string]string{"work/.git/flow-state" + state: `{"status": "todo"`}, status: "done",
			problems: []string{"unreadable-state .flow/tasks/fn-1.1.json:1"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{
				"work/.flow/specs/fn-1.json":   spec("fn-1", "open"),
				"work/.flow/tasks/fn-1.1.json": `{"id": "fn-1.1", "status": "done"}`,
				"work/.flow/state" + state:     `{"status": "blocked"}`,
			}
			maps.Copy(files, test.files)
			top := fixture.Project(t, files)
			if test.variable != "" {
				t.Setenv(stateVariable, filepath.Join(top, test.variable))
			}
			reply := fixture.Load(t, New(), filepath.Join(top, "work"), withTasks)
			fixture.Equal(t, []string{reply.Nodes[1].Status}, test.status)
			fixture.Equal(t, fixture.Problems(reply), test.problems...)
		})
	}
}

func TestStateOutsideTheConfinementIsReported(t *testing.T) {
	top, err := filepath.EvalSymlinks(fixture.Project(t, map[string]string{
		"work/.flow/tasks/fn-1.1.json":            `{"id": "fn-1.1", "status": "todo"}`,
		"work/.git":                               "gitdir: ../main",
		"main/flow-state/tasks/fn-1.1.state.json": `{"status": "done"}`,
	}))
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(top, "work")
	reply, err := New().Load(t.Context(), &sdk.LoadRequest{Root: root, Want: withTasks, Confine: []string{root}})
	if err != nil || reply.Nodes[0].Status != "todo" {
		t.Fatal(reply, err)
	}
	fixture.Equal(t, fixture.Problems(reply), "unreadable-state .flow/tasks:0")
}
