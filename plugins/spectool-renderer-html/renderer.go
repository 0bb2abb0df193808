package main

import (
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/spectool/spectool/sdk"
)

const (
	optionMaxSize  = "max-size"
	defaultMaxSize = 5000
)

type renderer struct{}

func (renderer) Describe() sdk.RendererInfo {
	return sdk.RendererInfo{
		Name:        "html",
		Version:     "2.0.0",
		Description: "An interactive, self-contained web page",
		Uses:        sdk.ViewPicture | sdk.ViewDetails | sdk.ViewReport,
		Fence:       "html",
		Options: []sdk.Option{{
			Name:        optionMaxSize,
			Description: "the largest map that the page lays out, where a node counts 1 and an edge 1 for each column that it advances",
			Default:     strconv.Itoa(defaultMaxSize),
		}},
	}
}

func (renderer) Render(ctx context.Context, request *sdk.RenderRequest, out io.Writer) (*sdk.RenderReply, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	maxSize := defaultMaxSize
	if text, ok := request.Options[optionMaxSize]; ok {
		var err error
		if maxSize, err = strconv.Atoi(text); err != nil || maxSize < 1 {
			return nil, fmt.Errorf("the option %s takes a whole number above 0, not %q", optionMaxSize, text)
		}
	}
	if err := checkIndexes(&request.Result.Picture); err != nil {
		return nil, err
	}
	return &sdk.RenderReply{}, writePage(out, request.Result, maxSize)
}

func checkIndexes(picture *sdk.Picture) error {
	for _, edge := range picture.Edges {
		if min(edge.From, edge.To) < 0 || max(edge.From, edge.To) >= len(picture.Nodes) {
			return fmt.Errorf("the edge from %d to %d is outside the picture's %d nodes", edge.From, edge.To, len(picture.Nodes))
		}
	}
	for _, node := range picture.Nodes {
		if node.Group < 0 || node.Group > len(picture.Groups) {
			return fmt.Errorf("the node %q is in group %d, and the picture has %d", node.ID, node.Group, len(picture.Groups))
		}
	}
	return nil
}
