package docsite

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/sdk"
)

// draw adds a picture as one diagram, or as several that hold all its edges
// between them. The first may have a legend.
func (s *sheet) draw(picture *sdk.Picture, legend bool) {
	if len(picture.Nodes) == 0 {
		return
	}
	if len(picture.Nodes) <= smallNodes && len(picture.Edges) <= wholeEdges {
		if source, fits := s.render(picture, legend); fits {
			s.diagram("", source)
			return
		}
	}
	pieces := split(picture)
	if len(pieces) > 1 {
		s.block("This graph is too large for one diagram. Each arrow is in one of those below, and a box may be in several.")
	}
	if loose := countLoose(picture); loose > 0 {
		s.block("Not drawn here: " + count(loose, "item") + " with no arrow.")
	}
	for i := 0; i < len(pieces) && !s.failed(); i++ {
		s.drawPiece(picture, pieces[i].edges, caption(pieces[i]), legend && i == 0)
	}
}

// drawPiece halves a piece whose labels take it past Mermaid's limits.
func (s *sheet) drawPiece(picture *sdk.Picture, edges []int32, caption string, legend bool) {
	switch source, fits := s.render(excerpt(picture, nil, edges), legend); {
	case fits:
		s.diagram(caption, source)
	case s.failed():
	case len(edges) == 1:
		s.err = errors.New("one edge alone is too large for a Mermaid diagram")
	default:
		s.drawPiece(picture, edges[:len(edges)/2], caption, legend)
		s.drawPiece(picture, edges[len(edges)/2:], caption, false)
	}
}

func (s *sheet) render(picture *sdk.Picture, legend bool) (source string, fits bool) {
	if s.failed() {
		return "", false
	}
	var text strings.Builder
	request := &sdk.RenderRequest{Result: &sdk.Result{Picture: *picture}, Options: map[string]string{"legend": strconv.FormatBool(legend)}}
	request.Result.Picture.Direction = directionFor(picture)
	reply, err := s.site.mermaid.Render(s.ctx, request, &text)
	if err != nil {
		s.err = fmt.Errorf("drawing for %s: %w", s.name, err)
		return "", false
	}
	return text.String(), reply == nil || !slices.ContainsFunc(reply.Diagnostics, func(found sdk.Diagnostic) bool { return found.Code == "drawing-too-large" })
}

func caption(part piece) string {
	const most = 8
	if len(part.areas) == 0 || len(part.areas) == 1 && part.areas[0] == "" {
		return ""
	}
	return "Areas: " + some(part.areas, most, func(area string) string { return escape(brief(cmp.Or(area, "(none)"))) }) + "."
}

func countLoose(picture *sdk.Picture) int {
	loose, linked := len(picture.Nodes), make([]bool, len(picture.Nodes))
	for _, edge := range picture.Edges {
		for _, node := range [...]int{edge.From, edge.To} {
			if !linked[node] {
				linked[node] = true
				loose--
			}
		}
	}
	return loose
}
