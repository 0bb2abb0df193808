package readers

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/rpg"
)

func TestRPGGraph(t *testing.T) {
	reply := load(t, rpg.New(), testenv.Corpus(t, "rpg/rpg-encoder"))
	nodes := map[string]simple.Node{}
	files := map[string]bool{}
	areas := map[string]bool{}
	for index, node := range reply.Nodes {
		area, _, _ := strings.Cut(node.Area, "/")
		nodes[node.ID] = simple.Node(index)
		files[node.File] = true
		areas[area] = true
	}
	kinds := map[sdk.EdgeKind]int{}
	for _, edge := range reply.Edges {
		kinds[edge.Kind]++
	}
	cyclicGroups := func(without sdk.Marks) int {
		graph := simple.NewDirectedGraph()
		for _, edge := range reply.Edges {
			if !edge.Marks.Any(without) {
				graph.SetEdge(simple.Edge{F: nodes[edge.From], T: nodes[edge.To]})
			}
		}
		count := 0
		for _, group := range topo.TarjanSCC(graph) {
			count += min(len(group)-1, 1)
		}
		return count
	}
	got := map[string]int{
		"entities": len(nodes), "files": len(files), "areas": len(areas), "diagnostics": len(reply.Diagnostics),
		"edges": len(reply.Edges), "invokes": kinds["invokes"], "imports": kinds[sdk.Imports],
		"groups": cyclicGroups(sdk.MarkOnRequest), "groups with data_flow": cyclicGroups(0),
	}
	want := map[string]int{
		"entities": 888, "files": 49, "areas": 6, "diagnostics": 0,
		"edges": 2267, "invokes": 822, "imports": 31, "groups": 1, "groups with data_flow": 31,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
