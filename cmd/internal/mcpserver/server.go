// Package mcpserver offers the operations of package ops as MCP tools.
package mcpserver

import (
	"context"
	"io"
	"reflect"
	"runtime"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/spectool/spectool/cmd/internal/ops"
	"github.com/spectool/spectool/cmd/internal/workspace"
)

// pluginCheckInterval is how soon an idle server notices a new plugin.
const pluginCheckInterval = 2 * time.Second

// Config is what the command line chose.
type Config struct {
	// Host gives the registry, the limits and the working folder.
	Host workspace.Host
	// Selection is the project of a call that names none.
	Selection workspace.Selection
	// Roots, if any, are the only folders to read or write, as the user typed them.
	Roots    []string
	ReadOnly bool
	// Tools, if not nil, names the only tools to offer.
	Tools []string
	// Log takes the stack of a panic.
	Log io.Writer
}

// service is one running server.
type service struct {
	protocol *server.MCPServer
	tools    []tool
	home     homeProject
	log      io.Writer
	// running bounds the calls at work, and so the graphs being built.
	running chan struct{}

	hostMutex sync.Mutex
	host      workspace.Host

	publishMutex sync.Mutex
	published    installed
	// lifetime ends with the server. What all calls share is done under it, so
	// that one cancelled call cannot spoil it.
	lifetime context.Context
}

// Serve answers the requests on in until it ends, or until ctx does.
func Serve(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	defer watcher.Wait()
	defer stop()

	tools, err := chooseTools(config.Tools, config.ReadOnly)
	if err != nil {
		return err
	}
	running, err := start(ctx, config, tools)
	if err != nil {
		return err
	}
	watcher.Go(running.watchPlugins)
	return serveLines(ctx, running.protocol, in, out)
}

func start(ctx context.Context, config Config, tools []tool) (*service, error) {
	const fewestAtOnce = 8 // since a call may only be waiting for a plugin or a lock
	s := &service{
		tools: tools, host: config.Host, log: config.Log, lifetime: ctx,
		running: make(chan struct{}, max(fewestAtOnce, runtime.GOMAXPROCS(0))),
	}
	var err error
	if s.host.Confine, err = resolveRoots(&s.host, config.Roots); err != nil {
		return nil, err
	}
	if s.home, err = findHome(ctx, s.host, config.Selection); err != nil {
		return nil, err
	}
	s.host.Cache, s.host.Progress = &workspace.Cache{}, nil

	hooks := &server.Hooks{}
	hooks.AddBeforeListTools(func(context.Context, any, *mcp.ListToolsRequest) { s.noticePlugins() })
	s.protocol = server.NewMCPServer("spectool", ops.ThisBuild().Version,
		server.WithToolCapabilities(true), server.WithInstructions(instructions(tools)), server.WithHooks(hooks))
	s.currentHost()
	s.publish()
	return s, nil
}

// currentHost looks for changed plugins, without running any, and returns a copy
// of the host. A change replaces the cache rather than clearing it, since a call
// in flight may still store what an old plugin read.
func (s *service) currentHost() (host *workspace.Host, pluginsChanged bool) {
	s.hostMutex.Lock()
	defer s.hostMutex.Unlock()
	if pluginsChanged = s.host.Registry.Refresh(s.lifetime); pluginsChanged {
		s.host.Cache = &workspace.Cache{}
	}
	return new(s.host), pluginsChanged
}

// publish sets the tools, and so tells the client, if their choices have changed.
func (s *service) publish() {
	s.publishMutex.Lock()
	defer s.publishMutex.Unlock()
	registry := s.host.Registry
	now := namesOf(registry.Sources(s.lifetime), registry.Renderers(s.lifetime))
	if s.lifetime.Err() != nil || reflect.DeepEqual(now, s.published) {
		return
	}
	s.published = now
	offered := make([]server.ServerTool, len(s.tools))
	for i, one := range s.tools {
		offered[i] = server.ServerTool{Tool: one.definition(now), Handler: s.handler(one)}
	}
	s.protocol.SetTools(offered...)
}

func (s *service) noticePlugins() {
	if _, changed := s.currentHost(); changed {
		s.publish()
	}
}

func (s *service) watchPlugins() {
	ticker := time.NewTicker(pluginCheckInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			s.noticePlugins()
		case <-s.lifetime.Done():
			return
		}
	}
}
