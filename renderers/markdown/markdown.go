// Package markdown renders a result's report as GitHub Flavored Markdown that
// is also valid MDX.
package markdown

import (
	"context"
	"io"
	"strconv"
	"strings"

	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/sdk"
)

// New returns the renderer named "markdown".
func New() sdk.Renderer { return renderer{} }

type renderer struct{}

func (renderer) Describe() sdk.RendererInfo {
	return sdk.RendererInfo{
		Name:        "markdown",
		Description: "Headings, lists and tables, for a pull request or a docs page",
		Uses:        sdk.ViewReport,
		Fence:       "markdown",
	}
}

func (renderer) Render(ctx context.Context, request *sdk.RenderRequest, to io.Writer) (*sdk.RenderReply, error) {
	p := page{out: output.New(ctx, to)}
	for _, section := range request.Result.Report {
		if title := inline(sdk.Line{{Text: section.Title}}, inCell); title != "" {
			p.startBlock()
			p.out.Line("## ", title)
		}
		for _, line := range section.Lines {
			if text := inline(line, inBlock); text != "" {
				p.startBlock()
				p.out.Line(indentation(line), text)
			}
		}
		p.list(section.Items)
		p.table(section.Columns, section.Rows)
	}
	return p.out.Finish()
}

// Parsers drop or flatten lists that nest much deeper, so past this an item
// states its level.
const maxListLevel = 8

type page struct {
	out     *output.Writer
	started bool
}

func (p *page) startBlock() {
	if p.started {
		p.out.Line()
	}
	p.started = true
}

// indentation keeps a line's leading space, which Markdown would drop or take for code.
func indentation(line sdk.Line) string {
	columns, _ := output.Indentation(line[0].Text)
	return strings.Repeat("&nbsp;", columns)
}

func (p *page) list(items []sdk.Item) {
	if len(items) == 0 {
		return
	}
	p.startBlock()
	numbered := isNumbered(items)
	level := -1
	topMarkWidth := 0
	for _, item := range items {
		level = min(max(item.Indent, 0), level+1, maxListLevel)
		bullet := "-"
		lead := ""
		if item.Indent > maxListLevel {
			lead = "(level " + strconv.Itoa(item.Indent+1) + ") "
		}
		switch {
		case numbered && level == 0:
			bullet = item.Mark
		case item.Mark != "" && item.Mark != "-" && item.Mark != "•":
			lead += item.Mark + " "
		}
		if level == 0 {
			topMarkWidth = len(bullet) + 1
		} else {
			p.out.Spaces(topMarkWidth + 2*(level-1))
		}
		text := inline(append(sdk.Line{{Text: lead}}, item.Text...), inBlock)
		if text == "" {
			text = "&#32;" // A bare hyphen would underline the item above as a heading.
		}
		p.out.Line(bullet, " ", text)
	}
}

// isNumbered reports whether the top-level marks are those that Markdown would
// give the items itself.
func isNumbered(items []sdk.Item) bool {
	count := 0
	for i, item := range items {
		if i == 0 || item.Indent <= 0 {
			if count++; item.Mark != strconv.Itoa(count)+"." {
				return false
			}
		}
	}
	return true
}

func (p *page) table(columns []sdk.Column, rows [][]sdk.Span) {
	if len(columns) == 0 {
		return
	}
	p.startBlock()
	for _, column := range columns {
		p.out.Text("| ", inline(sdk.Line{{Text: column.Title}}, inCell), " ")
	}
	p.out.Line("|")
	for range columns {
		p.out.Text("| --- ")
	}
	p.out.Line("|")
	for _, row := range rows {
		for i := range columns {
			p.out.Text("| ", inline(row[min(i, len(row)):min(i+1, len(row))], inCell), " ")
		}
		p.out.Line("|")
	}
}
