// Package json renders a result's document as indented JSON.
package json

import (
	"context"
	"io"

	"github.com/spectool/spectool/renderers/internal/jsonout"
	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/sdk"
)

// New returns the renderer named "json".
func New() sdk.Renderer { return renderer{} }

type renderer struct{}

func (renderer) Describe() sdk.RendererInfo {
	return sdk.RendererInfo{
		Name:        "json",
		Description: "Indented JSON, for scripts",
		Uses:        sdk.ViewDocument,
		Fence:       "json",
	}
}

func (renderer) Render(ctx context.Context, request *sdk.RenderRequest, to io.Writer) (*sdk.RenderReply, error) {
	out := output.New(ctx, to)
	jsonout.Document(out, request.Result.Document)
	return out.Finish()
}
