package affected

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spectool/spectool/sdk"
)

// The brief report has at most 40 lines and 8 KB. The engine may put a line on what could not be read before it.
const (
	maxLines = 38
	maxBytes = 7200
	// maxSpan and maxTitle are in characters.
	maxSpan  = 200
	maxTitle = 60
)

// fitted returns the report with the most rows, up to a number, that is short enough as text and as Markdown.
func fitted(rows int, build func(rows int) []sdk.Section) []sdk.Section {
	rows = min(rows, maxLines)
	for width := maxSpan; ; {
		sections := clipped(build(rows), width)
		if lines, bytes := size(sections); lines <= maxLines && bytes <= maxBytes {
			return sections
		}
		if rows > 1 {
			rows--
		} else {
			width /= 2
		}
	}
}

func clipped(sections []sdk.Section, width int) []sdk.Section {
	for _, section := range sections {
		for _, line := range section.Lines {
			for at := range line {
				line[at].Text = clip(line[at].Text, width)
			}
		}
		for _, row := range section.Rows {
			for at := range row {
				row[at].Text = clip(row[at].Text, width)
				if section.Columns[at].Fit == sdk.FitShorten {
					row[at].Text = clip(row[at].Text, maxTitle)
				}
			}
		}
	}
	return sections
}

func clip(text string, width int) string {
	if utf8.RuneCountInString(text) <= width {
		return text
	}
	return strings.TrimSpace(string([]rune(text)[:width-1])) + "…"
}

// size gives the lines of Markdown, which has more than text, and an upper bound on the bytes of either.
func size(sections []sdk.Section) (lines, bytes int) {
	const titleLines, tableLines, markup, ruleBytes = 2, 3, 6, len("─")
	text, markdown := 0, 0
	for _, section := range sections {
		if section.Title != "" {
			lines += titleLines + tableLines + len(section.Rows)
		}
		lines += 2 * len(section.Lines)
		text, markdown = text+len(section.Title)+markup, markdown+len(section.Title)+markup
		for _, line := range section.Lines {
			for _, span := range line {
				text, markdown = text+escapedSize(span.Text), markdown+escapedSize(span.Text)+markup
			}
		}
		for at, column := range section.Columns {
			widest := len(column.Title)
			for _, row := range section.Rows {
				widest, markdown = max(widest, len(row[at].Text)), markdown+escapedSize(row[at].Text)+markup
				text += escapedSize(row[at].Text) - len(row[at].Text)
			}
			text, markdown = text+(widest+2)*(len(section.Rows)+1+ruleBytes), markdown+len(column.Title)+2*markup
		}
	}
	return lines - 1, max(text, markdown)
}

// escapedSize allows for each character that a renderer may escape or replace.
func escapedSize(text string) int {
	const longestEscape = len("&#123;")
	size := len(text)
	for _, char := range text {
		if !unicode.IsLetter(char) && !unicode.IsDigit(char) && !strings.ContainsRune(" .,/-", char) {
			size += longestEscape
		}
	}
	return size
}

func plainText(line sdk.Line) string {
	var text strings.Builder
	for _, span := range line {
		text.WriteString(span.Text)
	}
	return text.String()
}
