package cycles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/picture"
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

func (r *Result) chain(row Cycle) []string {
	return append(view.IDs(r.Graph, row.Members), r.Graph.ID(row.Members[0]))
}

func (r *Result) filesOf(row Cycle) []string {
	if !r.includeFiles {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(list.Map(row.Members, r.Graph.File))))
}

func (r *Result) hasNoCycle() bool { return r.Exact && r.total.cycles == 0 }

func (r *Result) nextStep() string {
	flag := r.session.Flag
	var steps []string
	switch {
	case r.hasNoCycle() && r.wantsRows():
		return r.none("No cycle passes these filters") + " Drop them to see all."
	case r.hasNoCycle():
		return r.none("Nothing to cut")
	case r.CountedTo < r.maxLength():
		steps = append(steps, fmt.Sprintf("Counting stopped at its budget after length %d; the groups and cuts are complete.", r.CountedTo))
	case !r.Exact:
		steps = append(steps, fmt.Sprintf("Cycles longer than %d are not counted; %s raises that.", r.CountedTo, flag("max-cycle-length")))
	}
	switch hidden := r.total.cycles - len(r.total.rows); {
	case !r.wantsRows():
		steps = append(steps, fmt.Sprintf("List cycles with %s, or narrow with %s, %s, %s or %s.",
			flag("max-cycles"), flag("area"), flag("cross-file-only"), flag("cross-area-only"), flag("runtime-only")))
	case hidden > 0 && r.rowLimit() > 0:
		steps = append(steps, fmt.Sprintf("%d more not listed; %s raises the limit.", hidden, flag("max-cycles")))
	}
	if len(r.Cuts) > shownCuts && !r.allCuts {
		steps = append(steps, fmt.Sprintf("Remove the cuts, best first; %s shows all %d.", flag("all-cuts"), len(r.Cuts)))
	} else {
		steps = append(steps, "Remove the cuts to end every cycle.")
	}
	return strings.Join(steps, " ")
}

// Headline counts the cycles in one sentence.
func (r *Result) Headline() string {
	switch {
	case r.hasNoCycle() && r.folders != nil:
		return r.none("No cycles among " + report.Count(int(r.Graph.Len()), "folder"))
	case r.hasNoCycle():
		return r.none("No cycles")
	case r.Exact:
		return report.Count(r.total.cycles, "cycle") + " in " + report.Count(len(r.Groups), "group") + "."
	default:
		return fmt.Sprintf("%s, with %s up to length %d; longer ones are not counted.",
			report.Count(len(r.Groups), "cyclic group"), report.Count(r.total.cycles, "cycle"), r.CountedTo)
	}
}

