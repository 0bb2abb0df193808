package drawing_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spectool/spectool/cmd/internal/testenv"
	"github.com/spectool/spectool/renderers/markdown"
	"github.com/spectool/spectool/sdk"
)

func TestMarkdownAndMDXShowTextAsTyped(t *testing.T) {
	var report []sdk.Section
	var want []string
	for text, shown := range shownTexts() {
		for _, style := range []sdk.Style{sdk.StylePlain, sdk.StyleCode, sdk.StyleBad} {
			span := sdk.Span{Text: text, Style: style}
			report = append(report, sdk.Section{
				Title: text,
				Lines: []sdk.Line{{span}, {{Text: "a"}, span, span, {Text: "b"}},
					{{Text: "c", Style: sdk.StyleCode}, span, {Text: "d", Style: sdk.StyleGood}}},
				Items:   []sdk.Item{{Mark: "1.", Text: sdk.Line{span}}, {Mark: "→", Text: sdk.Line{span}, Indent: 5}},
				Columns: []sdk.Column{{Title: text}, {Title: "next"}},
				Rows:    [][]sdk.Span{{span, {}}},
			})
			want = append(want, shown, shown, "a"+shown+shown+"b", "c"+shown+"d", shown, "→ "+shown, shown, "next", shown, "")
		}
	}
	printed, _ := run(t, testenv.Node(t, "drawing-markdown.mjs"), render(t, markdown.New(), sdk.Result{Report: report}, nil))
	shownBy := parse[map[string][]string](t, printed)
	for _, parser := range []string{"markdown-it", "mdx"} {
		if diff := cmp.Diff(want, shownBy[parser]); diff != "" {
			t.Errorf("%s (-want +got):\n%s", parser, diff)
		}
	}
}
