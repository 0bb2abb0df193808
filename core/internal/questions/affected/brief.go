package affected

import (
	"fmt"
	"slices"

	"github.com/spectool/spectool/core/internal/callers"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/review"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// briefReport leads with what a reviewer should look at, and leaves out what nobody could act on. With no rows it is the summary alone.
func (r *Result) briefReport(rows int) []sdk.Section {
	sections := []sdk.Section{report.Sentence(r.summary()...)}
	if rows == 0 || len(r.Changed) == 0 {
		return sections
	}
	// A spec that is far less likely than the first is noise.
	likely := list.First(list.Filter(r.Likely, func(row Likely) bool { return row.Score >= r.Likely[0].Score/5 }), rows)
	unlikely := list.Filter(r.Specs, func(spec Spec) bool {
		return !slices.ContainsFunc(likely, func(row Likely) bool { return row.ID == spec.ID })
	})
	others := list.Filter(unlikely, func(spec Spec) bool {
		// Beside a review, a mention matters only if it is of changed code.
		isRemote := r.Review != nil && spec.link == byFile && (spec.depth > 0 || !sourcefile.IsCode(r.graph.ID(spec.via.To)))
		return !spec.isWeak && !isRemote && !r.graph.Node(spec.work).State.Finished()
	})
	// Where many specs mention the changed files, those are files that any work may touch.
	if isMention := func(spec Spec) bool { return spec.link == byFile }; len(list.Filter(others, isMention)) > briefRows {
		others = slices.DeleteFunc(others, isMention)
	}
	title := "Unfinished specs that it touches"
	if len(likely) > 0 {
		title = "Other unfinished specs that it touches"
	}
	otherRows := rows
	if r.Review != nil {
		sections = append(sections, r.reviewSections(rows)...)
		otherRows = (rows + 1) / 2
	}
	if r.Review == nil || len(likely) > 1 || likely[0].Basis != footprint.Edited { // An edited spec needs no reasons.
		sections = append(sections, r.likelyTable(likely))
	}
	lines := slices.Concat(r.dependentLines(rows), r.testLinesOfReport(rows), r.noteLines(rows))
	if len(unlikely) > min(len(others), otherRows) || max(len(r.sourceFiles()), len(r.Tests)) > rows || r.isReviewCut(rows) {
		lines = append(lines, sdk.Line{report.Step(r.session.Flag("all")), report.Plain(" lists everything.")})
	}
	sections = append(sections, r.specTable(counted(title, otherRows, len(others)), list.First(others, otherRows)))
	return report.NonEmpty(append(sections, sdk.Section{Lines: lines})...)
}

// counted adds to the title of a list how much of it is shown, if that is not all.
func counted(title string, rows, all int) string {
	if rows > 0 && all > rows {
		return fmt.Sprintf("%s (%d of %d)", title, rows, all)
	}
	return title
}

func (r *Result) isReviewCut(rows int) bool {
	return r.Review != nil && max(len(r.Review.Unsupported), len(r.Review.Unexplained), len(r.Review.Left), len(r.Review.Uncovered)) > rows
}

// reviewSections gives the doubtful things first, and then the progress. A rows of 0 lists all.
func (r *Result) reviewSections(rows int) []sdk.Section {
	found := r.Review
	unsupported := list.Map(list.First(found.Unsupported, rows), func(finding review.Finding) sdk.Item {
		return sdk.Item{Text: sdk.Line{report.Code(finding.ID), report.Plain(": " + finding.Reason)}}
	})
	unexplained := list.Map(list.First(found.Unexplained, rows), func(finding review.Finding) string { return finding.ID })
	left := "Still open"
	if found.Finishes {
		left = "Still open, though the spec is marked as finished"
	}
	return report.NonEmpty(
		sdk.Section{Title: counted("Marked as done, with no sign in the code", rows, len(found.Unsupported)), Items: unsupported},
		sdk.Section{Title: counted("Changed, with no reason in the spec", rows, len(found.Unexplained)), Items: report.CodeItems(unexplained...)},
		sdk.Section{Title: counted(left, rows, len(found.Left)), Items: list.Map(list.First(found.Left, rows), itemOf)},
		sdk.Section{Lines: r.requirementLines(rows)},
	)
}

func itemOf(item review.Item) sdk.Item {
	if item.Kind == review.Criterion {
		return sdk.Item{Text: sdk.Line{report.Plain(view.PlainText(item.Title))}}
	}
	return sdk.Item{Text: sdk.Line{report.Code(item.ID), report.Plain(" " + view.PlainText(item.Title))}}
}

// progress says what the change does to its spec, as a sentence or "".
func progress(found *review.Review) string {
	count := func(items []review.Item) string {
		tasks := len(list.Filter(items, func(item review.Item) bool { return item.Kind == review.Task }))
		criteria := fmt.Sprintf("%d criteria", len(items)-tasks)
		if len(items)-tasks == 1 {
			criteria = "1 criterion"
		}
		switch tasks {
		case len(items):
			return report.Count(tasks, "task")
		case 0:
			return criteria
		default:
			return report.Count(tasks, "task") + " and " + criteria
		}
	}
	switch {
	case len(found.Ticked) > 0 && len(found.Left) > 0:
		return "It ticks " + count(found.Ticked) + ", and leaves " + count(found.Left) + ". "
	case len(found.Ticked) > 0:
		return "It ticks " + count(found.Ticked) + ", and leaves none. "
	case len(found.Left) > 0:
		return "It ticks nothing, and leaves " + count(found.Left) + ". "
	default:
		return ""
	}
}

func (r *Result) requirementLines(rows int) []sdk.Line {
	found := r.Review
	all := len(found.Requirements)
	citers := "Tests"
	if found.Citers == review.Tasks {
		citers = "Tasks"
	}
	switch cited := all - len(found.Uncovered); {
	case all == 0:
		return nil
	case found.Citers == review.Nobody:
		return []sdk.Line{{report.Muted("Tests and tasks here do not cite requirements, so coverage is not known.")}}
	case cited == all:
		return []sdk.Line{{report.Plain(fmt.Sprintf("%s cite every requirement (%d).", citers, all))}}
	case cited == 0:
		return []sdk.Line{{report.Plain(fmt.Sprintf("%s cite none of its %s.", citers, report.Count(all, "requirement")))}}
	default:
		return nameLines(fmt.Sprintf("%s cite %d of %d requirements. Not cited: ", citers, cited, all), found.Uncovered, rows)
	}
}

// dependentLines names the changed declarations that unchanged code calls, or else the files that depend on the change if they are few.
func (r *Result) dependentLines(rows int) []sdk.Line {
	var line sdk.Line
	called := 0
	isNamed := map[string]bool{}
	for _, symbol := range r.ChangedSymbols {
		var files []string
		for _, caller := range symbol.Callers {
			v, _ := r.graph.ByID(caller.ID)
			if _, isChanged := slices.BinarySearch(r.Changed, caller.ID); !isChanged && !r.graph.Node(v).Test {
				files = append(files, caller.ID)
			}
		}
		if files = slices.Compact(files); len(files) == 0 || callers.ByNameAlone(symbol.File) || isNamed[symbol.Name+" "+files[0]] {
			continue
		}
		isNamed[symbol.Name+" "+files[0]] = true
		if called++; called <= rows {
			line = append(line, report.Plain(", "), report.Code(symbol.Name), report.Plain(" ("+report.Some(files, 1)+")"))
		}
	}
	if called > 0 {
		line[0].Text = "Changed, and called from unchanged code: "
		if called > rows {
			line = append(line, report.Plain(fmt.Sprintf(" and %d more", called-rows)))
		}
		return []sdk.Line{line}
	}
	if sources := r.sourceFiles(); len(sources) <= rows {
		return nameLines("Files that depend on it: ", sources, rows)
	}
	return nil
}

func (r *Result) testLinesOfReport(rows int) []sdk.Line {
	lines := nameLines("Tests: ", r.FirstTests, rows)
	if len(r.Tests) > rows {
		lines = nameLines("Tests to run first: ", list.First(r.FirstTests, rows), rows)
	}
	if len(r.RunAll) > 0 {
		lines = append(lines, nameLines("Run every test, since "+r.RunAll[0].Reason+": ", r.RunAll[0].Paths, min(rows, 2))...)
	}
	return lines
}

// nameLines returns a line with the first few names, or no line.
func nameLines(lead string, all []string, rows int) []sdk.Line {
	if len(all) == 0 {
		return nil
	}
	var line sdk.Line
	for _, name := range list.First(all, rows) {
		line = append(line, report.Plain(lead), report.Code(name))
		lead = ", "
	}
	if rows > 0 && len(all) > rows {
		line = append(line, report.Plain(fmt.Sprintf(" and %d more", len(all)-rows)))
	}
	return []sdk.Line{line}
}
