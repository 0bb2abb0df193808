package drawing_test

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/spectool/spectool/renderers/dot"
	"github.com/spectool/spectool/renderers/json"
	"github.com/spectool/spectool/renderers/markdown"
	"github.com/spectool/spectool/renderers/mermaid"
	"github.com/spectool/spectool/renderers/sarif"
	"github.com/spectool/spectool/renderers/text"
	"github.com/spectool/spectool/renderers/toon"
	"github.com/spectool/spectool/renderers/tree"
	"github.com/spectool/spectool/sdk"
)

func allRenderers() []sdk.Renderer {
	return []sdk.Renderer{text.New(), markdown.New(), json.New(), toon.New(), tree.New(), dot.New(), mermaid.New(), sarif.New()}
}

// resultOf has the text wherever a result can hold one, and rows of the wrong length.
func resultOf(s string) *sdk.Result {
	line := sdk.Line{{Text: s}, {Text: s, Style: sdk.StyleCode}, {Text: s, Style: sdk.StyleBad}, {Text: s, Style: 99}}
	table := sdk.Table{Columns: []string{s, s + "2"}, Rows: [][]sdk.Value{{sdk.Strings{s}, nil}, {}, {nil, sdk.Float(math.NaN()), sdk.Int(1)}}}
	return &sdk.Result{
		Document: sdk.Object{{Name: s, Value: sdk.List{sdk.String(s), nil, table}}, {Name: "table", Value: table}, {Name: "nil"}},
		Report: []sdk.Section{{}, {
			Title: s, Lines: []sdk.Line{line, nil}, Items: []sdk.Item{{Mark: s, Text: line, Indent: 100}, {Indent: -1}},
			Columns: []sdk.Column{{Title: s}, {Title: s, Fit: sdk.FitShorten}}, Rows: [][]sdk.Span{line, nil},
		}},
		Picture: sdk.Picture{
			Title: s, Highlight: s, Notes: []string{s}, Direction: sdk.Direction(s), Groups: []sdk.Group{{Title: s}, {Title: s}},
			Staged: len(s)%2 == 1,
			Nodes: []sdk.PictureNode{
				{ID: s, Kind: sdk.NodeKind(s), Title: s + "!", Status: s, State: sdk.State(s), Readiness: sdk.Readiness(s), Group: 2,
					Highlighted: true},
				{ID: s + "/", Kind: sdk.KindFolder, Focus: len(s)%3 == 1},
			},
			Edges: []sdk.PictureEdge{{From: 1, Kind: sdk.EdgeKind(s)}, {Kind: sdk.EdgeKind(s), Role: 99}},
		},
		Diagnostics: []sdk.Diagnostic{{Severity: sdk.Severity(s), Code: sdk.Code(s), Message: s, File: s, Fix: s, Node: s}},
	}
}

