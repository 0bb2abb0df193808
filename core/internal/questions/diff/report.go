package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

const defaultRows = 15

// listing is one part of the report, with the words that count it in the headline.
type listing struct {
	title, counted string
	items          []sdk.Item
}

func (r *Result) listings() []listing {
	work := func(rows []Work) []sdk.Item {
		return list.Map(rows, func(row Work) sdk.Item { return workItem(row, "") })
	}
	stillOpen := list.Filter(r.Added, r.isUnfinished)
	alreadyFinished := slices.DeleteFunc(slices.Clone(r.Added), r.isUnfinished)
	return []listing{
		{"New cycles", "new cyclic group", list.Map(r.CyclesAdded, cycleItem)},
		{"Finished", "finished", work(r.Finished)},
		{"Cancelled", "cancelled", work(r.Cancelled)},
		{"Added and finished", "added and finished", work(alreadyFinished)},
		{"Reopened", "reopened", work(r.Reopened)},
		{"Started", "started", work(r.Started)},
		{"Progress", "advanced", list.Map(r.Progressed, func(row Progress) sdk.Item {
			return workItem(row.Work, fmt.Sprintf("%d → %d of %d done", row.Before, row.Done, row.Total))
		})},
		{"Newly ready", "newly ready", work(r.NewlyReady)},
		{"Newly blocked", "newly blocked", list.Map(r.NewlyBlocked, func(row Work) sdk.Item { return workItem(row, r.obstacle(row)) })},
		{"Added", "added", list.Map(stillOpen, func(row Work) sdk.Item { return workItem(row, cmp.Or(r.obstacle(row), row.Status)) })},
		{"Removed", "removed", work(r.Removed)},
		{"Renamed", "renamed", list.Map(r.Renamed, func(row Rename) sdk.Item {
			return sdk.Item{Text: view.Chain([]string{row.From, row.To})}
		})},
		{"Edges added", "", edgeItems(r.EdgesAdded, r.Added)},
		{"Edges removed", "", edgeItems(r.EdgesRemoved, r.Removed)},
		{"Cycles ended", "", list.Map(r.CyclesRemoved, cycleItem)},
	}
}

func (r *Result) isUnfinished(row Work) bool {
	v, _ := r.after.ByID(row.ID)
	return r.after.Plan().Unfinished(v)
}

func (r *Result) obstacle(row Work) string {
	v, _ := r.after.ByID(row.ID)
	if blockers := r.after.Plan().Blockers(v); len(blockers) > 0 {
		return "waits for " + report.Some(view.IDs(r.after, blockers), 3)
	}
	return view.Hold(r.after, v)
}

func workItem(row Work, detail string) sdk.Item {
	text := sdk.Line{report.Code(row.ID)}
	if row.Title != row.ID {
		text = append(text, report.Plain(" "+row.Title))
	}
	if detail != "" {
		text = append(text, report.Muted(" ("+detail+")"))
	}
	return sdk.Item{Text: text}
}

func cycleItem(row Cycle) sdk.Item {
	return sdk.Item{Text: sdk.Line{report.Plain(report.Some(row.Members, 12))}}
}

// edgeItems leaves out the edges that only came or went with their own work.
func edgeItems(rows []Edge, whole []Work) (items []sdk.Item) {
	isWhole := map[string]bool{}
	for _, row := range whole {
		isWhole[row.ID] = true
	}
	for _, row := range rows {
		if !isWhole[row.From] && (!isWhole[row.To] || row.Kind != sdk.Related) {
			items = append(items, sdk.Item{Text: append(view.Chain([]string{row.From, row.To}), report.Muted(" ("+string(row.Kind)+")"))})
		}
	}
	return items
}

func (r *Result) headline(listings []listing) string {
	var counts []string
	for _, one := range listings {
		if len(one.items) > 0 && one.counted != "" {
			counts = append(counts, fmt.Sprintf("%d %s", len(one.items), one.counted))
		}
	}
	if len(r.CyclesAdded) > 0 {
		counts[0] = report.Count(len(r.CyclesAdded), listings[0].counted)
	}
	if edges := len(r.EdgesAdded) + len(r.EdgesRemoved); len(counts) == 0 && edges > 0 {
		counts = []string{report.Count(edges, "edge") + " changed"}
	}
	span := "From " + r.From.label() + " to " + r.To.label()
	if len(counts) > 0 {
		return span + ": " + strings.Join(counts, ", ") + "."
	}
	claim := span + ", the plan did not change"
	if was, is := r.countUnfinished(false); was != is {
		claim = span + ", only tasks changed"
	}
	if len(r.before.Unread()) > 0 {
		return view.None(r.before, claim)
	}
	return view.None(r.after, claim)
}

// countUnfinished counts, at each revision, either the unfinished work that is compared or the tasks that are not.
func (r *Result) countUnfinished(compared bool) (before, after int) {
	count := func(graph *core.Graph) int {
		return len(list.Filter(graph.Plan().Work(core.Nowhere), func(v core.Vertex) bool { return r.isCompared(graph, v) == compared }))
	}
	return count(r.before), count(r.after)
}

// Report has a headline, and a section for each kind of change.
func (r *Result) Report() []sdk.Section {
	listings := r.listings()
	rows := *cmp.Or(r.request.limit, new(defaultRows))
	summary := report.Sentence(report.Plain(r.headline(listings)))
	if was, is := r.countUnfinished(true); was != is {
		summary.Lines = append(summary.Lines, sdk.Line{report.Plain(fmt.Sprintf("Unfinished work: %d, from %d.", is, was))})
	}
	if was, is := r.countUnfinished(false); was != is {
		text := fmt.Sprintf("Unfinished tasks: %d, from %d; %s lists the changes.", is, was, r.session.Flag("tasks"))
		summary.Lines = append(summary.Lines, sdk.Line{report.Plain(text)})
	}
	sections := []sdk.Section{summary}
	for _, one := range listings {
		section := sdk.Section{Title: fmt.Sprintf("%s (%d)", one.title, len(one.items)), Items: list.First(one.items, rows)}
		if rest := len(one.items) - len(section.Items); rest > 0 {
			more := report.Muted(fmt.Sprintf("and %d more; %s lists all", rest, r.session.Flag("limit=0")))
			section.Items = append(section.Items, sdk.Item{Text: sdk.Line{more}})
		}
		sections = append(sections, section)
	}
	return report.NonEmpty(append(sections, r.criticalSection())...)
}

func (r *Result) criticalSection() sdk.Section {
	paths := r.CriticalPath
	if slices.Equal(list.Map(criticalPath(r.before), r.currentID), paths.After) || max(len(paths.Before), len(paths.After)) < 2 {
		return sdk.Section{}
	}
	line := func(lead string, ids []string) sdk.Line {
		const maxIDs = 8
		if len(ids) == 0 {
			return sdk.Line{report.Plain(lead + "0 phases")}
		}
		text := append(sdk.Line{report.Plain(lead + report.Count(len(ids), "phase") + ": ")}, view.Chain(list.First(ids, maxIDs))...)
		if len(ids) > maxIDs {
			text = append(text, report.Plain(" → …"))
		}
		return text
	}
	return sdk.Section{Title: "Critical path", Lines: []sdk.Line{line("Now ", paths.After), line("Before, ", paths.Before)}}
}
