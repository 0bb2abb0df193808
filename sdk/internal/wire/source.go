package wire

import (
	"slices"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/codec"
	"github.com/spectool/spectool/sdk/internal/contract"
)

// The tags of LoadBatch's fields: a number, and the wire type of a message.
const (
	nodesTag    = 1<<3 | 2
	edgesTag    = 2<<3 | 2
	readTag     = 4<<3 | 2
	progressTag = 6<<3 | 2
)

var errMalformedBatch = contract.Faultf("sent a batch that is %w", codec.ErrMalformed)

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

// LoadReplyBuilder joins the batches of a reply. It decodes them at the end, when
// the lengths of the long lists are known.
type LoadReplyBuilder struct {
	// Nodes is the number of nodes so far.
	Nodes        int
	edges, paths int
	batches      [][]byte
}

// Add takes the next LoadBatch in binary form, and returns its progress, if any.
func (b *LoadReplyBuilder) Add(data []byte) (*sdk.Progress, error) {
	b.batches = append(b.batches, data)
	var batch codec.LoadBatch
	field := codec.Fields{Rest: data}
	for start := data; field.Next(); start = field.Rest {
		switch field.Tag {
		case nodesTag:
			b.Nodes++
		case edgesTag:
			b.edges++
		case readTag:
			b.paths++
		case progressTag:
			field.Err = batch.Unmarshal(start[:len(start)-len(field.Rest)])
		}
	}
	if field.Err != nil {
		return nil, errMalformedBatch
	}
	return batch.Progress, nil
}

// Reply returns what the batches held.
func (b *LoadReplyBuilder) Reply() (*sdk.LoadReply, error) {
	var all codec.LoadBatch
	all.Nodes = slices.Grow(all.Nodes, b.Nodes)
	all.Edges = slices.Grow(all.Edges, b.edges)
	all.Read = slices.Grow(all.Read, b.paths)
	for _, batch := range b.batches {
		if all.Unmarshal(batch) != nil {
			return nil, errMalformedBatch
		}
	}
	return &all.LoadReply, nil
}
