package status

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/branches"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// List is one of the lists that people are shown.
type List struct {
	// Key is the list's name in the document.
	Key, Title string
	// Rows are the first of Total.
	Rows  []Row
	Total int
	// Alert marks a list of problems.
	Alert bool
}

// Row is work in a list.
type Row struct {
	Vertex core.Vertex
	// Facts have the most important first.
	Facts []string
}

// Lists returns each list with at most so many rows, or with all for 0.
// Work that is listed as in progress is not listed again as ready.
func (r *Result) Lists(rows int) []List {
	active := list.First(r.Active, rows)
	isListed := view.NewSet(r.Graph, list.Map(active, func(item *agenda.Item) core.Vertex { return item.Vertex }))
	next := list.Filter(r.Next, func(item *agenda.Item) bool { return !isListed[item.Vertex] })
	return []List{
		{Key: "active", Title: "In progress", Total: len(r.Active), Rows: list.Map(active, r.activeRow)},
		{Key: "next", Title: "Ready to start", Total: len(next), Rows: list.Map(list.First(next, rows), rankedRow)},
		{Key: "bottlenecks", Title: "Bottlenecks", Total: r.BottleneckCount, Rows: list.Map(list.First(r.Bottlenecks, rows), r.bottleneckRow)},
		{
			Key: "closable", Title: "To close, as every part is finished", Total: len(r.Closable),
			Rows: list.Map(list.First(r.Closable, rows), rankedRow),
		},
		{Key: "stuck", Title: "Deadlocked", Total: len(r.Deadlocks), Alert: true, Rows: list.Map(list.First(r.Deadlocks, rows), r.stuckRow)},
	}
}

// WorkLists is [Result.Lists], whole and in the terms of a picture, followed by the branches.
func (r *Result) WorkLists() []sdk.WorkList {
	entry := func(row Row) sdk.Entry {
		return sdk.Entry{ID: r.Graph.ID(row.Vertex), Title: r.Graph.Node(row.Vertex).Title, Remark: strings.Join(row.Facts, "; ")}
	}
	lists := list.Map(r.Lists(0), func(one List) sdk.WorkList {
		return sdk.WorkList{Name: one.Key, Title: one.Title, Total: one.Total, Rows: list.Map(one.Rows, entry)}
	})
	inFlight := list.Map(r.InFlight, func(one branches.Summary) sdk.Entry { return sdk.Entry{ID: one.Branch, Remark: one.Remark()} })
	return append(lists, sdk.WorkList{Name: "in_flight", Title: "In flight", Total: len(inFlight), Rows: inFlight})
}

func rankedRow(item *agenda.Item) Row { return Row{item.Vertex, item.Facts()} }

func (r *Result) bottleneckRow(one agenda.Bottleneck) Row {
	return Row{one.Vertex, []string{fmt.Sprintf("holds up %d", one.Waiting), r.state(one.Vertex)}}
}

func (r *Result) stuckRow(deadlock core.Deadlock) Row {
	return Row{deadlock.Vertex, []string{r.Cause(deadlock)}}
}

func (r *Result) activeRow(item *agenda.Item) Row {
	var facts []string
	if state := r.state(item.Vertex); state != string(sdk.Ready) {
		facts = append(facts, state)
	}
	if item.Total > 0 {
		facts = append(facts, item.Count())
	}
	if assignees := item.Node().Assignees; len(assignees) > 0 {
		facts = append(facts, report.Some(assignees, 1))
	}
	if priority := item.Priority(); priority != "" {
		facts = append(facts, "priority "+priority)
	}
	return Row{item.Vertex, facts}
}

func (r *Result) state(v core.Vertex) string {
	switch readiness := r.Graph.Plan().Readiness(v); {
	case r.agenda.Item(v).Action == agenda.Close:
		return "close it"
	case readiness == sdk.Blocked && r.Graph.Plan().HeldBy(v) != core.Nowhere:
		return "on hold"
	default:
		return string(readiness)
	}
}

// withRows keeps so many rows of all the lists together. Each list keeps a row before any keeps one more.
func withRows(lists []List, rows int) []List {
	kept := slices.Clone(lists)
	for i := range kept {
		kept[i].Rows = nil
	}
	for place := range maxRows {
		for i, one := range lists {
			if place < len(one.Rows) && rows > 0 {
				kept[i].Rows = one.Rows[:place+1]
				rows--
			}
		}
	}
	return kept
}

// Picture draws the rows of each list as a group.
func (r *Result) Picture() sdk.Picture {
	drawing := view.NewCanvas(r.Graph, "Status", nil)
	drawing.Notes = r.Notes
	drawing.Opening = sdk.OpenStatus
	for _, one := range r.Lists(maxRows) {
		group := 0
		for _, row := range one.Rows {
			if drawing.Has(row.Vertex) {
				continue
			}
			if group == 0 {
				group = drawing.AddGroup(one.Title, one.Alert)
			}
			drawing.Node(row.Vertex).Group = group
		}
	}
	drawing.Connect(view.ShownByDefault, nil)
	return drawing.Picture
}
