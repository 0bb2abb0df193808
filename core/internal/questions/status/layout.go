package status

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// tables lays out the lists as aligned items: a heading and a rule for each would take a quarter of the screen.
func (r *Result) tables(lists []List) (sections []sdk.Section) {
	for _, one := range lists {
		title := one.Title
		if len(one.Rows) < one.Total {
			title += fmt.Sprintf(" (%d of %d)", len(one.Rows), one.Total)
		}
		sections = append(sections, sdk.Section{Title: title, Items: r.items(one.Rows)})
	}
	return report.NonEmpty(sections...)
}

// items gives each row one line: its name, as much of its title as fits, and the first facts.
// Where long names would leave too little of the titles to tell them apart, those go below.
func (r *Result) items(rows []Row) (items []sdk.Item) {
	const (
		gap      = 2
		minFacts = 16
		minTitle = 24
		maxTitle = 400
	)
	maxName := r.columns() - 28
	names := list.Map(rows, func(one Row) string { return r.shortName(one.Vertex) })
	nameWidth := 0
	titleWidth := 0
	factsWidth := 0
	titles := make([]string, len(rows))
	for i, one := range rows {
		if title := r.Graph.Node(one.Vertex).Title; title != names[i] {
			titles[i] = safetext.Truncate(title, maxTitle)
		}
		nameWidth = max(nameWidth, min(safetext.Width(names[i]), maxName))
		titleWidth = max(titleWidth, safetext.Width(titles[i]))
	}
	room := r.columns() - 3*gap - nameWidth
	facts := list.Map(rows, func(one Row) string { return joinFacts(one.Facts, "", max(room*2/5, room-titleWidth, minFacts)) })
	for _, text := range facts {
		factsWidth = max(factsWidth, safetext.Width(text))
	}
	isCramped := room-factsWidth < min(titleWidth, minTitle)
	titleWidth = min(titleWidth, room-factsWidth)
	for i := range rows {
		name := safetext.Shorten(names[i], 2*maxName)
		title := safetext.Shorten(titles[i], titleWidth)
		cells := []sdk.Span{report.Code(name), report.Plain(title), report.Muted(facts[i])}
		if isCramped {
			cells = []sdk.Span{cells[0], report.Muted(joinFacts(rows[i].Facts, "", max(room+gap, minFacts)))}
		}
		items = append(items, sdk.Item{Text: aligned(cells, nameWidth+gap, titleWidth+gap)})
		if isCramped && titles[i] != "" {
			items = append(items, sdk.Item{Indent: 1, Text: sdk.Line{report.Plain(safetext.Shorten(titles[i], r.columns()-2*gap))}})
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
		line = append(line, cell, report.Plain(strings.Repeat(" ", max(widths[i]-safetext.Width(cell.Text), 1))))
	}
	return append(line, cells[len(cells)-1])
}

// columns is the width to lay out for. Text with no limit may yet be read on a narrow screen.
func (r *Result) columns() int {
	const (
		usual     = 80
		narrowest = 60
		widest    = 160
	)
	return min(max(cmp.Or(r.session.Width, usual), narrowest), widest)
}

// shortName returns a long id's number or short id, if that means nothing else.
func (r *Result) shortName(v core.Vertex) string {
	id := r.Graph.ID(v)
	node := r.Graph.Node(v)
	if len(id) <= r.columns()*2/5 {
		return id
	}
	scope := strings.TrimSuffix(id, node.ID)
	short := id
	for _, name := range slices.Concat(node.Aliases, node.Nicknames) {
		if len(scope+name) < len(short) && strings.HasPrefix(node.ID, name) && slices.Equal(r.Graph.Find(scope+name), []core.Vertex{v}) {
			short = scope + name
		}
	}
	return short
}
