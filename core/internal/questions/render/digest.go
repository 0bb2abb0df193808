package render

import (
	"context"
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/picture"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

const (
	// A graph of at most maxWhole nodes is drawn whole.
	maxWhole = 16
	// A board has room for these at the width of a README.
	maxColumns = 3
	maxCards   = 8
	// With fewer than minChained pieces of work that wait for others, the columns are states and not steps.
	minChained = 4
	maxFolders = 9
)

// Digest is the picture that fits one page. Unless the request says what to draw, a large
// project is cut down to its live work, or else to its main folders.
func (r *Result) Digest(ctx context.Context) (sdk.Picture, error) {
	s := r.selection
	if !s.isDefault() || len(r.Drawn.Nodes) <= maxWhole {
		return r.Picture(), nil
	}
	var digest sdk.Picture
	if slices.ContainsFunc(r.nodes, func(node *sdk.Node) bool { return node.Kind == sdk.KindSpec }) {
		graph, err := s.session.Load(ctx, agenda.Need(true))
		if err != nil {
			return digest, err
		}
		digest = newBoard(graph, agenda.New(graph)).picture()
	} else {
		digest = mainFolders(ctx, s.graph)
	}
	if flag := s.session.Flag("all"); flag != "" {
		digest.Notes[len(digest.Notes)-1] += " " + flag + " draws everything."
	}
	digest.Title = picture.ProjectName(&s.session.Layout)
	return digest, nil
}

// mainFolders draws the largest folders, without the imports that a longer chain implies.
func mainFolders(ctx context.Context, graph *core.Graph) sdk.Picture {
	main := graph.MainFolders()
	folders := list.First(main.Folders, maxFolders)
	canvas := view.NewCanvas(main.Graph, "", folders)
	files := 0
	for _, v := range folders {
		canvas.Node(v).Title = report.Count(main.Files(v), "file")
		files += main.Files(v)
	}
	edges := &folderEdges{Folded: main.Folded, isAgainst: main.Against(ctx)}
	isDrawn := func(arc core.Arc) bool { return canvas.Has(arc.From) && canvas.Has(arc.To) }
	implied, _ := main.Implied(ctx, func(arc core.Arc) bool { return isDrawn(arc) && !edges.isAgainst(arc) })
	canvas.Connect(func(arc core.Arc) bool { return !slices.Contains(implied, arc) }, edges.adjust)
	canvas.Direction = sdk.TopToBottom
	canvas.Board = true
	canvas.Notes = []string{fmt.Sprintf("The main folders, with %d of %s.", files, report.Count(main.AllFiles, "file"))}
	if len(implied) > 0 {
		canvas.Notes[0] += " Not drawn: " + report.Count(len(implied), "edge") + " that a longer chain implies."
	}
	return canvas.Picture
}
