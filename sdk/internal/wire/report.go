package wire

import (
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/pb"
)

// sendSection sends a section's head, and then its long lists as continuations.
func sendSection(out *sender[*pb.RenderBatch], section sdk.Section) {
	batch := func(part *pb.Section) *pb.RenderBatch { return &pb.RenderBatch{Report: []*pb.Section{part}} }
	out.send(batch(&pb.Section{Title: section.Title, Columns: each(section.Columns, func(column sdk.Column) *pb.Column {
		return &pb.Column{Title: column.Title, Fit: pb.Fit(column.Fit)}
	})}))
	inBatches(out, section.Lines, func(lines []sdk.Line) *pb.RenderBatch {
		return batch(&pb.Section{Continues: true, Lines: each(lines, encodeLine)})
	})
	inBatches(out, section.Items, func(items []sdk.Item) *pb.RenderBatch {
		return batch(&pb.Section{Continues: true, Items: each(items, func(item sdk.Item) *pb.Item {
			return &pb.Item{Mark: item.Mark, Text: each(item.Text, encodeSpan), Indent: int64(item.Indent)}
		})})
	})
	inBatches(out, section.Rows, func(rows [][]sdk.Span) *pb.RenderBatch {
		return batch(&pb.Section{Continues: true, Rows: each(rows, encodeLine)})
	})
}

func addSection(report []sdk.Section, part *pb.Section) []sdk.Section {
	if !part.Continues || len(report) == 0 {
		report = append(report, sdk.Section{Title: part.Title})
	}
	section := &report[len(report)-1]
	section.Lines = append(section.Lines, each(part.Lines, decodeLine[sdk.Line])...)
	section.Rows = append(section.Rows, each(part.Rows, decodeLine[[]sdk.Span])...)
	for _, item := range part.Items {
		section.Items = append(section.Items, sdk.Item{Mark: item.Mark, Text: each(item.Text, decodeSpan), Indent: int(item.Indent)})
	}
	for _, column := range part.Columns {
		section.Columns = append(section.Columns, sdk.Column{Title: column.Title, Fit: sdk.Fit(column.Fit)})
	}
	return report
}

func encodeLine[Spans ~[]sdk.Span](line Spans) *pb.Line {
	return &pb.Line{Spans: each(line, encodeSpan)}
}

func decodeLine[Spans ~[]sdk.Span](line *pb.Line) Spans { return each(line.Spans, decodeSpan) }

func encodeSpan(span sdk.Span) *pb.Span {
	return &pb.Span{Text: span.Text, Style: pb.Style(span.Style)}
}

func decodeSpan(span *pb.Span) sdk.Span {
	return sdk.Span{Text: span.Text, Style: sdk.Style(span.Style)}
}
