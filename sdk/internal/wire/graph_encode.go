package wire

import (
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/pb"
)

// Nodes and edges bypass the generated code, whose allocations cost more than
// reading the project does. The numbers are those of plugin.proto, and a test
// holds both directions to the generated code.

// The fields of LoadBatch that are coded here.
const (
	batchNodes = 1
	batchEdges = 2
	batchRead  = 4
)

// SendLoadReply transmits a reply in batches.
func SendLoadReply(reply *sdk.LoadReply, transmit func(*pb.LoadBatch) error) error {
	out := &sender[*pb.LoadBatch]{transmit: transmit}
	out.send(&pb.LoadBatch{Matching: &pb.Matching{LastSegment: reply.Matching.LastSegment, Loose: reply.Matching.Loose}})
	inBatches(out, reply.Nodes, packer(batchNodes, encoded.node))
	inBatches(out, reply.Edges, packer(batchEdges, encoded.edge))
	inBatches(out, reply.Diagnostics, func(diagnostics []sdk.Diagnostic) *pb.LoadBatch {
		return &pb.LoadBatch{Diagnostics: EncodeDiagnostics(diagnostics)}
	})
	inBatches(out, reply.Read, func(paths []string) *pb.LoadBatch { return &pb.LoadBatch{Read: paths} })
	return out.err
}

func packer[Item any](field protowire.Number, encode func(encoded, *Item) encoded) func([]Item) *pb.LoadBatch {
	var all, one encoded
	return func(items []Item) *pb.LoadBatch {
		all = make(encoded, 0, len(all)+len(all)/8)
		for index := range items {
			one = encode(one[:0], &items[index])
			all = all.message(field, one)
		}
		batch := &pb.LoadBatch{}
		batch.ProtoReflect().SetUnknown([]byte(all))
		return batch
	}
}

// encoded is a message in protobuf's binary form. Its methods append to it.
type encoded []byte

func (e encoded) node(node *sdk.Node) encoded {
	e = e.text(1, node.ID).text(2, string(node.Kind)).text(3, node.Title).text(4, node.Status).text(5, string(node.State))
	e = e.text(6, node.File).integer(7, node.Line).texts(8, node.Aliases).texts(9, node.Nicknames).texts(10, node.Tags)
	e = e.text(11, node.Priority).integer(12, node.Urgency).text(13, node.Area)
	var part encoded
	for _, symbol := range node.Symbols {
		part = part[:0].text(1, symbol.Name).text(2, symbol.Kind).text(3, symbol.Context).integer(4, symbol.Line)
		e = e.message(14, part)
	}
	for _, attribute := range node.Attributes {
		part = part[:0].text(1, attribute.Name).text(2, attribute.Value)
		e = e.message(15, part)
	}
	return e.text(16, node.Hold).flag(17, node.Unreadable).flag(18, node.Ignored)
}

func (e encoded) edge(edge *sdk.Edge) encoded {
	e = e.text(1, edge.From).text(2, edge.To).text(3, string(edge.Kind)).integer(4, int(edge.Role)).integer(5, int(edge.Marks))
	return e.text(6, edge.File).integer(7, edge.Line).texts(8, edge.Remove)
}

func (e encoded) message(field protowire.Number, body encoded) encoded {
	return protowire.AppendBytes(protowire.AppendTag(e, field, protowire.BytesType), body)
}

func (e encoded) texts(field protowire.Number, values []string) encoded {
	for _, value := range values {
		e = protowire.AppendString(protowire.AppendTag(e, field, protowire.BytesType), value)
	}
	return e
}

func (e encoded) text(field protowire.Number, value string) encoded {
	if value == "" {
		return e
	}
	return e.texts(field, []string{value})
}

func (e encoded) integer(field protowire.Number, value int) encoded {
	if value == 0 {
		return e
	}
	return protowire.AppendVarint(protowire.AppendTag(e, field, protowire.VarintType), uint64(value))
}

func (e encoded) flag(field protowire.Number, set bool) encoded {
	if !set {
		return e
	}
	return e.integer(field, 1)
}