// Report gives the counts first, and the next step last.
func (r *Result) Report() []sdk.Section {
	entities, files, areas := r.coverage()
	summary := report.Sentence(report.Plain(r.Headline()))
	if lengths := r.total.lengths; r.total.cycles > 0 {
		through := fmt.Sprintf("%s in %s. Cycles that span files: %d.",
			report.Count(entities, "node"), report.Count(files, "file"), r.total.crossFile)
		if r.folders != nil {
			through = report.Count(entities, "folder") + "."
		}
		summary.Lines = append(summary.Lines,
			sdk.Line{report.Plain(fmt.Sprintf("They pass through %s Cycles that span areas: %d.", through, r.total.crossArea))},
			sdk.Line{report.Plain(fmt.Sprintf("Cycles of two steps: %d; of three: %d; of four: %d; longer: %d.",
				lengths[2], lengths[3], lengths[4], lengths[5]))},
		)
	}
	for _, note := range r.notes() {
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
	if r.folders != nil { // which are finer than areas, or the same
		areas = nil
	}
	add("Areas", len(areas), len(areas), sdk.Section{
		Columns: report.Columns("Area", "Cycles", "Length 2", "Length 3", "Longer", "Files"),
		Rows: list.Map(areas, func(area areaRow) []sdk.Span {
			counts := []int{area.lengths.sum(0), area.lengths[2], area.lengths[3], area.lengths.sum(4), area.files}
			return append([]sdk.Span{report.Plain(area.name)}, list.Map(counts, report.Number)...)
		}),
	})
	groups := first(r.Groups, reportedGroupCount, r.allCuts)
	cuts := first(r.Cuts, shownCuts, r.allCuts)
	add("Groups", len(groups), len(r.Groups), r.groupTable(groups))
	add("Cuts", len(cuts), len(r.Cuts), sdk.Section{Items: list.Map(cuts, func(cut core.Arc) sdk.Item {
		pair := view.Chain([]string{r.Graph.ID(cut.From), r.Graph.ID(cut.To)})
		return sdk.Item{Text: slices.Concat(pair, sdk.Line{report.Muted(": "), report.Plain(r.removal(cut, false))}, remark(r.harmlessCut(cut)))}
	})})
	add("Cycles", len(r.total.rows), r.total.cycles, sdk.Section{Items: list.Map(r.Cycles(), func(row Cycle) sdk.Item {
		return sdk.Item{Text: append(view.Chain(r.chain(row)), remark(row.Harmless)...)}
	})})
	if r.rowLimit() == 0 {
		sections = append(sections, report.Sentence(report.Muted("Cycles: none requested.")))
	}
	return append(sections, report.Sentence(report.Muted("Next step: "+r.nextStep())))
}

// remark follows a cycle or a cut that cannot hurt at run time, for this reason.
func remark(reason string) sdk.Line {
	if reason == "" {
		return nil
	}
	return sdk.Line{report.Muted(" (harmless at run time: " + reason + ")")}
}

// groupTable says how each group stands at run time, unless all can hurt in full.
func (r *Result) groupTable(groups [][]core.Vertex) sdk.Section {
	table := sdk.Section{Columns: report.Columns("Size", "Members")}
	differs := slices.ContainsFunc(groups, func(members []core.Vertex) bool { return r.runtimeSize(members) < len(members) })
	if differs {
		table.Columns = report.Columns("Size", "At run time", "Members")
	}
	for _, members := range groups {
		names := report.Some(view.IDs(r.Graph, members), len(first(members, reportedMembers, r.allCuts)))
		row := []sdk.Span{report.Number(len(members))}
		if reason := r.HarmlessGroup(members); reason != "" {
			row = append(row, report.Muted("harmless: "+reason))
		} else if differs {
			row = append(row, report.Plain(fmt.Sprintf("%d on a cycle", r.runtimeSize(members))))
		}
		table.Rows = append(table.Rows, append(row, report.Plain(names)))
	}
	return table
}

// Picture draws each group as a cluster, with its cuts marked.
func (r *Result) Picture() sdk.Picture {
	drawing := view.NewCanvas(r.Graph, "Cycles", nil)
	drawing.Opening = sdk.OpenCycles
	drawing.Notes = append([]string{r.Headline()}, r.notes()...)
	for i, members := range r.Groups {
		group := drawing.AddGroup(fmt.Sprintf("Group %d (%d)", i+1, len(members)), r.folders == nil)
		for _, v := range members {
			drawing.Node(v).Group = group
			if r.folders != nil {
				drawing.Node(v).Title = report.Count(r.folders.Files(v), "file")
			}
		}
	}
	for _, cut := range r.Cuts {
		drawing.Node(cut.From) // a self-loop is in no group
	}
	drawing.Connect(r.inner, func(arc core.Arc, edge *sdk.PictureEdge) {
		edge.InCycle = true
		_, edge.Cut = r.throughCut[arc.From][arc.To]
		if r.folders != nil { // Every edge is on a cycle, so only the cuts stand out.
			edge.InCycle = edge.Cut
			edge.Count = len(r.folders.Merged(arc))
		}
	})
	drawing.Narrowing = picture.FewerFolders(&drawing.Picture)
	return drawing.Picture
}
