package why

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

type output struct {
	// From is the id that the chain starts at.
	From string `json:"from"`
	// To is the id that it ends at.
	To string `json:"to"`
	// Path is empty if there is no chain.
	Path []string `json:"path"`
	// Steps has each edge of the chain.
	Steps []step `json:"steps"`
}

type step struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Kind is the edge's kind, or `holds` from a folder to a file in it, or `has_task` from work to its task.
	Kind sdk.EdgeKind `json:"kind"`
	File string       `json:"file"`
	Line int          `json:"line"`
}

// Document lists the chain as ids and as steps.
func (r *Result) Document() sdk.Object {
	steps := list.Map(r.Steps, func(arc core.Arc) step {
		return step{
			From: r.Graph.ID(arc.From), To: r.Graph.ID(arc.To), Kind: arc.Edge.Kind, File: view.ArcFile(r.Graph, arc), Line: arc.Edge.Line,
		}
	})
	return query.Encode(output{From: r.From.ID, To: r.To.ID, Path: view.IDs(r.Graph, r.Path), Steps: steps})
}

// Report gives each step with its file and line.
func (r *Result) Report() []sdk.Section {
	from := report.Code(r.From.ID)
	to := report.Code(r.To.ID)
	switch {
	case r.Reversed:
		return []sdk.Section{
			report.Sentence(from, report.Plain(" does not need "), to, report.Plain(view.None(r.Graph, ", but is needed by it"))),
		}
	case len(r.Steps) == 0 && from == to:
		return []sdk.Section{report.Sentence(from, report.Plain(view.None(r.Graph, " is on no cycle")))}
	case len(r.Steps) == 0:
		return []sdk.Section{report.Sentence(from, report.Plain(" does not need "), to, report.Plain(view.None(r.Graph, "")))}
	}
	section := report.Sentence(from, report.Plain(" needs "), to, report.Plain(" in "+report.Count(len(r.Steps), "step")+":"))
	section.Items = []sdk.Item{{Text: view.Label(r.Graph, r.Path[0])}}
	for _, arc := range r.Steps {
		place := report.Place(view.ArcFile(r.Graph, arc), arc.Edge.Line)
		where := report.Muted(" (" + strings.TrimSuffix(string(arc.Edge.Kind)+", "+place, ", ") + ")")
		if arc.Edge.Kind == holds {
			where = report.Muted(" (in that folder)")
		}
		section.Items = append(section.Items, sdk.Item{Mark: "→", Text: append(view.Label(r.Graph, arc.To), where)})
	}
	return []sdk.Section{section}
}

// Picture draws the chain, or its two ends alone.
func (r *Result) Picture() sdk.Picture {
	ends := list.Filter([]core.Vertex{r.From.Vertex, r.To.Vertex}, func(v core.Vertex) bool { return v != core.Nowhere })
	canvas := view.NewCanvas(r.Graph, "Why "+r.From.ID+" needs "+r.To.ID, slices.Concat(r.Path, ends))
	canvas.Opening = sdk.OpenGraph
	if len(canvas.Nodes) > 0 {
		canvas.Nodes[0].Focus = true
	}
	canvas.Edges = list.Map(r.Steps, canvas.Edge)
	if len(r.Steps) == 0 {
		canvas.Notes = []string{view.None(r.Graph, "There is no chain")}
	}
	return canvas.Picture
}
