package core_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

func allIDs(graph *core.Graph) string {
	var all []core.Vertex
	for v := range graph.Len() {
		all = append(all, v)
	}
	return names(graph, all)
}

func TestIDsAreInNaturalOrder(t *testing.T) {
	graph := link(sketch("fn-10 fn-2.10 fn-2 fn-2.9 fn-02 a1 a.1 9 010"))
	const want = "9 010 a.1 a1 fn-02 fn-2 fn-2.9 fn-2.10 fn-10"
	if got := allIDs(graph); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for v := range graph.Len() {
		if found, ok := graph.ByID(graph.ID(v)); !ok || found != v {
			t.Errorf("%s is not found by its id", graph.ID(v))
		}
	}
}

func TestTheFirstSourceKeepsAClashingID(t *testing.T) {
	graph := core.Link([]core.Part{{Source: "one", Reply: sketch("a")}, {Source: "two", Reply: sketch("b>a")}})
	if got := allIDs(graph); got != "a b two:a" || graph.ID(graph.Out(1)[0].To) != "two:a" {
		t.Errorf("got %s, with b needing %s", got, graph.ID(graph.Out(1)[0].To))
	}
}

func TestStoredReferencesFollowTheReplysRules(t *testing.T) {
	for _, c := range []struct {
		rules           sdk.Matching
		reference, want string
	}{
		{sdk.Matching{}, "7", "old/007-café"},
		{sdk.Matching{}, "007-cafe\u0301", "old/007-café"},
		{sdk.Matching{}, "specs/007-café", ""},
		{sdk.Matching{}, "café", ""},
		{sdk.Matching{}, "back-3.2", ""},
		{sdk.Matching{LastSegment: true}, "specs/007-café/", "old/007-café"},
		{sdk.Matching{LastSegment: true}, "https://example.com/issues/7", ""},
		{sdk.Matching{Loose: true}, "back-3.2", "BACK-003.02"},
		{sdk.Matching{}, "p:7", "old/007-café"},
	} {
		reply := sketch("from old/007-café BACK-003.02")
		reply.Nodes[1].Aliases = []string{"007", "007-café"}
		reply.Nodes[1].Nicknames = []string{"café"}
		reply.Matching = c.rules
		reply.Edges = []sdk.Edge{needs("from", c.reference)}
		graph := link(reply)
		got := ""
		if to := graph.Arcs()[0].To; graph.Node(to).Kind != sdk.KindMissing {
			got = graph.ID(to)
		}
		if got != c.want || (len(graph.Findings()) == 1) != (c.want == "") {
			t.Errorf("%q under %+v gave %q and %v, want %q", c.reference, c.rules, got, graph.Findings(), c.want)
		}
	}
}

func TestRepeatedEdgesMergeIntoTheStrongest(t *testing.T) {
	reply := sketch("a b")
	for line, marks := range []sdk.Marks{sdk.MarkTypeOnly, 0, sdk.MarkLazy} {
		reply.Edges = append(reply.Edges, sdk.Edge{From: "a", To: "b", Kind: sdk.Imports, Marks: marks, File: "a", Line: line + 1})
	}
	graph := link(reply)
	if arcs := graph.Arcs(); len(arcs) != 1 || arcs[0].Edge.Marks != 0 ||
		graph.Removal(arcs[0]) != "remove the import of b at a:2 and a:3 and a:1" {
		t.Errorf("got %v, removed by %q", arcs, graph.Removal(arcs[0]))
	}
}

func TestARemovalCommandIsSafeToPaste(t *testing.T) {
	for id, want := range map[string]string{
		"fn-1":         "tool rm fn-1",
		"a'; rm -r $x": `tool rm 'a'\''; rm -r $x'`,
		"a\nb":         "remove the dependency on b at list:4",
	} {
		reply := sketch("a>b")
		reply.Edges[0].Remove = []string{"tool", "rm", id}
		reply.Edges[0].File = "list"
		reply.Edges[0].Line = 4
		if graph := link(reply); graph.Removal(graph.Arcs()[0]) != want {
			t.Errorf("got %q, want %q", graph.Removal(graph.Arcs()[0]), want)
		}
	}
}

func TestFaultsOfASourceAreReported(t *testing.T) {
	reply := sketch("a")
	reply.Nodes = append(reply.Nodes, spec("a"))
	reply.Edges = []sdk.Edge{needs("nobody", "a")}
	var codes []sdk.Code
	for _, finding := range link(reply).Findings() {
		codes = append(codes, finding.Code)
	}
	if !slices.Equal(codes, []sdk.Code{"duplicate-id", "stray-edge"}) {
		t.Errorf("got %v", codes)
	}
}

func hundredSpecs() *sdk.LoadReply {
	reply := &sdk.LoadReply{}
	id := func(number int) string { return fmt.Sprintf("%03d-some-feature", number) }
	for i := range 100 {
		reply.Nodes = append(reply.Nodes, spec(id(i)))
		for _, earlier := range []int{i / 2, i / 3, i * 4 / 5} {
			if earlier < i {
				reply.Edges = append(reply.Edges, needs(id(i), id(earlier)))
			}
		}
	}
	return reply
}

func BenchmarkLinkHundredSpecs(b *testing.B) {
	reply := hundredSpecs()
	b.ReportAllocs()
	for b.Loop() {
		link(reply)
	}
}

func BenchmarkQueryHundredSpecs(b *testing.B) {
	graph := link(hundredSpecs())
	b.ReportAllocs()
	for b.Loop() {
		start := graph.Find("010-some-feature")
		graph.Walk(start, core.Upstream, core.Dependencies)
		graph.Walk(start, core.Downstream, core.Dependencies)
	}
}
