package mcpserver

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"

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
			end = end + 1
		}
		total++
	}
	if err := r.window.check(total); err != nil {
		return nil, err
	}
	result := mcp.NewToolResultText(string(text))
	note := answer.Document()
	source, _ := query.Field[sdk.String](note, "source")
	if end == total && len(answer.Diagnostics) == 0 && r.isStored(string(source)) {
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

func (r *reply) isStored(name string) bool {
	return slices.ContainsFunc(r.opened.Layout().Projects, func(project query.Project) bool {
		return slices.ContainsFunc(project.Sources, func(source sdk.SourceInfo) bool {
			return source.Name == name && source.Freshness == sdk.Stored
		})
	})
}
