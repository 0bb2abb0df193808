package mermaid

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/spectool/spectool/renderers/internal/rendertest"
	"github.com/spectool/spectool/sdk"
)

func TestKindsOfEdgeDifferWithoutColor(t *testing.T) {
	got := rendertest.Output(t, New(), rendertest.Drawing(rendertest.Picture("a>b a~b a^b")))
	if !strings.Contains(got, "n0 --> n1\nn0 -.- n1\nn0 --o n1\n") || !strings.Contains(got, "child of") || strings.Contains(got, "mentions") {
		t.Errorf("got:\n%s", got)
	}
}

func TestWarnsPastMermaidsLimits(t *testing.T) {
	edges := func(count int) []sdk.PictureEdge { return slices.Repeat([]sdk.PictureEdge{{To: 1}}, count) }
	wordy := slices.Repeat([]sdk.PictureNode{{Title: strings.Repeat("测", 30)}}, 1000)
	for name, test := range map[string]struct {
		picture sdk.Picture
		warns   bool
	}{
		"500 edges, and isolated nodes that could be tied": {sdk.Picture{Nodes: make([]sdk.PictureNode, 90), Edges: edges(500)}, false},
		"501 edges":                    {sdk.Picture{Nodes: make([]sdk.PictureNode, 2), Edges: edges(501)}, true},
		"many bytes, fewer characters": {sdk.Picture{Nodes: wordy[:600]}, false},
		"too many characters":          {sdk.Picture{Nodes: wordy}, true},
	} {
		request := rendertest.Drawing(test.picture)
		reply, err := New().Render(t.Context(), &request, io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		warned := len(reply.Diagnostics) == 1 && reply.Diagnostics[0].Code == "drawing-too-large" && reply.Diagnostics[0].Advice != nil
		if warned != test.warns {
			t.Errorf("%s: %+v", name, reply.Diagnostics)
		}
	}
}

func TestStagesHoldsAndChanges(t *testing.T) {
	rendertest.Holds(t, rendertest.Output(t, New(), rendertest.Drawing(rendertest.Marked())),
		"‖ on hold", "<i>status is deferred</i>", "n0 -.-> n1", "follows (implied order)", `-.->|"uses"|`, "trapezoid = stage",
		"<i>+ added</i>", `|"+ added"|`, "<i>- removed</i>", `|"- removed"|`, `|"waived"|`)
}

func TestAnEdgeToAWrappedColumnNamesItsEnd(t *testing.T) {
	picture := rendertest.Picture("a b>a c>b d>c e>d f>e g>f h>g h>b")
	picture.Staged = true
	picture.Groups = make([]sdk.Group, len(picture.Nodes))
	for i := range picture.Nodes {
		picture.Nodes[i].Group = i + 1
	}
	rendertest.Holds(t, rendertest.Output(t, New(), rendertest.Drawing(picture)), "\ng5 --> g1\n", `g5 -->|"from h to b"| g1`)
}
