package dot

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/renderers/internal/rendertest"
	"github.com/spectool/spectool/sdk"
)

func TestStrokesDifferWithoutColor(t *testing.T) {
	looks := map[string]bool{}
	for stroke := range drawing.Strokes {
		looks[lineOf(stroke).style+" "+lineOf(stroke).arrowhead] = true
	}
	if len(looks) != int(drawing.Strokes) {
		t.Errorf("only these looks: %v", looks)
	}
}

func TestLegendHasOnlyWhatIsUsed(t *testing.T) {
	request := rendertest.Drawing(rendertest.Picture("a^b"))
	if got := rendertest.Output(t, New(), request); !strings.Contains(got, "child of") || strings.Contains(got, "depends on") {
		t.Errorf("with a legend:\n%s", got)
	}
	request.Options = map[string]string{"legend": "false"}
	if got := rendertest.Output(t, New(), request); strings.Contains(got, "child of") {
		t.Errorf("without:\n%s", got)
	}
}

func TestNamesHoldInALargePicture(t *testing.T) {
	const count = 2005
	var words strings.Builder
	for i := range count {
		fmt.Fprintf(&words, "s%d>s%d ", i+1, i+2)
	}
	got := rendertest.Output(t, New(), rendertest.Drawing(rendertest.Picture(words.String())))
	if strings.Count(got, "node_id=") != count+1 || strings.Count(got, "->") != count {
		t.Fatal("nodes or edges are lost or repeated")
	}
	for i := 1; i <= count; i++ {
		if !strings.Contains(got, fmt.Sprintf("\tn%d->n%d;", i, i+1)) {
			t.Fatalf("no edge from node %d", i)
		}
	}
}

func TestStagesHoldsAndChanges(t *testing.T) {
	rendertest.Holds(t, rendertest.Output(t, New(), rendertest.Drawing(rendertest.Marked())),
		"on hold", ">status is deferred<", "follows (implied order)", "uses (no import)", "cut corners", "diagonals",
		">+ added<", `" + added "`, ">- removed<", `" - removed "`, `" waived "`)
}

func TestWarnsOfWhatStallsGraphviz(t *testing.T) {
	// Each file imports the next, and if the graph is deep, the last one too.
	for deep, want := range map[bool]string{false: "", true: "collapse"} {
		picture := sdk.Picture{Nodes: slices.Repeat([]sdk.PictureNode{{Kind: sdk.KindFile}}, 200)}
		picture.Narrowing = &sdk.Advice{Arguments: []sdk.Argument{{Name: "collapse"}}}
		for i := range len(picture.Nodes) - 1 {
			if picture.Edges = append(picture.Edges, sdk.PictureEdge{From: i, To: i + 1}); deep {
				picture.Edges = append(picture.Edges, sdk.PictureEdge{From: i, To: len(picture.Nodes) - 1})
			}
		}
		reply, err := New().Render(t.Context(), &sdk.RenderRequest{Result: &sdk.Result{Picture: picture}}, io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		var advised []string
		for _, warning := range reply.Diagnostics {
			advised = append(advised, warning.Advice.Arguments[0].Name)
		}
		if strings.Join(advised, "") != want {
			t.Errorf("deep is %v: %+v", deep, reply.Diagnostics)
		}
	}
}
