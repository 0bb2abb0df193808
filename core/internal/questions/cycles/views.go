package cycles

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

// How much is shown without --all-cuts.
const (
	shownCuts          = 10
	documentedMembers  = 100
	reportedMembers    = 12
	reportedGroupCount = 20
)

func first[Item any](items []Item, count int, all bool) []Item {
	if all {
		return items
	}
	return list.First(items, count)
}

func (c *census) chain(row cycleRow) []string {
	return append(view.IDs(c.graph, row.members), c.graph.ID(row.members[0]))
}

func (c *census) filesOf(row cycleRow) []string {
	if !c.includeFiles {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(list.Map(row.members, c.graph.File))))
}

// removal covers each followed arc of the pair, as all must go.
func (c *census) removal(cut core.Arc, word func(core.Arc) string) string {
	arcs := c.graph.Out(cut.From)
	at, _ := slices.BinarySearchFunc(arcs, cut.To, func(arc core.Arc, to core.Vertex) int { return cmp.Compare(arc.To, to) })
	var steps []string
	for ; at < len(arcs) && arcs[at].To == cut.To; at++ {
		if c.follows(arcs[at]) {
			steps = append(steps, word(arcs[at]))
		}
	}
	return strings.Join(slices.Compact(steps), "; ")
}

func (c *census) nextStep() string {
	flag := c.session.Flag
	var steps []string
	switch {
	case c.exact && c.total.cycles == 0 && c.wantsRows():
		return view.None(c.graph, "No cycle passes these filters") + " Drop them to see all."
	case c.exact && c.total.cycles == 0:
		return view.None(c.graph, "Nothing to cut")
	case c.countedTo < c.maxLength():
		steps = append(steps, fmt.Sprintf("Counting stopped at its budget after length %d; the groups and cuts are complete.", c.countedTo))
	case !c.exact:
		steps = append(steps, fmt.Sprintf("Cycles longer than %d are not counted; %s raises that.", c.countedTo, flag("max-cycle-length")))
	}
	switch hidden := c.total.cycles - len(c.total.rows); {
	case !c.wantsRows():
		steps = append(steps, fmt.Sprintf("List cycles with %s, or narrow with %s, %s, %s or %s.",
			flag("max-cycles"), flag("area"), flag("cross-file-only"), flag("cross-area-only"), flag("runtime-only")))
	case hidden > 0 && c.rowLimit() > 0:
		steps = append(steps, fmt.Sprintf("%d more not listed; %s raises the limit.", hidden, flag("max-cycles")))
	}
	if len(c.cuts) > shownCuts && !c.allCuts {
		steps = append(steps, fmt.Sprintf("Remove the cuts, best first; %s shows all %d.", flag("all-cuts"), len(c.cuts)))
	} else {
		steps = append(steps, "Remove the cuts to end every cycle.")
	}
	return strings.Join(steps, " ")
}

func (c *census) headline() string {
	switch {
	case c.exact && c.total.cycles == 0:
		return view.None(c.graph, "No cycles")
	case c.exact:
		return report.Count(c.total.cycles, "cycle") + " in " + report.Count(len(c.groups), "group") + "."
	default:
		return fmt.Sprintf("%s, with %s up to length %d; longer ones are not counted.",
			report.Count(len(c.groups), "cyclic group"), report.Count(c.total.cycles, "cycle"), c.countedTo)
	}
}

func (c *census) report() []sdk.Section {
	entities, files, areas := c.reach()
	summary := report.Sentence(report.Plain(c.headline()))
	if lengths := c.total.lengths; c.total.cycles > 0 {
		summary.Lines = append(summary.Lines,
			sdk.Line{report.Plain(fmt.Sprintf("Through %s in %s; %d cross files, %d cross areas.",
				report.Count(entities, "node"), report.Count(files, "file"), c.total.crossFile, c.total.crossArea))},
			sdk.Line{report.Plain(fmt.Sprintf("By length: %d of 2, %d of 3, %d of 4, %d of 5 or more.",
				lengths[2], lengths[3], lengths[4], lengths[5]))},
		)
	}
	sections := []sdk.Section{summary}
	add := func(title string, shown, of int, section sdk.Section) {
		if section.Title = title; shown < of {
			section.Title = fmt.Sprintf("%s (%d of %d)", title, shown, of)
		}
		if shown > 0 {
			sections = append(sections, section)
		}
	}
	add("Areas", len(areas), len(areas), sdk.Section{
		Columns: report.Columns("Area", "Cycles", "Length 2", "Length 3", "Longer", "Files"),
		Rows: list.Map(areas, func(area areaRow) []sdk.Span {
			counts := []int{area.lengths.sum(0), area.lengths[2], area.lengths[3], area.lengths.sum(4), area.files}
			return append([]sdk.Span{report.Plain(area.name)}, list.Map(counts, report.Number)...)
		}),
	})
	groups, cuts := first(c.groups, reportedGroupCount, c.allCuts), first(c.cuts, shownCuts, c.allCuts)
	add("Groups", len(groups), len(c.groups), sdk.Section{Columns: report.Columns("Size", "Members"), Rows: list.Map(groups, c.groupCells)})
	add("Cuts", len(cuts), len(c.cuts), sdk.Section{Items: list.Map(cuts, func(cut core.Arc) sdk.Item {
		pair := view.Chain([]string{c.graph.ID(cut.From), c.graph.ID(cut.To)})
		return sdk.Item{Text: append(pair, report.Muted(": "), report.Plain(c.removal(cut, c.graph.ShortRemoval)))}
	})})
	add("Cycles", len(c.total.rows), c.total.cycles, sdk.Section{Items: list.Map(c.total.rows, func(row cycleRow) sdk.Item {
		return sdk.Item{Text: view.Chain(c.chain(row))}
	})})
	if c.rowLimit() == 0 {
		sections = append(sections, report.Sentence(report.Muted("Cycles: none requested.")))
	}
	return append(sections, report.Sentence(report.Muted("Next step: "+c.nextStep())))
}

func (c *census) groupCells(members []core.Vertex) []sdk.Span {
	names := view.IDs(c.graph, first(members, reportedMembers, c.allCuts))
	if len(names) < len(members) {
		names = append(names, fmt.Sprintf("and %d more", len(members)-len(names)))
	}
	return []sdk.Span{report.Number(len(members)), report.List(names)}
}

func (c *census) picture() sdk.Picture {
	drawing := view.NewCanvas(c.graph, "Cycles", nil)
	drawing.Notes = []string{c.headline()}
	for i, members := range c.groups {
		group := drawing.AddGroup(fmt.Sprintf("Group %d (%d)", i+1, len(members)), true)
		for _, v := range members {
			drawing.Node(v).Group = group
		}
	}
	for _, cut := range c.cuts {
		drawing.Node(cut.From) // a self-loop is in no group
	}
	drawing.Connect(c.inner, func(arc core.Arc, edge *sdk.PictureEdge) {
		edge.InCycle, edge.Cut = true, c.cutCount(arc.From, arc.To) != nil
	})
	return drawing.Picture
}
