package flow

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/fixture"
)

// halfDone has an open spec with three tasks, one without any, and a finished one.
func halfDone() map[string]string {
	return map[string]string{
		".flow/specs/fn-1.json":               `{"id": "fn-1", "status": "open", "created_at": "2026-01-05T10:00:00.25Z"}`,
		".flow/specs/fn-1.md":                 "---\nowner: a\n---\n\n# One\n- [ ] a box\n",
		".flow/tasks/fn-1.1.json":             `{"id": "fn-1.1", "status": "todo"}`,
		".flow/state/tasks/fn-1.1.state.json": `{"status": "done", "updated_at": "2026-02-01T00:00:00Z"}`,
		".flow/tasks/fn-1.2.json":             `{"id": "fn-1.2", "status": "todo"}`,
		".flow/tasks/fn-1.2.md":               "## Acceptance\n- [x] one\n- [ ] two\n",
		".flow/tasks/fn-1.3.json":             `{"id": "fn-1.3", "status": "in_progress", "depends_on": ["fn-1.1", "fn-1.2"]}`,
		".flow/specs/fn-2.json":               spec("fn-2", "open"),
		".flow/specs/fn-2.md":                 "- [x] a\n- [x] b\n",
		".flow/specs/fn-3.json":               spec("fn-3", "done"),
		".flow/tasks/fn-3.1.json":             `{"id": "fn-3.1", "status": "todo"}`,
	}
}

func progressOf(reply *sdk.LoadReply) (counts []string) {
	for _, node := range reply.Nodes {
		counts = append(counts, fmt.Sprint(node.ID, " ", node.Progress, " ", node.HasTasks))
	}
	return counts
}

func TestProgress(t *testing.T) {
	root := fixture.Project(t, halfDone())
	specs := []string{"fn-1 {1 3} true", "fn-2 {2 2} false", "fn-3 {1 1} true"}
	fixture.Equal(t, progressOf(fixture.Load(t, New(), root, sdk.ContentSpecs|sdk.ContentProgress)), specs...)
	fixture.Equal(t, progressOf(fixture.Load(t, New(), root, withTasks|sdk.ContentProgress)),
		append(specs, "fn-1.1 {0 0} false", "fn-1.2 {1 2} false", "fn-1.3 {0 0} false", "fn-3.1 {0 0} false")...)
}

