package affected

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// briefRows is the most rows or names of one list in the brief report.
const briefRows = 5

func (i *impact) report() []sdk.Section {
	switch likely, limit := i.likely(), i.request.limit; {
	case len(i.changed) == 0:
		return []sdk.Section{report.Sentence(i.summary(nil)...)}
	case limit != nil && (*limit == 0 || i.request.all):
		return i.fullReport(likely, *limit)
	case i.request.all:
		return i.fullReport(likely, 0)
	case limit != nil:
		return fitted(*limit, func(rows int) []sdk.Section { return i.briefReport(likely, rows) })
	default:
		return fitted(briefRows, func(rows int) []sdk.Section { return i.briefReport(likely, rows) })
	}
}

func (i *impact) summary(likely []footprint.Match) sdk.Line {
	const possible, probable = 0.1, 0.5
	if len(i.changed) == 0 {
		return sdk.Line{report.Plain("Nothing changed.")}
	}
	subject := "A change to " + report.Count(len(i.changed), "path")
	reach := report.Plain(". " + i.reach("It"))
	switch {
	case len(likely) == 0 && i.isAllOutside():
		return sdk.Line{report.Plain(i.reach("It"))}
	case !slices.ContainsFunc(view.All(i.graph), func(v core.Vertex) bool { return i.graph.Node(v).Kind.IsWork() }):
		return sdk.Line{report.Plain(i.reach(subject))}
	case len(likely) == 0 || likely[0].Score < possible:
		return sdk.Line{report.Plain(subject + " points to no spec in particular"), reach}
	case likely[0].Score >= probable:
		return sdk.Line{report.Plain(subject + " is probably for "), report.Code(i.graph.ID(likely[0].Work)), reach}
	default:
		return sdk.Line{report.Plain(subject + " may be for "), report.Code(i.graph.ID(likely[0].Work)), reach}
	}
}

// isAllOutside reports whether nothing at all is known of what the change reaches.
func (i *impact) isAllOutside() bool {
	return len(i.unknown) == len(i.changed) && len(i.dependents)+len(i.tests) == 0
}

// reach claims a count only for the paths that the graph can follow.
func (i *impact) reach(subject string) string {
	counts := report.Count(len(i.products()), "other file") + " and " + report.Count(len(i.tests), "test")
	switch {
	case len(i.unknown) == 0:
		return view.None(i.graph, subject+" reaches "+counts)
	case i.isAllOutside():
		return "The graph cannot tell which files and tests " + report.Count(len(i.unknown), "changed path") + " may reach."
	default:
		return fmt.Sprintf("%s reaches %s, and perhaps more: the graph cannot follow %s.", subject, counts, report.Count(len(i.unknown), "path"))
	}
}

// products returns the files that depend on the change, but for the tests.
func (i *impact) products() []core.Vertex {
	return list.Filter(view.Vertices(i.dependents), func(v core.Vertex) bool { return !i.graph.Node(v).Test })
}

// briefReport leads with what a reviewer would act on, and counts the rest.
func (i *impact) briefReport(likely []footprint.Match, rows int) []sdk.Section {
	others := list.Filter(i.specs, func(spec touchedSpec) bool {
		return !slices.ContainsFunc(list.First(likely, rows), func(match footprint.Match) bool { return match.Work == spec.work })
	})
	unfinished := list.Filter(others, func(spec touchedSpec) bool { return !i.graph.Node(spec.work).State.Finished() })
	shown := list.First(list.Filter(unfinished, i.isTelling), rows)
	products := i.products()
	lines := slices.Concat(
		names("Files that depend on it: ", view.IDs(i.graph, products), rows),
		names("Tests: ", view.IDs(i.graph, i.tests), rows),
		names("Gone or not in the graph, so any test may see them: ", i.unknown, rows),
	)
	if len(others) > len(shown) || max(len(likely), len(products), len(i.tests), len(i.unknown)) > rows {
		lines = append(lines, i.rest(len(unfinished)-len(shown), len(others)-len(unfinished)))
	}
	title := "Unfinished specs that it touches"
	if len(likely) > 0 {
		title = "Other unfinished specs that it touches"
	}
	return report.NonEmpty(
		report.Sentence(i.summary(likely)...), i.likelyTable(list.First(likely, rows)), i.specTable(title, shown),
		sdk.Section{Lines: append(lines, i.notes(rows)...)},
	)
}

