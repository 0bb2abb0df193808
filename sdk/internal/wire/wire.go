// Package wire splits requests and replies into the batches of the plugin
// protocol, and joins them again.
package wire

import (
	"slices"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"
)

// Handshake returns what both ends of go-plugin's handshake must agree on.
func Handshake() plugin.HandshakeConfig {
	return plugin.HandshakeConfig{ProtocolVersion: 1, MagicCookieKey: "SPECTOOL_PLUGIN", MagicCookieValue: "spectool"}
}

// Revision tells a source what its host understands.
const Revision = 1

// batchSize keeps an ordinary message far below gRPC's usual limit of 4 MB.
const batchSize = 1000

// Pack makes an empty message of package pb carry one of package codec.
func Pack[Message proto.Message](carrier Message, contents interface{ Marshal() []byte }) Message {
	carrier.ProtoReflect().SetUnknown(contents.Marshal())
	return carrier
}

// Unpack undoes [Pack].
func Unpack(carrier proto.Message, contents interface{ Unmarshal([]byte) error }) error {
	data, err := proto.Marshal(carrier)
	if err != nil {
		return err
	}
	return contents.Unmarshal(data)
}

// Receive returns a stream's next message in binary form, given its RecvMsg.
func Receive(receive func(any) error) ([]byte, error) {
	// A message with no fields keeps all that it gets.
	var carrier emptypb.Empty
	err := receive(&carrier)
	return carrier.ProtoReflect().GetUnknown(), err
}

// sender passes batches on until one fails.
type sender[Batch any] struct {
	transmit func(*Batch) error
	err      error
}

func (s *sender[Batch]) send(batch *Batch) {
	if s.err == nil {
		s.err = s.transmit(batch)
	}
}

func inBatches[Item, Batch any](out *sender[Batch], items []Item, put func(*Batch, []Item)) {
	for chunk := range slices.Chunk(items, batchSize) {
		var batch Batch
		put(&batch, chunk)
		out.send(&batch)
	}
}
