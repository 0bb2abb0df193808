// Package drawing_test checks what all renderers promise, and checks each
// against the programs that read its output.
package drawing_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/sdk"
)

// awkward texts are shown exactly as typed, as ids and as titles.
var awkward = []string{
	"end", "click", "@babel/core", "file.py:12", "a.1", "a1", "graph", "subgraph x", "style a fill:#f00;",
	`say "hi"`, "it's", `C:\new\Notes\`, `\N \G \l`, "`code`", "``` fence", "# one", "#35;", "&amp; & &#65;", "<T>", "<b>x</b>",
	"a --> b", "%% note", "%%{init: {}}%%", "a | b", `a \| b`, "测试 テスト", "🚀 👩‍💻", "no\u00a0break\u3000space",
	"direction LR", "*a* __b__ ~~c~~", "[a](b) ![c](d)", "a[0]", "{x} ${y}", "$$x^2$$", "fa:fa-car", "- item", "1. item", "+ item", "> quote",
	"---", "===", "import x from 'y'", "export default", "https://example.com/a_b_", "www.example.com/*", "<!-- note -->",
	"snake_case _x_", "¶ß ﬂ°x",
	"ask @org/team about #12", "_@a_*b@c.d*",
}

// altered texts cannot be shown as typed, and map to what is shown instead.
var altered = map[string]string{
	"a\tb":            "a b",
	"a\nb":            "a b",
	"\x1b[31mred\x07": `\x1b[31mred\x07`,
	"a\u202eb\x00":    `a\u202eb\x00`,
	"caf\xe9":         "caf\ufffd",
}

var huge = strings.Repeat("long & ", 3000)

// shownTexts returns every awkward and altered text, with what must be shown for it.
func shownTexts() map[string]string {
	texts := maps.Clone(altered)
	for _, text := range awkward {
		texts[text] = text
	}
	return texts
}

// awkwardPicture has each text as an id, and as the title of a node in a group
// of that title. It returns the labels that must be shown, a line break apart.
func awkwardPicture() (picture sdk.Picture, labels []string) {
	texts := shownTexts()
	for _, text := range slices.Sorted(maps.Keys(texts)) {
		shown := texts[text]
		last := len(picture.Nodes)
		id := "t" + strconv.Itoa(last)
		picture.Groups = append(picture.Groups, sdk.Group{Title: text})
		picture.Nodes = append(picture.Nodes,
			sdk.PictureNode{ID: text, Kind: sdk.KindFile},
			sdk.PictureNode{ID: id, Kind: sdk.KindSpec, State: sdk.StateDone, Title: text, Group: len(picture.Groups)})
		picture.Edges = append(picture.Edges, sdk.PictureEdge{From: last, To: last + 1, Kind: sdk.DependsOn})
		labels = append(labels, shown, "✓ "+id+"\n"+shown)
	}
	return picture, labels
}

// oddPicture has texts that are empty or far too long, and every look at once.
func oddPicture() sdk.Picture {
	picture := sdk.Picture{Title: huge, Highlight: huge, Notes: []string{"", huge}, Groups: []sdk.Group{{}, {Title: huge, Alert: true}}}
	picture.Nodes = []sdk.PictureNode{{Group: 1}, {ID: huge, Title: huge + "!", Status: huge, Group: 2, Focus: true, Highlighted: true}}
	for _, kind := range []sdk.NodeKind{sdk.KindSpec, sdk.KindTask, sdk.KindFile, sdk.KindFolder, sdk.KindSymbol, sdk.KindExternal,
		sdk.KindMissing, `<"own">`} {
		picture.Nodes = append(picture.Nodes, sdk.PictureNode{ID: string(kind), Kind: kind})
	}
	for i, edge := range []sdk.PictureEdge{
		{Kind: sdk.DependsOn, Highlighted: true}, {Kind: sdk.Imports, InCycle: true}, {Kind: sdk.Inherits, Cut: true, Count: 3},
		{Kind: sdk.Imports, Marks: sdk.MarkTypeOnly}, {Kind: sdk.Imports, Marks: sdk.MarkLazy}, {Kind: sdk.ChildOf, Role: sdk.RoleHierarchy},
		{Kind: sdk.Related, Role: sdk.RoleAssociation}, {Kind: sdk.Mentions, Role: sdk.RoleAssociation}, {Kind: `"own"|<kind>`},
	} {
		edge.To = i + 1
		picture.Edges = append(picture.Edges, edge)
	}
	return picture
}

// stagedPicture has stages that its edges alone would not put in columns. A
// node's id starts with the number of its column.
func stagedPicture() sdk.Picture {
	picture := sdk.Picture{Staged: true, Groups: []sdk.Group{{Title: "Stuck", Alert: true}, {Title: "One"}, {Title: "Two"},
		{Title: "Three"}, {Title: "Four"}}}
	for _, id := range []string{"1a", "1b", "1c", "2a", "2b", "3a", "4a", "5a"} {
		picture.Nodes = append(picture.Nodes, sdk.PictureNode{ID: id, Group: int(id[0]-'0')%5 + 1})
	}
	picture.Edges = []sdk.PictureEdge{{From: 3, To: 0}, {From: 4, To: 0}, {From: 5, To: 3}, {From: 5, To: 1}}
	return picture
}

// checkColumns takes the horizontal centre of each node of [stagedPicture].
func checkColumns(t *testing.T, centres map[string]float64) {
	t.Helper()
	if len(centres) != len(stagedPicture().Nodes) {
		t.Fatalf("drawn: %v", centres)
	}
	for a, x := range centres {
		for b, otherX := range centres {
			if a[0] == b[0] && x-otherX > 1 || a[0] < b[0] && x >= otherX {
				t.Errorf("%s is at %v and %s at %v", a, x, b, otherX)
			}
		}
	}
}

func render(t *testing.T, renderer sdk.Renderer, result sdk.Result, options map[string]string) string {
	t.Helper()
	var out strings.Builder
	if _, err := renderer.Render(t.Context(), &sdk.RenderRequest{Result: &result, Options: options}, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// run returns what a program prints, and what it complains of.
func run(t *testing.T, command *exec.Cmd, input string) (printed, complaints string) {
	t.Helper()
	var stderr bytes.Buffer
	command.Stdin = strings.NewReader(input)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command.Args, err, &stderr)
	}
	return string(stdout), stderr.String()
}

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	return value
}

// ask gives a list of documents to a script of .ci/node, which answers for each.
func ask[T any](t *testing.T, documents []string, script string, args ...string) []T {
	t.Helper()
	input, err := json.Marshal(documents)
	if err != nil {
		t.Fatal(err)
	}
	printed, _ := run(t, testenv.Node(t, script, args...), string(input))
	answers := parse[[]T](t, printed)
	if len(answers) != len(documents) {
		t.Fatalf("%d answers for %d documents", len(answers), len(documents))
	}
	return answers
}
