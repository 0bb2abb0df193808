package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
)

type sectionData struct {
	Title   string       `json:"title,omitempty"`
	Lines   [][]spanData `json:"lines,omitempty"`
	Items   []itemData   `json:"items,omitempty"`
	Columns []string     `json:"columns,omitempty"`
	Rows    [][]spanData `json:"rows,omitempty"`
}

type itemData struct {
	Mark   string     `json:"mark,omitempty"`
	Nested bool       `json:"nested,omitempty"`
	Spans  []spanData `json:"spans"`
}

// spanData is a span's text and its class.
type spanData [2]string

// diagnosticData keeps a warning with the page, whose reader never saw the terminal.
type diagnosticData struct {
	Severity sdk.Severity `json:"severity"`
	Message  string       `json:"message"`
	File     string       `json:"file,omitempty"`
	Line     int          `json:"line,omitempty"`
	Node     string       `json:"node,omitempty"`
}

var classes = map[sdk.Style]string{
	sdk.StyleCode: "literal", sdk.StyleMuted: "muted", sdk.StyleGood: "good", sdk.StyleWarning: "warning", sdk.StyleBad: "bad",
}

func newReport(report []sdk.Section) []sectionData {
	sections := make([]sectionData, len(report))
	for i, section := range report {
		data := sectionData{Title: section.Title}
		for _, line := range section.Lines {
			if line = withoutFlags(line); len(line) > 0 {
				data.Lines = append(data.Lines, newSpans(line))
			}
		}
		for _, item := range section.Items {
			data.Items = append(data.Items, itemData{Mark: item.Mark, Nested: item.Indent > 0, Spans: newSpans(item.Text)})
		}
		for _, column := range section.Columns {
			data.Columns = append(data.Columns, column.Title)
		}
		for _, row := range section.Rows {
			data.Rows = append(data.Rows, newSpans(row))
		}
		sections[i] = data
	}
	return sections
}

var (
	flag = regexp.MustCompile(`(^|\s)--[a-z]|^spectool [a-z]`)
	// lastClause ends where a line's advice begins.
	lastClause = regexp.MustCompile(`^(.*\S)[;.] `)
)

// withoutFlags cuts a line before the clause that names a flag or a command of ours, which a page's reader cannot use.
func withoutFlags(line sdk.Line) sdk.Line {
	at := slices.IndexFunc(line, func(span sdk.Span) bool { return flag.MatchString(span.Text) })
	if at < 0 {
		return line
	}
	line = slices.Clone(line[:at+1])
	line[at].Text = line[at].Text[:flag.FindStringIndex(line[at].Text)[0]] + " "
	for i, span := range slices.Backward(line) {
		if kept := lastClause.FindStringSubmatch(span.Text); kept != nil {
			line[i].Text = kept[1] + "."
			return line[:i+1]
		} else if i > 0 && (strings.HasPrefix(span.Text, "; ") || strings.HasPrefix(span.Text, ". ")) {
			line[i].Text = "."
			return line[:i+1]
		}
	}
	return nil
}

func newSpans(spans []sdk.Span) []spanData {
	data := make([]spanData, len(spans))
	for i, span := range spans {
		data[i] = spanData{span.Text, classes[span.Style]}
	}
	return data
}

func newDiagnostics(diagnostics []sdk.Diagnostic) []diagnosticData {
	data := make([]diagnosticData, len(diagnostics))
	for i, found := range diagnostics {
		data[i] = diagnosticData{Severity: found.Severity, Message: found.Message, File: found.File, Line: found.Line, Node: found.Node}
	}
	return data
}
