package show

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/internal/agenda"
	"github.com/spectool/spectool/core/internal/evidence"
	"github.com/spectool/spectool/core/internal/footprint"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/view"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// Report is [Result.Output] for people.
func (r *Result) Report() []sdk.Section {
	kept := r.Output()
	title := "Text"
	if r.body != nil && len(r.body.sections) > 0 {
		if file := r.body.origin.Path(r.body.sections[0].file); file != kept.File && file != "" {
			title += ", from " + file
		}
	}
	text := textSection(title, kept.Body)
	var callers sdk.Section
	if r.symbol != nil {
		text, callers = symbolSections(kept)
	}
	sections := []sdk.Section{
		head(kept),
		{Title: "Evidence", Lines: evidence.Lines(kept.Evidence, kept.Reason)},
		listOf("Needs", kept.Needs, r.marked("→")),
		listOf("Tasks", kept.Tasks, r.taskItem),
		text,
		callers,
		textSection("From its spec", kept.Context),
		fileList("Files, likeliest first", kept.Files),
		fileList("Tests to change", kept.LikelyTests),
		listOf("Other paths that it names", kept.OtherFiles, codeItem),
		table("Files", kept.Members, report.Shorten(2, report.Columns("File", "Importers", "Description")), func(row memberRow) []sdk.Span {
			return []sdk.Span{report.Code(row.ID), report.Number(row.Importers), report.Plain(row.Title)}
		}),
		table("Symbols", kept.Symbols, report.Columns("Line", "Name", "Kind"), func(row symbolRow) []sdk.Span {
			return []sdk.Span{report.Number(row.Line), report.Code(row.Name), report.Plain(row.Kind)}
		}),
		listOf("Specs that bear on it", kept.Specs, func(row specRow) sdk.Item {
			return sdk.Item{Mark: "-", Text: append(r.workLine(row.workRow), report.Muted(" ("+row.Reason+")"))}
		}),
		listOf("Imported by", kept.Importers, func(row importRow) sdk.Item { return importItem("←", report.Place(row.ID, row.Line), row) }),
		listOf("Imports", kept.Imports, func(row importRow) sdk.Item { return importItem("→", row.ID, row) }),
		listOf("Tests to run, nearest first", kept.Tests, codeItem),
		listOf("Needed by", kept.NeededBy, r.marked("←")),
		listOf("Related", kept.Related, r.marked("⟷")),
		listOf("Referenced by", kept.ReferencedBy, r.referenceItem),
		listOf("Commits", kept.Commits, func(row commitRow) sdk.Item {
			return sdk.Item{Mark: "-", Text: sdk.Line{report.Code(row.ID), report.Muted(" " + row.Date + " "), report.Plain(row.Subject)}}
		}),
		listOf("Lessons", kept.Lessons, func(row query.Lesson) sdk.Item { return sdk.Item{Mark: "-", Text: sdk.Line{report.Plain(row.Text)}} }),
		listOf("Left out", &kept.Cut, func(row cutRow) sdk.Item {
			return sdk.Item{Mark: "-", Text: sdk.Line{report.Plain(row.What + "; see "), report.Step(row.Where)}}
		}),
		{Lines: list.Map(kept.Notes, func(note string) sdk.Line { return sdk.Line{report.Muted(note)} })},
	}
	return report.NonEmpty(sections...)
}

// actionLabels word the actions that come from evidence.
var actionLabels = map[agenda.Action]string{
	agenda.Verify: "looks built", agenda.Taken: "taken", agenda.Stalled: "stalled", agenda.Aside: "set aside",
}

func head(kept Output) sdk.Section {
	name := sdk.Line{report.Code(kept.ID)}
	if kept.Title != "" && kept.Title != kept.ID {
		name = append(name, report.Plain(": "+kept.Title))
	}
	section := sdk.Section{Lines: []sdk.Line{name}}
	add := func(label, value string) {
		if value != "" {
			section.Lines = append(section.Lines, sdk.Line{report.Muted(label + ": "), report.Plain(value)})
		}
	}
	state := kept.Status
	if kept.Progress != nil && kept.Progress.Total > 0 {
		state += ", " + kept.Progress.Count()
	}
	add("Status", strings.TrimPrefix(state, ", "))
	switch {
	case kept.Action.IsFromEvidence():
		label := actionLabels[kept.Action]
		label = strings.ToUpper(label[:1]) + label[1:] + ": "
		section.Lines = append(section.Lines, sdk.Line{{Text: label, Style: sdk.StyleWarning}, report.Plain(kept.Reason)})
	case kept.Readiness == sdk.Ready:
		section.Lines = append(section.Lines, sdk.Line{report.Good("Ready: "), report.Plain(kept.Reason)})
	case kept.Readiness == sdk.Blocked:
		section.Lines = append(section.Lines, sdk.Line{{Text: "Blocked: ", Style: sdk.StyleWarning}, report.Plain(kept.Reason)})
	case kept.Readiness == sdk.Deadlocked:
		section.Lines = append(section.Lines, sdk.Line{report.Bad("Deadlocked: "), report.Plain(kept.Reason)})
	default:
		add("Note", kept.Reason)
	}
	if parent := kept.Parent; parent != nil {
		section.Lines = append(section.Lines, sdk.Line{report.Muted("Part of: "), report.Code(parent.ID), report.Plain(" " + parent.Title)})
	}
	if kept.File != "" && kept.File != kept.ID {
		section.Lines = append(section.Lines, sdk.Line{report.Muted("File: "), report.Code(report.Place(kept.File, kept.Line))})
	}
	add("Facts", strings.Join(facts(kept), "; "))
	return section
}

