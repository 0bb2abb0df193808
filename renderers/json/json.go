// Package json renders a result's document as JSON.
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

func compactOption() sdk.Option {
	return sdk.Option{Name: "compact", Description: "One line, with no spaces", Default: "false", Choices: []string{"false", "true"}}
}

func (renderer) Describe() sdk.RendererInfo {
	return sdk.RendererInfo{
		Name:        "json",
		Description: "Indented JSON, for scripts",
		Options:     []sdk.Option{compactOption()},
		Uses:        sdk.ViewDocument,
		Fence:       "json",
	}
}

func (renderer) Render(ctx context.Context, request *sdk.RenderRequest, to io.Writer) (*sdk.RenderReply, error) {
	compact, err := output.Choice(request, compactOption())
	if err != nil {
		return nil, err
	}
	out := output.New(ctx, to)
	if compact == "true" {
		jsonout.Compact(out, request.Result.Document)
	} else {
		jsonout.Document(out, request.Result.Document)
	}
	return out.Finish()
}
