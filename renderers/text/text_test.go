package text

import (
	"strings"
	"testing"

	"github.com/spectool/spectool/renderers/internal/rendertest"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

func report(width int, sections ...sdk.Section) sdk.RenderRequest {
	return sdk.RenderRequest{Result: &sdk.Result{Report: sections}, Width: width}
}

func TestSections(t *testing.T) {
	row := func(mark, id string) []sdk.Item {
		return []sdk.Item{{Mark: mark, Text: sdk.Line{{Text: id, Style: sdk.StyleCode}, {Text: " "}, {Text: "[planned]", Style: sdk.StyleMuted}}}}
	}
	for _, width := range []int{0, 80} {
		rendertest.Expect(t, New(), report(width,
			sdk.Section{Lines: []sdk.Line{{{Text: "No title,  no margin."}}}},
			sdk.Section{},
			sdk.Section{Title: "Depends On (Upstream)", Items: row("→", "010-accounts")},
			sdk.Section{Title: "Related", Lines: []sdk.Line{{{Text: "One:"}}}, Items: row("⟷", "030-invoices")},
		), `
No title,  no margin.

Depends On (Upstream):
  → 010-accounts [planned]

Related:
  One:
  ⟷ 030-invoices [planned]
`)
	}
}

func TestItemsWrapButCodeStaysWhole(t *testing.T) {
	line := sdk.Line{{Text: "To end the deadlock, please run "}, {Text: "tool remove first second third", Style: sdk.StyleCode}}
	rendertest.Expect(t, New(), report(24, sdk.Section{Items: []sdk.Item{{Mark: "1.", Text: line}}}), `
  1. To end the
     deadlock, please
     run
     tool remove first second third
`)
}

func sampleTable() sdk.Section {
	return sdk.Section{
		Columns: []sdk.Column{{Title: "Spec"}, {Title: "Title", Fit: sdk.FitShorten}, {Title: "Needs"}},
		Rows: [][]sdk.Span{
			{{Text: "a"}, {Text: "测试测试测试测试测试测试测试测试"}, {Text: "first-spec, second-spec, third-spec"}},
			{{Text: "b"}, {Text: "👩‍💻 short"}, {}},
		},
	}
}

func TestTitlesAreCutBeforeListsWrap(t *testing.T) {
	rendertest.Expect(t, New(), report(52, sampleTable()), `
Spec  Title                 Needs
────  ────────────────────  ────────────────────────
a     测试测试测试测试测…   first-spec, second-spec,
                            third-spec
b     👩‍💻 short
`)
}

func TestTablesFitAnyWidth(t *testing.T) {
	for width := 10; width < 90; width++ {
		for line := range strings.SplitSeq(rendertest.Output(t, New(), report(width, sampleTable())), "\n") {
			if safetext.Width(line) > width {
				t.Errorf("wider than %d: %q", width, line)
			}
		}
	}
}

func TestHugeCellPadsNoOtherRow(t *testing.T) {
	table := sampleTable()
	huge := strings.Repeat("x", 20_000)
	table.Rows[0][1].Text = huge
	if got := rendertest.Output(t, New(), report(0, table)); !strings.Contains(got, huge) || len(got) > len(huge)+300 {
		t.Errorf("%d bytes", len(got))
	}
}

func TestOnlyOurEscapesReachATerminal(t *testing.T) {
	request := report(0, sdk.Section{Lines: []sdk.Line{{{Text: "\x1b[2J", Style: sdk.StyleBad}}}})
	request.Color = true
	rendertest.Expect(t, New(), request, "\x1b[31m\\x1b[2J\x1b[0m\n")
}

func TestLinesKeepTheirIndentation(t *testing.T) {
	section := sdk.Section{Title: "Text"}
	for text := range strings.SplitSeq("- one\n  - two, which is rather long\n\n\tif  x {\n \t\ty()\n  ", "\n") {
		section.Lines = append(section.Lines, sdk.Line{{Text: text}})
	}
	const rest = "\n\n      if  x {\n          y()\n\n"
	rendertest.Expect(t, New(), report(0, section), "Text:\n  - one\n    - two, which is rather long"+rest)
	rendertest.Expect(t, New(), report(24, section), "Text:\n  - one\n    - two, which is\n    rather long"+rest)
}

func TestPunctuationStaysWithItsCode(t *testing.T) {
	line := sdk.Line{{Text: "It needs ("}, {Text: "020-payments", Style: sdk.StyleCode}, {Text: "), at src/billing/invoices/numbering.ts:12"}}
	rendertest.Expect(t, New(), report(22, sdk.Section{Lines: []sdk.Line{line}}), `
It needs
(020-payments), at
src/billing/invoices/
numbering.ts:12
`)
}

func TestItemsAndTablesFitCommonTerminals(t *testing.T) {
	sentence := sdk.Line{{Text: "an-id", Style: sdk.StyleCode}, {Text: strings.Repeat(" some 文字 and words", 20)}}
	section := sampleTable()
	section.Title = "All"
	section.Lines = []sdk.Line{sentence}
	section.Rows[0][1] = sentence[1]
	section.Rows[0][2] = sentence[1]
	for indent := range 12 {
		section.Items = append(section.Items, sdk.Item{Mark: "→", Text: sentence, Indent: indent})
	}
	for _, width := range []int{80, 120} {
		got := rendertest.Output(t, New(), report(width, section))
		for line := range strings.SplitSeq(got, "\n") {
			if safetext.Width(line) > width || strings.HasSuffix(line, " ") {
				t.Errorf("at %d: %q", width, line)
			}
		}
		if strings.Count(got, "words") < 20*(len(section.Items)+2) {
			t.Errorf("words are lost at %d:\n%s", width, got)
		}
	}
}
