package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/ops"
	"github.com/spectool/spectool/sdk"
)

const (
	// mostBytes is the most text in one result, unless one row alone is larger.
	mostBytes = 50_000
	// mostRepeatedBytes is the largest text that structured content repeats.
	mostRepeatedBytes = 16_000
	mostWarnings      = 6
)

var errFull = errors.New("the answer is too large")

// reply turns one call's answer into its result.
type reply struct {
	tool           tool
	window         window
	renderer, json sdk.Renderer
}

// rendered is a renderer's text, and the document behind it if there is one.
type rendered struct {
	text     []byte
	warnings []sdk.Diagnostic
	document sdk.Object
}

func (r *reply) rendererName() string { return r.renderer.Describe().Name }

func (r *reply) pages() bool {
	return r.rendererName() == jsonRenderer || r.rendererName() == toonRenderer
}

func (r *reply) result(ctx context.Context, answer *ops.Answer) (*mcp.CallToolResult, error) {
	uses := r.renderer.Describe().Uses
	whole := answer.Result(uses)
	show := r.showWhole
	if r.pages() {
		show = r.showPage
	}
	shown, err := show(ctx, whole)
	if err != nil {
		return nil, err
	}
	result := mcp.NewToolResultText(string(shown.text))
	// The document holds the diagnostics, and so does the report of some answers.
	if !r.pages() && (!answer.ListsDiagnostics || uses != sdk.ViewReport) {
		shown.warnings = slices.Concat(shown.warnings, answer.Diagnostics)
	}
	if len(shown.warnings) > 0 {
		result.Content = append(result.Content, mcp.NewTextContent(warningText(shown.warnings)))
	}
	if r.tool.returns == "" {
		return result, nil
	}
	if shown.document == nil {
		shown.document = answer.Result(sdk.ViewDocument).Document
	}
	result.RawStructuredContent, err = r.structured(ctx, shown)
	return result, err
}

func (r *reply) structured(ctx context.Context, shown rendered) ([]byte, error) {
	if r.rendererName() == jsonRenderer && len(shown.text) <= mostRepeatedBytes {
		return shown.text, nil
	}
	// Some clients show their model nothing but the structured content.
	step := "The rows are in the text content. If you cannot see it, ask for json with a limit of about 40."
	brief, err := render(ctx, r.json, &sdk.Result{Document: withNextStep(summary(shown.document), step)}, 0)
	return brief.text, err
}

func (r *reply) showWhole(ctx context.Context, whole *sdk.Result) (rendered, error) {
	shown, err := render(ctx, r.renderer, whole, mostBytes)
	if errors.Is(err, errFull) {
		return shown, fault.New(tooLarge, "the answer as %s is larger than %d KB, and cannot be cut", r.rendererName(), mostBytes/1000).Try(r.waysToShrink())
	}
	if err == nil && !utf8.Valid(shown.text) {
		return shown, fault.New(fault.Usage, "the renderer %s writes bytes that are not text", r.rendererName()).Try("Choose another " + r.tool.rendererParameter() + ".")
	}
	return shown, err
}

func (r *reply) waysToShrink() string {
	paged := "Set " + r.tool.rendererParameter() + " to toon or json, which come in pages."
	if r.tool.narrow == "" {
		return paged
	}
	return paged + " Or narrow the answer with " + r.tool.narrow + "."
}

// showPage gives as many of the wanted rows as fit, and at least one.
func (r *reply) showPage(ctx context.Context, whole *sdk.Result) (rendered, error) {
	total := totalRows(whole.Document)
	if err := r.window.check(total); err != nil {
		return rendered{}, err
	}
	show := func(rows, most int) (rendered, error) {
		part := *whole
		part.Document = page(whole.Document, r.window.offset, r.window.offset+rows, r.tool.narrow)
		return render(ctx, r.renderer, &part, most)
	}
	rows := total - r.window.offset
	if !r.window.admits(rows) {
		rows = r.window.limit
	}
	if shown, err := show(rows, mostBytes); !errors.Is(err, errFull) {
		return shown, err
	}
	fitting := sort.Search(min(rows, mostBytes), func(fewer int) bool {
		_, err := show(fewer+1, mostBytes)
		return err != nil
	})
	return show(max(fitting, min(rows, 1)), 0)
}

// render fails with errFull past most bytes, unless most is 0.
func render(ctx context.Context, renderer sdk.Renderer, result *sdk.Result, most int) (rendered, error) {
	out := &boundedBuffer{most: most}
	said, err := renderer.Render(ctx, &sdk.RenderRequest{Result: result}, out)
	switch {
	case ctx.Err() != nil:
		return rendered{}, ctx.Err()
	case out.full:
		return rendered{}, errFull
	case err != nil:
		return rendered{}, fault.New(fault.SourceFailed, "%v", err)
	}
	shown := rendered{text: out.text, document: result.Document}
	if said != nil {
		shown.warnings = said.Diagnostics
	}
	return shown, nil
}

// boundedBuffer stops a renderer as soon as its output is known to be too large.
type boundedBuffer struct {
	text []byte
	most int
	full bool
}

func (b *boundedBuffer) Write(data []byte) (int, error) {
	if b.full = b.full || b.most > 0 && len(b.text)+len(data) > b.most; b.full {
		return 0, errFull
	}
	b.text = append(b.text, data...)
	return len(data), nil
}

// warningText is what the CLI would print on standard error.
func warningText(warnings []sdk.Diagnostic) string {
	var lines []string
	for _, found := range warnings[:min(len(warnings), mostWarnings)] {
		line := fmt.Sprintf("%s: %s: %s [%s]", ops.Place(found.File, found.Line), found.Severity, found.Message, found.Code)
		if found.Fix != "" {
			line += "\n  fix: " + found.Fix
		}
		lines = append(lines, shortened(inToolTerms(strings.TrimPrefix(line, ": "))))
	}
	if rest := len(warnings) - mostWarnings; rest > 0 {
		lines = append(lines, ops.Count(rest, "more problem")+"; check lists all.")
	}
	return strings.Join(lines, "\n")
}
