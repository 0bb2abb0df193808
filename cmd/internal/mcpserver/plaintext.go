package mcpserver

import (
	"bytes"
	"context"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/spectool/spectool/cmd/internal/codemap"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// plainText gives an answer's text as it is, with lines as its rows. The document
// follows if the text is cut, has warnings, or is not what a file holds.
func (r *reply) plainText(ctx context.Context, answer *query.Answer) (*mcp.CallToolResult, error) {
	var text []byte
	total := 0
	end := r.offset
	for line := range bytes.Lines(answer.Text()) {
		if total == end && r.allows(end-r.offset+1) && (len(text) == 0 || len(text)+len(line) <= maxBytes) {
			text = append(text, line...)
			end++
		}
		total++
	}
	if err := r.window.check(total); err != nil {
		return nil, err
	}
	result := mcp.NewToolResultText(string(text))
	note := answer.Document()
	origin, _ := answer.Result.(codemap.TextResult)
	if end == total && len(answer.Diagnostics) == 0 && origin.Stored {
		return result, nil
	}
	if len(answer.Diagnostics) > 0 {
		whole, err := r.opened.Result(ctx, answer, sdk.ViewDocument)
		if err != nil {
			return nil, err
		}
		note = whole.Document
	}
	if end < total {
		step := fmt.Sprintf("Lines %d to %d of %d are shown. Call again with offset %d, or narrow with %s.", r.offset+1, end, total, end,
			r.tool.Tool.Narrow)
		note = append(note, truncation{Omitted: total - end, NextOffset: end}.field(), sdk.Field{Name: "next_step", Value: sdk.String(step)})
	}
	encoded, err := r.render(ctx, jsonRenderer, &sdk.Result{Document: note}, 0)
	result.Content = append(result.Content, mcp.NewTextContent(string(encoded.text)))
	return result, err
}
