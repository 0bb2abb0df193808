package affected

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

// The limits of the brief report, which must suit a comment on a pull request.
const (
	briefRows     = 5
	briefLines    = 40
	briefBytes    = 8000
	maxSpanWidth  = 200
	maxTitleWidth = 60
)

// Report is brief unless everything was asked for.
func (r *Result) Report() []sdk.Section {
	rows := briefRows
	if r.request.limit != nil {
		rows = *r.request.limit
	} else if r.request.all {
		rows = 0
	}
	if len(r.Changed) > 0 && (rows == 0 || r.request.all) {
		return r.fullReport(rows)
	}
	build := func(rows int) sdk.Result { return sdk.Result{Report: shortened(r.briefReport(rows))} }
	return build(r.session.Fit(min(rows, briefLines), build,
		query.Bound{Format: "markdown", Lines: briefLines, Bytes: briefBytes},
		query.Bound{Format: "text", Lines: briefLines, Bytes: briefBytes},
	)).Report
}

// shortened cuts long texts in place, so that one of them cannot crowd out the rows.
func shortened(sections []sdk.Section) []sdk.Section {
	for _, section := range sections {
		for _, line := range section.Lines {
			for at := range line {
				line[at].Text = safetext.Shorten(line[at].Text, maxSpanWidth)
			}
		}
		for _, row := range section.Rows {
			for at := range row {
				row[at].Text = safetext.Shorten(row[at].Text, maxSpanWidth)
				if section.Columns[at].Fit == sdk.FitShorten {
					row[at].Text = safetext.Shorten(row[at].Text, maxTitleWidth)
				}
			}
		}
	}
	return sections
}

func (r *Result) summary() sdk.Line {
	const possible = 0.1
	const probable = 0.5
	if len(r.Changed) == 0 {
		return sdk.Line{report.Plain("Nothing changed.")}
	}
	subject := "A change to " + report.Count(len(r.Changed), "path")
	reach := report.Plain(". " + r.reach("It"))
	switch {
	case len(r.Likely) == 0 && r.isAllUnknown():
		return sdk.Line{report.Plain(r.reach("It"))}
	case !slices.ContainsFunc(view.All(r.graph), func(v core.Vertex) bool { return r.graph.Node(v).Kind.IsWork() }):
		return sdk.Line{report.Plain(r.reach(subject))}
	case len(r.Likely) == 0 || r.Likely[0].Score < possible:
		return sdk.Line{report.Plain(subject + " points to no spec in particular"), reach}
	case r.Likely[0].Score >= probable:
		return sdk.Line{report.Plain(subject + " is probably for "), report.Code(r.Likely[0].ID), reach}
	default:
		return sdk.Line{report.Plain(subject + " may be for "), report.Code(r.Likely[0].ID), reach}
	}
}

func (r *Result) isAllUnknown() bool {
	return len(r.Unknown) == len(r.Changed) && len(r.Files)+len(r.Tests) == 0
}

// reach claims a count only for the paths that the graph can follow.
func (r *Result) reach(subject string) string {
	counts := report.Count(len(r.sourceFiles()), "other file") + " and " + report.Count(len(r.Tests), "test")
	switch {
	case len(r.Unknown) == 0:
		return view.None(r.graph, subject+" reaches "+counts)
	case r.isAllUnknown():
		return "The graph cannot tell which files and tests " + report.Count(len(r.Unknown), "changed path") + " may reach."
	default:
		return fmt.Sprintf("%s reaches %s, and perhaps more: the graph cannot follow %s.", subject, counts, report.Count(len(r.Unknown), "path"))
	}
}

// sourceFiles returns the files that depend on the change and are not tests.
func (r *Result) sourceFiles() (ids []string) {
	for _, file := range r.Files {
		if !r.graph.Node(file.via.From).Test {
			ids = append(ids, file.ID)
		}
	}
	return ids
}

