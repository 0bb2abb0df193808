package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

// handler runs a tool. Every failure, a panic too, becomes a result with isError.
func (s *service) handler(called tool) server.ToolHandlerFunc {
	return func(ctx context.Context, request mcp.CallToolRequest) (result *mcp.CallToolResult, _ error) {
		defer func() {
			if cause := recover(); cause != nil {
				_, _ = fmt.Fprintf(s.log, "spectool: %s crashed: %v\n%s", called.name(), cause, debug.Stack())
				result = failure(query.Errorf(query.Internal, "%s crashed: %v", called.name(), cause))
			}
		}()
		result, err := s.call(ctx, called, request.Params)
		if errors.Is(err, errNeedsRoots) {
			result = server.NewInputRequestBuilder("").Roots(rootsInput).ToolResult()
		} else if err != nil {
			result = failure(err)
		}
		return result, nil
	}
}

func (s *service) call(ctx context.Context, called tool, params mcp.CallToolParams) (*mcp.CallToolResult, error) {
	arguments, common, err := called.parse(params.RawArguments)
	if err != nil {
		return nil, err
	}
	done, err := s.acquire(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	opened, workingDir, err := s.open(ctx, called.Reads, common, params.InputResponses)
	if err != nil {
		return nil, err
	}
	reply := &reply{tool: called, shared: common, opened: opened}
	if err := reply.check(ctx); err != nil {
		return nil, err
	}
	if common.hasLimit && !reply.pages() && called.hasLimit() {
		arguments[pageLimit] = sdk.Int(common.limit)
	}
	call := engine.Call{Question: called.Name, Arguments: arguments, WorkingDir: workingDir, Terminal: reply.isBrief() && !reply.pages()}
	answer, err := opened.Ask(ctx, call)
	if err != nil {
		return nil, err
	}
	if called.Tool.PlainText {
		return reply.plainText(ctx, answer)
	}
	return reply.result(ctx, answer)
}

// acquire waits until few enough calls are at work.
func (s *service) acquire(ctx context.Context) (done func(), err error) {
	select {
	case s.running <- struct{}{}:
		return func() { <-s.running }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// open gives the workspace of a call. New plugins are described only afterwards, when those
// that lie inside the project are known and will not be run.
func (s *service) open(
	ctx context.Context, scope query.Scope, common shared, inputs mcp.InputResponses,
) (_ *engine.Workspace, workingDir string, _ error) {
	asker, pluginsChanged := s.currentEngine()
	if pluginsChanged {
		defer func() { _ = s.publish() }() // which cannot fail, having succeeded at the start
	}
	if scope == query.ReadsNothing {
		opened, err := asker.Empty()
		return opened, "", err
	}
	roots := s.client.roots
	if listed := server.RootsResponse(inputs, rootsInput); listed != nil {
		roots = func(context.Context) []string { return foldersOf(*listed) }
	} else if offersRoots(ctx) && s.home.needsRoots(asker, common.projectPath) {
		return nil, "", errNeedsRoots
	}
	return s.home.open(ctx, asker, common, roots)
}
