package flow

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/sources/internal/fixture"
)

const (
	showFirst  = `{"success": true, "id": "fn-1-a", "title": "A", "status": "open", "depends_on_epics": [], "tasks": []}`
	showSecond = `{"success": true, "id": "fn-2-b", "title": "B", "status": "open", "plan_review_status": "ship",
"depends_on_epics": ["fn-1-a"], "tasks": [{"id": "fn-2-b.1", "title": "T", "status": "todo", "depends_on": []}]}`
	gatherFirst  = `{"id": "fn-1-a", "title": "A", "status": "open", "plan_review": "unknown", "deps": null}`
	gatherSecond = `{"id": "fn-2-b", "title": "B", "status": "open", "plan_review": "ship",
"deps": ["fn-1-a"]}`
)

func TestInputForms(t *testing.T) {
	for name, text := range map[string]string{
		"concatenated":     showFirst + showSecond,
		"line-wise":        strings.ReplaceAll(showSecond, "\n", "") + "\n" + showFirst + "\n",
		"slurped":          "[" + showFirst + "," + showSecond + "]",
		"gathered":         "[" + gatherFirst + "," + gatherSecond + "]",
		"gathered, loose":  gatherFirst + " " + gatherSecond,
		"gathered, nested": `{"specs": [` + gatherFirst + "," + gatherSecond + "]}",
		"from PowerShell":  fixture.Resaved(showFirst + showSecond)["UTF-16LE"],
	} {
		reply, err := fixture.Input(t, New(), text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		fixture.Equal(t, fixture.IDs(reply)[:2], "fn-1-a", "fn-2-b")
		fixture.Equal(t, fixture.Problems(reply))
		edge := reply.Edges[0]
		if edge.From != "fn-2-b" || edge.To != "fn-1-a" || edge.File != fixture.InputName || edge.Remove == nil ||
			reply.Nodes[1].Attributes[0].Value != "ship" || len(reply.Read) > 0 {
			t.Errorf("%s: %+v", name, reply)
		}
	}
}

func TestInputRepeats(t *testing.T) {
	reply, err := fixture.Input(t, New(), showSecond+showFirst+showFirst+`{"id": "fn-2-b.1", "spec": "fn-2-b", "status": "done"}`)
	if err != nil {
		t.Fatal(err)
	}
	fixture.Equal(t, fixture.IDs(reply), "fn-1-a", "fn-2-b", "fn-2-b.1")
	fixture.Equal(t, []string{reply.Nodes[2].Status}, "done")
	fixture.Equal(t, fixture.Problems(reply), "invalid-field input:2")
}

func TestInputRefusals(t *testing.T) {
	const row = `{"id": "fn-1", "title": "A", "status": "open", "ready": false, "tasks": 2, "done": 1}`
	for text, cause := range map[string]string{
		`{"success": true, "specs": [` + row + `], "count": 1}`:                           "holds no edges",
		`{"success": true, "epics": [` + row + `], "count": 1}`:                           "holds no edges",
		`{"specs": [` + row + `], "tasks": [{"id": "fn-1.1", "depends_on": ["fn-1.2"]}]}`: "holds no edges",
		`{"specs": [{"id": "fn-1", "ready": true, "blockedBy": []}]}`:                     "holds no edges",
		`{"tasks": [{"id": "fn-1.1", "depends_on": []}]}`:                                 "holds no specs",
		`{"status": "work", "spec": "fn-1", "task": "fn-1.1"}`:                            "no id",
		"[" + row + "]": "holds no edges",
		"[]":            "holds no specs",
		" \n":           "holds no specs",
		showFirst + "\n" + `{"success": false, "error": "Spec fn-3 not found"}`: `line 2: flowctl failed with "Spec fn-3 not found"`,
	} {
		_, err := fixture.Input(t, New(), text)
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "flowctl show ID --json") {
			t.Errorf("%s: %v", text, err)
		}
	}
	if _, err := fixture.Input(
		t,
		New(),
		showFirst+"\n"+showSecond[:40],
	); err == nil ||
		!strings.HasPrefix(err.Error(), "input: line 2: invalid JSON") {
		t.Errorf("cut short: %v", err)
	}
}

func TestInputInAnyOrder(t *testing.T) {
	var text strings.Builder
	for _, id := range []string{"fn-3", "fn-1.1", "fn-5", "fn-1", "fn-4", "fn-1.1", "fn-2", "fn-3"} {
		fmt.Fprintf(&text, `{"id": %q, "title": "at %d", "status": "done", "deps": []}`+"\n", id, strings.Count(text.String(), "\n")+1)
	}
	reply, err := fixture.Input(t, New(), text.String())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, node := range reply.Nodes {
		got = append(got, node.ID+" "+node.Title)
	}
	fixture.Equal(t, got, "fn-1 at 4", "fn-2 at 7", "fn-3 at 1", "fn-4 at 5", "fn-5 at 3", "fn-1.1 at 6")
	fixture.Equal(t, fixture.Problems(reply), "invalid-field input:8")
}

func FuzzInput(f *testing.F) {
	for _, seed := range []string{showFirst + showSecond, "[" + gatherFirst + "," + gatherSecond + "]",
		`{"id":"x","deps":[1,null,"x"]}{"id":"fn-01.2","deps":["x"]}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if reply, err := fixture.Input(t, New(), text); err == nil {
			fixture.Sound(t, reply)
		}
	})
}
