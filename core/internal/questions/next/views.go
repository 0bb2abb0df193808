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
func (o *offer) rowsShown(onTerminal int) int {
	switch {
	case o.limit != nil:
		return *o.limit
	case o.session.Terminal:
		return onTerminal
	default:
		return 0
	}
}

func (o *offer) report() []sdk.Section {
	var sections []sdk.Section
	switch {
	case len(o.unfinished) == 0 && o.filter.IsSet():
		if len(o.notes) == 0 {
			sections = append(sections, report.Sentence(report.Plain(view.None(o.graph, "No unfinished work has "+o.filter.String()))))
		}
	case o.graph.Len() == 0:
		sections = append(sections, report.Sentence(report.Plain(view.None(o.graph, "Nothing to start: the project has no specs"))))
	case len(o.unfinished) == 0:
		sections = append(sections, report.Sentence(report.Plain(view.None(o.graph, "Nothing to start: no work is unfinished"))))
	case len(o.ready) == 0:
		sections = append(sections, o.nothingStarts("Nothing can start now"))
	case o.team != nil && len(o.withAction(agenda.Work)) > 0:
		sections = o.teamReport()
	default:
		sections = o.tables()
	}
	for _, note := range o.notes {
		sections = append(sections, report.Sentence(report.Plain(note)))
	}
	return sections
}

func (o *offer) nothingStarts(claim string) sdk.Section {
	claim = fmt.Sprintf("%s, of %d unfinished. ", claim, len(o.unfinished))
	return report.Sentence(report.Plain(claim), report.Step(o.session.Command("plan")), report.Plain(" says why."))
}

func (o *offer) tables() (sections []sdk.Section) {
	const workRows, otherRows = 10, 3
	hidden := 0
	add := func(title string, items []*agenda.Item, rows int) {
		shown, column := list.First(items, rows), "Spec"
		if slices.ContainsFunc(shown, func(item *agenda.Item) bool { return item.Node().Kind == sdk.KindTask }) {
			column = "Work"
		}
		hidden += len(items) - len(shown)
		sections = append(sections, sdk.Section{
			Title: title, Columns: report.Shorten(1, report.Columns(column, "Title", "Why")),
			Rows: list.Map(shown, func(item *agenda.Item) []sdk.Span {
				return []sdk.Span{report.Code(o.graph.ID(item.Vertex)), report.Plain(item.Node().Title), report.Plain(item.Reason())}
			}),
		})
	}
	work, closable, umbrellas := o.withAction(agenda.Work), o.withAction(agenda.Close), o.withAction(agenda.Children)
	if len(work) == 0 {
		sections = append(sections, o.nothingStarts("No new work can start now"))
	}
	add(fmt.Sprintf("Ready (%d of %d unfinished)", len(work), len(o.unfinished)), work, o.rowsShown(workRows))
	add(fmt.Sprintf("To close, as every part is finished (%d)", len(closable)), closable, o.rowsShown(otherRows))
	umbrellaRows := o.rowsShown(otherRows)
	hidesItsTasks := func(item *agenda.Item) bool { return !o.graph.Origin(item.Vertex).PlansTasks }
	if o.limit == nil && !slices.ContainsFunc(umbrellas, hidesItsTasks) { // the rows above say all that these would
		umbrellaRows = otherRows
	}
	add(fmt.Sprintf("Umbrellas, whose parts are the work (%d)", len(umbrellas)), umbrellas, umbrellaRows)
	if hidden > 0 {
		sections = append(sections, report.Sentence(report.Muted(fmt.Sprintf("%d more; %s shows all.", hidden, o.session.Flag("limit=0")))))
	}
	if o.session.Terminal && len(work) > 0 {
		step := o.session.Word(query.Step("", "show", "", "ref="+o.graph.ID(work[0].Vertex)))
		sections = append(sections, report.Sentence(report.Plain("To start: "), report.Step(step)))
	}
	return report.NonEmpty(sections...)
}

func (o *offer) picture() sdk.Picture {
	items := o.listed()
	if o.limit != nil {
		items = list.First(items, *o.limit)
	}
	drawing := view.NewCanvas(o.graph, "Ready to start", list.Map(items, func(item *agenda.Item) core.Vertex { return item.Vertex }))
	drawing.Staged, drawing.Notes = true, o.notes
	ready, waiting := 0, 0
	for _, item := range items {
		if ready == 0 {
			ready = drawing.AddGroup("Ready", false)
		}
		drawing.Node(item.Vertex).Group = ready
		for _, v := range o.graph.Plan().Unblocks(item.Vertex) {
			if waiting == 0 {
				waiting = drawing.AddGroup("Waiting for these", false)
			}
			drawing.Node(v).Group = waiting
		}
	}
	drawing.Connect(func(arc core.Arc) bool {
		return core.Dependencies(arc) && o.graph.Plan().Readiness(arc.To) == sdk.Ready
	}, nil)
	return drawing.Picture
}
