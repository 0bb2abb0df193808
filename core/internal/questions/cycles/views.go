package cycles

import (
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
	documentedPlaces   = 20
	reportedPlaces     = 3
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

func (c *census) isClear() bool { return c.exact && c.total.cycles == 0 }

func (c *census) nextStep() string {
	flag := c.session.Flag
	var steps []string
	switch {
	case c.isClear() && c.wantsRows():
		return c.none("No cycle passes these filters") + " Drop them to see all."
	case c.isClear():
		return c.none("Nothing to cut")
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
	case c.isClear() && c.folders != nil:
		return c.none("No cycles among " + report.Count(int(c.graph.Len()), "folder"))
	case c.isClear():
		return c.none("No cycles")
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
		through := fmt.Sprintf("%s in %s; %d cross files,", report.Count(entities, "node"), report.Count(files, "file"), c.total.crossFile)
		if c.folders != nil {
			through = report.Count(entities, "folder") + ";"
		}
		summary.Lines = append(summary.Lines,
			sdk.Line{report.Plain(fmt.Sprintf("Through %s %d cross areas.", through, c.total.crossArea))},
			sdk.Line{report.Plain(fmt.Sprintf("By length: %d of 2, %d of 3, %d of 4, %d of 5 or more.",
				lengths[2], lengths[3], lengths[4], lengths[5]))},
		)
	}
	for _, note := range c.notes() {
		summary.Lines = append(summary.Lines, sdk.Line{report.Plain(note)})
	}
	sections := []sdk.Section{summary}
	add := func(title string, shown, of int, section sdk.Section) {
		section.Title = title
		if shown < of {
			section.Title = fmt.Sprintf("%s (%d of %d)", title, shown, of)
		}
		if shown > 0 {
			sections = append(sections, section)
		}
	}
	if c.folders != nil { // which are finer than areas, or the same
		areas = nil
	}
	add("Areas", len(areas), len(areas), sdk.Section{
		Columns: report.Columns("Area", "Cycles", "Length 2", "Length 3", "Longer", "Files"),
		Rows: list.Map(areas, func(area areaRow) []sdk.Span {
			counts := []int{area.lengths.sum(0), area.lengths[2], area.lengths[3], area.lengths.sum(4), area.files}
			return append([]sdk.Span{report.Plain(area.name)}, list.Map(counts, report.Number)...)
		}),
	})
	groups, cuts := first(c.groups, reportedGroupCount, c.allCuts), first(c.cuts, shownCuts, c.allCuts)
	add("Groups", len(groups), len(c.groups), c.groupTable(groups))
	add("Cuts", len(cuts), len(c.cuts), sdk.Section{Items: list.Map(cuts, func(cut core.Arc) sdk.Item {
		pair := view.Chain([]string{c.graph.ID(cut.From), c.graph.ID(cut.To)})
		return sdk.Item{Text: slices.Concat(pair, sdk.Line{report.Muted(": "), report.Plain(c.removal(cut, false))}, remark(c.harmlessCut(cut)))}
	})})
	add("Cycles", len(c.total.rows), c.total.cycles, sdk.Section{Items: list.Map(c.total.rows, func(row cycleRow) sdk.Item {
		return sdk.Item{Text: append(view.Chain(c.chain(row)), remark(c.harmlessCycle(row.members))...)}
	})})
	if c.rowLimit() == 0 {
		sections = append(sections, report.Sentence(report.Muted("Cycles: none requested.")))
	}
	return append(sections, report.Sentence(report.Muted("Next step: "+c.nextStep())))
}

// remark follows a cycle or a cut that cannot hurt at run time, for this reason.
func remark(reason string) sdk.Line {
	if reason == "" {
		return nil
	}
	return sdk.Line{report.Muted(" (harmless at run time: " + reason + ")")}
}

// groupTable says how each group stands at run time, unless all can hurt in full.
func (c *census) groupTable(groups [][]core.Vertex) sdk.Section {
	table := sdk.Section{Columns: report.Columns("Size", "Members")}
	differs := slices.ContainsFunc(groups, func(members []core.Vertex) bool { return c.runtimeSize(members) < len(members) })
	if differs {
		table.Columns = report.Columns("Size", "At run time", "Members")
	}
	for _, members := range groups {
		names := view.IDs(c.graph, first(members, reportedMembers, c.allCuts))
		if len(names) < len(members) {
			names = append(names, fmt.Sprintf("and %d more", len(members)-len(names)))
		}
		row := []sdk.Span{report.Number(len(members))}
		if reason := c.harmlessGroup(members); reason != "" {
			row = append(row, report.Muted("harmless: "+reason))
		} else if differs {
			row = append(row, report.Plain(fmt.Sprintf("%d on a cycle", c.runtimeSize(members))))
		}
		table.Rows = append(table.Rows, append(row, report.List(names)))
	}
	return table
}

func (c *census) picture() sdk.Picture {
	drawing := view.NewCanvas(c.graph, "Cycles", nil)
	drawing.Notes = append([]string{c.headline()}, c.notes()...)
	for i, members := range c.groups {
		group := drawing.AddGroup(fmt.Sprintf("Group %d (%d)", i+1, len(members)), c.folders == nil)
		for _, v := range members {
			drawing.Node(v).Group = group
			if c.folders != nil {
				drawing.Node(v).Title = report.Count(c.folders.Files(v), "file")
			}
		}
	}
	for _, cut := range c.cuts {
		drawing.Node(cut.From) // a self-loop is in no group
	}
	drawing.Connect(c.inner, func(arc core.Arc, edge *sdk.PictureEdge) {
		edge.InCycle, edge.Cut = true, c.cutCount(arc.From, arc.To) != nil
		if c.folders != nil { // Every edge is on a cycle, so only the cuts stand out.
			edge.InCycle, edge.Count = edge.Cut, len(c.folders.Merged(arc))
		}
	})
	return drawing.Picture
}
