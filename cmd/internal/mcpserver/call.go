package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/ops"
	"github.com/spectool/spectool/cmd/internal/workspace"
)

// handler turns every failure, a panic too, into a result.
func (s *service) handler(called tool) server.ToolHandlerFunc {
	return func(ctx context.Context, request mcp.CallToolRequest) (result *mcp.CallToolResult, _ error) {
		defer func() {
			if cause := recover(); cause != nil {
				_, _ = fmt.Fprintf(s.log, "spectool: %s crashed: %v\n%s", called.name, cause, debug.Stack())
				result = failure(fault.New(fault.Internal, "%s crashed: %v", called.name, cause))
			}
		}()
		result, err := s.call(ctx, called, request.Params.RawArguments)
		if err != nil {
			result = failure(err)
		}
		return result, nil
	}
}

func (s *service) call(ctx context.Context, called tool, raw []byte) (*mcp.CallToolResult, error) {
	given, err := called.parse(raw)
	if err != nil {
		return nil, err
	}
	select {
	case s.running <- struct{}{}:
		defer func() { <-s.running }()
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	session, err := s.open(ctx, given)
	if err != nil {
		return nil, err
	}
	if called.read != nil {
		return called.read(ctx, session, given)
	}
	reply, err := newReply(ctx, session, called, given)
	if err != nil {
		return nil, err
	}
	answer, err := called.ask(ctx, session, given)
	if err != nil {
		return nil, err
	}
	return reply.result(ctx, answer)
}

// open bars the project's own programs before any new plugin is asked its name.
func (s *service) open(ctx context.Context, given arguments) (*ops.Session, error) {
	host, pluginsChanged := s.currentHost()
	if pluginsChanged {
		defer s.publish()
	}
	return s.home.open(ctx, host, given)
}

// newReply checks the choice of renderer before any work is done.
func newReply(ctx context.Context, session *ops.Session, called tool, given arguments) (*reply, error) {
	name := cmp.Or(given.text(called.rendererParameter()), called.defaultRenderer())
	chosen, err := session.Registry.Renderer(ctx, name)
	if err != nil {
		return nil, workspace.PluginError(err)
	}
	asJSON, err := session.Registry.Renderer(ctx, jsonRenderer)
	if err != nil {
		return nil, err
	}
	prepared := &reply{tool: called, window: windowOf(given), renderer: chosen, json: asJSON}
	if prepared.window != (window{}) && !prepared.pages() {
		return nil, fault.New(fault.Usage, "offset and limit page json and toon, not %s", name).Try(prepared.waysToShrink())
	}
	return prepared, nil
}
