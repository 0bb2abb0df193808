package core_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/sdk"
)

// sketchCode is [sketch] for files.
func sketchCode(words string) *sdk.LoadReply {
	reply := sketch(words)
	for i, node := range reply.Nodes {
		reply.Nodes[i] = sdk.Node{ID: node.ID, Kind: sdk.KindFile, File: node.ID}
	}
	return reply
}

func foldAt(graph *core.Graph, depth int) *core.Folded {
	var all []core.Vertex
	for v := range graph.Len() {
		all = append(all, v)
	}
	return graph.Fold(all, core.Dependencies, func(v core.Vertex) string { return core.FolderAt(graph.Node(v).File, depth) })
}

func describeFolded(folded *core.Folded, arcs []core.Arc) string {
	var words []string
	for v := range folded.Len() {
		words = append(words, fmt.Sprintf("%s(%d)", folded.ID(v), folded.Files(v)))
	}
	for _, arc := range arcs {
		words = append(words, fmt.Sprintf("%s>%s*%d", folded.ID(arc.From), folded.ID(arc.To), len(folded.Merged(arc))))
	}
	return strings.Join(words, " ")
}

func TestFold(t *testing.T) {
	const files = "main>src/a/x src/a/x>src/a/deep/y src/a/x>src/b/z src/a/deep/y>src/b/z"
	one := core.Part{Project: "p", Source: "scan", Reply: sketchCode(files)}
	stored := core.Part{Project: "p", Source: "map", Reply: sketchCode(files)}
	other := core.Part{Project: "q", Qualified: true, Source: "scan", Reply: sketchCode("src/a/x")}
	for name, test := range map[string]struct {
		parts []core.Part
		want  string
	}{
		"one source":   {[]core.Part{one}, ".(1) src/a(2) src/b(1) .>src/a*1 src/a>src/b*2"},
		"two sources":  {[]core.Part{one, stored}, ".(1) src/a(2) src/b(1) .>src/a*1 src/a>src/b*2"},
		"two projects": {[]core.Part{one, other}, ".(1) q:src/a(1) src/a(2) src/b(1) .>src/a*1 src/a>src/b*2"},
		"a spec's id":  {[]core.Part{other, {Project: "q", Qualified: true, Reply: sketch("src/a")}}, "q:src/a(0) q:src/a/(1)"},
	} {
		if folded := foldAt(core.Link(test.parts), 2); describeFolded(folded, folded.Arcs()) != test.want {
			t.Errorf("%s: %s, want %s", name, describeFolded(folded, folded.Arcs()), test.want)
		}
	}
}

func TestFoldedCutsRunAgainstTheDominantDirection(t *testing.T) {
	for files, want := range map[string]string{
		"a/1>b/1 a/2>b/1 b/1>a/3":                 "a(3) b(1) b>a*1",
		"a/1>b/1 b/1>a/2 b/1>a/3":                 "a(3) b(1) a>b*1",
		"a/1>b/1 a/2>b/1 b/1>c/1 c/1>a/1 c/1>a/2": "a(2) b(1) c(1) b>c*1",
	} {
		folded := foldAt(link(sketchCode(files)), 1)
		if cuts, _ := folded.Cuts(t.Context(), core.Dependencies); describeFolded(folded, cuts) != want {
			t.Errorf("%s: %s, want %s", files, describeFolded(folded, cuts), want)
		}
		if against := list.Filter(folded.Arcs(), folded.Against(t.Context())); describeFolded(folded, against) != want {
			t.Errorf("%s: against are %s, want %s", files, describeFolded(folded, against), want)
		}
	}
}

func TestMainFoldersSplitOneThatHoldsMostFiles(t *testing.T) {
	for files, want := range map[string]string{
		"main a/1 b/1 b/2":                               "4 files, 1 at the root: b a",
		"doc/1 src/index src/a/1 src/b/1 src/b/2":        "5 files, 0 at the root: src/b doc src/a",
		"src/1 src/2 src/a/1":                            "3 files, 0 at the root: src",
		"src/x/1 src/main/a/1 src/main/a/2 src/main/b/1": "4 files, 0 at the root: src/main/a src/main/b src/x",
	} {
		main := link(sketchCode(files)).MainFolders()
		got := fmt.Sprintf("%d files, %d at the root: %s", main.AllFiles, main.AtRoot, strings.Join(list.Map(main.Folders, main.ID), " "))
		if got != want {
			t.Errorf("%s: %s, want %s", files, got, want)
		}
	}
}
