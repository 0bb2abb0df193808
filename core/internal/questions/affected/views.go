package affected

import (
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

type output struct {
	Likely  []likelyRow `json:"likely"`
	Changed []string    `json:"changed"`
	Unknown []string    `json:"unknown"`
	Tests   []string    `json:"tests"`
	Specs   []specRow   `json:"specs"`
	Files   []fileRow   `json:"files"`
	Notes   []string    `json:"notes"`
}

type likelyRow struct {
	ID     string          `json:"id"`
	Title  string          `json:"title"`
	Status string          `json:"status"`
	Score  float64         `json:"score"`
	Basis  footprint.Basis `json:"basis"`
	Reason string          `json:"reason"`
}

type specRow struct {
	ID     string `json:"id"`
	Status string `json:"status"`
	Reason string `json:"reason"`
	File   string `json:"file"`
	Line   int    `json:"line"`
}

type fileRow struct {
	ID     string `json:"id"`
	Depth  int    `json:"depth"`
	Reason string `json:"reason"`
}

func (i *impact) document() sdk.Object {
	graph := i.graph
	return query.Encode(output{
		Changed: i.changed, Unknown: i.unknown, Tests: view.IDs(graph, i.sortedTests()), Notes: i.index.Notes(),
		Likely: list.Map(i.likely(), func(match footprint.Match) likelyRow {
			node := graph.Node(match.Work)
			return likelyRow{graph.ID(match.Work), node.Title, node.Status, match.Score, match.Basis, match.Reason}
		}),
		Specs: list.Map(i.specs, func(spec touchedSpec) specRow {
			return specRow{graph.ID(spec.work), graph.Node(spec.work).Status, spec.reason, spec.file, spec.line}
		}),
		Files: list.Map(i.dependents, func(visit core.Visit) fileRow {
			return fileRow{graph.ID(visit.Vertex), visit.Depth, verb(visit.Via) + " " + graph.ID(visit.Via.To)}
		}),
	})
}

func (i *impact) picture() sdk.Picture {
	drawing := view.NewCanvas(i.graph, "Affected", slices.Concat(i.starts, view.Vertices(i.dependents)))
	drawing.Notes = []string{plainText(i.summary(i.likely()))}
	for _, v := range i.starts {
		drawing.Node(v).Focus = true
	}
	reasons := map[*sdk.Edge]bool{}
	for _, spec := range i.specs {
		if spec.way == byOwnFile {
			drawing.Node(spec.work).Focus = true
			continue
		}
		drawing.Node(spec.via.From)
		drawing.Node(spec.via.To)
		reasons[spec.via.Edge] = true
	}
	for _, visit := range i.dependents {
		reasons[visit.Via.Edge] = true
	}
	drawing.Connect(func(arc core.Arc) bool { return reasons[arc.Edge] }, nil)
	return drawing.Picture
}
