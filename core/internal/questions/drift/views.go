package drift

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

type output struct {
	// Built is unfinished work that looks built, the strongest evidence first.
	Built []Row `json:"built"`
	// Stalled was begun and then left.
	Stalled []Row `json:"stalled"`
	// SetAside says in its own text that it is not to be done now.
	SetAside []Row `json:"set_aside"`
	// Closable has every part finished.
	Closable []Row    `json:"closable"`
	Totals   totals   `json:"totals"`
	Notes    []string `json:"notes"`
}

type totals struct {
	Built    int `json:"built"`
	Stalled  int `json:"stalled"`
	SetAside int `json:"set_aside"`
	Closable int `json:"closable"`
}

// Document has every row.
func (r *Result) Document() sdk.Object {
	return query.Encode(output{
		Built: r.Built, Stalled: r.Stalled, SetAside: r.SetAside, Closable: r.Closable, Notes: r.Notes,
		Totals: totals{Built: len(r.Built), Stalled: len(r.Stalled), SetAside: len(r.SetAside), Closable: len(r.Closable)},
	})
}

// group is one of the lists, as people are shown it.
type group struct {
	title string
	rows  []Row
	// usualRows is how many are shown unless a limit is given.
	usualRows int
}

func (r *Result) groups() []group {
	return []group{
		{"Looks built", r.Built, 10},
		{"To close, as every part is finished", r.Closable, 3},
		{"Stalled", r.Stalled, 3},
		{"Set aside", r.SetAside, 3},
	}
}

func (r *Result) shown(one group) []Row {
	if r.limit != nil {
		return list.First(one.rows, *r.limit)
	}
	return list.First(one.rows, one.usualRows)
}

// Report gives the counts, and then the first rows of each list with their evidence.
func (r *Result) Report() []sdk.Section {
	sections := []sdk.Section{report.Sentence(report.Plain(r.headline()))}
	for _, tracker := range r.findings.Trackers {
		if tracker.Stopped && tracker.Unfinished > 0 {
			sections[0].Lines = append(sections[0].Lines, sdk.Line{report.Plain(r.findings.Describe(tracker))})
		}
	}
	hidden := 0
	for _, one := range r.groups() {
		section := sdk.Section{Title: fmt.Sprintf("%s (%d)", one.title, len(one.rows))}
		for _, row := range r.shown(one) {
			section.Items = append(section.Items, rowItems(row)...)
		}
		hidden += len(one.rows) - len(r.shown(one))
		sections = append(sections, section)
	}
	var foot sdk.Section
	if hidden > 0 {
		foot.Lines = append(foot.Lines, sdk.Line{report.Muted(fmt.Sprintf("%d more; %s shows all.", hidden, r.session.Flag("limit=0")))})
	}
	if len(r.Built)+len(r.Stalled)+len(r.SetAside) > 0 {
		foot.Lines = append(foot.Lines, sdk.Line{report.Muted("If a row is wrong, list its id in spectool.yaml, under drift: still-open.")})
	}
	for _, note := range r.Notes {
		foot.Lines = append(foot.Lines, sdk.Line{report.Plain(note)})
	}
	return report.NonEmpty(append(sections, foot)...)
}

func (r *Result) headline() string {
	counts := evidence.Counts{Built: len(r.Built), Stalled: len(r.Stalled), SetAside: len(r.SetAside)}.Clauses()
	if len(r.Closable) > 0 {
		counts = append(counts, fmt.Sprintf("%d can be closed", len(r.Closable)))
	}
	switch {
	case len(counts) > 0:
		return "Of the unfinished work, " + strings.Join(counts, ", ") + "."
	case r.isUnchecked:
		return "No drift was found, but the plan could not be fully checked against the repository."
	default:
		return view.None(r.findings.Graph, "No drift was found")
	}
}

func rowItems(row Row) []sdk.Item {
	const maxTitle = 100
	name := sdk.Line{report.Code(row.ID)}
	if row.Title != row.ID {
		name = append(name, report.Plain("  "+safetext.Truncate(row.Title, maxTitle)))
	}
	items := []sdk.Item{{Mark: "-", Text: name}, {Indent: 1, Text: sdk.Line{report.Muted("why: "), report.Plain(row.Reason)}}}
	for _, line := range evidence.Lines(row.Evidence, row.Reason) {
		items = append(items, sdk.Item{Indent: 1, Text: line})
	}
	return append(items, sdk.Item{Indent: 1, Text: sdk.Line{report.Muted("fix: "), report.Plain(row.Fix)}})
}

// Picture draws each list as a group.
func (r *Result) Picture() sdk.Picture {
	drawing := view.NewCanvas(r.findings.Graph, "Drift", nil)
	drawing.Notes = slices.Concat([]string{r.headline()}, r.Notes)
	for _, one := range r.groups() {
		if len(one.rows) == 0 {
			continue
		}
		number := drawing.AddGroup(one.title, false)
		for _, row := range r.shown(one) {
			drawing.Node(row.vertex).Group = number
		}
	}
	drawing.Connect(view.ShownByDefault, nil)
	return drawing.Picture
}
