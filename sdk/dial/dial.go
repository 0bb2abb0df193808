// Package dial is the host's end of the plugin protocol. Plugin authors do not
// need it.
//
// Its errors read as what the plugin did, as in "returned an invalid graph: …".
package dial

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/codec"
	"github.com/spectool/spectool/sdk/internal/contract"
	"github.com/spectool/spectool/sdk/internal/pb"
	"github.com/spectool/spectool/sdk/internal/wire"
)

var (
	// ErrFault matches the error for a plugin that misbehaved, as against one
	// that declined a request.
	ErrFault = contract.ErrFault
	// ErrDisconnected is the error for a connection that broke.
	ErrDisconnected = contract.Faultf("closed its connection")
)

// maxDescriptionBytes is small, because every command reads every description.
const maxDescriptionBytes = 256 << 10

// Handshake returns the settings with which go-plugin starts a plugin.
func Handshake() plugin.HandshakeConfig { return wire.Handshake() }

// Client calls a running plugin, and checks all that it returns.
type Client struct {
	Connection grpc.ClientConnInterface
	// Limits bound the size of a reply.
	Limits sdk.Limits
}

// DescribeSource asks a source what it is.
func (c Client) DescribeSource(ctx context.Context) (sdk.SourceInfo, error) {
	message, err := pb.NewSourceClient(c.Connection).Describe(ctx, &pb.DescribeRequest{}, grpc.MaxCallRecvMsgSize(maxDescriptionBytes))
	if err != nil {
		return sdk.SourceInfo{}, translate(ctx, err)
	}
	var info codec.SourceInfo
	err = wire.Unpack(message, &info)
	return info.SourceInfo, cmp.Or(err, contract.SourceInfo(info.SourceInfo))
}

// CheckSourceInfo checks a description that did not come through a [Client], as a script's.
func CheckSourceInfo(info sdk.SourceInfo) error { return contract.SourceInfo(info) }

// DescribeRenderer asks a renderer what it is.
func (c Client) DescribeRenderer(ctx context.Context) (sdk.RendererInfo, error) {
	message, err := pb.NewRendererClient(c.Connection).Describe(ctx, &pb.DescribeRequest{}, grpc.MaxCallRecvMsgSize(maxDescriptionBytes))
	if err != nil {
		return sdk.RendererInfo{}, translate(ctx, err)
	}
	var info codec.RendererInfo
	err = wire.Unpack(message, &info)
	return info.RendererInfo, cmp.Or(err, contract.RendererInfo(info.RendererInfo))
}

// Load calls [sdk.Source.Load].
func (c Client) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	message := &codec.LoadRequest{LoadRequest: *request, WantProgress: request.Progress != nil, Revision: wire.Revision}
	stream, err := pb.NewSourceClient(c.Connection).Load(ctx, wire.Pack(&pb.LoadRequest{}, message))
	if err != nil {
		return nil, translate(ctx, err)
	}
	var all codec.LoadBatch // Each batch adds to its lists.
	err = receiveAll(ctx, c.Limits, stream, func(batch []byte) error {
		all.Progress = nil
		switch err := all.Unmarshal(batch); {
		case err != nil:
			return contract.Faultf("sent a batch that is %w", codec.ErrMalformed)
		case len(all.Nodes) > c.Limits.Of(sdk.LimitNodes):
			return tooLarge(c.Limits, sdk.LimitNodes)
		case all.Progress != nil && request.Progress != nil:
			request.Progress(all.Progress.Done, all.Progress.Total)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	reply := &all.LoadReply
	if err := contract.UsableReply(request, reply); err != nil {
		return nil, err
	}
	return reply, nil
}

// Render calls [sdk.Renderer.Render]. After an error, out may hold a part of the output.
func (c Client) Render(ctx context.Context, request *sdk.RenderRequest, out io.Writer) (*sdk.RenderReply, error) {
	ctx, cancel := context.WithCancel(ctx)
	stream, err := pb.NewRendererClient(c.Connection).Render(ctx)
	if err != nil {
		defer cancel()
		return nil, translate(ctx, err)
	}
	// A plugin may write before it has read everything, so both directions run
	// at once. If sending fails, receiving reports why.
	sent := make(chan struct{})
	go func() {
		defer close(sent)
		send := func(batch *codec.RenderBatch) error { return stream.Send(wire.Pack(&pb.RenderBatch{}, batch)) }
		if wire.SendRenderRequest(request, send) == nil {
			_ = stream.CloseSend()
		}
	}()
	defer func() {
		cancel()
		<-sent
	}()
	var output codec.RenderOutput
	reply := &output.RenderReply
	err = receiveAll(ctx, c.Limits, stream, func(part []byte) error {
		if output.Data = nil; output.Unmarshal(part) != nil {
			return contract.Faultf("sent output that is %w", codec.ErrMalformed)
		}
		_, err := out.Write(output.Data)
		return err
	})
	if err == nil {
		err = contract.RenderReply(reply)
	}
	if err != nil {
		return nil, err
	}
	return reply, nil
}

func receiveAll(ctx context.Context, limits sdk.Limits, stream grpc.ClientStream, take func([]byte) error) error {
	for size := 0; ; {
		message, err := wire.Receive(stream.RecvMsg)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return translate(ctx, err)
		}
		if size += len(message); size > limits.Of(sdk.LimitDataBytes) {
			return tooLarge(limits, sdk.LimitDataBytes)
		}
		if err := take(message); err != nil {
			return err
		}
	}
}

func tooLarge(limits sdk.Limits, limit sdk.Limit) error {
	return contract.Faultf("sent a reply %w", limits.Exceeded(limit))
}

func translate(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	switch outcome := status.Convert(err); outcome.Code() {
	case codes.Unavailable, codes.Canceled:
		return ErrDisconnected
	case codes.Unimplemented:
		return contract.Faultf("does not serve what its name promises: %s", outcome.Message())
	case codes.Internal, codes.ResourceExhausted:
		return contract.Faultf("%s", outcome.Message())
	default:
		return errors.New("failed: " + outcome.Message())
	}
}
