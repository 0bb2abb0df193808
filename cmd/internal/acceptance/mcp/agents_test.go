//go:build unix

package mcp_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
)

// plan is one format's way to keep five pieces of work, which name the files src/1.ts to src/5.ts.
type plan struct {
	// write returns the files for the given statuses. open, active and done are the format's words.
	write              func(statuses [5]string) files
	open, active, done string
	ids                [5]string
}

var plans = map[string]plan{
	"Markdown": {
		open: "planned", active: "in-progress", done: "complete", ids: [5]string{"001-a", "002-a", "003-a", "004-a", "005-a"},
		write: func(statuses [5]string) files {
			all := files{}
			for i, status := range statuses {
				all[fmt.Sprintf("specs/00%d-a/README.md", i+1)] = spec("Work", status, "") + fmt.Sprintf("\nEdit `src/%d.ts`.\n", i+1)
			}
			return all
		},
	},
	"one file": {
		open: "pending", active: "in-progress", done: "done", ids: [5]string{"1", "2", "3", "4", "5"},
		write: func(statuses [5]string) files {
			var tasks []string
			for i, status := range statuses {
				const task = "{\n\"id\": %d,\n\"title\": \"Work\",\n\"status\": %q,\n\"details\": \"Edit `src/%[1]d.ts`.\"\n}"
				tasks = append(tasks, fmt.Sprintf(task, i+1, status))
			}
			return files{".taskmaster/tasks/tasks.json": `{"master": {"tasks": [` + strings.Join(tasks, ",\n") + "]}}\n"}
		},
	},
}

// startAgents has three agents commit in worktrees. The first finishes; the others conflict in the file of the fourth piece of work.
func (m *machine) startAgents(format plan) (main string) {
	statuses := [5]string{format.open, format.open, format.open, format.open, format.open}
	main = m.write("main", format.write(statuses))
	for i := range statuses {
		m.write("main", files{fmt.Sprintf("src/%d.ts", i+1): "export {}\n"})
	}
	testenv.Commit(m, main, "Plan")
	for i, status := range []string{format.done, format.active, format.active} {
		agent := fmt.Sprint("agent-", i+1)
		testenv.Output(m, exec.CommandContext(m.Context(), "git", "-C", main, "worktree", "add", "-q", "-b", agent, filepath.Join(m.root, agent)))
		own := statuses
		own[i] = status
		m.write(agent, format.write(own), files{fmt.Sprintf("src/%d.ts", i+1): "// " + agent + "\n"})
		if i > 0 {
			m.write(agent, files{"src/4.ts": "// " + agent + "\n"})
		}
		testenv.Commit(m, filepath.Join(m.root, agent), "Work")
	}
	return main
}

type readyWork struct {
	Ready []struct{ ID, Action, Branch string }
}

type branchRow struct {
	Name  string
	Specs []struct{ ID, Status string }
}

type workInFlight struct {
	Branches  []branchRow
	Conflicts []struct {
		A, B, Kind string
		Files      []string
	}
	MergeOrder []string `json:"merge_order"`
}

func TestThreeAgentsInWorktrees(t *testing.T) {
	for name, format := range plans {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			main := m.startAgents(format)
			server := m.serve(main)
			// ask gives a command's JSON, which the tool must give too.
			ask := func(folder, command string, arguments args) string {
				t.Helper()
				text, _ := m.cli(folder, strings.Fields(command+" --json --option compact=true")...)
				arguments["project_path"] = folder
				if got := server.expect(strings.Fields(command)[0], arguments); withoutAdvice(t, []byte(got)) != withoutAdvice(t, []byte(text)) {
					t.Errorf("%s gives %s\nand its tool %s", command, text, got)
				}
				return text
			}
			expect := func(what string, got any, want string) {
				t.Helper()
				if ids := strings.NewReplacer("#1", format.ids[0], "#2", format.ids[1], "#3", format.ids[2], "#4", format.ids[3], "#5",
					format.ids[4]); fmt.Sprint(got) != ids.Replace(want) {
					t.Errorf("%s: got %v, want %s", what, got, ids.Replace(want))
				}
			}
			flight := decoded[workInFlight](t, ask(main, "branches", args{}))
			slices.SortFunc(flight.Branches, func(a, b branchRow) int { return strings.Compare(a.Name, b.Name) })
			expect("branches", flight.Branches, "[{agent-1 [{#1 "+format.done+"}]} {agent-2 [{#2 in-progress}]} {agent-3 [{#3 in-progress}]}]")
			expect("conflict", flight.Conflicts[0], "{agent-2 agent-3 conflict [src/4.ts]}")
			expect("order", flight.MergeOrder, "[agent-1 agent-2 agent-3]")

			ready := decoded[readyWork](t, ask(main, "next", args{})).Ready
			expect("next", ready, "[{#4 work } {#5 work } {#1 taken agent-1} {#2 taken agent-2} {#3 taken agent-3}]")
			expect("picks", decoded[readyWork](t, ask(main, "next --parallel 3", args{"parallel": 3})).Ready, "[{#5 work }]")
			own := decoded[readyWork](t, ask(filepath.Join(m.root, "agent-3"), "next", args{})).Ready[0]
			expect("in a worktree", own.ID+" "+own.Action, "#3 work")
			status, _ := m.cli(main, "status")
			shown := ask(main, "show "+format.ids[0], args{"ref": format.ids[0]})
			if !strings.Contains(status, "conflicts with agent-3") || !strings.Contains(shown, `"taken"`) || !strings.Contains(shown, "agent-1") {
				t.Errorf("status or show does not see the branches:\n%s\n%s", status, shown)
			}
		})
	}
}

func TestRootHidesTheEditsOfAWorktreeOutsideIt(t *testing.T) {
	m := newMachine(t)
	main := m.startAgents(plans["Markdown"])
	m.write("agent-1", files{"Classified.ts": "", "specs/009-Classified/README.md": spec("Classified", "planned", "")})
	m.serve(main).expect("branches", nil, "009-Classified")
	if text := m.serve(main, "--root", main).expect("branches", nil, "001-a", "outside the folders"); strings.Contains(text, "Classified") {
		t.Errorf("what lies outside the root is shown: %s", text)
	}
}