func facts(kept Output) (facts []string) {
	attributes, _ := kept.Attributes.(sdk.Object)
	for _, field := range slices.Concat(sdk.Object{
		{Name: "priority", Value: sdk.String(kept.Priority)}, {Name: "assigned to", Value: sdk.String(strings.Join(kept.Assignees, ", "))},
		{Name: "tags", Value: sdk.String(strings.Join(kept.Tags, ", "))},
	}, attributes) {
		if value, _ := field.Value.(sdk.String); value != "" {
			facts = append(facts, field.Name+" "+string(value))
		}
	}
	return facts
}

// textSection shows the project's text as text: no renderer takes it for markup.
func textSection(title, text string) sdk.Section {
	section := sdk.Section{Title: title}
	for line := range strings.Lines(strings.TrimLeft(text, "\r\n")) {
		section.Lines = append(section.Lines, sdk.Line{report.Plain(strings.TrimRight(line, " \t\r\n"))})
	}
	return section
}

func listOf[Row any](title string, rows *[]Row, item func(Row) sdk.Item) sdk.Section {
	if rows == nil {
		return sdk.Section{}
	}
	return sdk.Section{Title: title, Items: list.Map(*rows, item)}
}

func table[Row any](title string, rows *[]Row, columns []sdk.Column, cells func(Row) []sdk.Span) sdk.Section {
	if rows == nil {
		return sdk.Section{}
	}
	return sdk.Section{Title: title, Columns: columns, Rows: list.Map(*rows, cells)}
}

func fileList(title string, rows *[]fileRow) sdk.Section {
	section := sdk.Section{Title: title}
	if rows == nil {
		return section
	}
	for _, row := range *rows {
		text := sdk.Line{report.Code(row.ID), report.Muted(" (" + row.Reason + ")")}
		section.Items = append(section.Items, sdk.Item{Mark: fmt.Sprintf("%.2f", row.Score), Text: text})
		if len(row.Symbols) > 0 {
			symbols := strings.Join(list.Map(row.Symbols, footprint.Symbol.String), ", ")
			section.Items = append(section.Items, sdk.Item{Indent: 1, Text: sdk.Line{report.Plain(symbols)}})
		}
	}
	return section
}

func codeItem(id string) sdk.Item { return sdk.Item{Text: sdk.Line{report.Code(id)}} }

func importItem(mark, name string, row importRow) sdk.Item {
	item := sdk.Item{Mark: mark, Text: sdk.Line{report.Code(name)}}
	if row.Kind != sdk.Imports {
		item.Text = append(item.Text, report.Muted(" ("+string(row.Kind)+")"))
	}
	return item
}

func (r *Result) workLine(row workRow) sdk.Line {
	v, _ := r.graph.ByID(row.ID)
	line := view.Label(r.graph, v)
	if row.Title != "" && row.Title != row.ID {
		line = append(line, report.Plain(" "+row.Title))
	}
	return line
}

func (r *Result) marked(mark string) func(workRow) sdk.Item {
	return func(row workRow) sdk.Item { return sdk.Item{Mark: mark, Text: r.workLine(row)} }
}

// referenceItem names the file unless it is the spec's main one.
func (r *Result) referenceItem(row referenceRow) sdk.Item {
	place := report.Place(row.File, row.Line)
	if v, _ := r.graph.ByID(row.ID); row.File == r.graph.File(v) {
		place = fmt.Sprintf("line %d", row.Line)
	}
	return sdk.Item{Mark: "-", Text: append(r.workLine(row.workRow), report.Muted(" ("+place+")"))}
}

func (r *Result) taskItem(row taskRow) sdk.Item {
	item := sdk.Item{Mark: "[ ]", Text: sdk.Line{report.Code(row.ID), report.Plain(" " + row.Title)}}
	v, _ := r.graph.ByID(row.ID)
	state := report.Muted(string(row.Readiness))
	switch {
	case r.graph.Node(v).State.Finished():
		item.Mark = "[x]"
		return item
	case row.Readiness == "":
		state.Text = "left open in finished work"
	case row.Action != "":
		state.Text = actionLabels[row.Action]
	case r.graph.Node(v).State == sdk.StateActive:
		state = sdk.Span{Text: "in progress", Style: sdk.StyleWarning}
	case row.Readiness == sdk.Ready:
		state = report.Good("ready")
	case view.Hold(r.graph, v) != "":
		state.Text = "on hold"
	}
	if row.Optional {
		state.Text += ", optional"
	}
	state.Text = " (" + state.Text + ")"
	item.Text = append(item.Text, state)
	return item
}
