package status

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/safetext"
)

const screenLines = 40

// listing is one of the report's lists.
type listing struct {
	title string
	total int
	rows  []row
	alert bool
}

type row struct {
	vertex core.Vertex
	// facts are the weightiest first.
	facts []string
}

// lists gives each piece of work once, where it first comes up, unless there is more to say of it.
func (o *overview) lists() []listing {
	active := first(o.active, maxRows)
	fresh := list.Filter(first(o.next, 2*maxRows), func(item *agenda.Item) bool { return !slices.Contains(active, item) })
	repeated := len(first(o.next, 2*maxRows)) - len(fresh)
	ranked := func(item *agenda.Item) row { return row{item.Vertex, item.Facts()} }
	return []listing{
		{title: "In progress", total: len(o.active), rows: list.Map(active, o.activeRow)},
		{title: "Ready to start", total: len(o.next) - repeated, rows: list.Map(first(fresh, maxRows), ranked)},
		{title: "Bottlenecks", total: o.bottleneckCount, rows: list.Map(first(o.bottlenecks, maxRows), func(one agenda.Bottleneck) row {
			return row{one.Vertex, []string{fmt.Sprintf("holds up %d", one.Waiting), o.state(one.Vertex)}}
		})},
		{title: "To close, as every part is finished", total: len(o.closable), rows: list.Map(first(o.closable, maxRows), ranked)},
		{title: "Deadlocked", total: len(o.Deadlocks), alert: true, rows: list.Map(first(o.Deadlocks, maxRows), func(deadlock core.Deadlock) row {
			return row{deadlock.Vertex, []string{o.Cause(deadlock)}}
		})},
	}
}

func (o *overview) state(v core.Vertex) string {
	switch readiness := o.Graph.Plan().Readiness(v); {
	case agenda.Closable(o.Graph, v):
		return "close it"
	case readiness == sdk.Blocked && o.Graph.Plan().HeldBy(v) != core.Nowhere:
		return "on hold"
	default:
		return string(readiness)
	}
}

func (o *overview) activeRow(item *agenda.Item) row {
	var facts []string
	if state := o.state(item.Vertex); state != string(sdk.Ready) {
		facts = append(facts, state)
	}
	if item.Total > 0 {
		facts = append(facts, item.Count())
	}
	if assignees := item.Node().Assignees; len(assignees) > 0 {
		facts = append(facts, view.Some(assignees, 1))
	}
	if priority := item.Priority(); priority != "" {
		facts = append(facts, "priority "+priority)
	}
	return row{item.Vertex, facts}
}

// report drops rows from the longest list until all fits the screen.
func (o *overview) report() []sdk.Section {
	room := screenLines
	if len(o.unread) > 0 { // for the engine's notice
		room -= 2 + view.Width(strings.Join(list.Map(first(o.unread, maxRows), func(found sdk.Diagnostic) string { return found.File }), ", "))/40
	}
	lists := o.lists()
	for {
		sections := slices.Concat([]sdk.Section{o.head()}, list.Map(first(o.notes, maxNotes), noteSection), o.tables(lists), o.foot())
		longest := 0
		for i := range lists {
			if len(lists[i].rows) >= len(lists[longest].rows) {
				longest = i
			}
		}
		if height(sections, o.columns()) <= room || len(lists[longest].rows) == 0 {
			return sections
		}
		lists[longest].rows = lists[longest].rows[:len(lists[longest].rows)-1]
	}
}

func noteSection(note string) sdk.Section {
	const maxBytes = 300
	return report.Sentence(sdk.Span{Text: safetext.Truncate(note, maxBytes), Style: sdk.StyleWarning})
}

// height counts the lines of some sections. A line that wraps loses some room to whole words.
func height(sections []sdk.Section, columns int) int {
	const margin, longWord = 2, 16
	lines := len(sections) - 1
	add := func(line sdk.Line, margin int) {
		width := margin
		for _, span := range line {
			width += view.Width(span.Text)
		}
		lines++
		if width > columns {
			lines += width / (columns - longWord)
		}
	}
	for _, section := range sections {
		lines += list.OneIf(section.Title != "")
		for _, line := range section.Lines {
			add(line, 0)
		}
		for _, item := range section.Items {
			add(item.Text, margin)
		}
	}
	return lines
}

