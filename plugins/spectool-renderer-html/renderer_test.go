package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
)

func TestConformance(t *testing.T) { sdktest.Renderer(t, renderer{}) }

// randomPicture has cycles, self-edges, repeated edges, loose nodes and groups.
func randomPicture(random *rand.Rand) *sdk.Picture {
	directions := []sdk.Direction{"", sdk.LeftToRight, sdk.TopToBottom, sdk.BottomToTop}
	picture := &sdk.Picture{Staged: random.IntN(3) == 0, Direction: directions[random.IntN(len(directions))]}
	for i := range random.IntN(5) {
		picture.Groups = append(picture.Groups, sdk.Group{Title: fmt.Sprint(i), Alert: i == 3})
	}
	count := 1 + random.IntN(40)
	for i := range count {
		picture.Nodes = append(picture.Nodes, sdk.PictureNode{ID: fmt.Sprint(i), Title: "A title", Group: random.IntN(len(picture.Groups) + 1)})
	}
	for range random.IntN(count + 5) {
		picture.Edges = append(picture.Edges, sdk.PictureEdge{From: random.IntN(count), To: random.IntN(count), Role: sdk.Role(random.IntN(3))})
	}
	return picture
}

func overlap(a, b rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func TestLayoutsAreSound(t *testing.T) {
	for seed := range uint64(60) {
		picture := randomPicture(rand.New(rand.NewPCG(seed, 1)))
		drawn, err := newDraft(picture).layOut(t.Context())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for _, fault := range layoutFaults(picture, drawn) {
			t.Errorf("seed %d: %s", seed, fault)
		}
	}
}

func layoutFaults(picture *sdk.Picture, drawn *drawing) (faults []string) {
	card := func(node int) rectangle { return around(drawn.centers[node], drawn.card) }
	for i := range picture.Nodes {
		for j := range i {
			if overlap(card(i), card(j)) {
				faults = append(faults, fmt.Sprintf("the cards %d and %d overlap", i, j))
			}
		}
	}
	touches := func(end point, node int) bool {
		away := end.minus(drawn.centers[node])
		return math.Abs(away.X) < drawn.card.X/2+4 && math.Abs(away.Y) < drawn.card.Y/2+4
	}
	for i, edge := range picture.Edges {
		if curve := drawn.curves[i]; len(curve)%3 != 1 || !touches(curve[0], edge.From) || !touches(curve[len(curve)-1], edge.To) {
			faults = append(faults, fmt.Sprintf("the edge %d→%d does not run between its cards", edge.From, edge.To))
		}
	}
	for i, border := range drawn.frames {
		for _, earlier := range drawn.frames[:i] {
			if overlap(border.rectangle, earlier.rectangle) {
				faults = append(faults, fmt.Sprintf("the frames %s and %s overlap", border.Title, earlier.Title))
			}
			if picture.Staged && border.Title != looseTitle && border.Min.X < earlier.Max.X {
				faults = append(faults, fmt.Sprintf("stage %s is left of stage %s", border.Title, earlier.Title))
			}
		}
	}
	return faults
}

func TestWhatIsNeededStandsLeft(t *testing.T) {
	// 0 needs its own parts 1 and 2, and 3, which is in another group and needs 1.
	picture := &sdk.Picture{
		Groups: make([]sdk.Group, 2),
		Nodes:  []sdk.PictureNode{{Group: 1}, {Group: 1}, {Group: 1}, {Group: 2}},
		Edges: []sdk.PictureEdge{
			{From: 1, To: 0, Role: sdk.RoleHierarchy}, {From: 2, To: 0, Role: sdk.RoleHierarchy},
			{From: 0, To: 1}, {From: 0, To: 2}, {From: 0, To: 3}, {From: 3, To: 1},
		},
	}
	drawn, err := newDraft(picture).layOut(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, edge := range picture.Edges[2:] {
		if drawn.centers[edge.To].X >= drawn.centers[edge.From].X {
			t.Errorf("%d is not left of %d, which needs it", edge.To, edge.From)
		}
	}
}

func TestSizeBound(t *testing.T) {
	result := &sdk.Result{}
	for i := range 200 {
		result.Picture.Nodes = append(result.Picture.Nodes, sdk.PictureNode{ID: fmt.Sprint(i)})
	}
	render := func(options map[string]string) (string, error) {
		var page strings.Builder
		_, err := renderer{}.Render(t.Context(), &sdk.RenderRequest{Result: result, Options: options}, &page)
		return page.String(), err
	}
	if page, err := render(map[string]string{optionMaxSize: "199"}); page != "" || err == nil || !strings.Contains(err.Error(), "--option max-size=200") {
		t.Errorf("past the bound: %v", err)
	}
	if page, err := render(map[string]string{optionMaxSize: "200"}); page == "" || err != nil {
		t.Errorf("at the bound: %v", err)
	}
	if _, err := render(map[string]string{optionMaxSize: "big"}); err == nil {
		t.Error("a bound that is no number was accepted")
	}
	for i := range 200 * 200 {
		result.Picture.Edges = append(result.Picture.Edges, sdk.PictureEdge{From: i / 200, To: i % 200})
	}
	if _, err := render(nil); err == nil || !strings.Contains(err.Error(), "Narrow it") {
		t.Errorf("a tangle: %v", err)
	}
}

func FuzzReadPlain(f *testing.F) {
	f.Add("graph 1 2 3\nnode n0 1.5 2 1 1\nedge n0 n0 4 1 1 2 2 3 3 4 4 solid black\nstop\n")
	f.Fuzz(func(t *testing.T, text string) {
		if placed, err := readPlain(text); err == nil && len(placed.centers) == 0 {
			t.Fatal("neither a node nor an error")
		}
	})
}
