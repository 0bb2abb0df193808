// Command spectool-renderer-png is the spectool plugin that draws any answer as a
// PNG image, with no Graphviz and no fonts installed.
package main

import (
	"context"
	"fmt"
	"image/png"
	"io"
	"math"
	"strconv"

	"github.com/spectool/spectool/plugins/internal/graphviz"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/serve"
)

const (
	optionScale  = "scale"
	defaultScale = 2
	maxScale     = 8
	// Larger images take hundreds of megabytes to paint, and many viewers refuse them.
	maxPixels = 40_000_000
	maxSide   = 16_000

	// codeShrunk is a warning: the PNG would pass 40 million pixels, or 16,000 on a side, so it has a lower scale.
	codeShrunk sdk.Code = "image-shrunk"
	// codeMissingGlyphs is a warning: the text has characters that those fonts lack, such as Chinese or most emoji. They are drawn as
	// boxes. An SVG leaves them to its viewer.
	codeMissingGlyphs sdk.Code = "missing-glyphs"
)

func main() { serve.Renderer(renderer{}) }

type renderer struct{}

func (renderer) Describe() sdk.RendererInfo {
	return graphviz.Describe(sdk.RendererInfo{
		Name: "png", Version: "1.0.0", Description: "The dot drawing as a PNG image", Binary: true,
		Options: []sdk.Option{{Name: optionScale, Description: "pixels for each point of the drawing", Default: strconv.Itoa(defaultScale)}},
		Codes:   []sdk.Code{codeShrunk, codeMissingGlyphs},
	})
}

func (renderer) Render(ctx context.Context, request *sdk.RenderRequest, out io.Writer) (*sdk.RenderReply, error) {
	wanted, err := scaleOf(request)
	if err != nil {
		return nil, err
	}
	described, reply, err := graphviz.Draw(ctx, request, graphviz.JSON)
	if described == nil {
		return reply, err
	}
	drawing, err := readDrawing(described)
	if err != nil {
		return nil, err
	}
	warn := func(code sdk.Code, message string) {
		reply.Diagnostics = append(reply.Diagnostics, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: code, Message: message, Fix: "use the format svg or html",
		})
	}
	width, height := drawing.size()
	scale := min(wanted, math.Sqrt(maxPixels/(width*height)), maxSide/max(width, height))
	if scale < wanted {
		warn(codeShrunk, fmt.Sprintf("the image would be too large at scale %g, so it has scale %.2f", wanted, scale))
	}
	canvas, err := paint(ctx, drawing, scale)
	if err != nil {
		return nil, err
	}
	if missing := canvas.fonts.missing; len(missing) > 0 {
		warn(codeMissingGlyphs, fmt.Sprintf("the built-in fonts lack characters such as %q, which are drawn as boxes", missing[0]))
	}
	return reply, png.Encode(out, canvas.image)
}

func scaleOf(request *sdk.RenderRequest) (float64, error) {
	text, isSet := request.Options[optionScale]
	if !isSet {
		return defaultScale, nil
	}
	if scale, err := strconv.ParseFloat(text, 64); err == nil && scale >= 0.1 && scale <= maxScale {
		return scale, nil
	}
	return 0, fmt.Errorf("the option %s takes a number from 0.1 to %d, not %q", optionScale, maxScale, text)
}
