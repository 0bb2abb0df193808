package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
	"github.com/spectool/spectool/sdk/textfile"
)

const sample = `{"id":"k-1","title":"Café menu","status":"closed","priority":0,"labels":["menu","provides:prices"]}
{"id":"k-2","title":"Orders","issue_type":"epic","dependencies":[{"issue_id":"k-2","depends_on_id":"k-1","type":"blocks"}]}
{"id":"k-2.1","title":"Order form","status":"hooked","dependencies":[{"issue_id":"k-2.1","depends_on_id":"k-2","type":"parent-child"}]}
`

func load(t *testing.T, text string) *sdk.LoadReply {
	t.Helper()
	return sdktest.Load(t, source{}, map[string]string{exportFile: text})
}

// summary puts a reply in a few words: nodes, then edges, then diagnostics.
func summary(reply *sdk.LoadReply) []string {
	var lines []string
	for _, node := range reply.Nodes {
		state := string(node.State)
		if node.Unreadable {
			state = "unreadable"
		} else if node.Hold != "" {
			state = "held"
		}
		lines = append(lines, node.ID+" "+state)
	}
	for _, edge := range reply.Edges {
		line := fmt.Sprint(edge.From, " ", edge.Kind, " ", edge.To)
		if edge.Marks.Any(sdk.MarkInheritsBlockers) {
			line += " inherits"
		}
		if edge.Marks.Any(sdk.MarkWaived) {
			line += " waived"
		}
		lines = append(lines, line)
	}
	for _, diagnostic := range reply.Diagnostics {
		lines = append(lines, fmt.Sprint(diagnostic.Code, ":", diagnostic.Line))
	}
	return lines
}

// with writes an open issue with dependencies, each given as "TYPE TARGET".
func with(id string, dependencies ...string) string {
	for i, written := range dependencies {
		kind, target, _ := strings.Cut(written, " ")
		dependencies[i] = fmt.Sprintf(`{"depends_on_id":%q,"type":%q}`, target, kind)
	}
	return fmt.Sprintf(`{"id":%q,"dependencies":[%s]}`, id, strings.Join(dependencies, ","))
}

func TestConformance(t *testing.T) {
	sdktest.Source(t, source{}, sdktest.Sample{Files: map[string]string{exportFile: sample}})
}

func TestFields(t *testing.T) {
	reply := load(t, sample)
	want := sdk.Node{
		ID: "k-1", Kind: sdk.KindSpec, Title: "Café menu", Status: "closed", State: sdk.StateDone, File: exportFile, Line: 1,
		Aliases: []string{"prices"}, Nicknames: []string{"1"}, Tags: []string{"menu", "provides:prices"},
		Priority: "P0", Urgency: 1, Area: "menu", Attributes: []sdk.Attribute{{Name: "issue_type", Value: "task"}},
	}
	if diff := cmp.Diff(want, reply.Nodes[0]); diff != "" {
		t.Error(diff)
	}
	wantEdge := sdk.Edge{
		From:   "k-2",
		To:     "k-1",
		Kind:   sdk.DependsOn,
		File:   exportFile,
		Line:   2,
		Remove: []string{"bd", "dep", "remove", "k-2", "k-1"},
	}
	if diff := cmp.Diff(wantEdge, reply.Edges[0]); diff != "" {
		t.Error(diff)
	}
	if remove := load(t, with("a", "blocks --force")).Edges[0].Remove; remove != nil {
		t.Errorf("an id became a flag: %q", remove)
	}
}

