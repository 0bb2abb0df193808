package status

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
	"github.com/spectool/spectool/sdk/safetext"
)

// tables lays out the lists as aligned items: a heading and a rule for each would take a quarter of the screen.
func (o *overview) tables(lists []listing) (sections []sdk.Section) {
	for _, one := range lists {
		title := one.title
		if len(one.rows) < one.total {
			title += fmt.Sprintf(" (%d of %d)", len(one.rows), one.total)
		}
		sections = append(sections, sdk.Section{Title: title, Items: o.items(one.rows)})
	}
	return report.NonEmpty(sections...)
}

// items gives each row one line: its name, as much of its title as fits, and the first facts.
// Where long names would leave too little of the titles to tell them apart, those go below.
func (o *overview) items(rows []row) (items []sdk.Item) {
	const gap, minFacts, minTitle, maxTitle = 2, 16, 24, 400
	maxName := o.columns() - 28
	names := list.Map(rows, func(one row) string { return o.shortName(one.vertex) })
	nameWidth, titleWidth, factsWidth := 0, 0, 0
	titles := make([]string, len(rows))
	for i, one := range rows {
		if title := o.Graph.Node(one.vertex).Title; title != names[i] {
			titles[i] = safetext.Truncate(title, maxTitle)
		}
		nameWidth, titleWidth = max(nameWidth, min(view.Width(names[i]), maxName)), max(titleWidth, view.Width(titles[i]))
	}
	room := o.columns() - 3*gap - nameWidth
	facts := list.Map(rows, func(one row) string { return fitting(one.facts, "", max(room*2/5, room-titleWidth, minFacts)) })
	for _, text := range facts {
		factsWidth = max(factsWidth, view.Width(text))
	}
	isCramped := room-factsWidth < min(titleWidth, minTitle)
	titleWidth = min(titleWidth, room-factsWidth)
	for i := range rows {
		name, title := view.Fit(names[i], 2*maxName), view.Fit(titles[i], titleWidth)
		cells := []sdk.Span{report.Code(name), report.Plain(title), report.Muted(facts[i])}
		if isCramped {
			cells = slices.Delete(cells, 1, 2)
		}
		items = append(items, sdk.Item{Text: aligned(cells, nameWidth+gap, titleWidth+gap)})
		if isCramped && titles[i] != "" {
			items = append(items, sdk.Item{Indent: 1, Text: sdk.Line{report.Plain(view.Fit(titles[i], o.columns()-2*gap))}})
		}
	}
	return items
}

// aligned pads each cell that another follows to its column's width.
func aligned(cells []sdk.Span, widths ...int) (line sdk.Line) {
	for cells[len(cells)-1].Text == "" && len(cells) > 1 {
		cells = cells[:len(cells)-1]
	}
	for i, cell := range cells[:len(cells)-1] {
		line = append(line, cell, report.Plain(strings.Repeat(" ", max(widths[i]-view.Width(cell.Text), 1))))
	}
	return append(line, cells[len(cells)-1])
}

// columns is the width to lay out for. Text with no limit may yet be read on a narrow screen.
func (o *overview) columns() int {
	const usual, narrowest, widest = 80, 60, 160
	return min(max(cmp.Or(o.session.Width, usual), narrowest), widest)
}

// shortName returns a long id's number or short id, if that means nothing else.
func (o *overview) shortName(v core.Vertex) string {
	id, node := o.Graph.ID(v), o.Graph.Node(v)
	if len(id) <= o.columns()*2/5 {
		return id
	}
	if known, found := o.shortNames[v]; found {
		return known
	}
	scope, short := strings.TrimSuffix(id, node.ID), id
	for _, name := range slices.Concat(node.Aliases, node.Nicknames) {
		if len(scope+name) < len(short) && strings.HasPrefix(node.ID, name) && slices.Equal(o.Graph.Find(scope+name), []core.Vertex{v}) {
			short = scope + name
		}
	}
	o.shortNames[v] = short
	return short
}
