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
	// Summary counts the cycles and what is on them.
	Summary summary `json:"summary"`
	// Lengths counts the cycles by their length.
	Lengths lengths `json:"length_dist"`
	// Areas counts them by area.
	Areas []areaShare `json:"area_breakdown"`
	// AvailableAreas are the values that --area takes.
	AvailableAreas []string `json:"available_areas"`
	// Groups is always exact. Each has its first 100 members, unless all cuts are asked for.
	Groups []groupRow `json:"groups"`
	// Cuts has the first 10, unless all are asked for.
	Cuts []cutRow `json:"cuts"`
	// Filters repeats the parameters that were in force.
	Filters filters `json:"filters"`
	// Cycles is given if there is any filter, order or limit.
	Cycles *[]chainRow `json:"cycles"`
	// CyclesNote says why a list of cycles is short.
	CyclesNote string   `json:"cycles_note,omitzero"`
	Notes      []string `json:"notes,omitzero"`
	// NextStep says how to go on.
	NextStep string `json:"next_step"`
}

type summary struct {
	// Total follows the filters, and never the limit.
	Total int `json:"total"`
	// Exact is false if the budget, or the default length of 20, left some cycles uncounted.
	Exact bool `json:"exact"`
	// CountedTo is the length up to which every cycle is counted.
	CountedTo int `json:"counted_to_length"`
	// Entities counts the specs, files and symbols on cycles.
	Entities int `json:"entities"`
	// Files counts their files.
	Files int `json:"files"`
	// Areas counts their areas.
	Areas int `json:"areas"`
	// CrossFile counts the cycles that span files.
	CrossFile int `json:"cross_file"`
	// CrossArea counts those that span areas.
	CrossArea int `json:"cross_area"`
	// Groups counts the cyclic groups.
	Groups int `json:"groups"`
	// Cuts counts the edges to cut.
	Cuts int `json:"cuts"`
	// HarmlessGroups counts the groups that cannot hurt at run time.
	HarmlessGroups int `json:"harmless_groups,omitzero"`
}

type lengths struct {
	One    *int `json:"len1"`
	Two    int  `json:"len2"`
	Three  int  `json:"len3"`
	Four   int  `json:"len4"`
	Longer int  `json:"len5plus"`
}

type areaShare struct {
	// Area is its name.
	Area string `json:"area"`
	// Cycles counts those that touch it.
	Cycles int `json:"cycles"`
	Two    int `json:"len2"`
	Three  int `json:"len3"`
	Longer int `json:"len4plus"`
	// Files counts its files on them.
	Files int `json:"files"`
}

type groupRow struct {
	// Size counts the members.
	Size int `json:"size"`
	// Members are their ids.
	Members []string `json:"members"`
	// Harmless says why no cycle of the group can hurt at run time.
	Harmless string `json:"harmless,omitempty"`
}

type cutRow struct {
	From string `json:"from"`
	To   string `json:"to"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Fix is the command or the edit that makes the cut.
	Fix      string `json:"fix"`
	Harmless string `json:"harmless,omitempty"`
	// Count is the number of imports behind a cut between folders.
	Count int `json:"count,omitempty"`
	// Imports gives their files and lines.
	Imports []string `json:"imports,omitempty"`
}

type chainRow struct {
	// Chain has the ids on the cycle.
	Chain string `json:"chain"`
	// Length counts its edges.
	Length int `json:"len"`
	// Files are those that it passes through.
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

// Document gives the counts, the groups, the cuts and the listed cycles.
func (r *Result) Document() sdk.Object {
	entities, files, areas := r.coverage()
	graph := r.Graph
	total := r.total
	result := output{
		Summary: summary{
			Total: total.cycles, Exact: r.Exact, CountedTo: r.CountedTo, Entities: entities, Files: files, Areas: len(areas),
			CrossFile: total.crossFile, CrossArea: total.crossArea, Groups: len(r.Groups), Cuts: len(r.Cuts),
			HarmlessGroups: r.harmlessGroups(),
		},
		Lengths: lengths{Two: total.lengths[2], Three: total.lengths[3], Four: total.lengths[4], Longer: total.lengths[5]},
		Areas: list.Map(areas, func(area areaRow) areaShare {
			counts := area.lengths
			return areaShare{Area: area.name, Cycles: counts.sum(0), Two: counts[2], Three: counts[3], Longer: counts.sum(4), Files: area.files}
		}),
		AvailableAreas: slices.Sorted(slices.Values(list.Map(areas, func(area areaRow) string { return area.name }))),
		Groups: list.Map(r.Groups, func(members []core.Vertex) groupRow {
			ids := view.IDs(graph, first(members, documentedMembers, r.allCuts))
			return groupRow{Size: len(members), Members: ids, Harmless: r.HarmlessGroup(members)}
		}),
		Cuts: list.Map(first(r.Cuts, shownCuts, r.allCuts), r.cutRow),
		Filters: filters{
			Area: r.areaPrefixes, MaxCycles: r.rowLimit(), MinLength: r.minLength(), MaxLength: r.maxLength(),
			CrossFileOnly: r.crossFileOnly, CrossAreaOnly: r.crossAreaOnly, SortBy: cmp.Or(r.sortBy, orders[0]),
			IncludeFiles: r.includeFiles, KeepIgnored: r.keepIgnored, RuntimeOnly: r.runtimeOnly, EdgeKinds: r.edgeKinds, Collapse: r.collapse,
		},
		Cycles: list.When(r.wantsRows(), list.Map(r.Cycles(), func(row Cycle) chainRow {
			chain := strings.Join(r.chain(row), "->")
			return chainRow{Chain: chain, Length: len(row.Members), Files: r.filesOf(row), Harmless: row.Harmless}
		})),
		Notes: r.notes(), NextStep: r.nextStep(),
	}
	if r.minLength() == 1 {
		result.Lengths.One = &total.lengths[1]
	}
	if r.rowLimit() == 0 {
		result.CyclesNote = "none requested"
	}
	return query.Encode(result)
}

func (r *Result) cutRow(arc core.Arc) cutRow {
	cut := r.Cut(arc)
	written := r.arcsOf(arc)[0]
	row := cutRow{
		From: r.Graph.ID(cut.From), To: r.Graph.ID(cut.To), File: view.ArcFile(r.whole, written), Line: written.Edge.Line,
		Fix: cut.Fix, Harmless: cut.Harmless,
	}
	if r.folders != nil {
		row.Count = len(cut.Places)
		row.Imports = first(cut.Places, documentedPlaces, r.allCuts)
	}
	return row
}