func TestTrackedOnlyLeavesOutTheState(t *testing.T) {
	reply, err := New().Load(t.Context(), &sdk.LoadRequest{
		Root: fixture.Project(
			t,
			halfDone(),
		),
		Want:    sdk.ContentSpecs | sdk.ContentProgress,
		Options: map[string]string{optionTrackedOnly: "true"},
	})
	if err != nil || reply.Nodes[0].Progress.Done != 0 || strings.Contains(strings.Join(reply.Read, " "), "state") {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestTextAndDates(t *testing.T) {
	reply := fixture.Load(t, New(), fixture.Project(t, halfDone()), withTasks|sdk.ContentBodies)
	want := []sdk.Passage{{Text: "# One\n- [ ] a box\n", File: ".flow/specs/fn-1.md", Line: 5}}
	if first := reply.Nodes[0]; !slices.Equal(first.Body, want) || first.Created != "2026-01-05T10:00:00Z" {
		t.Errorf("got %+v", first)
	}
	if fixture.Node(t, reply, "fn-1.1").Updated != "2026-02-01T00:00:00Z" || len(fixture.Node(t, reply, "fn-1.2").Body) != 1 {
		t.Errorf("got %+v", reply.Nodes)
	}
}

func TestATaskStartedByForceDoesNotWait(t *testing.T) {
	var waived []string
	for _, edge := range fixture.Load(t, New(), fixture.Project(t, halfDone()), withTasks).Edges {
		if edge.Marks.Any(sdk.MarkWaived) {
			waived = append(waived, edge.From+" "+edge.To)
		}
	}
	fixture.Equal(t, waived, "fn-1.3 fn-1.2")
}

func TestWhatTheTextSaysAndTheRecordDoesNot(t *testing.T) {
	files := halfDone()
	maps.Copy(files, map[string]string{
		".flow/tasks/fn-1.2.md": "# Two\n## Evidence\n- Commits: abc123\n",
		".flow/tasks/fn-1.3.md": "---\ndepends_on: [fn-1.1, 1.2]\n---\n",
		".flow/specs/fn-2.md":   "---\nblocked_by: fn-1\nneeds: none\n---\n",
	})
	reply := fixture.Load(t, New(), fixture.Project(t, files), provides)
	fixture.Equal(t, fixture.Problems(reply), "unread-dependency .flow/specs/fn-2.md:2", "stale-task-status .flow/tasks/fn-1.2.md:1")
}

func TestDeclaredFiles(t *testing.T) {
	files := openSpecs("fn-1")
	maps.Copy(files, map[string]string{
		"src/a.go": "", "src/b.go": "", "src/c.go": "", "src/d.go": "",
		".flow/specs/fn-1.md": "See `src/a.go` and `src/c.go`.\n",
		".flow/tasks/fn-1.1.md": "**Files:** `src/a.go` (like src/d.go), src/new.go\n\n" +
			"## Files to change\n\n- src/b.go - as in src/d.go\n\nThen\n- src/d.go\n",
	})
	var got []string
	for _, edge := range fixture.Load(t, New(), fixture.Project(t, files), sdk.ContentSpecs|sdk.ContentMentions).Edges {
		got = append(got, fmt.Sprint(edge.To, ":", edge.Line, " ", edge.Marks.Any(sdk.MarkDeclared)))
	}
	fixture.Equal(t, got, "src/a.go:1 true", "src/c.go:1 false", "src/new.go:1 true", "src/b.go:5 true")
}

func FuzzDeclaredFiles(f *testing.F) {
	f.Add("**Files:** `a.go` (new), [b/c]\n# Files\n- d.go - why\n")
	f.Fuzz(func(t *testing.T, raw string) {
		text := textfile.Decode([]byte(raw))
		if spans := string(
			declaredFiles(text),
		); strings.Count(spans, "\n") > strings.Count(string(text), "\n") ||
			strings.Count(spans, "`")%2 != 0 {
			t.Errorf("%q gave %q", text, spans)
		}
	})
}

func TestOutcomesRequirementsAndCloseCommands(t *testing.T) {
	const evidence = "## Evidence\n- Commits: 0123456789abcdef\n- Tests:\n"
	task := func(number, status string) string {
		return `{"id": "fn-1-a.` + number + `", "status": "` + status + `"}`
	}
	reply := sdktest.Load(t, New(), map[string]string{
		".flow/specs/fn-1-a.json":   spec("fn-1-a", "open"),
		".flow/specs/fn-1-a.md":     "- **R1:** Export\n- [ ] R2b: Import\n- R1: again\n- R2D2: no\n```\n- R3: fenced\n```\n",
		".flow/tasks/fn-1-a.1.json": task("1", "todo"),
		".flow/tasks/fn-1-a.1.md":   "---\nsatisfies: [R1, R2b]\n---\n## Done summary\n\nBuilt.\n" + evidence,
		".flow/tasks/fn-1-a.2.json": task("2", "todo"),
		".flow/tasks/fn-1-a.2.md":   "## Done summary\nBuilt, and then reset.\n## Evidence\n- Commits:\n- Tests:\n",
		".flow/tasks/fn-1-a.3.json": task("3", "in_progress"),
		".flow/tasks/fn-1-a.3.md":   "~~~\n" + evidence + "~~~\n",
	})
	var got []string
	for _, node := range reply.Nodes {
		got = append(got, fmt.Sprint(node.Requirements, node.Satisfies, node.Close, " ", node.CloseEdit, "|", node.Outcome))
	}
	want := []string{
		"[{R1 Export .flow/specs/fn-1-a.md 1} {R2b Import .flow/specs/fn-1-a.md 2}] [] [flowctl spec close fn-1-a] |",
		`[] [R1 R2b] [] set "status" to "done"|its Done summary is filled in, and Evidence lists the commit 01234567`,
		"[] [] [flowctl done fn-1-a.2 --force] |",
		"[] [] [flowctl done fn-1-a.3] |",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
