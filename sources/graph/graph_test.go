package graph

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
	"github.com/spectool/spectool/sources/internal/fixture"
)

const file = graphFile

const shop = `{
  "edges": [
    {"from": 2, "to": "cart"},
    {"from": "2.1", "to": 2, "kind": "child_of", "inherits_blockers": true, "file": "plan/pay.md", "line": 9},
    {"from": 2, "to": "gone", "kind": "found-in", "role": "association"},
    {"from": "src/a.js", "to": "src/b.js", "kind": "imports", "lazy": true, "type_only": false}
  ],
  "nodes": [
    {"id": "cart", "title": "Café", "status": "Closed", "priority": "P1", "readiness": "", "source": "flow", "hold": null},
    {"id": 2, "state": "active", "file": "./plan/pay.md", "line": 3, "tags": ["api"], "progress": {"done": 1, "total": 2},
     "body": "Pay.", "attributes": {"points": 3}, "assignees": ["ann"], "priority": "high", "draft": true},
    {"id": "2.1", "kind": "task", "optional": true, "hold": "deferred", "urgency": 7, "priority": "low"},
    {"id": "gone", "kind": "missing"},
    {"id": "src/a.js", "kind": "file", "file": "src\\a.js", "state": "open"}, {"id": "src/b.js", "kind": "file"}
  ],
  "diagnostics": [{"severity": "error", "code": "missing-reference", "message": "found again"}, {"message": "kept", "node": 2}]
}`

func TestConformance(t *testing.T) {
	sdktest.Source(t, New(), sdktest.Sample{Files: map[string]string{file: shop}})
}

func TestEveryPartIsReadHoweverItIsSaved(t *testing.T) {
	want := &sdk.LoadReply{
		Nodes: []sdk.Node{
			{ID: "cart", Kind: sdk.KindSpec, Title: "Café", Status: "Closed", State: sdk.StateDone, Priority: "P1", Urgency: 2, File: file, Line: 9},
			{
				ID: "2", Kind: sdk.KindSpec, State: sdk.StateActive, File: "plan/pay.md", Line: 3, Tags: []string{"api"},
				Progress: sdk.Progress{Done: 1, Total: 2}, Body: []sdk.Passage{{Text: "Pay.", File: file, Line: 11, Embedded: true}},
				Attributes: []sdk.Attribute{{Name: "points", Value: "3"}}, Assignees: []string{"ann"}, Priority: "high", Urgency: 2, Draft: true,
			},
			{
				ID: "2.1", Kind: sdk.KindTask, State: sdk.StateOpen, Optional: true, Hold: "deferred", Priority: "low", Urgency: 7,
				File: file, Line: 12,
			},
			{ID: "src/a.js", Kind: sdk.KindFile, File: "src/a.js"}, {ID: "src/b.js", Kind: sdk.KindFile},
		},
		Edges: []sdk.Edge{
			{From: "2", To: "cart", Kind: sdk.DependsOn, File: file, Line: 3},
			{From: "2.1", To: "2", Kind: sdk.ChildOf, Role: sdk.RoleHierarchy, Marks: sdk.MarkInheritsBlockers, File: "plan/pay.md", Line: 9},
			{From: "2", To: "gone", Kind: "found-in", Role: sdk.RoleAssociation, File: file, Line: 5},
			{From: "src/a.js", To: "src/b.js", Kind: sdk.Imports, Marks: sdk.MarkLazy, File: file, Line: 6},
		},
		Diagnostics: []sdk.Diagnostic{{Severity: sdk.SeverityWarning, Code: sdk.CodeInvalidField, Message: "kept", Node: "2"}},
		Read:        []string{file},
	}
	forms := fixture.Resaved(shop)
	forms["as it is"] = shop
	for form, text := range forms {
		reply := sdktest.Load(t, New(), map[string]string{file: text})
		if form == "Windows-1252" {
			fixture.Equal(t, fixture.Problems(reply), "invalid-field :0", "not-utf8 "+file+":9")
		} else if diff := cmp.Diff(want, reply); diff != "" {
			t.Errorf("%s:\n%s", form, diff)
		}
	}
}

func TestOnlyWhatIsWantedIsGiven(t *testing.T) {
	root := fixture.Project(t, map[string]string{file: shop})
	fixture.Equal(t, fixture.IDs(fixture.Load(t, New(), root, sdk.ContentSpecs)), "cart", "2")
	fixture.Equal(t, fixture.IDs(fixture.Load(t, New(), root, sdk.ContentCode)), "src/a.js", "src/b.js")
}

func TestWhatIsNoGraphIsAnErrorWithItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                              "it is empty",
		`[{"id": "a"}]`:                    "line 1: it is a list",
		`{"phases": []}`:                   `it has no "nodes"`,
		"{\n\"nodes\": {\"a\": {}}}":       "line 2: nodes: must be a list, not an object",
		"{\"nodes\": [\n{\"id\": \"a\",}]": "line 2: invalid JSON",
		"{\"nodes\": []}\n{}":              "line 2: invalid JSON: more text follows",
		"{\"nodes\": [\n<<<<<<< ours\n":    "line 2: unresolved merge conflict markers",
	} {
		_, err := fixture.Input(t, New(), text)
		if err == nil || !strings.HasPrefix(err.Error(), "input: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error = %v, want %q", text, err, want)
		}
	}
	request := &sdk.LoadRequest{Input: &sdk.Input{Name: "-", Data: []byte(shop)}, Limits: sdk.Limits{sdk.LimitNodes: 2}}
	_, err := New().Load(t.Context(), request)
	if _, limited := errors.AsType[*sdk.LimitError](err); !limited {
		t.Errorf("error = %v", err)
	}
}

