package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

type output struct {
	Summary summary `json:"summary"`
}

type summary struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`
	Accepted int `json:"accepted"`
	Fixed    int `json:"fixed"`
	// History counts the errors and warnings that are about finished work alone.
	History int `json:"on_finished_work"`
}

func (v *verdict) summary() summary {
	counts := summary{Accepted: v.accepted, Fixed: v.fixed}
	for i, found := range v.diagnostics {
		counts.Errors += list.OneIf(found.Severity == sdk.SeverityError)
		counts.Warnings += list.OneIf(found.Severity == sdk.SeverityWarning)
		counts.Notes += list.OneIf(found.Severity == sdk.SeverityNote)
		counts.History += list.OneIf(found.Severity != sdk.SeverityNote && v.onFinished[i])
	}
	return counts
}

func (v *verdict) document() sdk.Object { return query.Encode(output{v.summary()}) }

func (v *verdict) headline() string {
	counts, text := v.summary(), "No problems."
	if v.wrote != "" {
		return fmt.Sprintf("Wrote %s, which accepts %s.", v.wrote, report.Count(v.accepted, "finding"))
	}
	if len(v.gaps) > 0 {
		text = v.gaps.None(v.graph, "No problems")
	}
	if len(v.diagnostics) > 0 {
		text = report.Count(counts.Errors, "error") + ", " + report.Count(counts.Warnings, "warning")
		if counts.Notes > 0 {
			text += ", " + report.Count(counts.Notes, "note")
		}
		text += "."
	}
	if counts.History > 0 {
		text += fmt.Sprintf(" On finished work: %d, which %s leaves out.", counts.History, v.session.Flag("open"))
	}
	if v.accepted+v.fixed > 0 {
		text += fmt.Sprintf(" Baseline: %d accepted, %d fixed.", v.accepted, v.fixed)
	}
	return text
}

// report lists today's problems before those of finished work.
func (v *verdict) report() []sdk.Section {
	const perCodeToday, perCodeElsewhere = 10, 3
	titles := map[sdk.Severity]string{sdk.SeverityError: "Errors", sdk.SeverityWarning: "Warnings", sdk.SeverityNote: "Notes"}
	sections := []sdk.Section{report.Sentence(report.Plain(v.headline()))}
	for _, gap := range v.gaps.Sentences(v.session) {
		sections[0].Lines = append(sections[0].Lines, sdk.Line{report.Muted(gap)})
	}
	for _, history := range []bool{false, true} {
		for _, severity := range []sdk.Severity{sdk.SeverityError, sdk.SeverityWarning, sdk.SeverityNote} {
			section, perCode := sdk.Section{Title: titles[severity]}, perCodeToday
			if history {
				section.Title += " on finished work"
			}
			if history || severity == sdk.SeverityNote {
				perCode = perCodeElsewhere
			}
			section.Items = v.items(v.causes(severity, history), perCode)
			sections = append(sections, section)
		}
	}
	return report.NonEmpty(sections...)
}

// cause is the diagnostics that one repair would end.
type cause []*sdk.Diagnostic

// causes groups the diagnostics of one section by code and subject, the largest groups first.
func (v *verdict) causes(severity sdk.Severity, onFinished bool) (causes []cause) {
	places := map[[2]string]int{}
	for i := range v.diagnostics {
		found := &v.diagnostics[i]
		if found.Severity != severity || v.onFinished[i] != onFinished {
			continue
		}
		key := [2]string{string(found.Code), found.Subject}
		if at, known := places[key]; known && found.Subject != "" && found.Code != codeImportCycle && found.Code != codeImpliedEdge {
			causes[at] = append(causes[at], found)
		} else {
			places[key], causes = len(causes), append(causes, cause{found})
		}
	}
	slices.SortStableFunc(causes, func(a, b cause) int { return cmp.Compare(len(b), len(a)) })
	return causes
}

// items shows a few causes of each code, or as many as the limit says, and counts the rest.
func (v *verdict) items(causes []cause, perCode int) (items []sdk.Item) {
	shown, hidden := map[sdk.Code]int{}, map[sdk.Code]int{}
	var listed []cause
	for i, one := range causes {
		code := one[0].Code
		if shown[code]++; v.limit == nil && shown[code] > perCode || v.limit != nil && *v.limit > 0 && i >= *v.limit {
			hidden[code] += len(one)
		} else {
			listed = append(listed, one)
		}
	}
	first := 0 // of the neighbours that share a fix
	for i, one := range listed {
		items = append(items, v.causeItems(one)...)
		if fix := one[0].Fix; i+1 == len(listed) || listed[i+1][0].Fix != fix || listed[i+1][0].Code != one[0].Code {
			items, first = append(items, fixItems(fix, i+1-first)...), i+1
		}
	}
	if len(hidden) == 0 {
		return items
	}
	counts := list.Map(slices.Sorted(maps.Keys(hidden)), func(code sdk.Code) string { return fmt.Sprintf("%d %s", hidden[code], code) })
	rest := "Not shown: " + strings.Join(counts, ", ") + ". " + v.session.Flag("limit=0") + " lists all."
	return append(items, sdk.Item{Text: sdk.Line{report.Muted(rest)}})
}

func (v *verdict) causeItems(same cause) []sdk.Item {
	first, others, lead := same[0], same[1:], "also at: "
	text := sdk.Line{report.Plain(first.Message), report.Muted(" [" + string(first.Code) + "]")}
	if shared := v.sharedWording(same); shared != "" {
		text[0].Text, others, lead = shared, same, "at: "
	} else if first.File != "" {
		text = slices.Insert(text, 0, report.Code(report.Place(first.File, first.Line)), report.Plain(": "))
	}
	items := []sdk.Item{{Text: text}}
	if len(others) > 0 {
		items = append(items, sdk.Item{Indent: 1, Text: sdk.Line{report.Muted(lead), report.Plain(v.places(others))}})
	}
	return items
}

// fixItems gives the fix of the last few causes, if they have one.
func fixItems(fix string, causes int) []sdk.Item {
	lead := "fix: "
	if fix == "" {
		return nil
	} else if causes > 1 {
		lead = fmt.Sprintf("fix for these %d: ", causes)
	}
	return []sdk.Item{{Indent: 1, Text: sdk.Line{report.Muted(lead), report.Plain(fix)}}}
}

// sharedWording says a missing reference once. It returns "" for any other cause.
func (v *verdict) sharedWording(same cause) string {
	first := same[0]
	from, known := v.graph.ByID(first.Node)
	if len(same) == 1 || first.Code != core.CodeMissing || !known {
		return ""
	}
	state := "is missing"
	if omission, omitted := v.graph.Omission(core.Arc{From: from, Edge: &sdk.Edge{To: first.Subject}}); omitted {
		state = omission.Reason
	}
	referrers := slices.Compact(slices.Sorted(slices.Values(list.Map(same, func(found *sdk.Diagnostic) string { return found.Node }))))
	if len(referrers) == 1 {
		return ""
	}
	return fmt.Sprintf("%s %s; %s refer to it", first.Subject, state, report.Count(len(referrers), string(v.graph.Node(from).Kind)))
}

func (v *verdict) places(diagnostics []*sdk.Diagnostic) string {
	shown := 3
	if v.limit != nil {
		shown = *v.limit
	}
	places := list.Map(list.First(diagnostics, shown), func(found *sdk.Diagnostic) string {
		return cmp.Or(report.Place(found.File, found.Line), found.Node)
	})
	if rest := len(diagnostics) - len(places); rest > 0 {
		places = append(places, fmt.Sprintf("and %d more", rest))
	}
	return strings.Join(places, ", ")
}
