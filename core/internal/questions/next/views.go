package next

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// rowsShown returns how many rows a list may have, or 0 for all.
func (r *Result) rowsShown(onTerminal int) int {
	switch {
	case r.limit != nil:
		return *r.limit
	case r.session.Terminal:
		return onTerminal
	default:
		return 0
	}
}

// Report has a table for each action.
func (r *Result) Report() []sdk.Section {
	var sections []sdk.Section
	switch {
	case len(r.Unfinished) == 0 && r.filter.IsSet():
		if len(r.Notes) == 0 {
			sections = append(sections, report.Sentence(report.Plain(view.None(r.Graph, "No unfinished work has "+r.filter.String()))))
		}
	case r.Graph.Len() == 0:
		sections = append(sections, report.Sentence(report.Plain(view.None(r.Graph, "Nothing to start: the project has no specs"))))
	case len(r.Unfinished) == 0:
		sections = append(sections, report.Sentence(report.Plain(view.None(r.Graph, "Nothing to start: no work is unfinished"))))
	case len(r.Ready) == 0:
		sections = append(sections, r.nothingStarts("Nothing can start now"))
	case r.Parallel != nil && len(r.withAction(agenda.Work)) > 0:
		sections = r.parallelReport()
	default:
		sections = r.tables()
	}
	for _, note := range r.Notes {
		sections = append(sections, report.Sentence(report.Plain(note)))
	}
	return sections
}

func (r *Result) nothingStarts(claim string) sdk.Section {
	claim = fmt.Sprintf("%s, of %d unfinished. ", claim, len(r.Unfinished))
	return report.Sentence(report.Plain(claim), report.Step(r.session.Command("plan")), report.Plain(" says why."))
}

func (r *Result) tables() (sections []sdk.Section) {
	const (
		workRows  = 10
		otherRows = 3
	)
	hidden := 0
	add := func(title string, items []*agenda.Item, rows int) {
		shown := list.First(items, rows)
		column := "Spec"
		if slices.ContainsFunc(shown, func(item *agenda.Item) bool { return item.Node().Kind == sdk.KindTask }) {
			column = "Work"
		}
		hidden += len(items) - len(shown)
		sections = append(sections, sdk.Section{
			Title: title, Columns: report.Shorten(1, report.Columns(column, "Title", "Why")),
			Rows: list.Map(shown, func(item *agenda.Item) []sdk.Span {
				return []sdk.Span{report.Code(r.Graph.ID(item.Vertex)), report.Plain(item.Node().Title), report.Plain(item.Reason())}
			}),
		})
	}
	work := r.withAction(agenda.Work)
	closable := r.withAction(agenda.Close)
	umbrellas := r.withAction(agenda.Children)
	if len(work) == 0 {
		sections = append(sections, r.nothingStarts("No new work can start now"))
	}
	add(fmt.Sprintf("Ready (%d of %d unfinished)", len(work), len(r.Unfinished)), work, r.rowsShown(workRows))
	add(fmt.Sprintf("To close, as every part is finished (%d)", len(closable)), closable, r.rowsShown(otherRows))
	umbrellaRows := r.rowsShown(otherRows)
	hidesItsTasks := func(item *agenda.Item) bool { return !r.Graph.Origin(item.Vertex).PlansTasks }
	if r.limit == nil && !slices.ContainsFunc(umbrellas, hidesItsTasks) { // the rows above say all that these would
		umbrellaRows = otherRows
	}
	add(fmt.Sprintf("Umbrellas, whose parts are the work (%d)", len(umbrellas)), umbrellas, umbrellaRows)
	if hidden > 0 {
		sections = append(sections, report.Sentence(report.Muted(fmt.Sprintf("%d more; %s shows all.", hidden, r.session.Flag("limit=0")))))
	}
	if r.session.Terminal && len(work) > 0 {
		step := r.session.Word(query.Step("", "show", "", "ref="+r.Graph.ID(work[0].Vertex)))
		sections = append(sections, report.Sentence(report.Plain("To start: "), report.Step(step)))
	}
	return report.NonEmpty(sections...)
}

// Picture draws the ready work beside the work that waits for it.
func (r *Result) Picture() sdk.Picture {
	items := r.listed()
	if r.limit != nil {
		items = list.First(items, *r.limit)
	}
	drawing := view.NewCanvas(r.Graph, "Ready to start", list.Map(items, func(item *agenda.Item) core.Vertex { return item.Vertex }))
	drawing.Staged = true
	drawing.Notes = r.Notes
	ready := 0
	waiting := 0
	for _, item := range items {
		if ready == 0 {
			ready = drawing.AddGroup("Ready", false)
		}
		drawing.Node(item.Vertex).Group = ready
		for _, v := range r.Graph.Plan().Unblocks(item.Vertex) {
			if waiting == 0 {
				waiting = drawing.AddGroup("Waiting for these", false)
			}
			drawing.Node(v).Group = waiting
		}
	}
	drawing.Connect(func(arc core.Arc) bool {
		return core.Dependencies(arc) && r.Graph.Plan().Readiness(arc.To) == sdk.Ready
	}, nil)
	return drawing.Picture
}
