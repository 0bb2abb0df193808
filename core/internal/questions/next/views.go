package next

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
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
	if taken := r.withAction(agenda.Taken); len(taken) > 0 {
		claim = "Nothing is left to hand out. Branches have taken the work: see "
		return report.Sentence(report.Plain(claim), report.Step(r.session.Command("branches")), report.Plain("."))
	}
	if clauses := r.drift.Clauses(); len(clauses) > 0 {
		claim = "Nothing is left to hand out. Of the unfinished work, " + strings.Join(clauses, ", ") + ": see "
		return report.Sentence(report.Plain(claim), report.Step(r.session.Command("drift")), report.Plain("."))
	}
	claim = fmt.Sprintf("%s, of %d unfinished. ", claim, len(r.Unfinished))
	return report.Sentence(report.Plain(claim), report.Step(r.session.Command("plan")), report.Plain(" says why."))
}

// The rows that a terminal shows of the work, and of each other action.
const (
	workRows  = 10
	otherRows = 3
)

// titles head the table of each action other than work, in order.
var titles = []struct {
	action agenda.Action
	text   string
}{
	{agenda.Close, "To close, as every part is finished"},
	{agenda.Verify, "Looks built; confirm that, and close it"},
	{agenda.Taken, "Taken by a branch"},
	{agenda.Children, "Umbrellas, whose parts are the work"},
	{agenda.Stalled, "Stalled"},
	{agenda.Aside, "Set aside"},
}

func (r *Result) tables() (sections []sdk.Section) {
	hidden := 0
	add := func(title string, items []*agenda.Item, rows int) {
		shown := list.First(items, rows)
		hidden += len(items) - len(shown)
		sections = append(sections, table(title, shown))
	}
	work := r.withAction(agenda.Work)
	if len(work) == 0 {
		sections = append(sections, r.nothingStarts("No new work can start now"))
	}
	add(fmt.Sprintf("Ready (%d of %d unfinished)", len(work), len(r.Unfinished)), work, r.rowsShown(workRows))
	hidesItsTasks := func(item *agenda.Item) bool { return !r.Graph.Origin(item.Vertex).PlansTasks }
	for _, title := range titles {
		items := slices.DeleteFunc(r.withAction(title.action), (*agenda.Item).FollowsParent)
		rows := r.rowsShown(otherRows)
		// Umbrellas add little to their tasks' rows, and drift has the whole of its lists.
		if r.limit == nil && (title.action.IsFromEvidence() || title.action == agenda.Children && !slices.ContainsFunc(items, hidesItsTasks)) {
			rows = otherRows
		}
		add(fmt.Sprintf("%s (%d)", title.text, len(items)), items, rows)
	}
	var foot sdk.Section
	if hidden > 0 {
		foot.Lines = append(foot.Lines, sdk.Line{report.Muted(fmt.Sprintf("%d more; %s shows all.", hidden, r.session.Flag("limit=0")))})
	}
	if len(work) > 0 && r.drift != (evidence.Counts{}) {
		foot.Lines = append(foot.Lines, sdk.Line{report.Plain("For the evidence: "), report.Step(r.session.Command("drift"))})
	}
	if r.session.Terminal && len(work) > 0 {
		foot.Lines = append(foot.Lines, sdk.Line{report.Plain("To start: "), report.Step(r.session.Command("show", "ref="+work[0].ID()))})
	}
	return report.NonEmpty(append(sections, foot)...)
}

func table(title string, items []*agenda.Item) sdk.Section {
	column := "Spec"
	if slices.ContainsFunc(items, func(item *agenda.Item) bool { return item.Node().Kind == sdk.KindTask }) {
		column = "Work"
	}
	return sdk.Section{
		Title: title, Columns: report.Shorten(1, report.Columns(column, "Title", "Why")),
		Rows: list.Map(items, func(item *agenda.Item) []sdk.Span {
			return []sdk.Span{report.Code(item.ID()), report.Plain(item.Node().Title), report.Plain(item.Reason())}
		}),
	}
}

// Picture draws the ready work beside the work that waits for it.
func (r *Result) Picture() sdk.Picture {
	items := list.Filter(r.listed(), func(item *agenda.Item) bool { return !item.Action.IsFromEvidence() })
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
