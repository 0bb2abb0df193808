package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// reportSection is a section of the side panel, in which ids link to their nodes.
type reportSection struct {
	Title   string
	Lines   [][]reportSpan
	Items   []reportItem
	Columns []sdk.Column
	Rows    [][][]reportSpan
}

type reportItem struct {
	Mark   string
	Nested bool
	Text   []reportSpan
}

type reportSpan struct {
	Text   string
	Class  string
	IsNode bool
}

// linker is the set of ids in a picture.
type linker map[string]bool

func newReport(result *sdk.Result) []reportSection {
	ids := make(linker, len(result.Picture.Nodes))
	for _, node := range result.Picture.Nodes {
		ids[node.ID] = true
	}
	var sections []reportSection
	for _, section := range slices.Concat(result.Report, diagnosticsSection(result.Diagnostics)) {
		sections = append(sections, ids.section(section))
	}
	return sections
}

func (l linker) section(section sdk.Section) reportSection {
	linked := reportSection{Title: section.Title, Columns: section.Columns}
	for _, line := range section.Lines {
		linked.Lines = append(linked.Lines, l.spans(line...))
	}
	for _, item := range section.Items {
		linked.Items = append(linked.Items, reportItem{Mark: item.Mark, Nested: item.Indent > 0, Text: l.spans(item.Text...)})
	}
	for _, row := range section.Rows {
		cells := make([][]reportSpan, len(row))
		for i, cell := range row {
			cells[i] = l.spans(cell)
		}
		linked.Rows = append(linked.Rows, cells)
	}
	return linked
}

// spans links each span that is an id, and each id in a list of them.
func (l linker) spans(line ...sdk.Span) []reportSpan {
	var spans []reportSpan
	for _, span := range line {
		pieces := strings.Split(span.Text, ", ")
		if l[span.Text] || slices.ContainsFunc(pieces, func(piece string) bool { return !l[piece] && strings.Contains(piece, " ") }) {
			pieces = []string{span.Text}
		}
		for i, piece := range pieces {
			if i > 0 {
				spans = append(spans, reportSpan{Text: ", "})
			}
			class := classOf(span.Style)
			if !strings.Contains(piece, " ") && piece != "" {
				class += " word" // a table breaks it only if it is long
			}
			spans = append(spans, reportSpan{Text: piece, Class: class, IsNode: l[piece]})
		}
	}
	return spans
}

func classOf(style sdk.Style) string {
	switch style {
	case sdk.StyleCode:
		return "literal"
	case sdk.StyleMuted:
		return "muted"
	case sdk.StyleGood:
		return "good"
	case sdk.StyleWarning:
		return "warning"
	case sdk.StyleBad:
		return "bad"
	default:
		return ""
	}
}

// diagnosticsSection keeps the warnings with the page, whose reader never saw
// the terminal.
func diagnosticsSection(diagnostics []sdk.Diagnostic) []sdk.Section {
	if len(diagnostics) == 0 {
		return nil
	}
	styles := map[sdk.Severity]sdk.Style{sdk.SeverityError: sdk.StyleBad, sdk.SeverityWarning: sdk.StyleWarning}
	section := sdk.Section{Title: "Diagnostics"}
	for _, found := range diagnostics {
		place := found.File
		if found.Line > 0 {
			place = fmt.Sprintf("%s:%d", place, found.Line)
		}
		section.Items = append(section.Items, sdk.Item{Text: sdk.Line{
			{Text: string(found.Severity), Style: styles[found.Severity]},
			{Text: " " + found.Message + " "},
			{Text: place, Style: sdk.StyleMuted},
		}})
	}
	return []sdk.Section{section}
}
