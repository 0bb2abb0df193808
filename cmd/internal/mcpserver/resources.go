package mcpserver

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/spectool/spectool/core/engine"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

const (
	specScheme = "spec://"
	// maxResources bounds the list. Every spec can be read, listed or not.
	maxResources = 500
)

// offerSpecs makes each spec's text a resource of the server's project.
func (s *service) offerSpecs(hooks *server.Hooks) {
	template := mcp.NewResourceTemplate(specScheme+"{+id}", "spec",
		mcp.WithTemplateDescription("The text of a spec or a task, by its id."), mcp.WithTemplateMIMEType("text/markdown"))
	s.protocol.AddResourceTemplate(template, s.readSpec)
	hooks.AddAfterListResources(func(ctx context.Context, _ any, _ *mcp.ListResourcesRequest, result *mcp.ListResourcesResult) {
		result.Resources = append(result.Resources, s.unfinishedSpecs(ctx)...)
	})
}

func (s *service) askHome(ctx context.Context, question string, arguments query.Arguments) (*query.Answer, error) {
	done, err := s.acquire(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	opened, workingDir, err := s.open(ctx, query.ReadsGraph, shared{}, nil)
	if err != nil {
		return nil, err
	}
	return opened.Ask(ctx, engine.Call{Question: question, Arguments: arguments, WorkingDir: workingDir})
}

// unfinishedSpecs is empty if the project cannot be read, which any tool would explain.
func (s *service) unfinishedSpecs(ctx context.Context) (resources []mcp.Resource) {
	answer, err := s.askHome(ctx, "graph", nil)
	if err != nil {
		return nil
	}
	for _, node := range answer.Picture().Nodes {
		if node.Readiness != "" && len(resources) < maxResources {
			address := specScheme + strings.ReplaceAll(url.PathEscape(node.ID), "%2F", "/")
			resources = append(resources, mcp.NewResource(address, node.ID, mcp.WithResourceDescription(node.Title),
				mcp.WithMIMEType("text/markdown")))
		}
	}
	return resources
}

func (s *service) readSpec(ctx context.Context, request mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
	id, err := url.PathUnescape(strings.TrimPrefix(request.Params.URI, specScheme))
	if err != nil {
		return nil, noSuchResource(ctx, err)
	}
	answer, err := s.askHome(ctx, "show", query.Arguments{"ref": sdk.String(id), "budget": sdk.Int(0)})
	if err != nil {
		if kind := query.ErrorOf(err).Kind; errors.Is(err, errNeedsRoots) || slices.Contains(absences, kind) {
			err = noSuchResource(ctx, err)
		}
		return nil, err
	}
	body, _ := query.Field[sdk.String](answer.Document(), "body")
	return []mcp.ResourceContents{mcp.TextResourceContents{URI: request.Params.URI, MIMEType: "text/markdown", Text: string(body)}}, nil
}

// absences are the failures which say that a resource's address names nothing.
var absences = []query.Failure{query.NotFound, query.FileNotFound, query.Ambiguous, query.NoSource, query.Usage, query.BadPath}

// protocolError is an error with its own JSON-RPC code.
type protocolError struct {
	error
	code int
}

func (e protocolError) JSONRPCError() mcp.JSONRPCError {
	return mcp.NewJSONRPCError(mcp.NewRequestId(nil), e.code, e.Error(), nil)
}

// noSuchResource gives a cause the code that the request's protocol has for a missing resource.
func noSuchResource(ctx context.Context, cause error) error {
	if server.IsModernRequest(ctx) {
		return server.NewHandlerError(protocolError{cause, mcp.INVALID_PARAMS})
	}
	return server.NewHandlerError(protocolError{cause, mcp.RESOURCE_NOT_FOUND})
}
