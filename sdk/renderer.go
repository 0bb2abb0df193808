package sdk

import (
	"context"
	"io"
)

// Renderer writes any [Result] in one format. Both methods may be called
// concurrently.
type Renderer interface {
	Describe() RendererInfo
	// Render writes the result to out. The same request must give the same
	// bytes. Every string in a result is untrusted, and must stay text.
	Render(ctx context.Context, request *RenderRequest, out io.Writer) (*RenderReply, error)
}

// RendererInfo is what a renderer says of itself.
type RendererInfo struct {
	// Name is lower-case letters, digits and hyphens.
	Name        string
	Version     string
	Description string
	Options     []Option
	// Uses names the views of a result that the renderer reads. Only those are
	// built. Zero means all.
	Uses Views
	// Fence is the language of the Markdown code fence that suits the output,
	// such as "mermaid". It is "markdown" for output that needs no fence.
	Fence string
	// Binary says that the output is not text, and so suits only a file or a pipe.
	Binary bool
	// Codes lists the renderer's own diagnostic codes.
	Codes []Code
}

// Views is a set of the forms that a result takes.
type Views uint32

// The views of a result.
const (
	ViewDocument Views = 1 << iota
	ViewReport
	ViewPicture
	// ViewDetails adds [PictureNode.Details] to the picture. It is built only for
	// a renderer that names it, since it takes reading every spec in full.
	ViewDetails
	// ViewDigest asks for a picture that fits one page. A whole project is then cut down to its live work.
	ViewDigest
)

// Any reports whether v holds one or more of the wanted views.
func (v Views) Any(wanted Views) bool { return v&wanted != 0 }

// RenderRequest asks a renderer to write one result.
type RenderRequest struct {
	Result *Result
	// Options holds the declared options that the user set.
	Options map[string]string
	// Color allows ANSI colours.
	Color bool
	// Width is the terminal's, in columns, or 0 for no limit.
	Width int
}

// RenderReply is what a renderer says beside its output.
type RenderReply struct {
	// Diagnostics go to standard error, as with a drawing too large to display.
	Diagnostics []Diagnostic
}

// Result is the answer to any question, in up to three views. A renderer must
// not change it.
type Result struct {
	// Question is the command that was answered, such as "deps".
	Question string
	// Document is the answer for programs. It has a field "diagnostics".
	Document Object
	// Report is the answer for people.
	Report []Section
	// Picture is the answer as a graph. It may have no nodes.
	Picture Picture
	// Diagnostics are those that bear on the answer. They come with every view.
	Diagnostics []Diagnostic
}
