// Command spectool-renderer-svg is the spectool plugin that draws any answer as an
// SVG image, with no Graphviz installed.
package main

import (
	"bytes"
	"context"
	"io"

	"github.com/spectool/spectool/plugins/internal/graphviz"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/serve"
)

func main() { serve.Renderer(renderer{}) }

type renderer struct{}

func (renderer) Describe() sdk.RendererInfo {
	return graphviz.Describe(sdk.RendererInfo{Name: "svg", Version: "1.0.0", Description: "The dot drawing as an SVG image", Fence: "xml"})
}

func (renderer) Render(ctx context.Context, request *sdk.RenderRequest, out io.Writer) (*sdk.RenderReply, error) {
	image, reply, err := graphviz.Draw(ctx, request, graphviz.SVG)
	if image == nil {
		return reply, err
	}
	// Arial and Liberation Sans have Helvetica's widths, which the layout was made for.
	const named = `font-family="Helvetica,sans-Serif"`
	const wanted = `font-family="Helvetica,Arial,Liberation Sans,sans-serif"`
	_, err = out.Write(bytes.ReplaceAll(image, []byte(named), []byte(wanted)))
	return reply, err
}
