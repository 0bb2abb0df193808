package main

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/sdktest"
)

func TestConformance(t *testing.T) { sdktest.Renderer(t, renderer{}) }

func TestTextStaysText(t *testing.T) {
	for _, text := range []string{`<script>a</script>`, `"><a href="x">`, `--> ]]> &amp; &#0; &nbsp;`, `\N \G \`, "é 日本 \ufffe"} {
		picture := sdk.Picture{
			Title: text, Notes: []string{text}, Groups: []sdk.Group{{Title: text}},
			Nodes: []sdk.PictureNode{{ID: text, Kind: sdk.KindSpec, Title: "a " + text, Group: 1}, {ID: "b", Kind: sdk.KindSpec}},
			Edges: []sdk.PictureEdge{{From: 0, To: 1, Kind: sdk.DependsOn}},
		}
		var image strings.Builder
		if _, err := (renderer{}).Render(t.Context(), &sdk.RenderRequest{Result: &sdk.Result{Picture: picture}}, &image); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if shown := textOf(t, image.String()); strings.Count(shown, strings.TrimSuffix(text, "\ufffe")) < 5 {
			t.Errorf("%q is not shown as it is:\n%s", text, shown)
		}
	}
}

// textOf also checks that the image is well formed, and holds nothing but shapes and text.
func textOf(t *testing.T, image string) string {
	t.Helper()
	var shown strings.Builder
	for decoder := xml.NewDecoder(strings.NewReader(image)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return strings.ReplaceAll(shown.String(), "\u00a0", " ")
		} else if err != nil {
			t.Fatalf("%v in\n%s", err, image)
		}
		switch token := token.(type) {
		case xml.CharData:
			shown.Write(token)
		case xml.StartElement:
			isLink := slices.ContainsFunc(token.Attr, func(attribute xml.Attr) bool { return attribute.Name.Local == "href" })
			if isLink || !slices.Contains(strings.Fields("svg g a title text path polygon polyline ellipse"), token.Name.Local) {
				t.Errorf("the image has the element %v", token)
			}
		}
	}
}

func TestAGraphThatWouldStallIsRefusedWithAdvice(t *testing.T) {
	result := &sdk.Result{Question: "render"}
	for i := range 5000 {
		result.Picture.Nodes = append(result.Picture.Nodes, sdk.PictureNode{ID: strconv.Itoa(i), Kind: sdk.KindSpec})
		result.Picture.Edges = append(result.Picture.Edges, sdk.PictureEdge{From: i, To: i / 2, Kind: sdk.DependsOn})
	}
	var image strings.Builder
	reply, err := renderer{}.Render(t.Context(), &sdk.RenderRequest{Result: result}, &image)
	if err != nil || image.Len() > 0 || len(reply.Diagnostics) != 1 {
		t.Fatalf("got %d bytes, %+v, %v", image.Len(), reply, err)
	}
	found := reply.Diagnostics[0]
	if found.Severity != sdk.SeverityError || found.Advice == nil || !strings.Contains(found.Message, "large=draw") {
		t.Errorf("got %+v", found)
	}
}
