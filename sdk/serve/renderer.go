package serve

import (
	"bufio"
	"bytes"
	"context"
	"slices"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/codec"
	"github.com/spectool/spectool/sdk/internal/pb"
	"github.com/spectool/spectool/sdk/internal/wire"
)

const outputChunkBytes = 64 << 10

type rendererServer struct {
	pb.UnimplementedRendererServer
	renderer sdk.Renderer
}

func (s *rendererServer) Describe(context.Context, *pb.DescribeRequest) (_ *pb.RendererInfo, err error) {
	defer reportPanic(&err)
	return wire.Pack(&pb.RendererInfo{}, &codec.RendererInfo{RendererInfo: s.renderer.Describe()}), nil
}

func (s *rendererServer) Render(stream pb.Renderer_RenderServer) (err error) {
	defer reportPanic(&err)
	request, err := wire.ReceiveRenderRequest(func() ([]byte, error) { return wire.Receive(stream.RecvMsg) })
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(outputSender{stream}, outputChunkBytes)
	reply, err := s.renderer.Render(stream.Context(), request, out)
	if err != nil {
		return declined(err)
	}
	if reply == nil {
		return errNoReply()
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return stream.Send(wire.Pack(&pb.RenderOutput{}, &codec.RenderOutput{RenderReply: *reply}))
}

type outputSender struct{ stream pb.Renderer_RenderServer }

func (o outputSender) Write(data []byte) (written int, err error) {
	for chunk := range slices.Chunk(data, outputChunkBytes) {
		// gRPC may keep a message after Send, and a writer must not keep its argument.
		if err := o.stream.Send(&pb.RenderOutput{Data: bytes.Clone(chunk)}); err != nil {
			return written, err
		}
		written += len(chunk)
	}
	return written, nil
}
