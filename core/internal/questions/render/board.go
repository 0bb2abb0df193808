package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/sdk"
)

// column is some specs under a heading, the most pressing first.
type column struct {
	title string
	// counted words the specs that are left out, as in "3 ready".
	counted string
	items   []*agenda.Item
}

// board sorts a project's specs by what they call for.
type board struct {
	graph                                 *core.Graph
	agenda                                *agenda.Agenda
	active, ready, waiting, built, parked column
	finished                              column
}

func newBoard(graph *core.Graph, facts *agenda.Agenda) *board {
	b := &board{
		graph: graph, agenda: facts,
		active:   column{title: "In progress", counted: "in progress"},
		ready:    column{title: "Ready to start", counted: "ready"},
		waiting:  column{title: "Waiting", counted: "waiting"},
		built:    column{title: "To check and close", counted: "to check and close"},
		parked:   column{title: "On hold or stalled", counted: "on hold or stalled"},
		finished: column{title: "Finished", counted: "finished"},
	}
	plan := graph.Plan()
	specs := list.Filter(view.All(graph), func(v core.Vertex) bool { return graph.Node(v).Kind == sdk.KindSpec })
	for _, item := range facts.Rank(list.Filter(specs, plan.Unfinished)) {
		home := b.columnOf(item)
		home.items = append(home.items, item)
	}
	for _, v := range slices.Backward(specs) {
		if !plan.Unfinished(v) {
			b.finished.items = append(b.finished.items, facts.Item(v))
		}
	}
	slices.SortStableFunc(b.finished.items, func(a, b *agenda.Item) int { return cmp.Compare(b.Node().Updated, a.Node().Updated) })
	return b
}

func (b *board) columnOf(item *agenda.Item) *column {
	switch {
	case item.Action == agenda.Close || item.Action == agenda.Verify:
		return &b.built
	case item.Action == agenda.Stalled || item.Action == agenda.Aside || view.Hold(b.graph, item.Vertex) != "":
		return &b.parked
	case item.UnderWay() || item.Action == agenda.Taken:
		return &b.active
	case b.graph.Plan().Readiness(item.Vertex) == sdk.Ready:
		return &b.ready
	default:
		return &b.waiting
	}
}

func (b *board) columns() []column {
	return []column{b.active, b.ready, b.waiting, b.built, b.parked, b.finished}
}

func (b *board) picture() sdk.Picture {
	canvas := view.NewCanvas(b.graph, "", nil)
	canvas.Board = true
	canvas.Staged = true
	if steps := b.bySteps(); steps != nil {
		b.draw(canvas, steps, false)
		b.connect(canvas)
	} else {
		b.draw(canvas, b.byState(), true)
	}
	var all, omitted []string
	for _, one := range b.columns() {
		if len(one.items) > 0 {
			all = append(all, fmt.Sprint(len(one.items), " ", one.counted))
		}
		if left := len(list.Filter(one.items, func(item *agenda.Item) bool { return !canvas.Has(item.Vertex) })); left > 0 {
			omitted = append(omitted, fmt.Sprint(left, " ", one.counted))
		}
	}
	canvas.Notes = []string{"Specs: " + strings.Join(all, ", ") + "."}
	if len(omitted) > 0 {
		canvas.Notes = append(canvas.Notes, "Not drawn: "+strings.Join(omitted, ", ")+".")
	}
	return canvas.Picture
}

// byState returns the first states that have any work. Work that is not live is drawn only if there is no other, or if the
// whole project fits.
func (b *board) byState() []column {
	hasWork := func(one column) bool { return len(one.items) > 0 }
	columns := list.Filter(b.columns(), hasWork)
	needed := 0
	for _, one := range columns {
		needed += (len(one.items) + maxCards - 1) / maxCards
	}
	if needed <= maxColumns {
		return columns
	}
	if live := list.Filter([]column{b.active, b.ready, b.waiting, b.built}, hasWork); len(live) > 0 {
		return list.First(live, maxColumns)
	}
	return columns[:1]
}

