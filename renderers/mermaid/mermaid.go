// Package mermaid renders a result's picture as a Mermaid flowchart.
package mermaid

import (
	"context"
	"fmt"
	"io"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/sdk"
)

// New returns the renderer named "mermaid".
func New() sdk.Renderer { return renderer{} }

type renderer struct{}

// Mermaid's default limits, which a diagram cannot raise for itself.
const (
	maxEdges      = 500
	maxCharacters = 50_000
)

func (renderer) Describe() sdk.RendererInfo {
	return sdk.RendererInfo{
		Name:        "mermaid",
		Description: "A Mermaid flowchart, which GitHub and most docs sites draw",
		Options:     []sdk.Option{drawing.LegendOption()},
		Uses:        sdk.ViewPicture | sdk.ViewDigest,
		Fence:       "mermaid",
		Codes:       []sdk.Code{drawing.CodeTooLarge},
	}
}

func (renderer) Render(ctx context.Context, request *sdk.RenderRequest, to io.Writer) (*sdk.RenderReply, error) {
	legend, err := output.Choice(request, drawing.LegendOption())
	if err != nil {
		return nil, err
	}
	layout, err := drawing.NewLayout(&request.Result.Picture)
	if err != nil {
		return nil, err
	}
	c := chart{Layout: layout, out: output.New(ctx, to), wrapped: map[int][]int{}}
	c.write(legend == "true")
	if c.links <= maxEdges && c.characters <= maxCharacters {
		return c.out.Finish()
	}
	message := fmt.Sprintf("the drawing has %d edges and %d characters, and by default Mermaid shows at most %d and %d",
		c.links, c.characters, maxEdges, maxCharacters)
	return c.out.Finish(layout.TooLarge(message))
}
