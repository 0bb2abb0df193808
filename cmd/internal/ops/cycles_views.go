package ops

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// How much is shown without --all-cuts.
const (
	shownCuts          = 10
	documentedMembers  = 100
	reportedMembers    = 12
	reportedGroupCount = 20
)

func first[Item any](list []Item, count int, all bool) []Item {
	if all {
		return list
	}
	return list[:min(len(list), count)]
}

func (t *tangles) chain(row cycleRow) []string {
	return append(ids(t.graph, row.members), t.graph.ID(row.members[0]))
}

func (t *tangles) filesOf(row cycleRow) sdk.Strings {
	if t.OmitFiles {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(mapped(row.members, t.graph.File))))
}

// removal covers each followed arc of the pair, as all must go.
func (t *tangles) removal(cut core.Arc) string {
	arcs := t.graph.Out(cut.From)
	at, _ := slices.BinarySearchFunc(arcs, cut.To, func(arc core.Arc, to core.Vertex) int { return cmp.Compare(arc.To, to) })
	var steps []string
	for ; at < len(arcs) && arcs[at].To == cut.To; at++ {
		if t.follows(arcs[at]) {
			steps = append(steps, t.graph.Removal(arcs[at]))
		}
	}
	return strings.Join(slices.Compact(steps), "; ")
}

// shortRemoval does not name the target again, after a line that has.
func (t *tangles) shortRemoval(cut core.Arc) string {
	target := " " + cut.Edge.To + " at "
	return strings.NewReplacer(" on"+target, " at ", " of"+target, " at ", " to"+target, " at ").Replace(t.removal(cut))
}

func (t *tangles) nextStep() string {
	var steps []string
	switch {
	case t.exact && t.total.cycles == 0 && t.wantsRows():
		return "No cycle passes these filters. Drop them to see all."
	case t.exact && t.total.cycles == 0:
		return "Nothing to cut."
	case t.countedTo < t.maxLength():
		steps = append(steps, fmt.Sprintf("Counting stopped at its budget after length %d; the groups and cuts are complete.", t.countedTo))
	case !t.exact:
		steps = append(steps, fmt.Sprintf("Cycles longer than %d are not counted; max-cycle-length raises that.", t.countedTo))
	}
	switch hidden := t.total.cycles - len(t.total.rows); {
	case !t.wantsRows():
		steps = append(steps, "List cycles with max-cycles, or narrow with area, cross-file-only, cross-area-only or runtime-only.")
	case hidden > 0 && t.rowLimit() > 0:
		steps = append(steps, fmt.Sprintf("%d more not listed; max-cycles raises the limit.", hidden))
	}
	if len(t.cuts) > shownCuts && !t.AllCuts {
		steps = append(steps, fmt.Sprintf("Remove the cuts, best first; all-cuts shows all %d.", len(t.cuts)))
	} else {
		steps = append(steps, "Remove the cuts to end every cycle.")
	}
	return strings.Join(steps, " ")
}

func (t *tangles) document() sdk.Object {
	entities, files, areas := t.reach()
	lengths := t.total.lengths
	distribution := sdk.Object{field("len2", sdk.Int(lengths[2])), field("len3", sdk.Int(lengths[3])), field("len4", sdk.Int(lengths[4])), field("len5plus", sdk.Int(lengths[5]))}
	if t.minLength() == 1 {
		distribution = slices.Insert(distribution, 0, field("len1", sdk.Int(lengths[1])))
	}
	document := sdk.Object{
		field("summary", sdk.Object{
			field("total", sdk.Int(t.total.cycles)), field("exact", sdk.Bool(t.exact)), field("counted_to_length", sdk.Int(t.countedTo)),
			field("entities", sdk.Int(entities)), field("files", sdk.Int(files)), field("areas", sdk.Int(len(areas))),
			field("cross_file", sdk.Int(t.total.crossFile)), field("cross_area", sdk.Int(t.total.crossArea)),
			field("groups", sdk.Int(len(t.groups))), field("cuts", sdk.Int(len(t.cuts))),
		}),
		field("length_dist", distribution),
		field("area_breakdown", table([]string{"area", "cycles", "len2", "len3", "len4plus", "files"}, areas, func(area areaRow) []sdk.Value {
			return []sdk.Value{
				sdk.String(area.name), sdk.Int(area.lengths.sum(0)), sdk.Int(area.lengths[2]), sdk.Int(area.lengths[3]), sdk.Int(area.lengths.sum(4)), sdk.Int(area.files),
			}
		})),
		field("available_areas", sdk.Strings(slices.Sorted(slices.Values(mapped(areas, func(area areaRow) string { return area.name }))))),
		field("groups", table([]string{"size", "members"}, t.groups, func(members []core.Vertex) []sdk.Value {
			return []sdk.Value{sdk.Int(len(members)), ids(t.graph, first(members, documentedMembers, t.AllCuts))}
		})),
		field("cuts", table([]string{"from", "to", "file", "line", "fix"}, first(t.cuts, shownCuts, t.AllCuts), func(cut core.Arc) []sdk.Value {
			return []sdk.Value{
				sdk.String(t.graph.ID(cut.From)), sdk.String(t.graph.ID(cut.To)),
				sdk.String(arcFile(t.graph, cut)), sdk.Int(cut.Edge.Line), sdk.String(t.removal(cut)),
			}
		})),
		field("filters", t.filters()),
	}
	if t.wantsRows() {
		document = append(document, field("cycles", table([]string{"chain", "len", "files"}, t.total.rows, func(row cycleRow) []sdk.Value {
			return []sdk.Value{sdk.String(strings.Join(t.chain(row), "->")), sdk.Int(len(row.members)), t.filesOf(row)}
		})))
	}
	if t.rowLimit() == 0 {
		document = append(document, field("cycles_note", sdk.String("none requested")))
	}
	return append(document, field("next_step", sdk.String(t.nextStep())))
}

