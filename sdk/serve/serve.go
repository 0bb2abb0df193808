// Package serve turns a source or a renderer into an external plugin. A
// plugin's whole main function is one call:
//
//	func main() { serve.Source(mySource{}) }
//
// Name the executable spectool-source-NAME or spectool-renderer-NAME.
package serve

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/stats"
	"google.golang.org/grpc/status"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/internal/contract"
	"github.com/spectool/spectool/sdk/internal/pb"
	"github.com/spectool/spectool/sdk/internal/wire"
)

// Source serves a source until spectool is done with it, and never returns.
// Run by hand, the program says what it is and exits with status 2.
func Source(source sdk.Source) {
	if !launchedByHost() {
		info := source.Describe()
		explain("source", "--source", info.Name, info.Version, info.Description)
	}
	run(func(server *grpc.Server) { pb.RegisterSourceServer(server, &sourceServer{source: source}) })
}

// Renderer serves a renderer as [Source] serves a source.
func Renderer(renderer sdk.Renderer) {
	if !launchedByHost() {
		info := renderer.Describe()
		explain("renderer", "--format", info.Name, info.Version, info.Description)
	}
	run(func(server *grpc.Server) { pb.RegisterRendererServer(server, &rendererServer{renderer: renderer}) })
}

func launchedByHost() bool {
	handshake := wire.Handshake()
	return os.Getenv(handshake.MagicCookieKey) == handshake.MagicCookieValue
}

func explain(kind, flag, name, version, description string) {
	fmt.Fprintf(os.Stderr, `spectool-%[1]s-%[3]s %[4]s
%[5]s

This is a %[1]s plugin, which spectool starts by itself.
  Install it:  put it in PATH, or in a folder that SPECTOOL_PLUGIN_PATH names
  Check it:    spectool plugins verify %[6]s
  Use it:      spectool render %[2]s %[3]s
`, kind, flag, name, version, description, os.Args[0])
	os.Exit(2)
}

func run(register func(*grpc.Server)) {
	host := &hostWatcher{stdout: os.Stdout, stderr: os.Stderr}
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: wire.Handshake(),
		Plugins:         plugin.PluginSet{"spectool": &service{register: register}},
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error, Output: os.Stderr, DisableTime: true}),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(math.MaxInt32), grpc.StatsHandler(host))...)
		},
	})
	os.Exit(0)
}

// service is the form in which go-plugin takes a gRPC service.
type service struct {
	plugin.NetRPCUnsupportedPlugin
	register func(*grpc.Server)
}

func (s *service) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	s.register(server)
	return nil
}

func (*service) GRPCClient(context.Context, *plugin.GRPCBroker, *grpc.ClientConn) (any, error) {
	return nil, errors.ErrUnsupported
}

// hostWatcher acts when the host connects and when it goes.
type hostWatcher struct {
	stdout, stderr *os.File
	restore        sync.Once
	connections    atomic.Int32
}

func (w *hostWatcher) HandleConn(_ context.Context, event stats.ConnStats) {
	switch event.(type) {
	case *stats.ConnBegin:
		w.connections.Add(1)
		// go-plugin reroutes both through gRPC, which loses what is printed just before a crash.
		w.restore.Do(func() {
			os.Stdout = w.stdout
			os.Stderr = w.stderr
		})
	case *stats.ConnEnd:
		// A host connects once. On Windows, nothing else ends the plugin of a killed host.
		if w.connections.Add(-1) == 0 {
			os.Exit(0)
		}
	}
}

func (*hostWatcher) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }
func (*hostWatcher) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context   { return ctx }
func (*hostWatcher) HandleRPC(context.Context, stats.RPCStats)                         {}

// reportPanic, deferred, makes a panic the call's error, so that the process
// lives on for other calls.
func reportPanic(err *error) {
	if recovered := recover(); recovered != nil {
		if os.Getenv("GOTRACEBACK") != "" {
			debug.PrintStack()
		}
		*err = status.Error(codes.Internal, contract.Panic(recovered).Error())
	}
}

// declined wraps the plugin's own error, which must not pass for a status of the transport.
func declined(err error) error { return status.Error(codes.Unknown, err.Error()) }

func errNoReply() error { return status.Error(codes.Internal, "returned neither a reply nor an error") }
