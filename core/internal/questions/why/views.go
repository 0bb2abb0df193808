package why

import (
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

type output struct {
	From  string   `json:"from"`
	To    string   `json:"to"`
	Path  []string `json:"path"`
	Steps []step   `json:"steps"`
}

type step struct {
	From string       `json:"from"`
	To   string       `json:"to"`
	Kind sdk.EdgeKind `json:"kind"`
	File string       `json:"file"`
	Line int          `json:"line"`
}

func (e explanation) document() sdk.Object {
	steps := list.Map(e.steps, func(arc core.Arc) step {
		return step{
			From: e.graph.ID(arc.From), To: e.graph.ID(arc.To), Kind: arc.Edge.Kind, File: view.ArcFile(e.graph, arc), Line: arc.Edge.Line,
		}
	})
	return query.Encode(output{From: e.from.ID, To: e.to.ID, Path: view.IDs(e.graph, e.path), Steps: steps})
}

func (e explanation) report() []sdk.Section {
	from, to := report.Code(e.from.ID), report.Code(e.to.ID)
	switch {
	case e.reversed:
		return []sdk.Section{
			report.Sentence(from, report.Plain(" does not need "), to, report.Plain(view.None(e.graph, ", but is needed by it"))),
		}
	case len(e.steps) == 0 && from == to:
		return []sdk.Section{report.Sentence(from, report.Plain(view.None(e.graph, " is on no cycle")))}
	case len(e.steps) == 0:
		return []sdk.Section{report.Sentence(from, report.Plain(" does not need "), to, report.Plain(view.None(e.graph, "")))}
	}
	section := report.Sentence(from, report.Plain(" needs "), to, report.Plain(" in "+report.Count(len(e.steps), "step")+":"))
	section.Items = []sdk.Item{{Text: view.Label(e.graph, e.path[0])}}
	for _, arc := range e.steps {
		where := report.Muted(" (" + string(arc.Edge.Kind) + ", " + report.Place(view.ArcFile(e.graph, arc), arc.Edge.Line) + ")")
		if arc.Edge.Kind == holds {
			where = report.Muted(" (in that folder)")
		}
		section.Items = append(section.Items, sdk.Item{Mark: "→", Text: append(view.Label(e.graph, arc.To), where)})
	}
	return []sdk.Section{section}
}

func (e explanation) picture() sdk.Picture {
	ends := list.Filter([]core.Vertex{e.from.Vertex, e.to.Vertex}, func(v core.Vertex) bool { return v != core.Nowhere })
	canvas := view.NewCanvas(e.graph, "Why "+e.from.ID+" needs "+e.to.ID, slices.Concat(e.path, ends))
	if len(canvas.Nodes) > 0 {
		canvas.Nodes[0].Focus = true
	}
	canvas.Edges = list.Map(e.steps, canvas.Edge)
	if len(e.steps) == 0 {
		canvas.Notes = []string{view.None(e.graph, "There is no chain")}
	}
	return canvas.Picture
}
