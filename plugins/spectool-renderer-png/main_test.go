package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
)

func TestConformance(t *testing.T) { sdktest.Renderer(t, renderer{}) }

func draw(t *testing.T, title, scale string) (image.Image, []sdk.Diagnostic) {
	t.Helper()
	picture := sdk.Picture{Nodes: []sdk.PictureNode{{ID: "cart", Kind: sdk.KindSpec, State: sdk.StateActive, Title: title}}}
	request := &sdk.RenderRequest{Result: &sdk.Result{Picture: picture}, Options: map[string]string{optionScale: scale}}
	var file bytes.Buffer
	reply, err := renderer{}.Render(t.Context(), request, &file)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	return decoded, reply.Diagnostics
}

func TestScaleAndMissingGlyphs(t *testing.T) {
	small, found := draw(t, "Café Корзина", "1")
	if len(found) > 0 {
		t.Errorf("got %+v", found)
	}
	if large, _ := draw(t, "Café Корзина", "3"); (large.Bounds().Dx()+2)/3 != small.Bounds().Dx() {
		t.Errorf("scales 1 and 3 give %v and %v", small.Bounds(), large.Bounds())
	}
	if _, found := draw(t, "購物車", "1"); len(found) != 1 || found[0].Code != codeMissingGlyphs {
		t.Errorf("got %+v", found)
	}
	for _, scale := range []string{"0", "NaN", "100", "big"} {
		if _, err := scaleOf(&sdk.RenderRequest{Options: map[string]string{optionScale: scale}}); err == nil {
			t.Errorf("the scale %s was accepted", scale)
		}
	}
}

func TestNodesArePaintedOverEdgesAndTextOverNodes(t *testing.T) {
	read, err := readDrawing([]byte(`{"bb": "0,0,100,100", "_subgraph_cnt": 0,
		"objects": [{
			"_draw_": [{"op": "C", "color": "#00ff00"}, {"op": "P", "points": [[0,50], [50,50], [50,100], [0,100]]}],
			"_ldraw_": [{"op": "F", "size": 30}, {"op": "c", "color": "#0000ff"},
				{"op": "T", "pt": [25,55], "align": "c", "width": 30, "text": "█"}]}],
		"edges": [{"_draw_": [{"op": "S", "style": "setlinewidth(4)"}, {"op": "c", "color": "#ff0000"},
			{"op": "L", "points": [[0,90], [100,90]]}]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	painted, err := paint(t.Context(), read, 1)
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[image.Point]color.RGBA{
		{5, 10}: {0, 255, 0, 255}, {75, 10}: {255, 0, 0, 255}, {25, 35}: {0, 0, 255, 255}, {75, 75}: {255, 255, 255, 255},
	} {
		if got := painted.image.RGBAAt(at.X+margin, at.Y+margin); got != want {
			t.Errorf("at %v: got %v, want %v", at, got, want)
		}
	}
}
