package mcpserver

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// maxBytes is the most text in one result, unless one row alone is larger.
const maxBytes = 50_000

// reply turns one call's answer into its result. Its text alone, and its structured
// content alone, are each the whole page.
type reply struct {
	shared
	tool     tool
	opened   *engine.Workspace
	renderer sdk.RendererInfo
}

// rendered is a renderer's text, and the result behind it.
type rendered struct {
	text     []byte
	warnings []sdk.Diagnostic
	result   *sdk.Result
}

func (r *reply) pages() bool { return r.format == jsonRenderer || r.format == toonRenderer }

// check refuses a wrong choice of renderer before any work is done.
func (r *reply) check(ctx context.Context) error {
	renderer, err := r.opened.Renderer(ctx, engine.Output{Format: r.format})
	if err != nil {
		return err
	}
	if r.renderer = renderer.Describe(); r.renderer.Binary {
		return r.notText()
	}
	if !r.pages() && (r.offset > 0 || r.limit > 0 && !r.tool.hasLimit()) {
		return query.Errorf(query.Usage, "offset and limit page json and toon, not %s", r.format).Try(r.waysToShrink())
	}
	return nil
}

func (r *reply) notText() error {
	return query.Errorf(query.Usage, "the renderer %s writes bytes that are not text", r.format).
		Try("Choose another " + r.tool.formatParam() + ".")
}

func (r *reply) result(ctx context.Context, answer *query.Answer) (*mcp.CallToolResult, error) {
	whole, err := r.opened.Result(ctx, answer, r.renderer.Uses)
	if err != nil {
		return nil, err
	}
	show := r.showWhole
	if r.pages() && r.tool.Tool.Ranked {
		show = r.showRanked
	} else if r.pages() {
		show = r.showPage
	}
	shown, err := show(ctx, whole)
	if err != nil {
		return nil, err
	}
	// The document holds the diagnostics, and so does the report of some answers.
	if !r.pages() && (!answer.ListsDiagnostics || r.renderer.Uses != sdk.ViewReport) {
		shown.warnings = slices.Concat(shown.warnings, answer.Diagnostics)
	}
	result := mcp.NewToolResultText(string(shown.text))
	if len(shown.warnings) > 0 {
		result.Content = append(result.Content, mcp.NewTextContent(warningText(shown.warnings)))
	}
	if r.tool.isStructured() {
		result.RawStructuredContent, err = r.structured(ctx, answer, shown)
	}
	return result, err
}

// structured gives the page's document. For a renderer that does not page, that
// is the text too, beside the rows if they fit and else their counts.
func (r *reply) structured(ctx context.Context, answer *query.Answer, shown rendered) ([]byte, error) {
	if r.format == jsonRenderer {
		return shown.text, nil
	}
	if r.pages() {
		encoded, err := r.render(ctx, jsonRenderer, shown.result, 0)
		return encoded.text, err
	}
	whole, err := r.opened.Result(ctx, answer, sdk.ViewDocument)
	if err != nil {
		return nil, err
	}
	text := sdk.Field{Name: "text", Value: sdk.String(shown.text)}
	room := maxBytes + len(shown.text)
	if r.isBrief() {
		room = briefBytes
	}
	encoded, err := r.render(ctx, jsonRenderer, &sdk.Result{Document: append(slices.Clip(whole.Document), text)}, room)
	if errors.Is(err, engine.ErrTooLarge) {
		encoded, err = r.render(ctx, jsonRenderer, &sdk.Result{Document: append(summary(whole.Document), text)}, 0)
	}
	return encoded.text, err
}

func (r *reply) showWhole(ctx context.Context, whole *sdk.Result) (rendered, error) {
	shown, err := r.render(ctx, r.format, whole, maxBytes)
	if errors.Is(err, engine.ErrTooLarge) {
		return shown, query.Errorf(tooLarge, "the answer as %s is larger than %d KB, and cannot be cut", r.format, maxBytes/1000).
			Try(r.waysToShrink())
	}
	if err == nil && !utf8.Valid(shown.text) {
		return shown, r.notText()
	}
	return shown, err
}

func (r *reply) waysToShrink() string {
	paged := "Set " + r.tool.formatParam() + " to toon or json, which come in pages."
	if r.tool.Tool.Narrow == "" {
		return paged
	}
	return paged + " Or narrow the answer with " + r.tool.Tool.Narrow + "."
}

// showPage gives as many of the wanted rows as fit, and at least one.
func (r *reply) showPage(ctx context.Context, whole *sdk.Result) (rendered, error) {
	pages := paginate(whole.Document, r.tool.Tool.Conclusions)
	if err := r.window.check(pages.total); err != nil {
		return rendered{}, err
	}
	page := func(rows int) *sdk.Result {
		part := *whole
		part.Document = pages.page(r.offset, r.offset+rows, r.tool.Tool.Narrow)
		return &part
	}
	rows := pages.total - r.offset
	if !r.allows(rows) {
		rows = r.limit
	}
	if shown, err := r.render(ctx, r.format, page(rows), maxBytes); !errors.Is(err, engine.ErrTooLarge) {
		return shown, err
	}
	fitting, err := r.opened.Fit(ctx, min(rows, maxBytes), page, bound(r.format, maxBytes))
	if err != nil {
		return rendered{}, err
	}
	return r.render(ctx, r.format, page(max(fitting, min(rows, 1))), 0)
}

// bound allows a renderer some bytes, or any number if that is 0.
func bound(format string, bytes int) query.Bound {
	if format == jsonRenderer {
		return query.Bound{Format: format, Bytes: bytes, Options: map[string]string{"compact": "true"}}
	}
	return query.Bound{Format: format, Bytes: bytes}
}

// render fails with [engine.ErrTooLarge] past limit bytes, unless that is 0.
func (r *reply) render(ctx context.Context, format string, result *sdk.Result, limit int) (rendered, error) {
	text, warnings, err := r.opened.RenderWithin(ctx, result, bound(format, limit))
	if err != nil && ctx.Err() == nil && !errors.Is(err, engine.ErrTooLarge) {
		err = query.Errorf(query.SourceFailed, "%v", err)
	}
	return rendered{text: text, warnings: warnings, result: result}, err
}

// warningText is what the command line would print on standard error.
func warningText(warnings []sdk.Diagnostic) string {
	var lines []string
	for _, found := range report.Few(warnings) {
		lines = append(lines, shorten(report.Diagnostic(found, "\n  fix: ")))
	}
	if rest := len(warnings) - len(lines); rest > 0 {
		lines = append(lines, report.Count(rest, "more problem")+"; check lists all.")
	}
	return strings.Join(lines, "\n")
}
