package wire

import (
	"errors"
	"io"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/pb"
)

// EncodeRendererInfo returns the message for a renderer's description.
func EncodeRendererInfo(info sdk.RendererInfo) *pb.RendererInfo {
	return &pb.RendererInfo{
		Name: info.Name, Version: info.Version, Description: info.Description, Options: each(info.Options, encodeOption),
		Uses: uint32(info.Uses), Fence: info.Fence,
	}
}

// DecodeRendererInfo undoes [EncodeRendererInfo].
func DecodeRendererInfo(info *pb.RendererInfo) sdk.RendererInfo {
	return sdk.RendererInfo{
		Name: info.Name, Version: info.Version, Description: info.Description, Options: each(info.Options, decodeOption),
		Uses: sdk.Views(info.Uses), Fence: info.Fence,
	}
}

// SendRenderRequest transmits a request in batches.
func SendRenderRequest(request *sdk.RenderRequest, transmit func(*pb.RenderBatch) error) error {
	result, picture := request.Result, &request.Result.Picture
	out := &sender[*pb.RenderBatch]{transmit: transmit}
	out.send(&pb.RenderBatch{Header: &pb.RenderHeader{
		Question: result.Question, Options: request.Options, Color: request.Color, Width: int64(request.Width),
		Picture: &pb.Picture{
			Title: picture.Title, Staged: picture.Staged, Direction: string(picture.Direction),
			Highlight: picture.Highlight, Notes: picture.Notes,
		},
	}})
	document := flattener{out: out}
	document.write("", result.Document)
	document.flush()
	for _, section := range result.Report {
		sendSection(out, section)
	}
	inBatches(out, picture.Nodes, func(nodes []sdk.PictureNode) *pb.RenderBatch {
		return &pb.RenderBatch{Nodes: each(nodes, encodePictureNode)}
	})
	inBatches(out, picture.Edges, func(edges []sdk.PictureEdge) *pb.RenderBatch {
		return &pb.RenderBatch{Edges: each(edges, encodePictureEdge)}
	})
	inBatches(out, picture.Groups, func(groups []sdk.Group) *pb.RenderBatch {
		return &pb.RenderBatch{Groups: each(groups, encodeGroup)}
	})
	inBatches(out, result.Diagnostics, func(diagnostics []sdk.Diagnostic) *pb.RenderBatch {
		return &pb.RenderBatch{Diagnostics: EncodeDiagnostics(diagnostics)}
	})
	return out.err
}

// ReceiveRenderRequest joins batches until receive returns [io.EOF].
func ReceiveRenderRequest(receive func() (*pb.RenderBatch, error)) (*sdk.RenderRequest, error) {
	result := &sdk.Result{}
	request, picture := &sdk.RenderRequest{Result: result}, &result.Picture
	var document []*pb.Value
	for {
		batch, err := receive()
		if errors.Is(err, io.EOF) {
			result.Document, err = decodeDocument(document)
			return request, err
		} else if err != nil {
			return nil, err
		}
		if header := batch.Header; header != nil {
			request.Options, request.Color, request.Width = header.Options, header.Color, int(header.Width)
			result.Question = header.Question
			picture.Title, picture.Staged = header.Picture.GetTitle(), header.Picture.GetStaged()
			picture.Highlight, picture.Notes = header.Picture.GetHighlight(), header.Picture.GetNotes()
			picture.Direction = sdk.Direction(header.Picture.GetDirection())
		}
		document = append(document, batch.Document...)
		for _, section := range batch.Report {
			result.Report = addSection(result.Report, section)
		}
		picture.Nodes = append(picture.Nodes, each(batch.Nodes, decodePictureNode)...)
		picture.Edges = append(picture.Edges, each(batch.Edges, decodePictureEdge)...)
		picture.Groups = append(picture.Groups, each(batch.Groups, decodeGroup)...)
		result.Diagnostics = append(result.Diagnostics, DecodeDiagnostics(batch.Diagnostics)...)
	}
}

func encodePictureNode(node sdk.PictureNode) *pb.PictureNode {
	return &pb.PictureNode{
		Id: node.ID, Kind: string(node.Kind), Title: node.Title, Status: node.Status, State: string(node.State),
		Readiness: string(node.Readiness), Source: node.Source, Project: node.Project, File: node.File, Line: int64(node.Line),
		Area: node.Area, Priority: node.Priority, Tags: node.Tags, Group: int64(node.Group), Focus: node.Focus, Highlighted: node.Highlighted,
	}
}

func decodePictureNode(node *pb.PictureNode) sdk.PictureNode {
	return sdk.PictureNode{
		ID: node.Id, Kind: sdk.NodeKind(node.Kind), Title: node.Title, Status: node.Status, State: sdk.State(node.State),
		Readiness: sdk.Readiness(node.Readiness), Source: node.Source, Project: node.Project, File: node.File, Line: int(node.Line),
		Area: node.Area, Priority: node.Priority, Tags: node.Tags, Group: int(node.Group), Focus: node.Focus, Highlighted: node.Highlighted,
	}
}

func encodePictureEdge(edge sdk.PictureEdge) *pb.PictureEdge {
	return &pb.PictureEdge{
		From: int64(edge.From), To: int64(edge.To), Kind: string(edge.Kind), Role: pb.Role(edge.Role), Marks: uint32(edge.Marks),
		Count: int64(edge.Count), Highlighted: edge.Highlighted, InCycle: edge.InCycle, Cut: edge.Cut,
	}
}

func decodePictureEdge(edge *pb.PictureEdge) sdk.PictureEdge {
	return sdk.PictureEdge{
		From: int(edge.From), To: int(edge.To), Kind: sdk.EdgeKind(edge.Kind), Role: decodeRole(edge.Role), Marks: sdk.Marks(edge.Marks),
		Count: int(edge.Count), Highlighted: edge.Highlighted, InCycle: edge.InCycle, Cut: edge.Cut,
	}
}

func encodeGroup(group sdk.Group) *pb.Group { return &pb.Group{Title: group.Title, Alert: group.Alert} }

func decodeGroup(group *pb.Group) sdk.Group { return sdk.Group{Title: group.Title, Alert: group.Alert} }
