package flow

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
	"github.com/spectool/spectool/sources/internal/fixture"
)

func TestMain(m *testing.M) {
	if err := os.Unsetenv(stateVariable); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func spec(id, status string, needs ...string) string {
	list := ""
	if len(needs) > 0 {
		list = `"` + strings.Join(needs, `", "`) + `"`
	}
	return fmt.Sprintf(`{"id": %q, "title": "Café", "status": %q,`+"\n"+`"depends_on_epics": [%s]}`, id, status, list)
}

// openSpecs takes "id need need…" for each spec.
func openSpecs(lines ...string) map[string]string {
	files := map[string]string{}
	for _, line := range lines {
		words := strings.Fields(line)
		files[".flow/specs/"+words[0]+".json"] = spec(words[0], "open", words[1:]...)
	}
	return files
}

func TestConformance(t *testing.T) {
	sdktest.Source(t, New(), sdktest.Sample{Dir: "testdata/current"})
	sdktest.Source(t, New(), sdktest.Sample{Dir: "testdata/epics"})
}

func TestCurrentLayout(t *testing.T) {
	reply := fixture.Load(t, New(), "testdata/current", sdk.ContentSpecs)
	want := sdk.Node{
		ID: "fn-2-billing", Kind: sdk.KindSpec, Title: "Billing", Status: "open", State: sdk.StateOpen,
		File: ".flow/specs/fn-2-billing.json", Line: 1, Nicknames: []string{"2", "fn-2", "billing", "PAY-17"},
		Attributes: []sdk.Attribute{{Name: "plan_review", Value: "unknown"}}, HasTasks: true,
	}
	fixture.Equal(t, fixture.IDs(reply), "fn-1-accounts", "fn-2-billing", "fn-10-invoices")
	if diff := cmp.Diff(want, reply.Nodes[1]); diff != "" {
		t.Error(diff)
	}
	wantEdge := sdk.Edge{
		From: "fn-10-invoices", To: "fn-2-billing", Kind: sdk.DependsOn, File: ".flow/specs/fn-10-invoices.json", Line: 4,
		Remove: []string{"flowctl", "spec", "rm-dep", "fn-10-invoices", "fn-2-billing"},
	}
	if diff := cmp.Diff(wantEdge, reply.Edges[2]); diff != "" {
		t.Error(diff)
	}
	if first := reply.Nodes[0]; first.State != sdk.StateDone || first.Attributes[0].Value != "ship" {
		t.Errorf("%+v", first)
	}
	fixture.Equal(t, fixture.Problems(reply))
	if slices.ContainsFunc(
		reply.Read,
		func(path string) bool { return strings.Contains(path, "tasks/") || strings.HasSuffix(path, ".md") },
	) {
		t.Errorf("read more than the specs: %v", reply.Read)
	}
}

func TestEpicsLayout(t *testing.T) {
	reply := fixture.Load(t, New(), "testdata/epics", sdk.ContentSpecs|sdk.ContentTasks)
	fixture.Equal(t, fixture.Edges(reply),
		"fn-2-x7k depends_on fn-1", "fn-1.1 child_of fn-1", "fn-1.2 child_of fn-1", "fn-1.2 depends_on fn-1.1")
	fixture.Equal(t, reply.Edges[0].Remove, "flowctl", "epic", "rm-dep", "fn-2-x7k", "fn-1")
	fixture.Equal(t, fixture.Problems(reply))
	if task := fixture.Node(t, reply, "fn-1.2"); task.Status != "todo" {
		t.Errorf("a task with no status is %q", task.Status)
	}
}

func TestBothLayoutsAreJoined(t *testing.T) {
	reply := sdktest.Load(t, New(), map[string]string{
		".flow/specs/fn-1.json": spec("fn-1", "done"),
		".flow/epics/fn-1.json": spec("fn-1", "open"),
		".flow/epics/fn-2.json": spec("fn-2", "open", "fn-1"),
	})
	fixture.Equal(t, fixture.IDs(reply), "fn-1", "fn-2")
	fixture.Equal(t, []string{reply.Nodes[0].Status, reply.Edges[0].Remove[1]}, "done", "spec")
}

func TestOrderAndSharedNumbers(t *testing.T) {
	reply := sdktest.Load(t, New(), openSpecs("wor-1-fix", "fn-122-b", "fn-122-a", "gh-122", "fn-9", "ab-3"))
	fixture.Equal(t, fixture.IDs(reply), "fn-9", "fn-122-a", "fn-122-b", "ab-3", "gh-122", "wor-1-fix")
	fixture.Equal(t, fixture.Problems(reply), "duplicate-number .flow/specs/fn-122-b.json:1")
}

func TestRemovalIsOfferedOnlyWhereItWorks(t *testing.T) {
	files := openSpecs("fn-1-a", "fn-2", "fn-2-b", "fn-10-c", "fn-7-x fn-1 fn-2 fn-3-gone fn-10-c fn-10-c FN-2 wor-4 api:12 fn-7-x")
	files[".flow/specs/fn-8.json"] = "\ufeff" + spec("fn-8", "open", "fn-2")
	files[".flow/specs/fn-9.json"] = `{"id": "fn-9", "status": "open", "depends_on_epics": "fn-2"}`
	var got []string
	for _, edge := range sdktest.Load(t, New(), files).Edges {
		got = append(got, fmt.Sprint(edge.To, " ", edge.Remove != nil))
	}
	fixture.Equal(t, got,
		"fn-1 false", "fn-2 true", "fn-3-gone true", "fn-10-c false", "FN-2 false", "wor-4 false", "api:12 false", "fn-7-x true",
		"fn-2 false", "fn-2 false")
}

func TestTrackerNamePrefersTheSpecNamedAfterIt(t *testing.T) {
	const linked = `"status": "open", "tracker": {"id": "u1", "identifier": "WOR-17"}}`
	reply := sdktest.Load(t, New(), map[string]string{
		".flow/specs/fn-10-x.json":    `{"id": "fn-10-x", ` + linked,
		".flow/specs/wor-17-fix.json": `{"id": "wor-17-fix", ` + linked,
	})
	fixture.Equal(t, reply.Nodes[0].Nicknames, "10", "fn-10", "x")
	fixture.Equal(t, reply.Nodes[1].Nicknames, "17", "wor-17", "fix")
}

func TestOneOddSpec(t *testing.T) {
	const file = ".flow/specs/fn-1.json"
	for _, test := range []struct {
		text, problem, cause string
		state                sdk.State
		unreadable           bool
	}{
		{spec("fn-1", "ready"), "unknown-status:1", `"ready"`, sdk.StateOpen, false},
		{spec("fn-1", "Done"), "unknown-status:1", `"Done"`, sdk.StateOpen, false},
		{spec("fn-1", "In Progress"), "unknown-status:1", "unfinished", sdk.StateActive, false},
		{`{"id": "fn-1"}`, "unknown-status:1", "no status", sdk.StateOpen, false},
		{spec("fn-5", "done"), "invalid-field:1", `"fn-5"`, sdk.StateDone, false},
		{`{"id": "fn-1", "status": "open",` + "\n" + `"depends_on": ["fn-2"]}`, "unread-dependency:2", "no edges", sdk.StateOpen, false},
		{`{"id": "fn-1", "status": "open", "Depends_On_Epics": ["fn-2"]}`, "unread-dependency:1", "no edges", sdk.StateOpen, false},
		{`{"id": "fn-1", "status": "open", "depends_on_epics": ["fn-2"], "depends_on_epics": []}`, "invalid-field:1", "twice",
			sdk.StateOpen, false},
		{`{"id": "fn-1", "status": "done", "depends_on_epics": [{"id": "fn-2"}]}`, "unreadable-file:1", "list of ids", sdk.StateOpen, true},
		{"{\n\"id\": \"fn-1\",\n<<<<<<< HEAD\n\"status\": \"done\"\n=======\n>>>>>>> b\n}", "unreadable-file:3", "conflict",
			sdk.StateOpen, true},
		{"{\"status\": \"done\",\n\"skipped\": [1,,2]}", "unreadable-file:2", "invalid JSON", sdk.StateOpen, true},
		{"", "unreadable-file:1", "ends", sdk.StateOpen, true},
		{"[]", "unreadable-file:1", "'{'", sdk.StateOpen, true},
		{`{"skipped": ` + strings.Repeat("[", 300), "limit-exceeded:0", "SPECTOOL_MAX_NESTING", sdk.StateOpen, true},
	} {
		files := openSpecs("fn-2 fn-1")
		files[file] = test.text
		reply := sdktest.Load(t, New(), files)
		fixture.Equal(t, fixture.Edges(reply), "fn-2 depends_on fn-1")
		fixture.Equal(t, fixture.Problems(reply), strings.Replace(test.problem, ":", " "+file+":", 1))
		node := reply.Nodes[0]
		if node.ID != "fn-1" || node.State != test.state || node.Unreadable != test.unreadable ||
			!strings.Contains(fmt.Sprint(reply.Diagnostics), test.cause) {
			t.Errorf("%.60q gave %+v and %v", test.text, node, reply.Diagnostics)
		}
	}
}

func TestStrayFiles(t *testing.T) {
	files := openSpecs("fn-1")
	files[".flow/tasks/fn-1.2-review.json"] = `{"verdict": "ship"}`
	files[".flow/tasks/fn-1.3.json"] = `{"verdict": "ship"}`
	files[".flow/specs/notes.json"] = `{"topic": 1}`
	files[".flow/specs/Fn-2 copy.json"] = spec("fn-2", "open")
	reply := sdktest.Load(t, New(), files)
	fixture.Equal(t, fixture.IDs(reply), "fn-1")
	fixture.Equal(t, fixture.Problems(reply), "ignored-file .flow/specs/Fn-2 copy.json:1", "ignored-file .flow/tasks/fn-1.3.json:1")
}

func TestEncodings(t *testing.T) {
	for name, text := range fixture.Resaved(spec("fn-2", "done", "fn-1")) {
		reply := sdktest.Load(t, New(), map[string]string{".flow/specs/fn-2.json": text})
		fixture.Equal(t, fixture.Problems(reply))
		if node := reply.Nodes[0]; node.Title != "Café" || node.State != sdk.StateDone || len(reply.Edges) != 1 ||
			reply.Edges[0].Line != 2 {
			t.Errorf("%s: %+v", name, reply)
		}
	}
}

func TestAnotherEncodingIsReportedAndStillRead(t *testing.T) {
	reply := sdktest.Load(
		t,
		New(),
		map[string]string{".flow/specs/fn-2.json": strings.Replace(spec("fn-2", "open", "fn-1"), "é", "\xe9", 1)},
	)
	fixture.Equal(t, fixture.Problems(reply), "not-utf8 .flow/specs/fn-2.json:1")
	fixture.Equal(t, fixture.Edges(reply), "fn-2 depends_on fn-1")
}

func TestLimits(t *testing.T) {
	root := fixture.Project(t, openSpecs("fn-1", "fn-2"))
	_, err := New().Load(t.Context(), &sdk.LoadRequest{Root: root, Limits: sdk.Limits{sdk.LimitNodes: 1}})
	if _, ok := errors.AsType[*sdk.LimitError](err); !ok {
		t.Errorf("too many nodes: %v", err)
	}
	reply, err := New().Load(t.Context(), &sdk.LoadRequest{Root: root, Limits: sdk.Limits{sdk.LimitDataBytes: 10}})
	if err != nil {
		t.Fatal(err)
	}
	fixture.Equal(t, fixture.Problems(reply), "limit-exceeded .flow/specs/fn-1.json:0", "limit-exceeded .flow/specs/fn-2.json:0")
}

func TestMentions(t *testing.T) {
	mentions := func(want sdk.Content) (found []string) {
		for _, edge := range fixture.Load(t, New(), "testdata/current", want|sdk.ContentMentions).Edges {
			if edge.Kind == sdk.Mentions {
				found = append(found, fmt.Sprintf("%s %s %s:%d", edge.From, edge.To, filepath.Base(edge.File), edge.Line))
			}
		}
		return found
	}
	fixture.Equal(t, mentions(sdk.ContentSpecs),
		"fn-2-billing src/plans.txt fn-2-billing.md:3", "fn-2-billing src/ fn-2-billing.2.md:2")
	fixture.Equal(
		t,
		mentions(sdk.ContentSpecs|sdk.ContentTasks),
		"fn-2-billing src/plans.txt fn-2-billing.md:3",
		"fn-2-billing.2 src/plans.txt fn-2-billing.2.md:1",
		"fn-2-billing.2 src/ fn-2-billing.2.md:2",
	)
}
