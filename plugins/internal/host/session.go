package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"

	"github.com/spectool/spectool/plugins/internal/discovery"
	"github.com/spectool/spectool/sdk/dial"
)

const (
	// windowBytes lets a plugin send while the host decodes.
	windowBytes = 4 << 20
	// A process that dies closes its connection a little before it is seen to exit.
	crashTimeout = time.Second
	// stderrTimeout lets what a plugin printed just before its error arrive.
	stderrTimeout = 25 * time.Millisecond
)

// session is one process of a plugin, with its connection.
type session struct {
	*process
	client      dial.Client
	description discovery.Description
	calls       atomic.Int64
	dialled     atomic.Bool
}

// launch starts a plugin and has it describe itself.
func (p *Pool) launch(ctx context.Context, executable discovery.Executable) (*session, error) {
	added, err := p.addProcess(executable)
	if err != nil {
		return nil, err
	}
	running := &session{process: added}

	// go-plugin takes no context, so it is the end of the process that interrupts it.
	detach := context.AfterFunc(ctx, func() { running.end(context.Cause(ctx)) })
	connection, err := running.connect()
	if err == nil {
		running.client = dial.Client{Connection: connection, Limits: p.limits}
		err = running.describe(ctx)
	}
	if !detach() && err == nil {
		err = context.Cause(ctx)
	}
	if err != nil {
		err = running.diagnose(ctx, err)
		running.stop(err)
		return nil, faultf("%w", err)
	}
	return running, nil
}

func (s *session) connect() (*grpc.ClientConn, error) {
	var config plugin.ClientConfig
	config = plugin.ClientConfig{
		AutoMTLS:         mutualTLS,
		HandshakeConfig:  dial.Handshake(),
		Plugins:          plugin.PluginSet{},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Logger:           hclog.NewNullLogger(),
		SkipHostEnv:      true,
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: socketParent()},
		SyncStdout:       s.output.stdout(),
		SyncStderr:       s.output.stderr(),
		RunnerFunc: func(_ hclog.Logger, template *exec.Cmd, socketFolder string) (runner.Runner, error) {
			command := s.command()
			s.socketFolder = socketFolder
			command.Env = append(command.Env, template.Env...)
			s.start(command)
			return pluginRunner{s.process, &config}, nil
		},
		GRPCDialOptions: []grpc.DialOption{
			grpc.WithContextDialer(s.dialOnce), grpc.WithIdleTimeout(0),
			grpc.WithInitialWindowSize(windowBytes), grpc.WithInitialConnWindowSize(windowBytes),
		},
	}
	client := plugin.NewClient(&config)
	protocol, err := client.Client()
	if s.socketFolder == "" {
		close(s.gone)
		return nil, fmt.Errorf("has no folder for its socket: %w", err)
	}
	go func() {
		// Kill can block on a live process. On a dead one it only frees the connection.
		<-s.gone
		client.Kill()
	}()
	if err != nil {
		return nil, err
	}
	connected, isGRPC := protocol.(*plugin.GRPCClient)
	if !isGRPC {
		return nil, errors.New("does not speak gRPC")
	}
	return connected.Conn, nil
}

// dialOnce removes the socket as soon as it is connected: nobody else can then
// reach the plugin, and no crash can leave the file behind. It never dials again,
// since by then the path could be anyone's.
func (s *session) dialOnce(ctx context.Context, _ string) (net.Conn, error) {
	if s.dialled.Swap(true) {
		return nil, dial.ErrDisconnected
	}
	defer s.removeSocket()
	var dialer net.Dialer
	return dialer.DialContext(ctx, s.handshake.network, s.handshake.address)
}

func (s *session) describe(ctx context.Context) (err error) {
	var name string
	if s.executable.Kind == discovery.KindSource {
		s.description.Source, err = s.client.DescribeSource(ctx)
		name = s.description.Source.Name
	} else {
		s.description.Renderer, err = s.client.DescribeRenderer(ctx)
		name = s.description.Renderer.Name
	}
	return cmp.Or(err, checkName(s.executable, name))
}

func checkName(executable discovery.Executable, name string) error {
	if name != executable.Name {
		return faultf("calls itself %q, so its file must be named %s", name, executable.FileName(name))
	}
	return nil
}

// diagnose replaces a call's error by its true cause, adds the end of stderr,
// and stops a process that is of no more use.
func (s *session) diagnose(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
		err = context.Cause(ctx)
		s.stop(faultf("was stopped, because another call to it hung"))
	case errors.Is(err, dial.ErrDisconnected):
		waitFor(s.life.Done(), crashTimeout)
		s.stop(err)
		err = context.Cause(s.life)
	default:
		waitFor(s.gone, stderrTimeout)
	}
	return s.withStderr(err)
}

// socketParent returns the temporary folder, unless a socket's path there would
// pass the system's limit of about 100 bytes.
func socketParent() string {
	folder := os.TempDir()
	if runtime.GOOS != "windows" && (len(folder) > 60 || !filepath.IsAbs(folder)) {
		return "/tmp"
	}
	return folder
}