func TestAMistakeNamesItsPlaceAndCostsOnlyItself(t *testing.T) {
	for rest, want := range map[string]string{
		`,{"title": "x"}]`:                                    `unread invalid-field 2 nodes[1]: has no "id"`,
		`,{"id": "a"}]`:                                       `unread invalid-field 2 nodes[1]: the id "a" is listed again`,
		`,"b"]`:                                               "unread invalid-field 2 nodes[1]: must be an object, not text",
		`,{"id": "b", "kind": "epic"}]`:                       `invalid-field 2 nodes[1].kind: "epic" is read as a spec`,
		`,{"id": "b", "state": "closed"}]`:                    `unknown-status 2 nodes[1].state: "closed" is not open`,
		`,{"id": "b", "tags": "x"}]`:                          "invalid-field 2 nodes[1].tags: must be a list, not text",
		`,{"id": "b", "line": -1}]`:                           "invalid-field 2 nodes[1].line: must be a whole number",
		`,{"id": "b", "file": "../x"}]`:                       "invalid-field 2 nodes[1].file: is not a path inside the project",
		`,{"id": "b", "progress": {"done": "x"}}]`:            "invalid-field 2 nodes[1].progress.done: must be a whole number",
		`,{"id": "b", "dependsOn": ["a"]}]`:                   "unread-dependency 2 nodes[1].dependsOn: is not read",
		`,{"id": "b", "titel": 1}, {"id": "c", "titel": 2}]`:  "invalid-field 2 nodes[1].titel: is not a key of the format",
		`], "links": []`:                                      "unread-dependency 2 links: is not read",
		`], "edges": [{"from": "a"}]`:                         `unread invalid-field 2 edges[0]: needs both "from" and "to"`,
		`], "edges": [{"from": "z", "to": "a"}]`:              `unread invalid-field 2 edges[0].from: no node has the id "z"`,
		`], "edges": [{"from":"a","to":"b","kind":"blocks"}]`: `invalid-field 2 edges[0].kind: "blocks" has no "role"`,
		`], "incomplete": true, "unread": ["specs/b.md"]`:     "unread invalid-field 0 incomplete: the graph was written without specs/b.md",
	} {
		reply, err := fixture.Input(t, New(), "{\"nodes\": [{\"id\": \"a\"}\n"+rest+"}")
		if err != nil || len(reply.Diagnostics) != 1 || reply.Nodes[0].ID != "a" {
			t.Errorf("%s: %+v, %v", rest, reply, err)
			continue
		}
		found := reply.Diagnostics[0]
		got := fmt.Sprint(found.Code, " ", found.Line, " ", found.Message)
		if found.Unread {
			got = "unread " + got
		}
		if !strings.HasPrefix(got, want) || found.File != fixture.InputName || found.Fix == "" {
			t.Errorf("%s: got %s in %s, want %s", rest, got, found.File, want)
		}
	}
}

func TestAGraphCutOrDamagedAnywhereIsSoundOrRefused(t *testing.T) {
	for at := range len(shop) {
		if _, err := fixture.Input(t, New(), shop[:at]); err == nil {
			t.Fatalf("no error for the first %d bytes", at)
		}
		for _, other := range []string{"", "0", `"`, "[", "}"} {
			if reply, err := fixture.Input(t, New(), shop[:at]+other+shop[at+1:]); err == nil {
				fixture.Sound(t, reply)
			}
		}
	}
}

func FuzzGraph(f *testing.F) {
	f.Add(shop)
	f.Add(`{"nodes": [{"id": "a", "progress": {"done": 1e3}, "attributes": {"a": []}}, 1], "edges": null, "read": [{}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if reply, err := fixture.Input(t, New(), text); err == nil {
			fixture.Sound(t, reply)
		}
	})
}

func TestFactsForReviewAndDrift(t *testing.T) {
	reply, err := fixture.Input(t, New(), `{"nodes": [{"id": "a", "outcome": "merged", "close": ["todo", "done", "a"],
		"close_edit": "tick it", "requirements": {"R1": "It works"}, "satisfies": ["R1"]}]}`)
	if err != nil {
		t.Fatal(err)
	}
	node := reply.Nodes[0]
	fixture.Equal(t, slices.Concat([]string{node.Outcome, node.CloseEdit}, node.Close, node.Satisfies, fixture.Problems(reply)),
		"merged", "tick it", "todo", "done", "a", "R1")
	fixture.Same(t, node.Requirements, []sdk.Requirement{{ID: "R1", Text: "It works", File: fixture.InputName, Line: 2}})
}
