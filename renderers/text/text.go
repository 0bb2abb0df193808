// Package text renders a result's report for a terminal.
package text

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// New returns the renderer named "text".
func New() sdk.Renderer { return renderer{} }

type renderer struct{}

func (renderer) Describe() sdk.RendererInfo {
	return sdk.RendererInfo{
		Name:        "text",
		Description: "Lists and tables that fit the terminal",
		Uses:        sdk.ViewReport,
		Fence:       "text",
	}
}

func (renderer) Render(ctx context.Context, request *sdk.RenderRequest, to io.Writer) (*sdk.RenderReply, error) {
	p := printer{out: output.New(ctx, to), color: request.Color, width: max(request.Width, 0)}
	started := false
	for _, section := range request.Result.Report {
		if section.Title == "" && len(section.Lines)+len(section.Items)+len(section.Columns) == 0 {
			continue
		}
		if started {
			p.out.Line()
		}
		started = true
		p.section(section)
	}
	return p.out.Finish()
}

const (
	indentStep = 2
	// Deeper items share one margin, so that output stays linear.
	maxItemIndent = 200
	// With less room than this beside its margin, a line is left to the terminal.
	minFlowWidth = 10
)

type printer struct {
	out   *output.Writer
	color bool
	// width is 0 for no limit.
	width int
}

func (p *printer) section(section sdk.Section) {
	margin := 0
	if section.Title != "" {
		p.out.Line(plain.Bold.On(safetext.Clean(section.Title)+":", p.color))
		margin = indentStep
	}
	for _, line := range section.Lines {
		p.line(line, margin)
	}
	for _, item := range section.Items {
		p.item(item)
	}
	if len(section.Columns) > 0 {
		if len(section.Lines)+len(section.Items) > 0 {
			p.out.Line()
		}
		p.table(section, margin)
	}
}

// line keeps a line's own indentation, also on the lines that continue it.
func (p *printer) line(line sdk.Line, margin int) {
	if !slices.ContainsFunc(line, func(span sdk.Span) bool { return strings.TrimSpace(span.Text) != "" }) {
		p.out.Line()
		return
	}
	if columns, rest := output.Indentation(line[0].Text); columns > 0 {
		margin += columns
		line = slices.Clone(line)
		line[0].Text = rest
	}
	p.out.Spaces(margin)
	p.flow(line, margin)
}

func (p *printer) item(item sdk.Item) {
	margin := indentStep * (1 + min(max(item.Indent, 0), maxItemIndent))
	p.out.Spaces(margin)
	if mark := safetext.Clean(item.Mark); mark != "" {
		p.out.Text(mark, " ")
		margin += safetext.Width(mark) + 1
	}
	p.flow(item.Text, margin)
}

func (p *printer) span(text string, style sdk.Style) {
	p.out.Text(plain.PaintOf(style).On(text, p.color))
}
