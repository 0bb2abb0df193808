package markdown

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/renderers/internal/rendertest"
	"github.com/spectool/spectool/sdk"
)

func TestReport(t *testing.T) {
	report := []sdk.Section{
		{Lines: []sdk.Line{{{Text: "2 are "}, {Text: "ready ", Style: sdk.StyleGood}, {Text: "in snake_case {x}"}}}},
		{Title: "Path", Items: []sdk.Item{
			{Mark: "1.", Text: sdk.Line{{Text: "a", Style: sdk.StyleCode}}},
			{Mark: "→", Text: sdk.Line{{Text: "b"}}, Indent: 1},
			{Text: sdk.Line{{Text: "deep"}}, Indent: 40},
			{Mark: "2.", Text: sdk.Line{{Text: "c"}}},
		}},
		{Columns: []sdk.Column{{Title: "Spec"}, {Title: "Title"}}, Rows: [][]sdk.Span{{{Text: "a|b", Style: sdk.StyleCode}, {Text: "<T>"}}}},
	}
	rendertest.Expect(t, New(), sdk.RenderRequest{Result: &sdk.Result{Report: report}}, strings.ReplaceAll(`
2 are **ready** in snake_case \{x\}

## Path

1. 'a'
   - → b
     - (level 41) deep
2. c

| Spec | Title |
| --- | --- |
| 'a\|b' | &lt;T\> |
`, "'", "`"))
}
