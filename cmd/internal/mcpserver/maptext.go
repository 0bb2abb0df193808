package mcpserver

import (
	"bytes"
	"context"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/spectool/spectool/cmd/internal/ops"
	"github.com/spectool/spectool/cmd/internal/workspace"
)

// mapNote follows the text of a map that is cut, or that is not the stored one.
type mapNote struct {
	Source    string      `json:"source"`
	Truncated *truncation `json:"truncated,omitempty"`
	NextStep  string      `json:"next_step,omitempty"`
}

type truncation struct {
	Omitted    int `json:"omitted"`
	NextOffset int `json:"next_offset"`
}

// readMap gives the map as it is, with lines as its rows.
func readMap(ctx context.Context, session *ops.Session, given arguments) (*mcp.CallToolResult, error) {
	whole, source, err := session.MapText(ctx)
	if err != nil {
		return nil, err
	}
	wanted := windowOf(given)
	var page []byte
	total, end := 0, wanted.offset
	for line := range bytes.Lines(whole) {
		if total == end && wanted.admits(end-wanted.offset+1) && (len(page) == 0 || len(page)+len(line) <= mostBytes) {
			page, end = append(page, line...), end+1
		}
		total++
	}
	if err := wanted.check(total); err != nil {
		return nil, err
	}
	note := mapNote{Source: source}
	if end < total {
		note.Truncated = &truncation{Omitted: total - end, NextOffset: end}
		note.NextStep = fmt.Sprintf("Lines %d to %d of %d are shown. Call again with offset %d, or narrow with search_graph, get_file_symbols or trace_dependencies.",
			wanted.offset+1, end, total, end)
	}
	result := mcp.NewToolResultText(string(page))
	if note != (mapNote{Source: workspace.StoredMap}) {
		result.Content = append(result.Content, mcp.NewTextContent(indentedJSON(note)))
	}
	return result, nil
}
