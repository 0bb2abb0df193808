package text

import (
	"strings"

	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

const (
	columnGap = 2
	// With no width to fit, a cell wider than this overruns its column instead
	// of padding every other row.
	maxAlignedWidth = 100
	// Columns are cut to these widths before any is made narrower still.
	shortenedWidth = 20
	wrappedWidth   = 16
	// A wide character needs two columns.
	narrowestWidth = 2
)

type table struct {
	*printer
	columns []sdk.Column
	widths  []int
	margin  int
	// unwritten holds what is left of each cell of the current row.
	unwritten []string
}

func (p *printer) table(section sdk.Section, margin int) {
	t := table{printer: p, columns: section.Columns, margin: margin, unwritten: make([]string, len(section.Columns))}
	heading := make([]sdk.Span, len(t.columns))
	for i, column := range t.columns {
		heading[i].Text = column.Title
	}
	t.widths = make([]int, len(t.columns))
	t.measure(heading)
	for _, row := range section.Rows {
		t.measure(row)
	}
	if p.width > 0 {
		t.fit()
	}
	t.row(heading, func(sdk.Style) plain.Paint { return plain.Bold })
	rule := make([]sdk.Span, len(t.columns))
	for i, width := range t.widths {
		rule[i] = sdk.Span{Text: strings.Repeat("─", width), Style: sdk.StyleMuted}
	}
	t.row(rule, plain.PaintOf)
	for _, row := range section.Rows {
		t.row(row, plain.PaintOf)
	}
}

func (t *table) measure(row []sdk.Span) {
	for i, cell := range row[:min(len(row), len(t.columns))] {
		width := safetext.Width(safetext.Clean(cell.Text))
		if t.width > 0 || width <= maxAlignedWidth {
			t.widths[i] = max(t.widths[i], width)
		}
	}
}

// fit narrows the widest columns first, and those that may be cut before the rest.
func (t *table) fit() {
	excess := t.margin + columnGap*(len(t.widths)-1) - t.width
	for i := range t.widths {
		t.widths[i] = min(t.widths[i], t.width)
		excess += t.widths[i]
	}
	narrow := func(floor int, onlyShortened bool) {
		for ; excess > 0; excess-- {
			widest := -1
			for i, width := range t.widths {
				allowed := !onlyShortened || t.columns[i].Fit == sdk.FitShorten
				if allowed && width > floor && (widest < 0 || width >= t.widths[widest]) {
					widest = i
				}
			}
			if widest < 0 {
				return
			}
			t.widths[widest]--
		}
	}
	narrow(shortenedWidth, true)
	narrow(wrappedWidth, false)
	narrow(narrowestWidth, false)
}

func (t *table) row(row []sdk.Span, paint func(sdk.Style) plain.Paint) {
	row = row[:min(len(row), len(t.columns))]
	for i, cell := range row {
		if t.width > 0 && t.columns[i].Fit == sdk.FitShorten {
			t.unwritten[i] = safetext.Shorten(cell.Text, t.widths[i])
		} else {
			t.unwritten[i] = safetext.Clean(cell.Text)
		}
	}
	for more := true; more; {
		more = false
		// Padding is written only before text, so no line ends in spaces.
		padding := t.margin
		for i, cell := range row {
			text := t.unwritten[i]
			rest := ""
			if t.width > 0 {
				text, rest = plain.Break(text, t.widths[i])
			}
			t.unwritten[i] = rest
			more = more || rest != ""
			if text != "" {
				t.out.Spaces(padding)
				t.out.Text(paint(cell.Style).On(text, t.color))
				padding = 0
			}
			padding += max(t.widths[i]-safetext.Width(text), 0) + columnGap
		}
		t.out.Line()
	}
}
