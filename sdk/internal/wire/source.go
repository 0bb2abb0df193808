package wire

import (
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/codec"
)

// SendLoadReply transmits a reply in batches.
func SendLoadReply(reply *sdk.LoadReply, transmit func(*codec.LoadBatch) error) error {
	out := &sender[codec.LoadBatch]{transmit: transmit}
	rest := *reply
	inBatches(out, reply.Nodes, func(batch *codec.LoadBatch, nodes []sdk.Node) { batch.Nodes = nodes })
	inBatches(out, reply.Edges, func(batch *codec.LoadBatch, edges []sdk.Edge) { batch.Edges = edges })
	inBatches(out, reply.Diagnostics, func(batch *codec.LoadBatch, diagnostics []sdk.Diagnostic) { batch.Diagnostics = diagnostics })
	inBatches(out, reply.Read, func(batch *codec.LoadBatch, paths []string) { batch.Read = paths })
	inBatches(out, reply.Omitted, func(batch *codec.LoadBatch, omitted []sdk.Omission) { batch.Omitted = omitted })
	rest.Nodes = nil
	rest.Edges = nil
	rest.Diagnostics = nil
	rest.Read = nil
	rest.Omitted = nil
	out.send(&codec.LoadBatch{LoadReply: rest})
	return out.err
}
