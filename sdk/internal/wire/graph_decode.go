package wire

import (
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/contract"
	"github.com/spectool/spectool/sdk/internal/pb"
)

var errMalformedBatch = contract.Faultf("sent a batch that is not valid protobuf")

// LoadReplyBuilder joins the batches of a reply. It decodes the long lists at
// the end, when their lengths are known, into strings that share a batch's memory.
type LoadReplyBuilder struct {
	batches             []string
	nodes, edges, paths int
	reply               sdk.LoadReply
	// shared backs the many short lists of strings.
	shared    []string
	malformed bool
}

// Add takes the next LoadBatch in binary form, and returns its progress, if any.
func (b *LoadReplyBuilder) Add(data []byte) (*pb.Progress, error) {
	b.batches = append(b.batches, string(data))
	var others []byte
	for len(data) > 0 {
		number, kind, size := protowire.ConsumeField(data)
		if size < 0 {
			return nil, errMalformedBatch
		}
		switch delimited := kind == protowire.BytesType; {
		case delimited && number == batchNodes:
			b.nodes++
		case delimited && number == batchEdges:
			b.edges++
		case delimited && number == batchRead:
			b.paths++
		default:
			others = append(others, data[:size]...)
		}
		data = data[size:]
	}
	var batch pb.LoadBatch
	if proto.Unmarshal(others, &batch) != nil {
		return nil, errMalformedBatch
	}
	b.reply.Diagnostics = append(b.reply.Diagnostics, DecodeDiagnostics(batch.Diagnostics)...)
	if batch.Matching != nil {
		b.reply.Matching = sdk.Matching{LastSegment: batch.Matching.LastSegment, Loose: batch.Matching.Loose}
	}
	return batch.Progress, nil
}

// NodeCount returns the number of nodes so far.
func (b *LoadReplyBuilder) NodeCount() int { return b.nodes }

// Reply returns what the batches held.
func (b *LoadReplyBuilder) Reply() (*sdk.LoadReply, error) {
	reply := b.reply
	reply.Nodes, reply.Edges, reply.Read = reserved[sdk.Node](b.nodes), reserved[sdk.Edge](b.edges), reserved[string](b.paths)
	for _, batch := range b.batches {
		for field := b.fields(batch); field.next(); {
			switch field.textNumber {
			case batchNodes:
				reply.Nodes = append(reply.Nodes, b.node(field.text))
			case batchEdges:
				reply.Edges = append(reply.Edges, b.edge(field.text))
			case batchRead:
				reply.Read = append(reply.Read, field.text)
			}
		}
	}
	if b.malformed {
		return nil, errMalformedBatch
	}
	return &reply, nil
}

func reserved[Item any](count int) []Item {
	if count == 0 {
		return nil
	}
	return make([]Item, 0, count)
}

func (b *LoadReplyBuilder) node(message string) (node sdk.Node) {
	for field := b.fields(message); field.next(); {
		switch field.textNumber {
		case 1:
			node.ID = field.text
		case 2:
			node.Kind = sdk.NodeKind(field.text)
		case 3:
			node.Title = field.text
		case 4:
			node.Status = field.text
		case 5:
			node.State = sdk.State(field.text)
		case 6:
			node.File = field.text
		case 8:
			node.Aliases = b.extend(node.Aliases, field.text)
		case 9:
			node.Nicknames = b.extend(node.Nicknames, field.text)
		case 10:
			node.Tags = b.extend(node.Tags, field.text)
		case 11:
			node.Priority = field.text
		case 13:
			node.Area = field.text
		case 14:
			texts, integers := b.smallMessage(field.text)
			node.Symbols = append(node.Symbols, sdk.Symbol{Name: texts[1], Kind: texts[2], Context: texts[3], Line: integers[4]})
		case 15:
			texts, _ := b.smallMessage(field.text)
			node.Attributes = append(node.Attributes, sdk.Attribute{Name: texts[1], Value: texts[2]})
		case 16:
			node.Hold = field.text
		}
		switch field.integerNumber {
		case 7:
			node.Line = field.integer
		case 12:
			node.Urgency = field.integer
		case 17:
			node.Unreadable = field.integer != 0
		case 18:
			node.Ignored = field.integer != 0
		}
	}
	return node
}

func (b *LoadReplyBuilder) edge(message string) (edge sdk.Edge) {
	for field := b.fields(message); field.next(); {
		switch field.textNumber {
		case 1:
			edge.From = field.text
		case 2:
			edge.To = field.text
		case 3:
			edge.Kind = sdk.EdgeKind(field.text)
		case 6:
			edge.File = field.text
		case 8:
			edge.Remove = b.extend(edge.Remove, field.text)
		}
		switch field.integerNumber {
		case 4:
			edge.Role = decodeRole(pb.Role(field.integer))
		case 5:
			edge.Marks = sdk.Marks(field.integer)
		case 7:
			edge.Line = field.integer
		}
	}
	return edge
}

// smallMessage returns the first few fields of a message, by number.
func (b *LoadReplyBuilder) smallMessage(message string) (texts [5]string, integers [5]int) {
	for field := b.fields(message); field.next(); {
		if field.textNumber < uint64(len(texts)) && field.integerNumber < uint64(len(integers)) {
			texts[field.textNumber], integers[field.integerNumber] = field.text, field.integer
		}
	}
	return texts, integers
}

// extend appends to a list in the shared space if it ends there. The result has
// no spare capacity in that space, so appending to it cannot touch a neighbour.
func (b *LoadReplyBuilder) extend(list []string, text string) []string {
	if len(list) == 0 && len(b.shared) == cap(b.shared) {
		b.shared = make([]string, 0, 1024)
	}
	if len(b.shared) == cap(b.shared) || len(list) > 0 && &list[len(list)-1] != &b.shared[len(b.shared)-1] {
		return append(list, text)
	}
	b.shared = append(b.shared, text)
	end := len(b.shared)
	return b.shared[end-len(list)-1 : end : end]
}

// cursor steps through the fields of a message.
type cursor struct {
	rest      string
	malformed *bool
	// The field's number is in textNumber or integerNumber, by its type. The other is 0.
	textNumber, integerNumber uint64
	text                      string
	integer                   int
}

func (b *LoadReplyBuilder) fields(message string) *cursor {
	return &cursor{rest: message, malformed: &b.malformed}
}

func (c *cursor) next() bool {
	if c.rest == "" || *c.malformed {
		return false
	}
	tag := c.varint()
	c.textNumber, c.integerNumber = 0, 0
	switch protowire.Type(tag & 7) {
	case protowire.VarintType:
		c.integerNumber, c.integer = tag>>3, int(c.varint())
	case protowire.BytesType:
		c.textNumber, c.text = tag>>3, c.take(c.varint())
	case protowire.Fixed32Type:
		c.take(4)
	case protowire.Fixed64Type:
		c.take(8)
	default:
		*c.malformed = true
	}
	return true
}

func (c *cursor) varint() (value uint64) {
	for index := range min(len(c.rest), 10) {
		value |= uint64(c.rest[index]&0x7f) << (7 * index)
		if c.rest[index] < 0x80 {
			c.rest = c.rest[index+1:]
			return value
		}
	}
	*c.malformed = true
	return 0
}

func (c *cursor) take(size uint64) (taken string) {
	if size > uint64(len(c.rest)) {
		*c.malformed = true
		return ""
	}
	taken, c.rest = c.rest[:size], c.rest[size:]
	return taken
}
