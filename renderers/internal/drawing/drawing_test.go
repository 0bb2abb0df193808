package drawing

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/spectool/spectool/renderers/internal/rendertest"
	"github.com/spectool/spectool/sdk"
)

func layoutOf(t *testing.T, picture *sdk.Picture) *Layout {
	t.Helper()
	layout, err := NewLayout(picture)
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

func TestReadyIsGreenAndDoneIsGrey(t *testing.T) {
	chroma := func(tone Tone) int {
		var red, green, blue int
		if _, err := fmt.Sscanf(tone.Palette().Fill, "#%02x%02x%02x", &red, &green, &blue); err != nil {
			t.Fatal(err)
		}
		return green - max(red, blue)
	}
	if chroma(Ready) < 32 || chroma(Done) > 0 {
		t.Errorf("ready is %+v, and done %+v", Ready.Palette(), Done.Palette())
	}
}

func TestEdgesThatAGroupShowsAreDropped(t *testing.T) {
	picture := rendertest.Picture("a^p b^p b>a outside^p c^q")
	picture.Groups = []sdk.Group{{Title: "p"}, {Title: "an area"}}
	for i, group := range []int{1, 1, 1, 0, 2, 2} {
		picture.Nodes[i].Group = group
	}
	written := slices.Clone(picture.Edges)
	if got := layoutOf(t, &picture).Edges; !slices.Equal(got, written[2:]) || !slices.Equal(picture.Edges, written) {
		t.Errorf("drawn: %v; the picture now has %v", got, picture.Edges)
	}
}

func TestALongPlanWrapsAndItsIsolatedWorkIsPacked(t *testing.T) {
	picture := sdk.Picture{Staged: true}
	for i := range 20 {
		picture.Groups = append(picture.Groups, sdk.Group{Title: "Phase " + strconv.Itoa(i+1)})
		if picture.Nodes = append(picture.Nodes, sdk.PictureNode{Group: i + 1}); i > 0 {
			picture.Edges = append(picture.Edges, sdk.PictureEdge{From: i, To: i - 1})
		}
	}
	picture.Nodes = append(picture.Nodes, slices.Repeat([]sdk.PictureNode{{Group: 1}}, 12)...)
	layout := layoutOf(t, &picture)
	block := layout.Wrap()
	var titles []string
	for _, panel := range layout.Panels {
		titles = append(titles, panel.Title)
	}
	if !slices.Equal(titles, []string{"Phases 1 to 5", "Phases 6 to 10", "Phases 11 to 15", "Phases 16 to 20"}) {
		t.Errorf("columns: %q", titles)
	}
	if len(block.Rows) != 3 || len(block.Rows[2]) != len(titles) {
		t.Errorf("block: %v", block)
	}
}
