package main

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
	"github.com/spectool/spectool/sdk/textfile"
)

type files = map[string]string

const sampleTask = `---
id: CAFE-2.01
title: >-
  Take orders
  at the table
status: In Progress
assignee: [@waiter, '@cook']
reporter: @owner
labels:
  - orders
priority: High
dependencies:
  - task-1
parent_task_id: '2'
modified_files:
  - app/orders.go
  - app/gone.go
---
See ` + "`app/orders.go` and `app/menu.go`.\n"

func sample() files {
	return files{
		"backlog/config.yml":                   "project_name: \"The \"Café\"\"\ntask_prefix: \"cafe\"\n",
		"backlog/completed/cafe-1 - Menu.md":   front("id: CAFE-1", "title: Menu", "status: To Do"),
		"backlog/tasks/cafe-2 - Orders.md":     front("id: CAFE-2", "title: Orders", "status: To Do"),
		"backlog/tasks/cafe-2.01 - Table.md":   sampleTask,
		"backlog/tasks/readme.md":              "# Tasks\n",
		"backlog/drafts/draft-1 - Delivery.md": front("id: DRAFT-1"),
		"app/orders.go":                        "",
		"app/menu.go":                          "",
	}
}

func front(lines ...string) string { return "---\n" + strings.Join(lines, "\n") + "\n---\n" }

// summary puts a reply in a few words: nodes, then edges, then diagnostics.
func summary(reply *sdk.LoadReply) string {
	var words []string
	for _, node := range reply.Nodes {
		switch {
		case node.Unreadable:
			words = append(words, node.ID+" unreadable")
		case node.Hold != "":
			words = append(words, node.ID+" held")
		default:
			words = append(words, node.ID+" "+string(node.State))
		}
	}
	for _, edge := range reply.Edges {
		words = append(words, fmt.Sprintf("%s %s %s:%d", edge.From, edge.Kind, edge.To, edge.Line))
	}
	for _, diagnostic := range reply.Diagnostics {
		words = append(words, fmt.Sprintf("%s:%d", diagnostic.Code, diagnostic.Line))
	}
	return strings.Join(words, "; ")
}

func TestConformance(t *testing.T) {
	sdktest.Source(t, source{}, sdktest.Sample{Files: sample()})
}

func TestFields(t *testing.T) {
	reply := sdktest.Load(t, source{}, sample())
	want := sdk.Node{
		Close: []string{"backlog", "task", "edit", "CAFE-2.01", "-s", "Done"},
		ID:    "CAFE-2.01", Kind: sdk.KindSpec, Title: "Take orders at the table", Status: "In Progress", State: sdk.StateActive,
		File: "backlog/tasks/cafe-2.01 - Table.md", Line: 1, Aliases: []string{"task-2.01", "2.01"},
		Tags: []string{"orders"}, Area: "orders", Priority: "High", Urgency: 2,
		Attributes: []sdk.Attribute{{Name: "assignee", Value: "@waiter, @cook"}}, Assignees: []string{"@waiter", "@cook"},
		Body: []sdk.Passage{{Text: "See `app/orders.go` and `app/menu.go`.\n", File: "backlog/tasks/cafe-2.01 - Table.md", Line: 19}},
	}
	if diff := cmp.Diff(want, reply.Nodes[1]); diff != "" {
		t.Error(diff)
	}
	wantSummary := "CAFE-2 open; CAFE-2.01 active; CAFE-1 done; CAFE-2.01 depends_on task-1:13; CAFE-2.01 child_of 2:14; " +
		"CAFE-2.01 mentions app/orders.go:16; CAFE-2.01 mentions app/gone.go:17; CAFE-2.01 mentions app/menu.go:19"
	if got := summary(reply); got != wantSummary || !reply.Matching.Loose {
		t.Errorf("got %s", got)
	}
	marks := []sdk.Marks{reply.Edges[2].Marks, reply.Edges[3].Marks, reply.Edges[4].Marks}
	if diff := cmp.Diff([]sdk.Marks{sdk.MarkDeclared, sdk.MarkDeclared | sdk.MarkGone, 0}, marks); diff != "" {
		t.Error(diff)
	}
}