func FuzzOutputIsHarmlessAndRepeatable(f *testing.F) {
	for i, seed := range []string{"", " ", "\x1b]0;title\x07\x1b[2J", "a\u202eb\u009b", "\xff\xfe", "测试👩‍💻\r\n\t",
		strings.Repeat("e\u0301/", 7000)} {
		f.Add(seed, uint8(i*7))
	}
	f.Fuzz(func(t *testing.T, s string, width uint8) {
		for _, renderer := range allRenderers() {
			var first, second strings.Builder
			request := &sdk.RenderRequest{Result: resultOf(s), Width: int(width)}
			for _, out := range []io.Writer{&first, &second} {
				if _, err := renderer.Render(t.Context(), request, out); err != nil {
					t.Fatal(err)
				}
			}
			acts := func(char rune) bool {
				return char != '\n' && char != '\t' && unicode.IsControl(char) || char >= '\u202a' && char <= '\u202e'
			}
			if got := first.String(); got != second.String() || !utf8.ValidString(got) || strings.ContainsFunc(got, acts) {
				t.Errorf("%s wrote %q", renderer.Describe().Name, got)
			}
		}
	})
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestContract(t *testing.T) {
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, renderer := range allRenderers() {
		info := renderer.Describe()
		t.Run(info.Name, func(t *testing.T) {
			if info.Uses == 0 || info.Fence == "" || info.Description == "" {
				t.Errorf("described as %+v", info)
			}
			if _, err := renderer.Render(t.Context(), &sdk.RenderRequest{Result: &sdk.Result{}}, io.Discard); err != nil {
				t.Errorf("an empty result: %v", err)
			}
			request := &sdk.RenderRequest{Result: resultOf("a")}
			if _, err := renderer.Render(t.Context(), request, closedPipe{}); !errors.Is(err, io.ErrClosedPipe) {
				t.Errorf("a closed pipe: %v", err)
			}
			if _, err := renderer.Render(canceled, request, io.Discard); !errors.Is(err, context.Canceled) {
				t.Errorf("canceled: %v", err)
			}
			for _, option := range info.Options {
				request.Options = map[string]string{option.Name: "/nonsense"}
				if _, err := renderer.Render(t.Context(), request, io.Discard); err == nil || !strings.Contains(err.Error(), option.Name) {
					t.Errorf("a bad %s: %v", option.Name, err)
				}
			}
			for _, broken := range []sdk.Picture{{Edges: []sdk.PictureEdge{{To: 4}}}, {Nodes: []sdk.PictureNode{{Group: 1}}}} {
				_, err := renderer.Render(t.Context(), &sdk.RenderRequest{Result: &sdk.Result{Picture: broken}}, io.Discard)
				if draws := info.Uses.Any(sdk.ViewPicture); draws != (err != nil) {
					t.Errorf("a picture that refers to what it lacks: %v", err)
				}
			}
		})
	}
}

// largeResult has a row, a diagnostic and a node for each of count specs. Each
// but the first needs the nodes that needs names.
func largeResult(count int, needs func(node int) []int) *sdk.Result {
	result := &sdk.Result{Report: []sdk.Section{{Columns: []sdk.Column{{Title: "Spec"}, {Title: "Title"}}}}}
	table := sdk.Table{Columns: []string{"id", "title"}}
	for i := range count {
		id := "spec-" + strconv.Itoa(1_000_000+i)
		title := "What the spec is for, in a few words"
		table.Rows = append(table.Rows, []sdk.Value{sdk.String(id), sdk.String(title)})
		result.Report[0].Rows = append(result.Report[0].Rows, []sdk.Span{{Text: id, Style: sdk.StyleCode}, {Text: title}})
		result.Diagnostics = append(result.Diagnostics, sdk.Diagnostic{Code: "sample", Message: title, File: id})
		result.Picture.Nodes = append(result.Picture.Nodes, sdk.PictureNode{ID: id, Kind: sdk.KindSpec, Title: title, Status: "planned"})
		if i > 0 {
			for _, needed := range needs(i) {
				result.Picture.Edges = append(result.Picture.Edges, sdk.PictureEdge{From: i, To: needed, Kind: sdk.DependsOn})
			}
		}
	}
	result.Document = sdk.Object{{Name: "specs", Value: table}}
	return result
}

func eachShape(visit func(shape string, build func(count int) *sdk.Result)) {
	visit("chain", func(count int) *sdk.Result { return largeResult(count, func(i int) []int { return []int{i - 1} }) })
	visit("fan", func(count int) *sdk.Result { return largeResult(count, func(int) []int { return []int{0} }) })
	visit("tangle", func(count int) *sdk.Result {
		return largeResult(count, func(i int) []int { return []int{i - 1, i * 7919 % count, i / 2} })
	})
}

func TestOutputGrowsLinearly(t *testing.T) {
	eachShape(func(shape string, build func(int) *sdk.Result) {
		results := [2]*sdk.Result{build(500), build(5000)}
		for _, renderer := range allRenderers() {
			var outputs [2]strings.Builder
			for i, result := range results {
				if _, err := renderer.Render(t.Context(), &sdk.RenderRequest{Result: result}, &outputs[i]); err != nil {
					t.Fatal(err)
				}
			}
			small := outputs[0].Len()
			large := outputs[1].Len()
			if large > 12*small {
				t.Errorf("%s of a %s: %d bytes, then %d", renderer.Describe().Name, shape, small, large)
			}
		}
	})
}

func BenchmarkRender(b *testing.B) {
	eachShape(func(shape string, build func(int) *sdk.Result) {
		for _, count := range []int{10_000, 100_000} {
			request := sync.OnceValue(func() *sdk.RenderRequest { return &sdk.RenderRequest{Result: build(count)} })
			for _, renderer := range allRenderers() {
				b.Run(renderer.Describe().Name+"/"+shape+"/"+strconv.Itoa(count), func(b *testing.B) {
					request := request()
					b.ReportAllocs()
					for b.Loop() {
						if _, err := renderer.Render(b.Context(), request, io.Discard); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		}
	})
}

func TestNotesShowWhateverTheOptions(t *testing.T) {
	for _, renderer := range []sdk.Renderer{tree.New(), dot.New(), mermaid.New()} {
		option := renderer.Describe().Options[0]
		packed := sdk.Picture{Staged: true, Groups: []sdk.Group{{}}, Nodes: slices.Repeat([]sdk.PictureNode{{Group: 1}}, 20)}
		for _, picture := range []sdk.Picture{{}, stagedPicture(), randomPlan(1), packed} {
			picture.Notes = []string{"Incomplete."}
			for _, choice := range option.Choices {
				if got := render(t, renderer, sdk.Result{Picture: picture}, map[string]string{option.Name: choice}); !strings.Contains(got,
					"Incomplete.") {
					t.Errorf("with %s=%s:\n%s", option.Name, choice, got)
				}
			}
		}
	}
}
