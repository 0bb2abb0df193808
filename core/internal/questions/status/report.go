package status

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

const screenLines = 40

// Report has as many rows as fit one screen.
func (r *Result) Report() []sdk.Section {
	lists := r.Lists(maxRows)
	top := append([]sdk.Section{r.head()}, list.Map(first(r.Notes, maxNotes), noteSection)...)
	const maxBranches = 4
	inFlight := report.NonEmpty(r.Findings.Branches.Section(r.session, maxBranches))
	sections := func(rows int) []sdk.Section {
		return slices.Concat(top, inFlight, r.tables(withRows(lists, rows)), r.foot())
	}
	bound := query.Bound{Format: "text", Width: r.columns(), Lines: screenLines}
	return sections(r.session.Fit(maxRows*len(lists), func(rows int) sdk.Result { return sdk.Result{Report: sections(rows)} }, bound))
}

func noteSection(note string) sdk.Section {
	return report.Sentence(sdk.Span{Text: safetext.Truncate(note, maxNoteBytes), Style: sdk.StyleWarning})
}

// Sentences says where the work stands, and names no command.
func (r *Result) Sentences() []string {
	sentences := []string{r.Headline()}
	clauses := r.Drift.Clauses()
	switch {
	case len(r.Sources) > 0 && len(r.Next) == 0:
		sentences = slices.Insert(sentences, 0, "Nothing is left to hand out.")
	case len(clauses) > 0:
		sentences = slices.Insert(sentences, 0, fmt.Sprintf("%d can be worked on now.", len(r.Next)))
	}
	if len(clauses) > 0 {
		sentences = append(sentences, "Of the unfinished work, "+strings.Join(clauses, ", ")+".")
	}
	if count := r.Counts.ToArchive; count > 0 {
		sentences = append(sentences, report.Count(count, "finished spec")+" can be archived.")
	}
	if len(r.Projects) > 0 {
		return append(sentences, r.projectSentences()...)
	}
	for _, one := range first(r.Sources, maxRows) {
		text := fmt.Sprintf("%s: %s, %d unfinished", one.Name, report.Count(one.Specs, "spec"), one.Unfinished)
		if one.LastChanged != "" {
			text += "; last changed " + one.LastChanged
		}
		sentences = append(sentences, text+".")
	}
	if more := len(r.Sources) - maxRows; more > 0 {
		sentences = append(sentences, "And "+report.Count(more, "more source")+".")
	}
	return sentences
}

func (r *Result) projectSentences() (sentences []string) {
	for _, one := range first(r.Projects, maxProjects) {
		text := fmt.Sprintf("%s: %s, %d unfinished", one.Name, report.Count(one.Specs, "spec"), one.Unfinished)
		if one.Next != "" {
			text += "; next is " + strings.TrimPrefix(one.Next, one.Name+":")
		}
		sentences = append(sentences, text+".")
	}
	if more := len(r.Projects) - maxProjects; more > 0 {
		sentences = append(sentences, "And "+report.Count(more, "more project")+".")
	}
	return sentences
}

func (r *Result) head() sdk.Section {
	lines := list.Map(r.Sentences(), func(text string) sdk.Line { return sdk.Line{report.Plain(text)} })
	if r.Code.Files > 0 {
		lines = append(lines, sdk.Line{report.Plain(r.codeLine())})
	}
	return sdk.Section{Lines: append(lines, r.problemsLine())}
}

func (r *Result) problemsLine() sdk.Line {
	if r.Problems == (Problems{}) {
		return sdk.Line{report.Good(r.gaps.None(r.Graph, "No problems"))}
	}
	counts := report.Plain(report.Count(r.Problems.Errors, "error") + " and " + report.Count(r.Problems.Warnings, "warning"))
	if r.Problems.OnFinishedWork > 0 {
		counts.Text += fmt.Sprintf(", %d of them on finished work", r.Problems.OnFinishedWork)
	}
	if r.Problems.Errors > 0 {
		counts.Style = sdk.StyleBad
	}
	return sdk.Line{counts, report.Plain(": see "), report.Step(r.session.Command("check")), report.Plain(".")}
}

// Headline counts the work in one sentence.
func (r *Result) Headline() string {
	counts := r.Counts
	if len(r.Sources) == 0 {
		return view.None(r.Graph, "No specs")
	}
	text := fmt.Sprintf("%d unfinished", counts.Unfinished)
	if counts.Unfinished > 0 {
		text += fmt.Sprintf(" (%d ready, %d blocked", counts.Ready, counts.Blocked-counts.OnHold)
		if counts.OnHold > 0 {
			text += fmt.Sprintf(", %d on hold", counts.OnHold)
		}
		if counts.Deadlocked > 0 {
			text += fmt.Sprintf(", %d deadlocked", counts.Deadlocked)
		}
		text += ")"
	}
	text += fmt.Sprintf(" and %d finished", counts.Finished)
	if slices.ContainsFunc(view.All(r.Graph), func(v core.Vertex) bool { return r.Graph.Node(v).Kind == sdk.KindTask }) {
		text += ", counting tasks"
	}
	if r.filter.IsSet() {
		text += ", with " + r.filter.String()
	}
	return text + "."
}

func (r *Result) codeLine() string {
	text := "code: " + report.Count(r.Code.Files, "file")
	if len(r.Code.Folders) > 0 && r.Code.AtRoot > r.Code.Folders[0].Files {
		text += fmt.Sprintf(", %d of them at the root", r.Code.AtRoot)
	}
	for i, one := range r.Code.Folders {
		next := fmt.Sprintf(", %s %d", one.ID, one.Files)
		if i == 0 {
			next = ";" + next[1:]
		}
		if safetext.Width(text+next) >= r.columns() {
			break
		}
		text += next
	}
	return text + "."
}

func (r *Result) foot() []sdk.Section {
	step := func(before, question string, arguments ...string) sdk.Line {
		return sdk.Line{report.Plain(before), report.Step(r.session.Command(question, arguments...))}
	}
	var lines []sdk.Line
	if len(r.Deadlocks) > 0 {
		lines = append(lines, step("To end the deadlocks: ", "plan"))
	}
	if len(r.Projects) > 0 {
		if flag := r.session.Flag("in=" + r.Projects[0].Name); flag != "" {
			lines = append(lines, sdk.Line{report.Plain("To look at one project: "), report.Step(flag)})
		}
	}
	hasDrift := len(r.Drift.Clauses()) > 0
	if hasDrift {
		lines = append(lines, step("To bring the plan up to date: ", "drift"))
	}
	switch {
	case len(r.Next) > 0:
		lines = append(lines, step("To start: ", "show", "ref="+r.shortName(r.Next[0].Vertex)))
	case len(r.Closable) > 0:
		lines = append(lines, step("To check before closing: ", "show", "ref="+r.shortName(r.Closable[0].Vertex)))
	case len(r.Work) > 0 && len(r.Deadlocks) == 0 && !hasDrift && len(r.InFlight) == 0:
		lines = append(lines, step("To see why nothing can start: ", "plan"))
	case len(r.Sources) == 0 && len(r.Code.Folders) > 0:
		lines = append(lines, step("To look at a folder: ", "show", "ref="+r.Code.Entry))
	}
	return report.NonEmpty(sdk.Section{Lines: lines})
}