// isTelling reports whether a tie says more of a spec than it would of most. Once
// a change reaches many files, nearly every spec mentions one of them, or their folder.
func (i *impact) isTelling(spec touchedSpec) bool {
	const manyFiles = 20
	switch isSmall := len(i.dependents)+len(i.changed) <= manyFiles; spec.way {
	case byFile:
		return (isSmall || spec.depth == 0) && !i.index.IsCommonplace(spec.via.To)
	case byFolder:
		return isSmall || spec.depth == 0 && strings.Contains(i.graph.Node(spec.via.To).ID, "/")
	default:
		return true
	}
}

// names returns a line with the first few, or no line.
func names(lead string, all []string, rows int) []sdk.Line {
	if len(all) == 0 {
		return nil
	}
	var line sdk.Line
	for _, name := range list.First(all, rows) {
		line, lead = append(line, report.Plain(lead), report.Code(name)), ", "
	}
	if len(all) > rows {
		line = append(line, report.Plain(fmt.Sprintf(" and %d more", len(all)-rows)))
	}
	return []sdk.Line{line}
}

func (i *impact) rest(unfinished, finished int) (line sdk.Line) {
	switch {
	case unfinished > 0 && finished > 0:
		counts := fmt.Sprintf("%d unfinished and %s", unfinished, report.Count(finished, "finished spec"))
		line = append(line, report.Plain("It also touches "+counts+". "))
	case unfinished > 0:
		line = append(line, report.Plain("It also touches "+report.Count(unfinished, "unfinished spec")+". "))
	case finished > 0:
		line = append(line, report.Plain("It also touches "+report.Count(finished, "finished spec")+". "))
	}
	return append(line, report.Step(i.session.Flag("all")), report.Plain(" lists everything."))
}

func (i *impact) notes(rows int) []sdk.Line {
	return list.Map(list.First(i.index.Notes(), rows), func(note string) sdk.Line { return sdk.Line{report.Muted(note)} })
}

func (i *impact) fullReport(likely []footprint.Match, rows int) []sdk.Section {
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
		report.Sentence(i.summary(likely)...),
		i.likelyTable(list.First(likely, rows)),
		i.specTable(title("Specs", len(i.specs)), list.First(i.specs, rows)),
		sdk.Section{
			Title: title("Files", len(i.dependents)), Columns: report.Columns("File", "Depth", "Depends on"),
			Rows: list.Map(list.First(i.dependents, rows), func(visit core.Visit) []sdk.Span {
				return []sdk.Span{report.Code(i.graph.ID(visit.Vertex)), report.Number(visit.Depth), report.Code(i.graph.ID(visit.Via.To))}
			}),
		},
		items("Tests", view.IDs(i.graph, i.sortedTests())), items("Gone or not in the graph", i.unknown), items("Changed", i.changed),
		sdk.Section{Lines: i.notes(0)},
	)
}

func (i *impact) specCells(v core.Vertex, rest ...sdk.Span) []sdk.Span {
	return append([]sdk.Span{report.Code(i.graph.ID(v)), report.Plain(i.graph.Node(v).Title), view.Status(i.graph.Node(v))}, rest...)
}

func (i *impact) likelyTable(likely []footprint.Match) sdk.Section {
	return sdk.Section{
		Title: "Likely for", Columns: report.Shorten(1, report.Columns("Spec", "Title", "Status", "Score", "Why")),
		Rows: list.Map(likely, func(match footprint.Match) []sdk.Span {
			return i.specCells(match.Work, report.Plain(fmt.Sprintf("%.2f", match.Score)), report.Plain(match.Reason))
		}),
	}
}

func (i *impact) specTable(title string, specs []touchedSpec) sdk.Section {
	return sdk.Section{
		Title: title, Columns: report.Shorten(1, report.Columns("Spec", "Title", "Status", "Why")),
		Rows: list.Map(specs, func(spec touchedSpec) []sdk.Span { return i.specCells(spec.work, report.Plain(spec.reason)) }),
	}
}