func TestMeaning(t *testing.T) {
	const (
		first    = "backlog/tasks/task-1 - A.md"
		second   = "backlog/tasks/task-2 - B.md"
		settings = "backlog/config.yml"
	)
	for name, test := range map[string]struct {
		files files
		want  string
	}{
		"the last status is finished": {
			files{settings: "statuses:\n- New\n- Done\n- Live\n", first: front("id: task-1", "status: Done"),
				second: front("id: task-2", "status: LIVE")},
			"task-1 active; task-2 done",
		},
		"a cancelled column may follow it": {
			files{settings: "statuses: [To Do, Done, Cancelled]", first: front("id: task-1", "status: Done"),
				second: front("id: task-2", "status: Cancelled")},
			"task-1 done; task-2 archived",
		},
		"a subfolder": {files{"backlog/tasks/done/a.md": front("id: task-1", "status: Done")}, "task-1 done"},
		"waiting columns": {
			files{settings: "statuses: [Ideas, To Do, Blocked, Done]", first: front("id: task-1", "status: todo"),
				second: front("id: task-2", "status: Blocked")},
			"task-1 open; task-2 held",
		},
		"an unknown status": {files{first: front("id: task-1", "status: Soon")}, "task-1 open; unknown-status:3"},
		"another folder": {files{"backlog.config.yml": "backlog_directory: work/items",
			"work/items/tasks/a.md": front("id: task-1")}, "task-1 open"},
		"its other key": {files{"backlog.config.yml": "backlogDirectory: work", "work/tasks/a.md": front("id: task-1")}, "task-1 open"},
		"a mistyped folder": {files{"backlog.config.yml": "\nbacklog_directory: works", "work/tasks/a.md": front("id: task-1")},
			"invalid-field:2"},
		"what only looks like a dependency": {
			files{first: front("id: task-1", "depends_on: [task-2]"), second: front("id: task-2", "dependencies: #1")},
			"task-1 open; task-2 open; unread-dependency:3; unread-dependency:3",
		},
		"references as people paste them": {
			files{first: front("id: task-1", "dependencies:", "- ../tasks/task-2 - B.md", "- task-\u200b3",
				"- '[x](task-4%20-%20D.md)'", "- '#5'")},
			"task-1 open; task-1 depends_on TASK-2:4; task-1 depends_on task-3:5; task-1 depends_on TASK-4:6; task-1 depends_on 5:7",
		},
		"another encoding": {files{first: front("id: task-1", "title: caf\xe9", "dependencies: [2]")},
			"task-1 open; task-1 depends_on 2:4; not-utf8:3"},
		"a hidden folder":  {files{".backlog/config.yaml": "", ".backlog/tasks/a.MD": front("id: task-1")}, "task-1 open"},
		"a folder outside": {files{"backlog.config.yml": "\nbacklog_directory: ../other"}, "unreadable-file:2"},
		"a broken config": {files{settings: "a: b\nstatuses: [A]\nstatuses: [B]", first: front("id: task-1")},
			"task-1 open; unreadable-file:3"},
		"dependencies in one value": {
			files{first: front("id: task-1", "dependencies: task-2, 010")},
			"task-1 open; task-1 depends_on task-2:3; task-1 depends_on 010:3",
		},
		"nested dependencies": {files{first: front("id: task-1", "dependencies:", "  - id: task-2")},
			"task-1 unreadable; unreadable-file:3"},
		"bare handles": {files{first: front("id: task-1", "assignee:", "  - @a", "  - @b's # two", "reporter: @c, @d")},
			"task-1 open"},
		"a shared id": {
			files{first: front("id: task-1", "status: Done"), second: front("id: TASK-01", "dependencies: [task-9]")},
			"task-1~1 done; TASK-01~2 open; TASK-01~2 depends_on task-9:3; duplicate-task:1; duplicate-task:1",
		},
		"broken files": {
			files{first: front("id: task-1", "<<<<<<< ours", "status: Done"), second: "No frontmatter\n"},
			"task-1 unreadable; TASK-2 unreadable; unreadable-file:3; unreadable-file:1",
		},
		"no id": {files{first: front("title: A"), "backlog/tasks/notes.md": front("title: B")},
			"TASK-1 open; invalid-field:1; invalid-field:1"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := summary(sdktest.Load(t, source{}, test.files)); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestTheProjectsPriorities(t *testing.T) {
	reply := sdktest.Load(t, source{}, files{
		"backlog/config.yml": "priorities: [P0, P1, High]",
		"backlog/tasks/a.md": front("id: task-1", "priority: high"), "backlog/tasks/b.md": front("id: task-2", "priority: p0"),
		"backlog/tasks/c.md": front("id: task-3", "priority: low"),
	})
	if diff := cmp.Diff([]int{3, 1, 0}, []int{reply.Nodes[0].Urgency, reply.Nodes[1].Urgency, reply.Nodes[2].Urgency}); diff != "" {
		t.Error(diff)
	}
}

func TestDraftsAndArchivedTasksAreCalledThat(t *testing.T) {
	project := sample()
	if read := strings.Join(sdktest.Load(t, source{}, project).Read, " "); strings.Contains(read, "drafts") {
		t.Errorf("drafts were listed for no reason: %s", read)
	}
	project["backlog/archive/tasks/cafe-7 - Old.md"] = front("id: CAFE-7")
	project["backlog/archive/tasks/cafe-2 - Reused.md"] = front("id: CAFE-2")
	project["backlog/tasks/cafe-3 - New.md"] = front("id: CAFE-3", "dependencies: [draft-01, task-7, task-8, 2]", "parent_task_id: CAFE-7")
	var got []string
	for _, omission := range sdktest.Load(t, source{}, project).Omitted {
		got = append(got, omission.Reference+" "+omission.Reason)
	}
	if diff := cmp.Diff([]string{"draft-01 is a draft", "task-7 is archived", "CAFE-7 is archived"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestText(t *testing.T) {
	const file = "backlog/tasks/a.md"
	text := front("id: task-1", "status: Draft", "created_date: '2026-07-30 17:12'", "updated_date: 2026-08-01") + strings.Join([]string{
		"",
		"## Description",
		"",
		"<!-- SECTION:DESCRIPTION:BEGIN -->",
		"Why",
		"## Own heading",
		"```",
		"## Comments",
		"```",
		"<!-- SECTION:DESCRIPTION:END -->",
		"",
		"## Acceptance criteria",
		"<!-- AC:BEGIN -->",
		"- [x] #1 One",
		"- [ ] #2 Two",
		"<!-- AC:END -->",
		"## Definition of Done",
		"- [ ] #1 Tests pass",
		"## Implementation Plan",
		"",
	}, "\n")
	node := sdktest.Load(t, source{}, files{file: text}).Nodes[0]
	want := []sdk.Passage{
		{Title: "Description", Text: "Why\n## Own heading\n```\n## Comments\n```\n", File: file, Line: 11},
		{Title: titleCriteria, Text: "- [x] #1 One\n- [ ] #2 Two\n", File: file, Line: 20},
		{Title: titleDone, Text: "- [ ] #1 Tests pass\n", File: file, Line: 24},
	}
	if diff := cmp.Diff(want, node.Body); diff != "" {
		t.Error(diff)
	}
	if node.Progress != (sdk.Progress{Done: 1, Total: 2}) || !node.Draft || node.Created != "2026-07-30T17:12:00Z" ||
		node.Updated != "2026-08-01" {
		t.Errorf("got %+v", node)
	}
}

func TestARealIDBeatsAStalePrefix(t *testing.T) {
	reply := sdktest.Load(t, source{}, files{
		"backlog/config.yml": "task_prefix: cafe",
		"backlog/tasks/a.md": front("id: CAFE-1"), "backlog/tasks/b.md": front("id: task-1"), "backlog/tasks/c.md": front("id: task-2"),
	})
	var got [][]string
	for _, node := range reply.Nodes {
		got = append(got, node.Aliases)
	}
	if diff := cmp.Diff([][]string{{"1"}, nil, {"cafe-2", "2"}}, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzTask(f *testing.F) {
	f.Add([]byte(sampleTask))
	f.Add([]byte(front("id: a-01.0", "assignee:", "- @a", "dependencies: {")))
	f.Fuzz(func(t *testing.T, raw []byte) {
		text := textfile.Decode(raw)
		if quoted := quoteHandles(text); bytes.Count(quoted, []byte("\n")) != bytes.Count(text, []byte("\n")) {
			t.Fatalf("the lines moved: %q", quoted)
		}
		parser := taskParser{
			scratch: &scratch{}, config: config{statuses: []string{"To Do", "Done"}}, want: sdk.ContentBodies | sdk.ContentProgress,
		}
		twins := []*task{{node: sdk.Node{File: "task-1 - A.md"}}, {node: sdk.Node{File: "task-1 - B.md"}}}
		for _, twin := range twins {
			if err := parser.parse(text); err != nil {
				twin.fail(err, text)
			} else {
				parser.fill(twin)
			}
		}
		nameTasks(twins, defaultPrefix)
		a := twins[0].node.ID
		b := twins[1].node.ID
		if a == "" || b == "" || a == b {
			t.Fatalf("the ids are %q and %q", a, b)
		}
	})
}

func FuzzConfig(f *testing.F) {
	f.Add([]byte("statuses: [A, B]\nother: \"\"x\"\nbacklog_directory: a/../b\n"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		settings, _ := parseConfig(textfile.Decode(raw), nil)
		if folder := settings.folder + "/"; settings.folder != "" && (strings.HasPrefix(folder, "../") || folder[0] == '/') {
			t.Fatalf("the folder %q leaves the project", settings.folder)
		}
	})
}
