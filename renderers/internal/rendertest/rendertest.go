// Package rendertest runs renderers in their unit tests.
package rendertest

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/sdk"
)

// Output returns what a renderer writes.
func Output(tb testing.TB, renderer sdk.Renderer, request sdk.RenderRequest) string {
	tb.Helper()
	var out strings.Builder
	if _, err := renderer.Render(tb.Context(), &request, &out); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

// Expect compares a renderer's output with want, less the newline that opens it.
func Expect(tb testing.TB, renderer sdk.Renderer, request sdk.RenderRequest, want string) {
	tb.Helper()
	if got := Output(tb, renderer, request); got != strings.TrimPrefix(want, "\n") {
		tb.Errorf("got:\n%s\nwant:%s", got, want)
	}
}

// Picture builds a picture of specs from words such as "a>b" (a needs b),
// "a~b" (related), "a^b" (a is a child of b) and "a" (a node alone).
func Picture(words string) sdk.Picture {
	var picture sdk.Picture
	indexes := map[string]int{}
	node := func(id string) int {
		if _, known := indexes[id]; !known {
			indexes[id] = len(picture.Nodes)
			picture.Nodes = append(picture.Nodes, sdk.PictureNode{ID: id, Kind: sdk.KindSpec})
		}
		return indexes[id]
	}
	for word := range strings.FieldsSeq(words) {
		at := strings.IndexAny(word, ">~^")
		if at < 0 {
			node(word)
			continue
		}
		edge := sdk.PictureEdge{From: node(word[:at]), To: node(word[at+1:]), Kind: sdk.DependsOn}
		switch word[at] {
		case '~':
			edge.Kind = sdk.Related
			edge.Role = sdk.RoleAssociation
		case '^':
			edge.Kind = sdk.ChildOf
			edge.Role = sdk.RoleHierarchy
		}
		picture.Edges = append(picture.Edges, edge)
	}
	return picture
}

// Drawing returns a request to render only a picture.
func Drawing(picture sdk.Picture) sdk.RenderRequest {
	return sdk.RenderRequest{Result: &sdk.Result{Picture: picture}}
}

// Marked is a picture with a stage, a hold, implied and waived edges, and changes.
func Marked() sdk.Picture {
	picture := Picture("late>phase phase>held new>late old>late a.go>b.go")
	picture.Nodes[1].Kind = sdk.KindStage
	picture.Nodes[2].Hold = "status is deferred"
	picture.Nodes[2].Readiness = sdk.Blocked
	picture.Nodes[3].Change = sdk.Added
	picture.Nodes[4].Change = sdk.Removed
	picture.Nodes[5].Kind = sdk.KindFile
	picture.Nodes[6].Kind = sdk.KindFile
	picture.Edges[0].Kind = sdk.Follows
	picture.Edges[1].Marks = sdk.MarkWaived
	picture.Edges[2].Change = sdk.Added
	picture.Edges[3].Change = sdk.Removed
	picture.Edges[4].Kind = sdk.Uses
	return picture
}

// Holds fails unless the output has each of some texts.
func Holds(tb testing.TB, output string, texts ...string) {
	tb.Helper()
	for _, text := range texts {
		if !strings.Contains(output, text) {
			tb.Errorf("no %q in:\n%s", text, output)
		}
	}
}
