package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

const defaultRows = 15

// listing is one part of the report, with the words that count it in the headline.
type listing struct {
	title, counted string
	items          []sdk.Item
}

func (c *changes) listings() []listing {
	work := func(rows []workRow) []sdk.Item {
		return list.Map(rows, func(row workRow) sdk.Item { return workItem(row, "") })
	}
	stillOpen, alreadyFinished := list.Filter(c.Added, c.isUnfinished), slices.DeleteFunc(slices.Clone(c.Added), c.isUnfinished)
	return []listing{
		{"New cycles", "new cyclic group", list.Map(c.CyclesAdded, cycleItem)},
		{"Finished", "finished", work(c.Finished)},
		{"Added and finished", "added and finished", work(alreadyFinished)},
		{"Reopened", "reopened", work(c.Reopened)},
		{"Started", "started", work(c.Started)},
		{"Progress", "advanced", list.Map(c.Progressed, func(row progressRow) sdk.Item {
			return workItem(row.workRow, fmt.Sprintf("%d → %d of %d done", row.Before, row.Done, row.Total))
		})},
		{"Newly ready", "newly ready", work(c.NewlyReady)},
		{"Newly blocked", "newly blocked", list.Map(c.NewlyBlocked, func(row workRow) sdk.Item { return workItem(row, c.obstacle(row)) })},
		{"Added", "added", list.Map(stillOpen, func(row workRow) sdk.Item { return workItem(row, cmp.Or(c.obstacle(row), row.Status)) })},
		{"Removed", "removed", work(c.Removed)},
		{"Renamed", "renamed", list.Map(c.Renamed, func(row renameRow) sdk.Item {
			return sdk.Item{Text: view.Chain([]string{row.From, row.To})}
		})},
		{"Edges added", "", edgeItems(c.EdgesAdded, c.Added)},
		{"Edges removed", "", edgeItems(c.EdgesRemoved, c.Removed)},
		{"Cycles ended", "", list.Map(c.CyclesRemoved, cycleItem)},
	}
}

func (c *changes) isUnfinished(row workRow) bool {
	v, _ := c.after.ByID(row.ID)
	return c.after.Plan().Unfinished(v)
}

func (c *changes) obstacle(row workRow) string {
	v, _ := c.after.ByID(row.ID)
	if blockers := c.after.Plan().Blockers(v); len(blockers) > 0 {
		return "waits for " + view.Some(view.IDs(c.after, blockers), 3)
	}
	return view.Hold(c.after, v)
}

func workItem(row workRow, detail string) sdk.Item {
	text := sdk.Line{report.Code(row.ID)}
	if row.Title != row.ID {
		text = append(text, report.Plain(" "+row.Title))
	}
	if detail != "" {
		text = append(text, report.Muted(" ("+detail+")"))
	}
	return sdk.Item{Text: text}
}

func cycleItem(row cycleRow) sdk.Item {
	return sdk.Item{Text: sdk.Line{report.Plain(view.Some(row.Members, 12))}}
}

// edgeItems leaves out the edges that only came or went with their own work.
func edgeItems(rows []edgeRow, whole []workRow) (items []sdk.Item) {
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

func (c *changes) headline(listings []listing) string {
	var counts []string
	for _, one := range listings {
		if len(one.items) > 0 && one.counted != "" {
			counts = append(counts, fmt.Sprintf("%d %s", len(one.items), one.counted))
		}
	}
	if len(c.CyclesAdded) > 0 {
		counts[0] = report.Count(len(c.CyclesAdded), listings[0].counted)
	}
	if edges := len(c.EdgesAdded) + len(c.EdgesRemoved); len(counts) == 0 && edges > 0 {
		counts = []string{report.Count(edges, "edge") + " changed"}
	}
	span := "From " + c.From.label() + " to " + c.To.label()
	if len(counts) > 0 {
		return span + ": " + strings.Join(counts, ", ") + "."
	}
	claim := span + ", the plan did not change"
	if c.countUnfinished(c.before, false) != c.countUnfinished(c.after, false) {
		claim = span + ", only tasks changed"
	}
	if len(c.before.Unread()) > 0 {
		return view.None(c.before, claim)
	}
	return view.None(c.after, claim)
}

// countUnfinished counts the unfinished work that is compared, or else the rest: the tasks that are only planned.
func (c *changes) countUnfinished(graph *core.Graph, compared bool) int {
	return len(list.Filter(graph.Plan().Work(core.Nowhere), func(v core.Vertex) bool { return c.isCompared(graph, v) == compared }))
}

func (c *changes) report(session *query.Session, limit *int) []sdk.Section {
	listings, rows := c.listings(), *cmp.Or(limit, new(defaultRows))
	summary := report.Sentence(report.Plain(c.headline(listings)))
	if was, is := c.countUnfinished(c.before, true), c.countUnfinished(c.after, true); was != is {
		summary.Lines = append(summary.Lines, sdk.Line{report.Plain(fmt.Sprintf("Unfinished work: %d, from %d.", is, was))})
	}
	if was, is := c.countUnfinished(c.before, false), c.countUnfinished(c.after, false); was != is {
		text := fmt.Sprintf("Unfinished tasks: %d, from %d; %s lists the changes.", is, was, session.Flag("tasks"))
		summary.Lines = append(summary.Lines, sdk.Line{report.Plain(text)})
	}
	sections := []sdk.Section{summary}
	for _, one := range listings {
		section := sdk.Section{Title: fmt.Sprintf("%s (%d)", one.title, len(one.items)), Items: list.First(one.items, rows)}
		if rest := len(one.items) - len(section.Items); rest > 0 {
			more := report.Muted(fmt.Sprintf("and %d more; %s lists all", rest, session.Flag("limit=0")))
			section.Items = append(section.Items, sdk.Item{Text: sdk.Line{more}})
		}
		sections = append(sections, section)
	}
	return report.NonEmpty(append(sections, c.criticalSection())...)
}

func (c *changes) criticalSection() sdk.Section {
	paths := c.CriticalPath
	if slices.Equal(list.Map(criticalPath(c.before), c.currentID), paths.After) || max(len(paths.Before), len(paths.After)) < 2 {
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
