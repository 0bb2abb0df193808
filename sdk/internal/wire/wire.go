// Package wire converts between the model of package sdk and the messages of
// the plugin protocol.
package wire

import (
	"slices"

	"github.com/hashicorp/go-plugin"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/pb"
)

// Handshake returns what both ends of go-plugin's handshake must agree on.
func Handshake() plugin.HandshakeConfig {
	return plugin.HandshakeConfig{ProtocolVersion: 1, MagicCookieKey: "SPECTOOL_PLUGIN", MagicCookieValue: "spectool"}
}

// batchSize keeps an ordinary message far below gRPC's usual limit of 4 MB.
const batchSize = 1000

// each converts a list. An empty one becomes nil.
func each[From, To any](items []From, convert func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for index, item := range items {
		converted[index] = convert(item)
	}
	return converted
}

// sender passes messages on until one fails.
type sender[Message any] struct {
	transmit func(Message) error
	err      error
}

func (s *sender[Message]) send(message Message) {
	if s.err == nil {
		s.err = s.transmit(message)
	}
}

func inBatches[Item, Message any](out *sender[Message], items []Item, pack func([]Item) Message) {
	for batch := range slices.Chunk(items, batchSize) {
		if out.err != nil {
			return
		}
		out.send(pack(batch))
	}
}

func encodeOption(option sdk.Option) *pb.Option {
	return &pb.Option{Name: option.Name, Description: option.Description, DefaultValue: option.Default, Choices: option.Choices}
}

func decodeOption(option *pb.Option) sdk.Option {
	return sdk.Option{Name: option.Name, Description: option.Description, Default: option.DefaultValue, Choices: option.Choices}
}

// EncodeDiagnostics returns the messages for diagnostics.
func EncodeDiagnostics(diagnostics []sdk.Diagnostic) []*pb.Diagnostic {
	return each(diagnostics, func(d sdk.Diagnostic) *pb.Diagnostic {
		return &pb.Diagnostic{
			Severity: string(d.Severity), Code: string(d.Code), Message: d.Message,
			File: d.File, Line: int64(d.Line), Fix: d.Fix, Node: d.Node, Subject: d.Subject,
		}
	})
}

// DecodeDiagnostics undoes [EncodeDiagnostics].
func DecodeDiagnostics(diagnostics []*pb.Diagnostic) []sdk.Diagnostic {
	return each(diagnostics, func(d *pb.Diagnostic) sdk.Diagnostic {
		return sdk.Diagnostic{
			Severity: sdk.Severity(d.Severity), Code: sdk.Code(d.Code), Message: d.Message,
			File: d.File, Line: int(d.Line), Fix: d.Fix, Node: d.Node, Subject: d.Subject,
		}
	})
}
