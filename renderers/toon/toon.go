// Package toon renders a result's document as TOON, a compact form of JSON's
// data for language models.
package toon

import (
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/renderers/internal/toonout"
	"github.com/spectool/spectool/sdk"
)

// New returns the renderer named "toon".
func New() sdk.Renderer { return renderer{} }

type renderer struct{}

const maxIndent = 16

func delimiterOption() sdk.Option {
	return sdk.Option{Name: "delimiter", Description: "What separates cells", Default: "comma", Choices: []string{"comma", "tab", "pipe"}}
}

func (renderer) Describe() sdk.RendererInfo {
	return sdk.RendererInfo{
		Name:        "toon",
		Description: "The JSON document in fewer tokens, for language models",
		Options:     []sdk.Option{delimiterOption(), {Name: "indent", Description: "Spaces to a level", Default: "2"}},
		Uses:        sdk.ViewDocument,
		Fence:       "toon",
	}
}

func (renderer) Render(ctx context.Context, request *sdk.RenderRequest, to io.Writer) (*sdk.RenderReply, error) {
	delimiter, err := output.Choice(request, delimiterOption())
	if err != nil {
		return nil, err
	}
	options := toonout.Options{Delimiter: map[string]string{"comma": ",", "tab": "\t", "pipe": "|"}[delimiter], Indent: 2}
	if indent, set := request.Options["indent"]; set {
		if options.Indent, err = strconv.Atoi(indent); err != nil || options.Indent < 1 || options.Indent > maxIndent {
			return nil, fmt.Errorf("option indent is %q: it must be a number from 1 to %d", indent, maxIndent)
		}
	}
	out := output.New(ctx, to)
	toonout.Document(out, request.Result.Document, options)
	return out.Finish()
}
