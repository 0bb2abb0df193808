package cycles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
)

type output struct {
	Summary        summary     `json:"summary"`
	Lengths        lengths     `json:"length_dist"`
	Areas          []areaShare `json:"area_breakdown"`
	AvailableAreas []string    `json:"available_areas"`
	Groups         []groupRow  `json:"groups"`
	Cuts           []cutRow    `json:"cuts"`
	Filters        filters     `json:"filters"`
	Cycles         *[]chainRow `json:"cycles"`
	CyclesNote     string      `json:"cycles_note,omitzero"`
	Notes          []string    `json:"notes,omitzero"`
	NextStep       string      `json:"next_step"`
}

type summary struct {
	Total          int  `json:"total"`
	Exact          bool `json:"exact"`
	CountedTo      int  `json:"counted_to_length"`
	Entities       int  `json:"entities"`
	Files          int  `json:"files"`
	Areas          int  `json:"areas"`
	CrossFile      int  `json:"cross_file"`
	CrossArea      int  `json:"cross_area"`
	Groups         int  `json:"groups"`
	Cuts           int  `json:"cuts"`
	HarmlessGroups int  `json:"harmless_groups,omitzero"`
}

type lengths struct {
	One    *int `json:"len1"`
	Two    int  `json:"len2"`
	Three  int  `json:"len3"`
	Four   int  `json:"len4"`
	Longer int  `json:"len5plus"`
}

type areaShare struct {
	Area   string `json:"area"`
	Cycles int    `json:"cycles"`
	Two    int    `json:"len2"`
	Three  int    `json:"len3"`
	Longer int    `json:"len4plus"`
	Files  int    `json:"files"`
}

type groupRow struct {
	Size    int      `json:"size"`
	Members []string `json:"members"`
	// Harmless says why no cycle of the group can hurt at run time.
	Harmless string `json:"harmless,omitempty"`
}

type cutRow struct {
	From     string `json:"from"`
	To       string `json:"to"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Fix      string `json:"fix"`
	Harmless string `json:"harmless,omitempty"`
	// Count and Imports are for a cut between folders.
	Count   int      `json:"count,omitempty"`
	Imports []string `json:"imports,omitempty"`
}

type chainRow struct {
	Chain    string   `json:"chain"`
	Length   int      `json:"len"`
	Files    []string `json:"files"`
	Harmless string   `json:"harmless,omitempty"`
}

type filters struct {
	Area          []string `json:"area"`
	MaxCycles     int      `json:"max_cycles"`
	MinLength     int      `json:"min_cycle_length"`
	MaxLength     int      `json:"max_cycle_length"`
	CrossFileOnly bool     `json:"cross_file_only"`
	CrossAreaOnly bool     `json:"cross_area_only"`
	SortBy        string   `json:"sort_by"`
	IncludeFiles  bool     `json:"include_files"`
	KeepIgnored   bool     `json:"ignore_rpgignore"`
	RuntimeOnly   bool     `json:"runtime_only"`
	EdgeKinds     []string `json:"edge_kinds"`
	Collapse      int      `json:"collapse,omitzero"`
}

func (c *census) document() sdk.Object {
	entities, files, areas := c.reach()
	graph, total := c.graph, c.total
	result := output{
		Summary: summary{
			Total: total.cycles, Exact: c.exact, CountedTo: c.countedTo, Entities: entities, Files: files, Areas: len(areas),
			CrossFile: total.crossFile, CrossArea: total.crossArea, Groups: len(c.groups), Cuts: len(c.cuts),
			HarmlessGroups: c.harmlessGroups(),
		},
		Lengths: lengths{Two: total.lengths[2], Three: total.lengths[3], Four: total.lengths[4], Longer: total.lengths[5]},
		Areas: list.Map(areas, func(area areaRow) areaShare {
			counts := area.lengths
			return areaShare{Area: area.name, Cycles: counts.sum(0), Two: counts[2], Three: counts[3], Longer: counts.sum(4), Files: area.files}
		}),
		AvailableAreas: slices.Sorted(slices.Values(list.Map(areas, func(area areaRow) string { return area.name }))),
		Groups: list.Map(c.groups, func(members []core.Vertex) groupRow {
			ids := view.IDs(graph, first(members, documentedMembers, c.allCuts))
			return groupRow{Size: len(members), Members: ids, Harmless: c.harmlessGroup(members)}
		}),
		Cuts: list.Map(first(c.cuts, shownCuts, c.allCuts), c.cutRow),
		Filters: filters{
			Area: c.areaPrefixes, MaxCycles: c.rowLimit(), MinLength: c.minLength(), MaxLength: c.maxLength(),
			CrossFileOnly: c.crossFileOnly, CrossAreaOnly: c.crossAreaOnly, SortBy: cmp.Or(c.sortBy, orders[0]),
			IncludeFiles: c.includeFiles, KeepIgnored: c.keepIgnored, RuntimeOnly: c.runtimeOnly, EdgeKinds: c.edgeKinds, Collapse: c.collapse,
		},
		Cycles: list.When(c.wantsRows(), list.Map(total.rows, func(row cycleRow) chainRow {
			chain := strings.Join(c.chain(row), "->")
			return chainRow{Chain: chain, Length: len(row.members), Files: c.filesOf(row), Harmless: c.harmlessCycle(row.members)}
		})),
		Notes: c.notes(), NextStep: c.nextStep(),
	}
	if c.minLength() == 1 {
		result.Lengths.One = &total.lengths[1]
	}
	if c.rowLimit() == 0 {
		result.CyclesNote = "none requested"
	}
	return query.Encode(result)
}

func (c *census) cutRow(cut core.Arc) cutRow {
	arcs := c.behind(cut)
	row := cutRow{
		From: c.graph.ID(cut.From), To: c.graph.ID(cut.To), File: view.ArcFile(c.whole, arcs[0]), Line: arcs[0].Edge.Line,
		Fix: c.removal(cut, true), Harmless: c.harmlessCut(cut),
	}
	if c.folders != nil {
		places := c.places(arcs)
		row.Count, row.Imports = len(places), first(places, documentedPlaces, c.allCuts)
	}
	return row
}
