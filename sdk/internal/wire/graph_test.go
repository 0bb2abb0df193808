package wire

import (
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/pb"
)

// generated is the reference: the reply as the generated code would carry it.
func generated(reply *sdk.LoadReply) *pb.LoadBatch {
	return &pb.LoadBatch{
		Nodes: each(reply.Nodes, generatedNode), Edges: each(reply.Edges, generatedEdge), Diagnostics: EncodeDiagnostics(reply.Diagnostics),
		Read: reply.Read, Matching: &pb.Matching{LastSegment: reply.Matching.LastSegment, Loose: reply.Matching.Loose},
	}
}

func generatedNode(node sdk.Node) *pb.Node {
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

func generatedEdge(edge sdk.Edge) *pb.Edge {
	return &pb.Edge{
		From: edge.From, To: edge.To, Kind: string(edge.Kind), Role: pb.Role(edge.Role), Marks: uint32(edge.Marks),
		File: edge.File, Line: int64(edge.Line), Remove: edge.Remove,
	}
}

func TestGraphEncodingIsThatOfTheProtoFile(t *testing.T) {
	reply := filled[*sdk.LoadReply](t)
	reply.Nodes = append(reply.Nodes, sdk.Node{Urgency: -1, Tags: []string{"", "a"}, Unreadable: true, Symbols: []sdk.Symbol{{}}})
	joined := &pb.LoadBatch{}
	if err := SendLoadReply(reply, func(batch *pb.LoadBatch) error { proto.Merge(joined, crossed(t, batch)); return nil }); err != nil {
		t.Fatal(err)
	}
	if want := generated(reply); !proto.Equal(joined, want) {
		t.Errorf("sent %v\nwant %v", joined, want)
	}
	var builder LoadReplyBuilder
	add(t, &builder, generated(reply))
	same(t, reply, finish(t, &builder))
}

func FuzzGraphDecoding(f *testing.F) {
	seed, _ := proto.Marshal(generated(&sdk.LoadReply{
		Nodes: []sdk.Node{{ID: "a", Line: 1, Tags: []string{"x", "y"}, Symbols: []sdk.Symbol{{Name: "f"}}}},
		Edges: []sdk.Edge{{From: "a", Role: 1, Remove: []string{"rm"}}}, Read: []string{"a.md"},
	}))
	f.Add(seed)
	f.Add(seed[:len(seed)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		var builder LoadReplyBuilder
		if _, err := builder.Add(data); err != nil {
			return
		}
		reply, err := builder.Reply()
		if reference := (&pb.LoadBatch{}); err == nil && proto.Unmarshal(data, reference) == nil {
			same(t, each(reference.Nodes, (*pb.Node).GetId), each(reply.Nodes, func(node sdk.Node) string { return node.ID }))
			same(t, each(reference.Edges, (*pb.Edge).GetRemove), each(reply.Edges, func(edge sdk.Edge) []string { return edge.Remove }))
			same(t, reference.Read, reply.Read)
		}
	})
}
