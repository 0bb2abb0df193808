package affected

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/review"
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
		for _, line := range slices.Concat(section.Lines, list.Map(section.Items, func(item sdk.Item) sdk.Line { return item.Text })) {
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
	if len(r.Changed) == 0 {
		return sdk.Line{report.Plain("Nothing changed.")}
	}
	subject := "A change to " + report.Count(len(r.Changed), "path")
	switch {
	case len(r.Likely) == 0 && r.isAllUnknown():
		return sdk.Line{report.Plain(r.reach("It"))}
	case len(r.Likely) == 0 && !slices.ContainsFunc(view.All(r.graph), func(v core.Vertex) bool { return r.graph.Node(v).Kind.IsWork() }):
		return sdk.Line{report.Plain(r.reach(subject))}
	case len(r.Likely) == 0 || r.Likely[0].Score < possibleScore:
		return sdk.Line{report.Plain(subject + " points to no spec in particular. " + r.reach("It"))}
	}
	first := r.Likely[0]
	switch {
	case first.Effect != "":
		subject += " " + string(first.Effect) + " the spec "
	case first.Score >= probableScore:
		subject += " is probably for "
	default:
		subject += " may be for "
	}
	line := sdk.Line{report.Plain(subject), report.Code(first.ID)}
	if r.Review == nil {
		return append(line, report.Plain(". "+r.reach("It")))
	}
	if first.Title != "" && first.Title != first.ID {
		line = append(line, report.Plain(" ("+safetext.Shorten(view.PlainText(first.Title), maxTitleWidth)+")"))
	}
	return append(line, report.Plain(". "+progress(r.Review)), report.Plain(r.reach("It")))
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

func (r *Result) noteLines(rows int) []sdk.Line {
	return list.Map(list.First(r.Notes, rows), func(note string) sdk.Line { return sdk.Line{report.Muted(note)} })
}

// fullReport has every list, each cut to a number of rows unless that is 0.
func (r *Result) fullReport(rows int) []sdk.Section {
	items := func(name string, ids []string) sdk.Section {
		return sdk.Section{Title: counted(name, rows, len(ids)), Items: report.CodeItems(list.First(ids, rows)...)}
	}
	sections := []sdk.Section{report.Sentence(r.summary()...)}
	if found := r.Review; found != nil {
		sections = append(append(sections, r.reviewSections(rows)...),
			sdk.Section{Title: counted("Ticked", rows, len(found.Ticked)), Items: list.Map(list.First(found.Ticked, rows), itemOf)},
			sdk.Section{
				Title: counted("Requirements", rows, len(found.Requirements)), Columns: report.Shorten(1, report.Columns("Id", "Text", "Cited by")),
				Rows: list.Map(list.First(found.Requirements, rows), func(row review.Requirement) []sdk.Span {
					return []sdk.Span{report.Code(row.ID), report.Plain(row.Text), report.List(row.CitedBy)}
				}),
			})
	}
	sections = append(sections,
		r.likelyTable(list.First(r.Likely, rows)),
		r.specTable(counted("Specs", rows, len(r.Specs)), list.First(r.Specs, rows)),
		sdk.Section{
			Title: counted("Changed declarations", rows, len(r.ChangedSymbols)), Columns: report.Columns("Name", "File", "Called from"),
			Rows: list.Map(list.First(r.ChangedSymbols, rows), func(symbol Symbol) []sdk.Span {
				files := slices.Compact(list.Map(symbol.Callers, func(caller Caller) string { return caller.ID }))
				return []sdk.Span{report.Code(symbol.Name), report.Code(report.Place(symbol.File, symbol.Line)), report.List(files)}
			}),
		},
		sdk.Section{
			Title: counted("Files", rows, len(r.Files)), Columns: report.Columns("File", "Depth", "Depends on"),
			Rows: list.Map(list.First(r.Files, rows), func(file File) []sdk.Span {
				return []sdk.Span{report.Code(file.ID), report.Number(file.Depth), report.Code(r.graph.ID(file.via.To))}
			}),
		},
		items("Tests", r.Tests))
	if len(r.FirstTests) < len(r.Tests) {
		sections = append(sections, items("Tests to run first", r.FirstTests))
	}
	for _, doubt := range r.RunAll {
		sections = append(sections, items("Run every test, since "+doubt.Reason, doubt.Paths))
	}
	return report.NonEmpty(append(sections, items("Changed", r.Changed), sdk.Section{Lines: r.noteLines(0)})...)
}

func (r *Result) likelyTable(likely []Likely) sdk.Section {
	return sdk.Section{
		Title: "Likely for", Columns: report.Shorten(1, report.Columns("Spec", "Title", "Status", "Score", "Why")),
		Rows: list.Map(likely, func(row Likely) []sdk.Span {
			status := report.Muted(row.Status)
			if row.work != core.Nowhere {
				status = view.Status(r.graph.Node(row.work))
			}
			score := report.Plain(fmt.Sprintf("%.2f", row.Score))
			return []sdk.Span{report.Code(row.ID), report.Plain(view.PlainText(row.Title)), status, score, report.Plain(row.Reason)}
		}),
	}
}

func (r *Result) specTable(title string, specs []Spec) sdk.Section {
	return sdk.Section{
		Title: title, Columns: report.Shorten(1, report.Columns("Spec", "Title", "Status", "Why")),
		Rows: list.Map(specs, func(spec Spec) []sdk.Span {
			node := r.graph.Node(spec.work)
			return []sdk.Span{report.Code(spec.ID), report.Plain(view.PlainText(node.Title)), view.Status(node), report.Plain(spec.Reason)}
		}),
	}
}
