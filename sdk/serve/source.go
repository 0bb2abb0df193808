package serve

import (
	"context"
	"sync"
	"time"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/codec"
	"github.com/spectool/spectool/sdk/internal/pb"
	"github.com/spectool/spectool/sdk/internal/wire"
)

const progressInterval = 50 * time.Millisecond

type sourceServer struct {
	pb.UnimplementedSourceServer
	source sdk.Source
}

func (s *sourceServer) Describe(context.Context, *pb.DescribeRequest) (_ *pb.SourceInfo, err error) {
	defer reportPanic(&err)
	return wire.Pack(&pb.SourceInfo{}, &codec.SourceInfo{SourceInfo: s.source.Describe()}), nil
}

func (s *sourceServer) Load(message *pb.LoadRequest, stream pb.Source_LoadServer) (err error) {
	defer reportPanic(&err)
	var request codec.LoadRequest
	if err := wire.Unpack(message, &request); err != nil {
		return err
	}
	progress := &progressSender{stream: stream}
	if request.WantProgress {
		request.Progress = progress.report
	}
	reply, err := s.source.Load(stream.Context(), &request.LoadRequest)
	progress.stop()
	if err != nil {
		return declined(err)
	}
	if reply == nil {
		return errNoReply()
	}
	return wire.SendLoadReply(reply, func(batch *codec.LoadBatch) error { return stream.Send(wire.Pack(&pb.LoadBatch{}, batch)) })
}

// progressSender passes on a few of a source's many, concurrent reports.
type progressSender struct {
	mutex  sync.Mutex
	stream pb.Source_LoadServer
	sent   time.Time
}

func (p *progressSender) report(done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.stream == nil || (done != total && time.Since(p.sent) < progressInterval) {
		return
	}
	p.sent = time.Now()
	// A broken stream cancels the load's context, which is how the source learns of it.
	_ = p.stream.Send(&pb.LoadBatch{Progress: &pb.Progress{Done: int64(done), Total: int64(total)}})
}

func (p *progressSender) stop() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.stream = nil
}