func (t *tangles) filters() sdk.Object {
	return sdk.Object{
		field("area", sdk.Strings(t.Areas)), field("max_cycles", sdk.Int(t.rowLimit())),
		field("min_cycle_length", sdk.Int(t.minLength())), field("max_cycle_length", sdk.Int(t.maxLength())),
		field("cross_file_only", sdk.Bool(t.CrossFileOnly)), field("cross_area_only", sdk.Bool(t.CrossAreaOnly)),
		field("sort_by", sdk.String(cmp.Or(t.SortBy, CycleOrders[0]))), field("include_files", sdk.Bool(!t.OmitFiles)),
		field("ignore_rpgignore", sdk.Bool(t.KeepIgnored)), field("runtime_only", sdk.Bool(t.RuntimeOnly)), field("edge_kinds", sdk.Strings(t.EdgeKinds)),
	}
}

func (t *tangles) headline() string {
	switch {
	case t.exact && t.total.cycles == 0:
		return "No cycles."
	case t.exact:
		return Count(t.total.cycles, "cycle") + " in " + Count(len(t.groups), "group") + "."
	default:
		return fmt.Sprintf("%s, with %s up to length %d; longer ones are not counted.", Count(len(t.groups), "cyclic group"), Count(t.total.cycles, "cycle"), t.countedTo)
	}
}

func number(value int) sdk.Span { return plain(strconv.Itoa(value)) }

func (t *tangles) report() []sdk.Section {
	entities, files, areas := t.reach()
	summary := sentence(plain(t.headline()))
	if lengths := t.total.lengths; t.total.cycles > 0 {
		summary.Lines = append(summary.Lines,
			sdk.Line{plain(fmt.Sprintf("Through %s in %s; %d cross files, %d cross areas.", Count(entities, "node"), Count(files, "file"), t.total.crossFile, t.total.crossArea))},
			sdk.Line{plain(fmt.Sprintf("By length: %d of 2, %d of 3, %d of 4, %d of 5 or more.", lengths[2], lengths[3], lengths[4], lengths[5]))},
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
		Columns: columns("Area", "Cycles", "Length 2", "Length 3", "Longer", "Files"),
		Rows: mapped(areas, func(area areaRow) []sdk.Span {
			return []sdk.Span{plain(area.name), number(area.lengths.sum(0)), number(area.lengths[2]), number(area.lengths[3]), number(area.lengths.sum(4)), number(area.files)}
		}),
	})
	groups, cuts := first(t.groups, reportedGroupCount, t.AllCuts), first(t.cuts, shownCuts, t.AllCuts)
	add("Groups", len(groups), len(t.groups), sdk.Section{Columns: columns("Size", "Members"), Rows: mapped(groups, t.groupRow)})
	add("Cuts", len(cuts), len(t.cuts), sdk.Section{Items: mapped(cuts, func(cut core.Arc) sdk.Item {
		return sdk.Item{Text: append(chainLine(ids(t.graph, []core.Vertex{cut.From, cut.To})), muted(": "), plain(t.shortRemoval(cut)))}
	})})
	add("Cycles", len(t.total.rows), t.total.cycles, sdk.Section{Items: mapped(t.total.rows, func(row cycleRow) sdk.Item {
		return sdk.Item{Text: chainLine(t.chain(row))}
	})})
	if t.rowLimit() == 0 {
		sections = append(sections, sentence(muted("Cycles: none requested.")))
	}
	return append(sections, sentence(muted("Next step: "+t.nextStep())))
}

func (t *tangles) groupRow(members []core.Vertex) []sdk.Span {
	names := ids(t.graph, first(members, reportedMembers, t.AllCuts))
	if len(names) < len(members) {
		names = append(names, fmt.Sprintf("and %d more", len(members)-len(names)))
	}
	return []sdk.Span{number(len(members)), listCell(names)}
}

func (t *tangles) picture() sdk.Picture {
	drawing := newCanvas(t.graph, "Cycles", nil)
	drawing.Notes = []string{t.headline()}
	for i, members := range t.groups {
		group := drawing.addGroup(fmt.Sprintf("Group %d (%d)", i+1, len(members)), true)
		for _, v := range members {
			drawing.node(v).Group = group
		}
	}
	for _, cut := range t.cuts {
		drawing.node(cut.From) // a self-loop is in no group
	}
	drawing.connect(t.inner, func(arc core.Arc, edge *sdk.PictureEdge) {
		edge.InCycle, edge.Cut = true, t.cutCount(arc.From, arc.To) != nil
	})
	return drawing.Picture
}