func TestMeaning(t *testing.T) {
	const anyChild = `{"id":"w","dependencies":[{"depends_on_id":"p","type":"waits-for","metadata":"{\"gate\":\"any-children\"}"}]}`
	for name, test := range map[string]struct {
		lines []string
		want  string
	}{
		"holds": {
			[]string{`{"id":"a","status":"blocked"}`, `{"id":"b","status":"deferred"}`, `{"id":"c","issue_type":"agent"}`,
				`{"id":"d","is_template":true}`, `{"id":"e","status":"In Progress"}`},
			"a held; b held; c held; d held; e active",
		},
		"deferral goes by the latest change": {
			[]string{`{"id":"a","defer_until":"2020-03-01T00:00:00Z"}`,
				`{"id":"b","defer_until":"2020-01-01","updated_at":"2020-02-01T00:00:00+01:00"}`},
			"a held; b open",
		},
		"a custom status warns once": {[]string{`{"id":"a","status":"qa"}`, `{"id":"b","status":"qa"}`},
			"a held; b held; unknown-status:1"},
		"ephemeral issues": {[]string{`{"id":"a","ephemeral":true}`, `{"id":"b","ephemeral":false}`}, "a held; b open"},
		"a parent's own hold": {
			[]string{
				`{"id":"m","issue_type":"molecule"}`, `{"id":"b","status":"blocked"}`, `{"id":"d","status":"deferred"}`,
				`{"id":"p","pinned":true}`,
				with("c", "parent-child m", "parent-child b", "parent-child d", "parent-child p"),
			},
			"m held; b held; d held; p held; c open; c child_of m; c child_of b; c child_of d; c child_of p",
		},
		"a held parent that is blocked or deferred": {
			[]string{
				with("x"), with("top", "blocks x"), `{"id":"m","issue_type":"molecule","parent":"top"}`,
				`{"id":"d","status":"deferred","defer_until":"2999-01-01"}`, with("c", "parent-child m", "parent-child d"),
			},
			"x open; top open; m held; d held; c open; " +
				"top depends_on x; m child_of top inherits; c child_of m inherits; c child_of d inherits",
		},
		"a target that is not exported": {
			[]string{with("a", "blocks k-wisp-1", "blocks external:shop:cart")},
			"a open; a depends_on k-wisp-1 waived; a depends_on shop:cart",
		},
		"a target that may be on a broken line": {[]string{"rubbish", with("a", "blocks b")}, "a open; a depends_on b; unreadable-file:1"},
		"a gate among the children that it waits for": {
			[]string{with("p"), with("w", "waits-for p", "parent-child p")}, "p open; w held; w waits_for p; w child_of p inherits",
		},
		"what only looks like a dependency": {
			[]string{`{"id":"a","blocked_by":["b"],"deps":[],"needs":null}`, with("b", "depends-on a"),
				`{"id":"c","dependencies\u200b":["a"]}`},
			"a open; b open; c open; b related a; unread-dependency:1; unread-dependency:2; unread-dependency:3",
		},
		"two issues on a line": {[]string{with("a") + with("b")}, "a unreadable; unreadable-file:1"},
		"memories and tombstones": {
			[]string{`{"_type":"memory","key":"k"}`, `{"id":"t","status":"tombstone"}`, with("a", "blocks t")},
			"a open; deleted-target:3",
		},
		"a pinned issue blocks nothing": {
			[]string{`{"id":"p","status":"pinned"}`, with("a", "blocks p"), with("b", "parent-child p")},
			"p held; a open; b open; a needs_pinned p; b child_of p",
		},
		"annotations": {
			[]string{with("a", "relates-to b", "discovered-from c", "tracks external:shop:cart", "child-of d")},
			"a open; a related b; a discovered_from c; a tracks shop:cart; a related d",
		},
		"the parent field alone": {[]string{`{"id":"a","parent":"p"}`}, "a open; a child_of p inherits"},
		"waits for all children": {
			[]string{with("w", "waits-for p"), with("p"), with("c", "parent-child p")},
			"w open; p open; c open; w waits_for p; w depends_on c; c child_of p inherits",
		},
		"waits for what is not there": {[]string{with("w", "waits-for p")}, "w open; w depends_on p waived"},
		"waits for any child": {
			[]string{anyChild, with("p"), with("c", "parent-child p")},
			"w held; p open; c open; w waits_for p; c child_of p inherits",
		},
		"any child has closed": {
			[]string{anyChild, with("p"), `{"id":"c","status":"closed","parent":"p"}`, with("d", "parent-child p")},
			"w open; p open; c done; d open; w waits_for p; c child_of p inherits; d child_of p inherits",
		},
		"runs only on failure": {
			[]string{
				`{"id":"ok","status":"closed","close_reason":"Shipped"}`, `{"id":"bad","status":"closed","close_reason":"Failed in CI"}`,
				with("a", "conditional-blocks ok"), with("b", "conditional-blocks bad"),
			},
			"ok done; bad done; a held; b open; a depends_on ok; b depends_on bad",
		},
		"the later version wins": {
			[]string{`{"id":"a","status":"closed","updated_at":"2020-02-01T00:00:00Z"}`, `{"id":"a","updated_at":"2020-01-01T00:00:00Z"}`},
			"a done; repeated-issue:2",
		},
		"broken lines": {
			[]string{`{"id":"a","title":"cut`, `rubbish`, `{"title":"no id"}`, `{"dependencies":7,"id":"b"}`,
				`{"id":"c","status":"open","status":"closed"}`, with("d")},
			"a unreadable; b unreadable; c unreadable; d open; " +
				"unreadable-file:1; unreadable-file:2; unreadable-file:3; unreadable-file:4; unreadable-file:5",
		},
		"a merge conflict": {
			[]string{"<<<<<<< ours", with("a"), with("b"), "=======", `{"id":"a","status":"closed"}`, ">>>>>>> theirs", with("c")},
			"a unreadable; b open; c open; unreadable-file:1",
		},
		"deep nesting": {
			[]string{`{"id":"a","metadata":` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + `}`,
				`{"id":"b","title":"` + strings.Repeat("[", 300) + `"}`},
			"a unreadable; b open; limit-exceeded:1",
		},
		"dates as other tools write them": {
			[]string{`{"id":"a","defer_until":"2020-03-01 00:00:00Z"}`, `{"id":"b","defer_until":"2020-03-01T00:00:00+0100"}`,
				`{"id":"c","defer_until":"spring"}`},
			"a held; b held; c open; invalid-field:3",
		},
		"types as people type them": {
			[]string{with("a", "Blocks. b", "ｂｌｏｃｋｓ c", "blöcks d", ". e")},
			"a open; a depends_on b waived; a depends_on c waived; a related d; a related e; invalid-field:1; invalid-field:1",
		},
		"an odd priority": {[]string{`{"id":"a","priority":"soon"}`, `{"id":"b","priority":"P1"}`}, "a open; b open; invalid-field:1"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := strings.Join(summary(load(t, strings.Join(test.lines, "\n"))), "; "); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	want := summary(load(t, sample))
	for name, text := range map[string]string{
		"UTF-16":      wide,
		"CRLF":        strings.ReplaceAll(sample, "\n", "\r\n\r\n"),
		"joined":      strings.ReplaceAll(sample, "\n", "\n\ufeff"),
		"letter case": strings.ReplaceAll(sample, `"status"`, `"Status"`),
		"a list":      "[\n" + strings.ReplaceAll(strings.TrimSpace(sample), "\n", ",\n") + "\n]",
		"through jq":  strings.NewReplacer(`{"id"`, "{\n  \"id\"", "}\n", "\n}\n").Replace(sample),
	} {
		if got := summary(load(t, text)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestProjectWithoutExport(t *testing.T) {
	reply := sdktest.Load(t, source{}, map[string]string{metadataFile: "{}"})
	if len(reply.Diagnostics) != 1 || reply.Diagnostics[0].Fix != "bd export -o "+exportFile || !reply.Diagnostics[0].Unread {
		t.Errorf("got %+v", reply.Diagnostics)
	}
}

func TestSettings(t *testing.T) {
	const (
		config = ".beads/config.yaml"
		issues = `{"id":"a","status":"review"}` + "\n" + `{"id":"b","status":"qa"}`
	)
	type files = map[string]string
	for name, test := range map[string]struct {
		files files
		want  string
	}{
		"a redirect": {
			files{redirectFile: "# shared\r\n\r\nmain\\.beads\r\n", "main/.beads/issues.jsonl": with("new"), exportFile: with("old")},
			"new open",
		},
		"a redirect to nothing": {files{redirectFile: "\ngone", exportFile: with("old")}, "old open; unreadable-file:2"},
		"a dotted export path": {files{config: "export.path: x.jsonl", ".beads/x.jsonl": with("new"), exportFile: with("old")},
			"new open"},
		"a nested export path": {files{config: "export:\n  path: ../x.jsonl", "x.jsonl": with("new"), exportFile: with("old")},
			"new open"},
		"an export not yet made": {files{config: "export.path: x.jsonl", exportFile: with("old")}, "no-export:0"},
		"an empty export":        {files{exportFile: "\n"}, "no-export:0"},
		"a broken config":        {files{config: "a: b\nexport: [x]", exportFile: with("old")}, "old open; unreadable-file:2"},
		"custom statuses":        {files{config: `status.custom: "review:active, qa:frozen"`, exportFile: issues}, "a open; b held"},
		"a list of them":         {files{config: "status:\n  custom: [review, 'qa:active']", exportFile: issues}, "a held; b open"},
	} {
		if got := strings.Join(summary(sdktest.Load(t, source{}, test.files)), "; "); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
	reply, err := source{}.Load(t.Context(), &sdk.LoadRequest{
		Root:    "/",
		Options: map[string]string{optionStatuses: "review:active,qa:wip"},
		Input:   &sdk.Input{Name: "stdin", Data: []byte(issues)},
	})
	if err != nil || !slices.Equal(summary(reply), []string{"a open", "b held"}) || reply.Nodes[1].State != sdk.StateActive {
		t.Errorf("the option gave %+v, %v", reply, err)
	}
}

func TestOmittedTargetsAreExplainedOnce(t *testing.T) {
	var got []string
	for _, omission := range load(t, with("a", "blocks k-wisp-1", "parent-child k-2")+"\n"+with("b", "blocks k-wisp-1")).Omitted {
		got = append(got, omission.Reference+" "+omission.Reason)
	}
	if !slices.Equal(got, []string{"k-wisp-1 is a wisp, and not in the export", "k-2 is not in the export"}) {
		t.Errorf("got %q", got)
	}
}

func TestABarrierCostsAnEdgeForEachEnd(t *testing.T) {
	const half = 100
	lines := []string{with("epic")}
	for i := range half {
		lines = append(lines, with(fmt.Sprint("part-", i), "parent-child epic"), with(fmt.Sprint("gate-", i), "waits-for epic"))
	}
	reply := load(t, strings.Join(lines, "\n"))
	got := summary(reply)
	if len(reply.Edges) != 4*half || reply.Nodes[0].Kind != sdk.KindStage ||
		!slices.Contains(got, "gate-7 depends_on epic/children") || !slices.Contains(got, "epic/children depends_on part-9") {
		t.Errorf("got %d edges: %.20q", len(reply.Edges), got)
	}
}

func TestThePartsOfAnEpicInheritOneBlockerForMany(t *testing.T) {
	for count, staged := range map[int]bool{mostDirect: false, mostDirect + 1: true} {
		var lines, blockers []string
		for i := range count {
			lines = append(lines, with(fmt.Sprint("part-", i), "parent-child epic"), with(fmt.Sprint("first-", i)))
			blockers = append(blockers, fmt.Sprint("blocks first-", i))
		}
		got := summary(load(t, strings.Join(append(lines, with("epic", blockers...)), "\n")))
		if slices.Contains(got, "epic depends_on epic/blockers") != staged || slices.Contains(got, "epic depends_on first-7") == staged ||
			slices.Contains(got, "epic/blockers depends_on first-7") != staged {
			t.Errorf("%d of each gave %q", count, got)
		}
	}
}

func TestText(t *testing.T) {
	const text = `{"id":"a","assignee":"kim","created_at":"2026-01-02T10:00:00.5+01:00","updated_at":"2026-01-03",` +
		`"description":"Why\r\n- [ ] aside","acceptance_criteria":"- [x] one\n- [ ] two","comments":[{"author":"lee","text":"Soon"}]}`
	node := load(t, "\n"+text).Nodes[0]
	want := []sdk.Passage{
		{Title: "Description", Text: "Why\n- [ ] aside", File: exportFile, Line: 2, Embedded: true},
		{Title: "Acceptance Criteria", Text: "- [x] one\n- [ ] two", File: exportFile, Line: 2, Embedded: true},
		{Title: "Comment by lee", Text: "Soon", File: exportFile, Line: 2, Embedded: true},
	}
	if diff := cmp.Diff(want, node.Body); diff != "" {
		t.Error(diff)
	}
	if got := fmt.Sprint(
		node.Progress,
		node.Assignees,
		node.Created,
		" ",
		node.Updated,
	); got != "{1 2} [kim]2026-01-02T09:00:00Z 2026-01-03" {
		t.Errorf("got %s", got)
	}
	if reply, err := loadInput(t, text, nil); err != nil || reply.Nodes[0].Body != nil || reply.Nodes[0].Progress.Total != 0 {
		t.Errorf("text that was not wanted: %+v, %v", reply, err)
	}
}

func TestMentions(t *testing.T) {
	reply := sdktest.Load(t, source{}, map[string]string{
		exportFile:    "\n" + `{"id":"a","spec_id":"plan.md","description":"First\nthen ` + "`app/main.go`" + `"}`,
		"app/main.go": "",
		"plan.md":     "",
	})
	if got := summary(
		reply,
	); !slices.Equal(got, []string{"a open", "a mentions plan.md", "a mentions app/main.go"}) ||
		reply.Edges[1].Line != 2 {
		t.Errorf("got %+v", reply.Edges)
	}
}

func loadInput(tb testing.TB, text string, limits sdk.Limits) (*sdk.LoadReply, error) {
	tb.Helper()
	return source{}.Load(
		tb.Context(),
		&sdk.LoadRequest{Root: "/", Want: sdk.ContentSpecs, Limits: limits, Input: &sdk.Input{Name: "stdin", Data: []byte(text)}},
	)
}

func TestInput(t *testing.T) {
	reply, err := loadInput(t, `[{"id":"a","dependencies":[{"id":"b","dependency_type":"blocks"}]}]`, nil)
	if err != nil || !slices.Equal(summary(reply), []string{"a open", "a depends_on b waived"}) || reply.Nodes[0].File != "stdin" {
		t.Errorf("got %+v, %v", reply, err)
	}
	if _, err := loadInput(t, `[{"id":"a","dependency_count":2}]`, nil); err == nil || !strings.Contains(err.Error(), "bd export") {
		t.Errorf("a listing without edges gave %v", err)
	}
}

func TestLimits(t *testing.T) {
	reply, err := loadInput(t, sample, sdk.Limits{sdk.LimitDataBytes: 10})
	if err != nil || !slices.Equal(summary(reply), []string{"limit-exceeded:0"}) {
		t.Errorf("bytes: got %+v, %v", reply, err)
	}
	_, err = loadInput(t, sample, sdk.Limits{sdk.LimitNodes: 2})
	if _, ok := errors.AsType[*sdk.LimitError](err); !ok {
		t.Errorf("nodes: got %v", err)
	}
	reply, err = loadInput(t, strings.Repeat("rubbish\n", 5000), nil)
	if err != nil || len(reply.Diagnostics) != 101 || !strings.Contains(reply.Diagnostics[0].Message, "4900 more") {
		t.Errorf("rubbish: got %d diagnostics, %v", len(reply.Diagnostics), err)
	}
}

func FuzzExport(f *testing.F) {
	f.Add(sample)
	f.Add("[" + with("w", "waits-for p", "x external:a:b") + "," + with("p") + "]")
	f.Add("<<<<<<<\n{\n \"id\": 1\n}\n=======\n{\"id\":\"1\"\n>>>>>>>")
	f.Fuzz(func(t *testing.T, text string) {
		reply, err := loadInput(t, text, nil)
		if err != nil {
			return
		}
		ids := map[string]bool{}
		for _, node := range reply.Nodes {
			if node.ID == "" || ids[node.ID] {
				t.Fatalf("the id %q is empty or repeated", node.ID)
			}
			ids[node.ID] = true
		}
		for _, edge := range reply.Edges {
			if !ids[edge.From] || edge.To == "" {
				t.Fatalf("invalid edge %+v", edge)
			}
		}
	})
}

func FuzzSettings(f *testing.F) {
	f.Add("export:\n  path: a.jsonl\nstatus.custom: [a, 'b:wip']\n")
	f.Fuzz(func(t *testing.T, text string) {
		found := settings{categories: map[string]string{}}
		if err := found.parse([]byte(text)); err != nil && textfile.Problem("", err).Line < 1 {
			t.Errorf("an error with no line: %v", err)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		var text strings.Builder
		for i := range count {
			text.WriteString(
				with(
					fmt.Sprint("k-", i),
					fmt.Sprint("blocks k-", i/2),
					fmt.Sprint("blocks k-", i/3),
					fmt.Sprint("parent-child k-", i/10),
				) + "\n",
			)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				if _, err := loadInput(b, text.String(), nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
