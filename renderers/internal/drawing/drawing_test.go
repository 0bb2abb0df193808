package drawing

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/spectool/spectool/renderers/internal/rendertest"
	"github.com/spectool/spectool/sdk"
)

func surveyOf(t *testing.T, picture *sdk.Picture) *Survey {
	t.Helper()
	survey, err := NewSurvey(picture)
	if err != nil {
		t.Fatal(err)
	}
	return survey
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
	if got := surveyOf(t, &picture).Edges; !slices.Equal(got, written[2:]) || !slices.Equal(picture.Edges, written) {
		t.Errorf("drawn: %v; the picture now has %v", got, picture.Edges)
	}
}

func TestALongPlanWrapsAndItsLooseWorkIsPacked(t *testing.T) {
	picture := sdk.Picture{Staged: true}
	for i := range 20 {
		picture.Groups = append(picture.Groups, sdk.Group{Title: "Phase " + strconv.Itoa(i+1)})
		if picture.Nodes = append(picture.Nodes, sdk.PictureNode{Group: i + 1}); i > 0 {
			picture.Edges = append(picture.Edges, sdk.PictureEdge{From: i, To: i - 1})
		}
	}
	picture.Nodes = append(picture.Nodes, slices.Repeat([]sdk.PictureNode{{Group: 1}}, 12)...)
	survey := surveyOf(t, &picture)
	block := survey.Wrap()
	var titles []string
	for _, panel := range survey.Panels {
		titles = append(titles, panel.Title)
	}
	if !slices.Equal(titles, []string{"Phases 1 to 5", "Phases 6 to 10", "Phases 11 to 15", "Phases 16 to 20"}) {
		t.Errorf("columns: %q", titles)
	}
	if len(block.Rows) != 3 || len(block.Rows[2]) != len(titles) {
		t.Errorf("block: %v", block)
	}
}

func TestAdviceFitsTheAnswer(t *testing.T) {
	for want, test := range map[string]struct {
		question string
		node     sdk.PictureNode
	}{
		" collapse=2":    {"cycles", sdk.PictureNode{Kind: sdk.KindFile}},
		" collapse=":     {"render", sdk.PictureNode{Kind: sdk.KindFolder}},
		" open=":         {"render", sdk.PictureNode{State: sdk.StateDone}},
		" depth=1":       {"deps", sdk.PictureNode{}},
		"render depth=1": {"plan", sdk.PictureNode{}},
	} {
		advice := surveyOf(t, &sdk.Picture{Nodes: []sdk.PictureNode{test.node}}).TooLarge(test.question, "").Advice
		if got := advice.Question + " " + advice.Arguments[0].Name + "=" + advice.Arguments[0].Value; got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
	folders := sdk.Picture{Nodes: []sdk.PictureNode{{Kind: sdk.KindFolder}, {Kind: sdk.KindFolder}}}
	for count := range 200 {
		folders.Edges = append(folders.Edges, sdk.PictureEdge{To: 1, Count: count + 1})
	}
	if got := surveyOf(t, &folders).TooLarge("render", "").Advice.Arguments[0]; got != (sdk.Argument{Name: "min-count", Value: "81"}) {
		t.Errorf("%v does not leave the 120 heaviest edges", got)
	}
}