// bySteps puts the most pressing work that waits in the column after what it waits for. It returns nil if too little work waits.
func (b *board) bySteps() []column {
	steps := []column{{title: "Now"}, {title: "Next"}, {title: "After that"}}
	placed := map[*agenda.Item]int{}
	isPlaced := func(item *agenda.Item) bool { return placed[item] > 0 }
	place := func(item *agenda.Item, step int) {
		if !isPlaced(item) && len(steps[step-1].items) < maxCards {
			placed[item] = step
			steps[step-1].items = append(steps[step-1].items, item)
		}
	}
	isFree := func(item *agenda.Item) bool { return len(b.blockers(item)) == 0 }
	for _, item := range list.First(list.Filter(b.active.items, isFree), maxCards/2) {
		place(item, 1)
	}
	for step := 2; step <= len(steps); step++ {
		for _, item := range slices.Concat(b.active.items, b.waiting.items) {
			// Work is drawn only if all that it directly waits for is in the column before.
			blockers := b.nearestBlockers(item)
			lacking := slices.DeleteFunc(slices.Clone(blockers), isPlaced)
			isElsewhere := func(blocker *agenda.Item) bool { return placed[blocker] != step-1 && (step > 2 || !isFree(blocker)) }
			hasRoom := len(steps[0].items)+len(lacking) <= maxCards && len(steps[step-1].items) < maxCards
			if isPlaced(item) || len(blockers) == 0 || !hasRoom || slices.ContainsFunc(blockers, isElsewhere) {
				continue
			}
			for _, blocker := range lacking {
				place(blocker, 1)
			}
			place(item, step)
		}
	}
	if len(steps[1].items)+len(steps[2].items) < minChained {
		return nil
	}
	for _, item := range list.Filter(slices.Concat(b.active.items, b.ready.items), isFree) {
		place(item, 1)
	}
	// Each card goes beside the first that it waits for, so that few arrows cross.
	for step := 1; step < len(steps); step++ {
		row := func(item *agenda.Item) int {
			return slices.IndexFunc(steps[step-1].items, func(before *agenda.Item) bool { return slices.Contains(b.blockers(item), before) })
		}
		slices.SortStableFunc(steps[step].items, func(a, b *agenda.Item) int { return row(a) - row(b) })
	}
	return list.Filter(steps, func(step column) bool { return len(step.items) > 0 })
}

// blockers returns the specs that some work waits for, itself or through their tasks.
func (b *board) blockers(item *agenda.Item) []*agenda.Item {
	specs := list.Map(item.Blockers(), func(v core.Vertex) core.Vertex { return agenda.SpecOf(b.graph, v) })
	slices.Sort(specs)
	specs = list.Filter(slices.Compact(specs), func(v core.Vertex) bool { return v != item.Vertex && b.graph.Node(v).Kind == sdk.KindSpec })
	return list.Map(specs, b.agenda.Item)
}

// nearestBlockers leaves out the blockers that another of them waits for too.
func (b *board) nearestBlockers(item *agenda.Item) []*agenda.Item {
	blockers := b.blockers(item)
	if len(blockers) > maxColumns*maxCards { // They cannot all be drawn in any case.
		return blockers
	}
	var further []*agenda.Item
	for _, blocker := range blockers {
		further = append(further, b.blockers(blocker)...)
	}
	return slices.DeleteFunc(blockers, func(blocker *agenda.Item) bool { return slices.Contains(further, blocker) })
}

// draw gives each column a group. If there is room to spare, the longest columns take further ones, with no title.
func (b *board) draw(canvas *view.Canvas, columns []column, spreads bool) {
	widths := slices.Repeat([]int{1}, len(columns))
	for spare := maxColumns - len(columns); spreads && spare > 0; spare-- {
		longest := 0
		for i := range columns {
			if len(columns[i].items)*widths[longest] > len(columns[longest].items)*widths[i] {
				longest = i
			}
		}
		widths[longest]++
	}
	for i, one := range columns {
		items := list.First(one.items, maxCards*widths[i])
		title := one.title
		if spreads {
			title += " · " + strconv.Itoa(len(one.items))
		}
		for part := range slices.Chunk(items, (len(items)+widths[i]-1)/widths[i]) {
			group := canvas.AddGroup(title, false)
			title = ""
			for _, item := range part {
				b.card(canvas.Node(item.Vertex), item, spreads).Group = group
			}
		}
	}
}

func (b *board) card(node *sdk.PictureNode, item *agenda.Item, namesBlockers bool) *sdk.PictureNode {
	if node.Title == "" || node.Title == item.Node().ID {
		node.Title = item.Summary()
	}
	node.Title = view.PlainText(node.Title)
	node.Details = &sdk.Details{Action: string(item.Action), UnderWay: item.UnderWay(), Progress: sdk.Progress(item.Progress)}
	if namesBlockers && item.Action != "" {
		node.Details.Blockers = view.IDs(b.graph, item.Blockers())
	}
	return node
}

// connect draws an edge to each spec that a card directly waits for.
func (b *board) connect(canvas *view.Canvas) {
	places := map[string]int{}
	for i, node := range canvas.Nodes {
		places[node.ID] = i
	}
	for i, node := range canvas.Nodes {
		v, _ := b.graph.ByID(node.ID)
		for _, blocker := range b.nearestBlockers(b.agenda.Item(v)) {
			if to, drawn := places[blocker.ID()]; drawn {
				canvas.Edges = append(canvas.Edges, sdk.PictureEdge{From: i, To: to, Kind: sdk.DependsOn})
			}
		}
	}
}