// briefReport leads with what a reviewer would act on, and counts the rest. With no rows it is the summary alone.
func (r *Result) briefReport(rows int) []sdk.Section {
	if rows == 0 || len(r.Changed) == 0 {
		return []sdk.Section{report.Sentence(r.summary()...)}
	}
	likely := list.First(r.Likely, rows)
	others := list.Filter(r.Specs, func(spec Spec) bool {
		return !slices.ContainsFunc(likely, func(row Likely) bool { return row.ID == spec.ID })
	})
	unfinished := list.Filter(others, func(spec Spec) bool { return !r.graph.Node(spec.work).State.Finished() })
	shown := list.First(list.Filter(unfinished, func(spec Spec) bool { return !spec.isWeak }), rows)
	sources := r.sourceFiles()
	lines := slices.Concat(
		names("Files that depend on it: ", sources, rows),
		names("Tests: ", r.Tests, rows),
		names("Gone or not in the graph, so any test may see them: ", r.Unknown, rows),
	)
	var rest sdk.Line
	if more := len(others) - len(shown); more > 0 {
		rest = append(rest, report.Plain("It also touches "+report.Count(more, "other spec")+". "))
	}
	if len(rest) > 0 || max(len(r.Likely), len(sources), len(r.Tests), len(r.Unknown)) > rows {
		lines = append(lines, append(rest, report.Step(r.session.Flag("all")), report.Plain(" lists everything.")))
	}
	title := "Unfinished specs that it touches"
	if len(likely) > 0 {
		title = "Other unfinished specs that it touches"
	}
	return report.NonEmpty(
		report.Sentence(r.summary()...), r.likelyTable(likely), r.specTable(title, shown),
		sdk.Section{Lines: append(lines, r.noteLines(rows)...)},
	)
}

// names returns a line with the first few, or no line.
func names(lead string, all []string, rows int) []sdk.Line {
	if len(all) == 0 {
		return nil
	}
	var line sdk.Line
	for _, name := range list.First(all, rows) {
		line = append(line, report.Plain(lead), report.Code(name))
		lead = ", "
	}
	if len(all) > rows {
		line = append(line, report.Plain(fmt.Sprintf(" and %d more", len(all)-rows)))
	}
	return []sdk.Line{line}
}

func (r *Result) noteLines(rows int) []sdk.Line {
	return list.Map(list.First(r.Notes, rows), func(note string) sdk.Line { return sdk.Line{report.Muted(note)} })
}

// fullReport has every list, each cut to a number of rows unless that is 0.
func (r *Result) fullReport(rows int) []sdk.Section {
	title := func(title string, count int) string {
		if rows > 0 && count > rows {
			return fmt.Sprintf("%s (%d of %d)", title, rows, count)
		}
		return title
	}
	items := func(name string, ids []string) sdk.Section {
		return sdk.Section{Title: title(name, len(ids)), Items: report.CodeItems(list.First(ids, rows)...)}
	}
	return report.NonEmpty(
		report.Sentence(r.summary()...),
		r.likelyTable(list.First(r.Likely, rows)),
		r.specTable(title("Specs", len(r.Specs)), list.First(r.Specs, rows)),
		sdk.Section{
			Title: title("Files", len(r.Files)), Columns: report.Columns("File", "Depth", "Depends on"),
			Rows: list.Map(list.First(r.Files, rows), func(file File) []sdk.Span {
				return []sdk.Span{report.Code(file.ID), report.Number(file.Depth), report.Code(r.graph.ID(file.via.To))}
			}),
		},
		items("Tests", r.Tests), items("Gone or not in the graph", r.Unknown), items("Changed", r.Changed),
		sdk.Section{Lines: r.noteLines(0)},
	)
}

func (r *Result) specCells(v core.Vertex, rest ...sdk.Span) []sdk.Span {
	return append([]sdk.Span{report.Code(r.graph.ID(v)), report.Plain(r.graph.Node(v).Title), view.Status(r.graph.Node(v))}, rest...)
}

func (r *Result) likelyTable(likely []Likely) sdk.Section {
	return sdk.Section{
		Title: "Likely for", Columns: report.Shorten(1, report.Columns("Spec", "Title", "Status", "Score", "Why")),
		Rows: list.Map(likely, func(row Likely) []sdk.Span {
			return r.specCells(row.work, report.Plain(fmt.Sprintf("%.2f", row.Score)), report.Plain(row.Reason))
		}),
	}
}

func (r *Result) specTable(title string, specs []Spec) sdk.Section {
	return sdk.Section{
		Title: title, Columns: report.Shorten(1, report.Columns("Spec", "Title", "Status", "Why")),
		Rows: list.Map(specs, func(spec Spec) []sdk.Span { return r.specCells(spec.work, report.Plain(spec.Reason)) }),
	}
}
