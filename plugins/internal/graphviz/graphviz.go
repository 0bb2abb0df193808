// Package graphviz draws a result as the dot renderer does, with a Graphviz that is
// built in as WebAssembly. The svg and png plugins share it.
package graphviz

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/spectool/spectool/renderers/dot"
	"github.com/spectool/spectool/sdk"
)

// Format is one of Graphviz's output formats.
type Format string

// The formats that the plugins use.
const (
	SVG Format = "svg"
	// JSON holds the shapes and the text to paint.
	JSON Format = "json"
)

const (
	optionLarge  = "large"
	codeTooLarge = sdk.Code("drawing-too-large")
)

// Describe completes what a plugin says of itself with what it has from the dot renderer.
func Describe(info sdk.RendererInfo) sdk.RendererInfo {
	base := dot.New().Describe()
	info.Uses = base.Uses
	info.Codes = slices.Concat(base.Codes, info.Codes)
	info.Options = slices.Concat(base.Options, info.Options, []sdk.Option{{
		Name: optionLarge, Description: "what to do with a graph that may stall the layout",
		Default: "refuse", Choices: []string{"refuse", "draw"},
	}})
	return info
}

// Draw returns no drawing if the reply refuses it with an error.
func Draw(ctx context.Context, request *sdk.RenderRequest, format Format) ([]byte, *sdk.RenderReply, error) {
	large := request.Options[optionLarge]
	if large != "" && large != "refuse" && large != "draw" {
		return nil, nil, fmt.Errorf("the option %s takes refuse or draw, not %q", optionLarge, large)
	}
	var source bytes.Buffer
	reply, err := dot.New().Render(ctx, request, &source)
	if err != nil {
		return nil, nil, err
	}
	if reply == nil {
		reply = &sdk.RenderReply{}
	}
	stalls := func(found sdk.Diagnostic) bool { return found.Code == codeTooLarge }
	if at := slices.IndexFunc(reply.Diagnostics, stalls); at >= 0 && large != "draw" {
		refusal := &reply.Diagnostics[at]
		refusal.Severity = sdk.SeverityError
		refusal.Message += "; it is drawn only with the option " + optionLarge + "=draw"
		return nil, reply, nil
	}
	reply.Diagnostics = slices.DeleteFunc(reply.Diagnostics, stalls)
	// This Graphviz has no fonts to measure. It knows Helvetica's widths, but not by a list of names.
	measurable := bytes.ReplaceAll(source.Bytes(), []byte(`fontname="Helvetica,Arial,sans-serif"`), []byte(`fontname="Helvetica"`))
	drawing, err := layOut(ctx, measurable, format)
	return drawing, reply, err
}
