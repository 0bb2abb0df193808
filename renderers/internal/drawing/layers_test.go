package drawing

import (
	"slices"
	"strconv"
	"testing"

	"github.com/spectool/spectool/sdk"
)

// ladder has an edge from each of eight nodes to every later one.
func ladder(kind sdk.NodeKind) (picture sdk.Picture) {
	for from := range 8 {
		picture.Nodes = append(picture.Nodes, sdk.PictureNode{ID: strconv.Itoa(from), Kind: kind})
		for to := from + 1; to < 8; to++ {
			picture.Edges = append(picture.Edges, sdk.PictureEdge{From: from, To: to, Kind: sdk.Imports, Count: 5})
		}
	}
	return picture
}

func TestDenseFoldersFadeWhatIsImpliedAndCountOnlyCuts(t *testing.T) {
	picture := ladder(sdk.KindFolder)
	picture.Edges = append(picture.Edges, sdk.PictureEdge{From: 7, To: 4, Cut: true}, sdk.PictureEdge{From: 6, To: 1, Cut: true, Count: 2})
	layout, err := NewLayout(&picture)
	if err != nil || layout.Flow() != sdk.TopToBottom || !slices.Equal(layout.CutTargets(), []int{1, 4}) || len(layout.Opposites()) > 0 {
		t.Fatalf("%v: runs %s along %v", err, layout.Flow(), layout.CutTargets())
	}
	for _, edge := range layout.Edges {
		if layout.IsMinor(&edge) != (edge.To > edge.From+1) || (layout.Label(&edge, false) != "") != edge.Cut {
			t.Errorf("%+v recedes: %v, and is labelled %q", edge, layout.IsMinor(&edge), layout.Label(&edge, false))
		}
	}
}

func TestADensePlanDropsWhatIsImplied(t *testing.T) {
	picture := ladder(sdk.KindSpec)
	picture.Staged = true
	picture.Groups = make([]sdk.Group, len(picture.Nodes))
	for i := range picture.Nodes {
		picture.Nodes[i].Group = len(picture.Nodes) - i
	}
	picture.Edges[3].Highlighted = true
	layout, err := NewLayout(&picture)
	if err != nil {
		t.Fatal(err)
	}
	if layout.Wrap(); len(layout.Edges) != 8 || len(layout.Notes) != 1 || len(picture.Edges) != 28 {
		t.Errorf("%d of %d edges are left, with the notes %q", len(layout.Edges), len(picture.Edges), layout.Notes)
	}
}
