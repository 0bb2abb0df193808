package render

import (
	"context"
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/picture"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

const (
	// A graph of at most maxWhole nodes is drawn whole, if its labels take at most maxTextColumns from left to right.
	maxWhole       = 20
	maxTextColumns = 140
	// More than maxScattered specs with no edge among them, archived or not, are a board.
	maxScattered = 6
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
	if !s.isDefault() {
		return r.Picture(), nil
	}
	specs := len(list.Filter(view.All(s.graph), func(v core.Vertex) bool { return s.graph.Node(v).Kind == sdk.KindSpec }))
	isScattered := len(r.Drawn.Edges) == 0 && specs > maxScattered
	if len(r.Drawn.Nodes) <= maxWhole && !isScattered {
		if whole, fits := fitWhole(r.Picture()); fits {
			return whole, nil
		}
	}
	var digest sdk.Picture
	if specs > 0 {
		loader := evidence.NewLoader(ctx, s.session, evidence.Options{AsWritten: s.asWritten})
		defer loader.Close()
		findings, err := loader.Load(ctx)
		if err != nil {
			return digest, err
		}
		digest = newBoard(findings.Graph, findings.Agenda(findings.Graph)).picture()
	} else {
		digest = mainFolders(ctx, s.graph)
	}
	if flag := s.session.Flag("all"); flag != "" && len(digest.Notes) > 1 {
		digest.Notes[len(digest.Notes)-1] += " " + flag + " draws everything."
	}
	digest.Title = picture.ProjectName(&s.session.Layout)
	if s.session.TrackedOnly { // Another clone may lie in a folder of another name.
		digest.Title = "Overview"
	}
	return digest, nil
}

// fitWhole turns a small picture from across the page to down it, if only that fits.
func fitWhole(whole sdk.Picture) (_ sdk.Picture, fits bool) {
	const longestLine = 38
	const gap = 9
	ranks, isLinked := ranksOf(&whole)
	// widest has the widest label of each rank, and rows the sum of them. Nodes with no edge lie beside the others, two abreast.
	widest := make([]int, len(ranks)+1)
	rows := make([]int, len(ranks)+1)
	var isolated []int
	for i, node := range whole.Nodes {
		width := gap + min(max(safetext.Width(node.ID), safetext.Width(node.Title)), longestLine)
		widest[ranks[i]] = max(widest[ranks[i]], width)
		if isLinked[i] {
			rows[ranks[i]] += width
		} else {
			isolated = append(isolated, width)
		}
	}
	across := sum(widest)
	if across <= maxTextColumns && (len(isolated) == 0 || across <= maxTextColumns/2) {
		return whole, true
	}
	whole.Board = true
	if across <= maxTextColumns {
		return whole, true
	}
	whole.Direction = sdk.BottomToTop // The first work is then on top.
	return whole, slices.Max(rows)+sum(list.First(isolated, 2)) <= maxTextColumns
}

func sum(numbers []int) (total int) {
	for _, number := range numbers {
		total += number
	}
	return total
}

// ranksOf gives each node of a small picture the length of the longest chain from it. A cycle is entered at its first node.
func ranksOf(whole *sdk.Picture) (ranks []int, isLinked []bool) {
	ranks = make([]int, len(whole.Nodes))
	isLinked = make([]bool, len(whole.Nodes))
	for range whole.Nodes {
		for _, edge := range whole.Edges {
			isLinked[edge.From] = true
			isLinked[edge.To] = true
			if edge.Role == sdk.RoleDependency && (!edge.InCycle || edge.From < edge.To) {
				ranks[edge.From] = max(ranks[edge.From], min(ranks[edge.To]+1, len(ranks)))
			}
		}
	}
	return ranks, isLinked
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
	omitted := "Not drawn: the files themselves"
	if len(implied) > 0 {
		omitted += ", and " + report.Count(len(implied), "edge") + " that a longer chain implies"
	}
	canvas.Notes = append(canvas.Notes, omitted+".")
	return canvas.Picture
}
