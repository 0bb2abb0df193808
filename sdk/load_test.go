package sdk_test

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/sdk"
)

// fixed is a source that returns the same reply each time.
type fixed struct {
	info    sdk.SourceInfo
	reply   sdk.LoadReply
	request *sdk.LoadRequest
}

func (f *fixed) Describe() sdk.SourceInfo { return f.info }

func (f *fixed) Load(_ context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	f.request = request
	return &f.reply, nil
}

func load(tb testing.TB, source *fixed, request sdk.LoadRequest) *sdk.LoadReply {
	tb.Helper()
	before := fmt.Sprint(source.reply)
	reply, err := sdk.Load(tb.Context(), source, &request)
	if err != nil || fmt.Sprint(source.reply) != before {
		tb.Fatalf("the source's own reply is now %v (%v)", source.reply, err)
	}
	return reply
}

func TestDefaultsAreFilledIn(t *testing.T) {
	source := &fixed{info: sdk.SourceInfo{Options: []sdk.Option{{Name: "a", Default: "1"}, {Name: "b", Default: "2"}, {Name: "c"}}}}
	load(t, source, sdk.LoadRequest{Options: map[string]string{"b": ""}})
	if diff := cmp.Diff(map[string]string{"a": "1", "b": ""}, source.request.Options); diff != "" {
		t.Error(diff)
	}
	for option, want := range map[string]bool{"a": false, "b": true, "c": false} {
		if source.request.IsSet(option) != want {
			t.Errorf("IsSet(%q) is not %v", option, want)
		}
	}
}

func TestMistakesAreMended(t *testing.T) {
	root := t.TempDir()
	source := &fixed{info: sdk.SourceInfo{Provides: sdk.ContentSpecs | sdk.ContentCode}, reply: sdk.LoadReply{
		Nodes: []sdk.Node{
			{ID: "a", Kind: sdk.KindSpec, Status: "In_Progress", File: filepath.Join(root, "x", "a.md"), Body: []sdk.Passage{{File: "./a"}}},
			{ID: "b", Kind: sdk.KindTask, Status: "closed", File: "x//../b.md"},
			{ID: "c", Kind: sdk.KindTask, File: "../c.md"},
		},
		Edges: []sdk.Edge{
			{From: "c", To: "a", Kind: sdk.ChildOf}, {From: "a", To: "b", Kind: sdk.Related}, {From: "a", To: "./src/", Kind: sdk.Mentions},
			{From: "a", To: "b", Kind: sdk.Follows, Role: sdk.RoleAssociation}, {From: "a", To: "b", Kind: sdk.Uses},
			{From: "a", To: "b", Kind: "own", Role: sdk.RoleAssociation},
		},
		Diagnostics: []sdk.Diagnostic{{Code: sdk.CodeUnreadableFile, File: "./d"}},
	}}
	want := &sdk.LoadReply{
		Nodes: []sdk.Node{
			{ID: "a", Kind: sdk.KindSpec, Status: "In_Progress", State: sdk.StateActive, File: "x/a.md", Body: []sdk.Passage{{File: "a"}}},
			{ID: "b", Kind: sdk.KindSpec, Status: "closed", State: sdk.StateDone, File: "b.md"},
			{ID: "c", Kind: sdk.KindTask, State: sdk.StateOpen, File: "../c.md"},
		},
		Edges: []sdk.Edge{
			{From: "c", To: "a", Kind: sdk.ChildOf, Role: sdk.RoleHierarchy}, {From: "a", To: "b", Kind: sdk.Related, Role: sdk.RoleAssociation},
			{From: "a", To: "src/", Kind: sdk.Mentions, Role: sdk.RoleAssociation}, {From: "a", To: "b", Kind: sdk.Follows},
			{From: "a", To: "b", Kind: sdk.Uses, Marks: sdk.MarkOnRequest}, {From: "a", To: "b", Kind: "own", Role: sdk.RoleAssociation},
		},
		Diagnostics: []sdk.Diagnostic{{Code: sdk.CodeUnreadableFile, File: "d", Unread: true}},
	}
	if diff := cmp.Diff(want, load(t, source, sdk.LoadRequest{Root: root, Want: ^sdk.Content(0)})); diff != "" {
		t.Error(diff)
	}
	lean := load(t, source, sdk.LoadRequest{Root: root, Want: sdk.ContentSpecs})
	if len(lean.Nodes) != 2 || lean.Nodes[0].Body != nil || !lean.Nodes[0].HasTasks || len(lean.Edges) != 3 {
		t.Errorf("what was not wanted is still there: %+v", lean)
	}
}

func TestTasksThatASpecNeedsStay(t *testing.T) {
	source := &fixed{}
	for kind, ids := range map[sdk.NodeKind][]string{
		sdk.KindSpec: {"a", "b"}, sdk.KindTask: {"a/1", "a/2", "a/3"}, sdk.KindStage: {"of tasks", "of specs"},
	} {
		for _, id := range ids {
			source.reply.Nodes = append(source.reply.Nodes, sdk.Node{ID: id, Kind: kind, Aliases: []string{"#" + id}})
			if kind == sdk.KindTask {
				source.reply.Edges = append(source.reply.Edges, sdk.Edge{From: id, To: "a", Kind: sdk.ChildOf})
			}
		}
	}
	for _, ends := range [][2]string{{"b", "#a/2"}, {"a/2", "a/1"}, {"a/3", "a/2"}, {"of tasks", "a/3"}, {"of specs", "a"}} {
		source.reply.Edges = append(source.reply.Edges, sdk.Edge{From: ends[0], To: ends[1], Kind: sdk.DependsOn})
	}
	source.reply.Edges = append(source.reply.Edges, sdk.Edge{From: "b", To: "a/3", Kind: sdk.Related})
	reply := load(t, source, sdk.LoadRequest{Want: sdk.ContentSpecs})
	var ids []string
	for _, node := range reply.Nodes {
		ids = append(ids, node.ID)
	}
	if slices.Sort(ids); !slices.Equal(ids, []string{"a", "a/1", "a/2", "b", "of specs"}) || len(reply.Edges) != 5 {
		t.Errorf("kept %q and %+v", ids, reply.Edges)
	}
}

func BenchmarkLoadOfAMillionNodes(b *testing.B) {
	source := &fixed{}
	for index := range 1_000_000 {
		id := strconv.Itoa(index)
		file := "specs/" + id + "-step/README.md"
		source.reply.Nodes = append(source.reply.Nodes, sdk.Node{ID: id, Kind: sdk.KindSpec, State: sdk.StateOpen, File: file})
		source.reply.Edges = append(source.reply.Edges, sdk.Edge{From: id, To: "0", Kind: sdk.DependsOn, File: file})
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := sdk.Load(b.Context(), source, &sdk.LoadRequest{Want: sdk.ContentSpecs}); err != nil {
			b.Fatal(err)
		}
	}
}
