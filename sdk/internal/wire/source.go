package wire

import (
	"math"
	"slices"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/pb"
)

// EncodeSourceInfo returns the message for a source's description.
func EncodeSourceInfo(info sdk.SourceInfo) *pb.SourceInfo {
	return &pb.SourceInfo{
		Name: info.Name, Version: info.Version, Description: info.Description, Options: each(info.Options, encodeOption),
		Markers: info.Markers, Provides: uint32(info.Provides), ReadsInput: info.ReadsInput,
	}
}

// DecodeSourceInfo undoes [EncodeSourceInfo].
func DecodeSourceInfo(info *pb.SourceInfo) sdk.SourceInfo {
	return sdk.SourceInfo{
		Name: info.Name, Version: info.Version, Description: info.Description, Options: each(info.Options, decodeOption),
		Markers: info.Markers, Provides: sdk.Content(info.Provides), ReadsInput: info.ReadsInput,
	}
}

// EncodeLoadRequest returns the message for a request.
func EncodeLoadRequest(request *sdk.LoadRequest) *pb.LoadRequest {
	message := &pb.LoadRequest{
		Root: request.Root, Want: uint32(request.Want), Options: request.Options, Confine: request.Confine,
		Limits: make(map[string]int64, len(request.Limits)), WantProgress: request.Progress != nil,
	}
	for limit, value := range request.Limits {
		message.Limits[string(limit)] = int64(value)
	}
	if request.Input != nil {
		message.Input = &pb.Input{Name: request.Input.Name, Data: request.Input.Data}
	}
	return message
}

// DecodeLoadRequest undoes [EncodeLoadRequest]. The request gets progress if
// its sender wants any.
func DecodeLoadRequest(message *pb.LoadRequest, progress func(done, total int)) *sdk.LoadRequest {
	request := &sdk.LoadRequest{
		Root: message.Root, Want: sdk.Content(message.Want), Options: message.Options, Confine: message.Confine,
		Limits: make(sdk.Limits, len(message.Limits)),
	}
	for limit, value := range message.Limits {
		request.Limits[sdk.Limit(limit)] = int(value)
	}
	if message.Input != nil {
		request.Input = &sdk.Input{Name: message.Input.Name, Data: message.Input.Data}
	}
	if message.WantProgress {
		request.Progress = progress
	}
	return request
}

// SendLoadReply transmits a reply in batches.
func SendLoadReply(reply *sdk.LoadReply, transmit func(*pb.LoadBatch) error) error {
	out := &sender[*pb.LoadBatch]{transmit: transmit}
	out.send(&pb.LoadBatch{Matching: &pb.Matching{LastSegment: reply.Matching.LastSegment, Loose: reply.Matching.Loose}})
	inBatches(out, reply.Nodes, func(nodes []sdk.Node) *pb.LoadBatch { return &pb.LoadBatch{Nodes: each(nodes, encodeNode)} })
	inBatches(out, reply.Edges, func(edges []sdk.Edge) *pb.LoadBatch { return &pb.LoadBatch{Edges: each(edges, encodeEdge)} })
	inBatches(out, reply.Diagnostics, func(diagnostics []sdk.Diagnostic) *pb.LoadBatch {
		return &pb.LoadBatch{Diagnostics: EncodeDiagnostics(diagnostics)}
	})
	inBatches(out, reply.Read, func(paths []string) *pb.LoadBatch { return &pb.LoadBatch{Read: paths} })
	return out.err
}

// LoadReplyBuilder joins the batches of a reply.
type LoadReplyBuilder struct {
	// Nodes and edges are large, so they are copied together once, at the end.
	nodes [][]sdk.Node
	edges [][]sdk.Edge
	reply sdk.LoadReply
}

// Add takes the next batch.
func (b *LoadReplyBuilder) Add(batch *pb.LoadBatch) {
	b.nodes = append(b.nodes, each(batch.Nodes, decodeNode))
	b.edges = append(b.edges, each(batch.Edges, decodeEdge))
	b.reply.Diagnostics = append(b.reply.Diagnostics, DecodeDiagnostics(batch.Diagnostics)...)
	b.reply.Read = append(b.reply.Read, batch.Read...)
	if batch.Matching != nil {
		b.reply.Matching = sdk.Matching{LastSegment: batch.Matching.LastSegment, Loose: batch.Matching.Loose}
	}
}

// Reply returns what the batches held.
func (b *LoadReplyBuilder) Reply() *sdk.LoadReply {
	reply := b.reply
	reply.Nodes, reply.Edges = slices.Concat(b.nodes...), slices.Concat(b.edges...)
	return &reply
}

func encodeNode(node sdk.Node) *pb.Node {
	return &pb.Node{
		Id: node.ID, Kind: string(node.Kind), Title: node.Title, Status: node.Status, State: string(node.State),
		File: node.File, Line: int64(node.Line), Aliases: node.Aliases, Nicknames: node.Nicknames, Tags: node.Tags,
		Priority: node.Priority, Urgency: int64(node.Urgency), Area: node.Area,
		Hold: node.Hold, Unreadable: node.Unreadable, Ignored: node.Ignored,
		Symbols: each(node.Symbols, func(s sdk.Symbol) *pb.Symbol {
			return &pb.Symbol{Name: s.Name, Kind: s.Kind, Context: s.Context, Line: int64(s.Line)}
		}),
		Attributes: each(node.Attributes, func(a sdk.Attribute) *pb.Attribute {
			return &pb.Attribute{Name: a.Name, Value: a.Value}
		}),
	}
}

func decodeNode(node *pb.Node) sdk.Node {
	return sdk.Node{
		ID: node.Id, Kind: sdk.NodeKind(node.Kind), Title: node.Title, Status: node.Status, State: sdk.State(node.State),
		File: node.File, Line: int(node.Line), Aliases: node.Aliases, Nicknames: node.Nicknames, Tags: node.Tags,
		Priority: node.Priority, Urgency: int(node.Urgency), Area: node.Area,
		Hold: node.Hold, Unreadable: node.Unreadable, Ignored: node.Ignored,
		Symbols: each(node.Symbols, func(s *pb.Symbol) sdk.Symbol {
			return sdk.Symbol{Name: s.Name, Kind: s.Kind, Context: s.Context, Line: int(s.Line)}
		}),
		Attributes: each(node.Attributes, func(a *pb.Attribute) sdk.Attribute {
			return sdk.Attribute{Name: a.Name, Value: a.Value}
		}),
	}
}

func encodeEdge(edge sdk.Edge) *pb.Edge {
	return &pb.Edge{
		From: edge.From, To: edge.To, Kind: string(edge.Kind), Role: pb.Role(edge.Role), Marks: uint32(edge.Marks),
		File: edge.File, Line: int64(edge.Line), Remove: edge.Remove,
	}
}

func decodeEdge(edge *pb.Edge) sdk.Edge {
	return sdk.Edge{
		From: edge.From, To: edge.To, Kind: sdk.EdgeKind(edge.Kind), Role: decodeRole(edge.Role), Marks: sdk.Marks(edge.Marks),
		File: edge.File, Line: int(edge.Line), Remove: edge.Remove,
	}
}

// decodeRole keeps a number that is out of range from wrapping round to a valid role.
func decodeRole(role pb.Role) sdk.Role { return sdk.Role(min(uint32(role), math.MaxUint8)) }
