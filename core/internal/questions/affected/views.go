package affected

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

type output struct {
	Changed []string  `json:"changed"`
	Specs   []specRow `json:"specs"`
	Files   []fileRow `json:"files"`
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
		Changed: i.changed,
		Specs: list.Map(i.specs, func(spec touchedSpec) specRow {
			return specRow{
				ID: graph.ID(spec.mention.From), Status: graph.Node(spec.mention.From).Status, Reason: i.reason(spec),
				File: view.ArcFile(graph, spec.mention), Line: spec.mention.Edge.Line,
			}
		}),
		Files: list.Map(i.files, func(visit core.Visit) fileRow {
			return fileRow{ID: graph.ID(visit.Vertex), Depth: visit.Depth, Reason: "imports " + graph.ID(visit.Via.To)}
		}),
	})
}

func (i *impact) summary() string {
	if len(i.changed) == 0 {
		return "Nothing changed."
	}
	return fmt.Sprintf("A change to %s affects %s and %s.", report.Count(len(i.changed), "path"), report.Count(len(i.specs), "spec"), report.Count(len(i.files), "other file"))
}

func (i *impact) report() []sdk.Section {
	graph := i.graph
	sections := []sdk.Section{
		report.Sentence(report.Plain(i.summary())),
		{Title: "Specs", Columns: report.Shorten(1, report.Columns("Spec", "Title", "Status", "Why")), Rows: list.Map(i.specs, func(spec touchedSpec) []sdk.Span {
			node := graph.Node(spec.mention.From)
			return []sdk.Span{report.Code(graph.ID(spec.mention.From)), report.Plain(node.Title), view.Status(node), report.Plain(i.reason(spec))}
		})},
		{Title: "Files", Columns: report.Columns("File", "Depth", "Imports"), Rows: list.Map(i.files, func(visit core.Visit) []sdk.Span {
			return []sdk.Span{report.Code(graph.ID(visit.Vertex)), report.Number(visit.Depth), report.Code(graph.ID(visit.Via.To))}
		})},
		{Title: "Changed", Items: report.CodeItems(i.changed...)},
	}
	return report.NonEmpty(sections...)
}

func (i *impact) picture() sdk.Picture {
	drawing := view.NewCanvas(i.graph, "Affected", slices.Concat(i.starts, view.Vertices(i.files)))
	drawing.Notes = []string{i.summary()}
	for _, v := range i.starts {
		drawing.Node(v).Focus = true
	}
	reasons := map[*sdk.Edge]bool{}
	for _, spec := range i.specs {
		drawing.Node(spec.mention.From)
		drawing.Node(spec.mention.To)
		reasons[spec.mention.Edge] = true
	}
	for _, visit := range i.files {
		reasons[visit.Via.Edge] = true
	}
	drawing.Connect(func(arc core.Arc) bool { return reasons[arc.Edge] }, nil)
	return drawing.Picture
}
