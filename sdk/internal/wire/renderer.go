package wire

import (
	"errors"
	"io"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/codec"
)

// SendRenderRequest transmits a request in batches.
func SendRenderRequest(request *sdk.RenderRequest, transmit func(*codec.RenderBatch) error) error {
	result := request.Result
	picture := &request.Result.Picture
	out := &sender[codec.RenderBatch]{transmit: transmit}
	out.send(&codec.RenderBatch{Header: &codec.RenderHeader{RenderRequest: *request, Result: *result}})
	document := flattener{out: out}
	document.write("", result.Document)
	document.flush()
	for _, section := range result.Report {
		sendSection(out, section)
	}
	inBatches(out, picture.Nodes, func(batch *codec.RenderBatch, nodes []sdk.PictureNode) { batch.Nodes = nodes })
	inBatches(out, picture.Edges, func(batch *codec.RenderBatch, edges []sdk.PictureEdge) { batch.Edges = edges })
	inBatches(out, picture.Groups, func(batch *codec.RenderBatch, groups []sdk.Group) { batch.Groups = groups })
	inBatches(out, result.Diagnostics, func(batch *codec.RenderBatch, diagnostics []sdk.Diagnostic) { batch.Diagnostics = diagnostics })
	return out.err
}

// sendSection sends a section's head, and then its long lists as continuations.
func sendSection(out *sender[codec.RenderBatch], section sdk.Section) {
	head := section
	head.Lines = nil
	head.Items = nil
	head.Rows = nil
	out.send(&codec.RenderBatch{Report: []codec.Section{{Section: head}}})
	more := func(part sdk.Section) []codec.Section { return []codec.Section{{Section: part, Continues: true}} }
	inBatches(out, section.Lines, func(batch *codec.RenderBatch, lines []sdk.Line) { batch.Report = more(sdk.Section{Lines: lines}) })
	inBatches(out, section.Items, func(batch *codec.RenderBatch, items []sdk.Item) { batch.Report = more(sdk.Section{Items: items}) })
	inBatches(out, section.Rows, func(batch *codec.RenderBatch, rows [][]sdk.Span) { batch.Report = more(sdk.Section{Rows: rows}) })
}

// ReceiveRenderRequest joins batches in binary form until receive returns [io.EOF].
func ReceiveRenderRequest(receive func() ([]byte, error)) (*sdk.RenderRequest, error) {
	all := codec.RenderBatch{Header: &codec.RenderHeader{}}
	data, err := receive()
	for ; err == nil; data, err = receive() {
		if err := all.Unmarshal(data); err != nil {
			return nil, err
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	request := &all.Header.RenderRequest
	result := &all.Header.Result
	request.Result = result
	result.Diagnostics = all.Diagnostics
	result.Picture.Nodes = all.Nodes
	result.Picture.Edges = all.Edges
	result.Picture.Groups = all.Groups
	for _, part := range all.Report {
		if !part.Continues || len(result.Report) == 0 {
			result.Report = append(result.Report, part.Section)
			continue
		}
		last := &result.Report[len(result.Report)-1]
		last.Lines = append(last.Lines, part.Lines...)
		last.Items = append(last.Items, part.Items...)
		last.Columns = append(last.Columns, part.Columns...)
		last.Rows = append(last.Rows, part.Rows...)
	}
	result.Document, err = decodeDocument(all.Document)
	return request, err
}
