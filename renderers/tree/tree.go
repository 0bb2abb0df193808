// Package tree renders a result's picture as trees of text. A node's children
// are what it needs.
package tree

import (
	"context"
	"io"

	"github.com/spectool/spectool/renderers/internal/drawing"
	"github.com/spectool/spectool/renderers/internal/output"
	"github.com/spectool/spectool/renderers/internal/plain"
	"github.com/spectool/spectool/sdk"
)

// New returns the renderer named "tree".
func New() sdk.Renderer { return renderer{} }

type renderer struct{}

func charsetOption() sdk.Option {
	return sdk.Option{Name: "charset", Description: "Box drawing, or pure ASCII", Default: "unicode", Choices: []string{"unicode", "ascii"}}
}

func (renderer) Describe() sdk.RendererInfo {
	return sdk.RendererInfo{
		Name:        "tree",
		Description: "Dependency trees for a terminal",
		Options:     []sdk.Option{charsetOption()},
		Uses:        sdk.ViewPicture,
		Fence:       "text",
	}
}

func (renderer) Render(ctx context.Context, request *sdk.RenderRequest, to io.Writer) (*sdk.RenderReply, error) {
	charset, err := output.Choice(request, charsetOption())
	if err != nil {
		return nil, err
	}
	layout, err := drawing.NewLayout(&request.Result.Picture)
	if err != nil {
		return nil, err
	}
	f := newForest(printer{Layout: layout, out: output.New(ctx, to), ascii: charset == "ascii", color: request.Color, width: request.Width})
	f.sentence(layout.Title, plain.Bold)
	if layout.UsesFocus && !layout.Staged {
		f.aroundFocus()
	} else {
		f.byPanel()
	}
	f.footer()
	return f.out.Finish()
}

func (f *forest) byPanel() {
	for _, panel := range f.Panels {
		title := panel.Title
		if panel.Number == 0 && len(f.Panels) > 1 {
			title = "Other"
		}
		f.heading(title, panel.Alert)
		if f.Staged {
			for _, node := range panel.Linked {
				f.printTree(node, f.needs)
			}
			continue
		}
		f.printTrees(panel.Linked)
		if len(f.Panels) == 1 && len(panel.Linked) > 0 {
			f.heading("Not connected", false)
		}
		for _, node := range panel.Isolated {
			f.printTree(node, f.needs)
		}
	}
}

func (f *forest) aroundFocus() {
	var focus, everyNode []int
	for i := range f.Nodes {
		everyNode = append(everyNode, i)
		if f.Nodes[i].Focus {
			focus = append(focus, i)
		}
	}
	isDependency := func(edge int) bool { return f.Edges[edge].Role == sdk.RoleDependency }
	isHierarchy := func(edge int) bool { return f.Edges[edge].Role == sdk.RoleHierarchy }
	isAssociation := func(edge int) bool { return !isDependency(edge) && !isHierarchy(edge) && !f.edgeShown[edge] }

	f.heading("", false)
	needs := f.newView(forward, isDependency)
	for _, node := range focus {
		f.printTree(node, needs)
	}
	section := func(title string, view *view) {
		f.heading(title, false)
		for _, node := range focus {
			if len(view.edges[node]) > 0 {
				f.printTree(node, view)
			}
		}
	}
	section("Required by", f.newView(backward, isDependency))
	section("Related", f.newView(forward|backward, isAssociation))
	section("Parent", f.newView(forward, isHierarchy))
	section("Children", f.newView(backward, isHierarchy))

	f.heading("Other links", false)
	f.needs = f.newView(forward, func(edge int) bool { return !f.edgeShown[edge] })
	f.printTrees(everyNode)
}

func (f *forest) footer() {
	f.heading("", false)
	if f.UsesHighlight {
		f.sentence(f.pick("★", "*")+" "+f.HighlightName(), plain.PaintOf(sdk.StyleMuted))
	}
	if len(f.Nodes) == 0 && len(f.Notes) == 0 {
		f.sentence("Nothing to draw.", "")
	}
	for _, note := range f.Notes {
		f.sentence(note, plain.PaintOf(sdk.StyleMuted))
	}
}
