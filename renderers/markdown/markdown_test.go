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

func TestReferencesAreInert(t *testing.T) {
	for text, want := range map[string]string{
		"Ask @org/team.":          "Ask '@org/team'.",
		"(@a,@b-c) fixes #123":    "('@a','@b-c') fixes '#123'",
		"org/repo#4 and gh-5":     "'org/repo#4' and 'gh-5'",
		"me@example.com":          "'me@example.com'",
		"C# @ home, high-5, #1st": `C\# @ home, high-5, \#1st`,
	} {
		span := sdk.Span{Text: text}
		section := sdk.Section{Title: text, Items: []sdk.Item{{Text: sdk.Line{span}}}, Columns: []sdk.Column{{}}, Rows: [][]sdk.Span{{span}}}
		got := rendertest.Output(t, New(), sdk.RenderRequest{Result: &sdk.Result{Report: []sdk.Section{section}}})
		if strings.Count(got, strings.ReplaceAll(want, "'", "`")) != 3 {
			t.Errorf("want %s three times in:\n%s", want, got)
		}
	}
}

func TestLinesKeepTheirIndentation(t *testing.T) {
	report := []sdk.Section{{Lines: []sdk.Line{{{Text: "a"}}, {{Text: "  b"}}, {{Text: " "}}, nil}}}
	rendertest.Expect(t, New(), sdk.RenderRequest{Result: &sdk.Result{Report: report}}, "a\n\n&nbsp;&nbsp;b\n")
}
