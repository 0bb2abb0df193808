package mcpserver

import (
	"context"
	"net/url"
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
	opened, workingDir, err := s.open(ctx, query.ReadsGraph, shared{})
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
		return nil, err
	}
	answer, err := s.askHome(ctx, "show", query.Arguments{"ref": sdk.String(id), "budget": sdk.Int(0)})
	if err != nil {
		return nil, err
	}
	body, _ := query.Field[sdk.String](answer.Document(), "body")
	return []mcp.ResourceContents{mcp.TextResourceContents{URI: request.Params.URI, MIMEType: "text/markdown", Text: string(body)}}, nil
}