func (o *overview) head() sdk.Section {
	head := report.Sentence(report.Plain(o.headline()))
	for _, one := range first(o.sources, maxRows) {
		text := fmt.Sprintf("%s: %s, %d unfinished", one.Name, report.Count(one.Specs, "spec"), one.Unfinished)
		if one.LastChanged != "" {
			text += "; last changed " + one.LastChanged
		}
		head.Lines = append(head.Lines, sdk.Line{report.Plain(text + ".")})
	}
	if more := len(o.sources) - maxRows; more > 0 {
		head.Lines = append(head.Lines, sdk.Line{report.Plain("And " + report.Count(more, "more source") + ".")})
	}
	if o.code.Files > 0 {
		head.Lines = append(head.Lines, sdk.Line{report.Plain(o.codeLine())})
	}
	for _, gap := range o.gapSentences() {
		head.Lines = append(head.Lines, sdk.Line{report.Muted(gap)})
	}
	if o.problems == (problems{}) {
		head.Lines = append(head.Lines, sdk.Line{report.Good(o.gaps.None(o.Graph, "No problems"))})
	} else {
		counts := report.Plain(report.Count(o.problems.Errors, "error") + " and " + report.Count(o.problems.Warnings, "warning"))
		if o.pastProblems > 0 {
			counts.Text += fmt.Sprintf(", %d of them on finished work", o.pastProblems)
		}
		if o.problems.Errors > 0 {
			counts.Style = sdk.StyleBad
		}
		head.Lines = append(head.Lines, sdk.Line{counts, report.Plain(": see "), report.Step(o.session.Command("check")), report.Plain(".")})
	}
	return head
}

func (o *overview) headline() string {
	counts := o.summary
	if len(o.sources) == 0 {
		return view.None(o.Graph, "No specs")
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
	if slices.ContainsFunc(view.All(o.Graph), func(v core.Vertex) bool { return o.Graph.Node(v).Kind == sdk.KindTask }) {
		text += ", counting tasks"
	}
	if o.filter.IsSet() {
		text += ", with " + o.filter.String()
	}
	return text + "."
}

func (o *overview) codeLine() string {
	text := "code: " + report.Count(o.code.Files, "file")
	if len(o.code.Folders) > 0 && o.code.atRoot > o.code.Folders[0].Files {
		text += fmt.Sprintf(", %d of them at the root", o.code.atRoot)
	}
	for i, one := range o.code.Folders {
		next := fmt.Sprintf(", %s %d", one.ID, one.Files)
		if i == 0 {
			next = ";" + next[1:]
		}
		if view.Width(text+next) >= o.columns() {
			break
		}
		text += next
	}
	return text + "."
}

func (o *overview) foot() []sdk.Section {
	step := func(before, question string, arguments ...string) sdk.Line {
		return sdk.Line{report.Plain(before), report.Step(o.session.Command(question, arguments...))}
	}
	var lines []sdk.Line
	if len(o.Deadlocks) > 0 {
		lines = append(lines, step("To end the deadlocks: ", "plan"))
	}
	switch {
	case len(o.next) > 0:
		lines = append(lines, step("To start: ", "show", "ref="+o.shortName(o.next[0].Vertex)))
	case len(o.closable) > 0:
		lines = append(lines, step("To check before closing: ", "show", "ref="+o.shortName(o.closable[0].Vertex)))
	case len(o.Work) > 0 && len(o.Deadlocks) == 0:
		lines = append(lines, step("To see why nothing can start: ", "plan"))
	case len(o.sources) == 0 && len(o.code.Folders) > 0:
		lines = append(lines, step("To look at a folder: ", "show", "ref="+o.code.mostImported()))
	}
	return report.NonEmpty(sdk.Section{Lines: lines})
}
