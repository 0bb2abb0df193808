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
	// Summary counts the findings, which are under `diagnostics`.
	Summary Summary `json:"summary"`
}

// Summary counts the diagnostics, and the entries of a baseline.
type Summary struct {
	// Errors counts the findings that fail the check.
	Errors int `json:"errors"`
	// Warnings counts those that fail it only with --strict.
	Warnings int `json:"warnings"`
	// Notes counts the notes, which --notes asks for.
	Notes int `json:"notes"`
	// Accepted counts the findings that the baseline accepts.
	Accepted int `json:"accepted"`
	// Fixed counts the baseline's entries that no longer occur.
	Fixed int `json:"fixed"`
	// OnFinishedWork counts the errors and warnings that are about finished work alone.
	OnFinishedWork int `json:"on_finished_work"`
}

// Summary counts the diagnostics.
func (r *Result) Summary() Summary {
	counts := Summary{Accepted: r.accepted, Fixed: r.fixed}
	for i, found := range r.Diagnostics {
		counts.Errors += list.OneIf(found.Severity == sdk.SeverityError)
		counts.Warnings += list.OneIf(found.Severity == sdk.SeverityWarning)
		counts.Notes += list.OneIf(found.Severity == sdk.SeverityNote)
		counts.OnFinishedWork += list.OneIf(found.Severity != sdk.SeverityNote && r.onFinished[i])
	}
	return counts
}

// OnFinishedWork counts the errors and warnings that are about finished work alone.
func (r *Result) OnFinishedWork() int { return r.Summary().OnFinishedWork }

// Document is the summary. The engine adds the diagnostics.
func (r *Result) Document() sdk.Object { return query.Encode(output{r.Summary()}) }

// Headline gives the counts in a sentence.
func (r *Result) Headline() string {
	counts := r.Summary()
	text := "No problems."
	if r.wrote != "" {
		return fmt.Sprintf("Wrote %s, which accepts %s.", r.wrote, report.Count(r.accepted, "finding"))
	}
	if len(r.gaps) > 0 {
		text = r.gaps.None(r.Graph, "No problems")
	}
	if len(r.Diagnostics) > 0 {
		text = report.Count(counts.Errors, "error") + ", " + report.Count(counts.Warnings, "warning")
		if counts.Notes > 0 {
			text += ", " + report.Count(counts.Notes, "note")
		}
		text += "."
	}
	if counts.OnFinishedWork > 0 {
		text += fmt.Sprintf(" On finished work: %d, which %s leaves out.", counts.OnFinishedWork, r.session.Flag("open"))
	}
	if r.accepted+r.fixed > 0 {
		text += fmt.Sprintf(" Baseline: %d accepted, %d fixed.", r.accepted, r.fixed)
	}
	return text
}

// Report lists today's problems before those of finished work.
func (r *Result) Report() []sdk.Section {
	const perCodeToday = 10
	const perCodeElsewhere = 3
	titles := map[sdk.Severity]string{sdk.SeverityError: "Errors", sdk.SeverityWarning: "Warnings", sdk.SeverityNote: "Notes"}
	sections := []sdk.Section{report.Sentence(report.Plain(r.Headline()))}
	for _, gap := range r.gaps.Sentences(r.session) {
		sections[0].Lines = append(sections[0].Lines, sdk.Line{report.Muted(gap)})
	}
	for _, onFinished := range []bool{false, true} {
		for _, severity := range []sdk.Severity{sdk.SeverityError, sdk.SeverityWarning, sdk.SeverityNote} {
			section := sdk.Section{Title: titles[severity]}
			perCode := perCodeToday
			if onFinished {
				section.Title += " on finished work"
			}
			if onFinished || severity == sdk.SeverityNote {
				perCode = perCodeElsewhere
			}
			section.Items = r.items(r.causes(severity, onFinished), perCode)
			sections = append(sections, section)
		}
	}
	return report.NonEmpty(sections...)
}

// cause is the diagnostics that one repair would end.
type cause []*sdk.Diagnostic

// causes groups the diagnostics of one section by code and subject, the largest groups first.
func (r *Result) causes(severity sdk.Severity, onFinished bool) (causes []cause) {
	places := map[[2]string]int{}
	for i := range r.Diagnostics {
		found := &r.Diagnostics[i]
		if found.Severity != severity || r.onFinished[i] != onFinished {
			continue
		}
		key := [2]string{string(found.Code), found.Subject}
		if at, known := places[key]; known && found.Subject != "" && found.Code != codeImportCycle && found.Code != codeImpliedEdge {
			causes[at] = append(causes[at], found)
		} else {
			places[key] = len(causes)
			causes = append(causes, cause{found})
		}
	}
	slices.SortStableFunc(causes, func(a, b cause) int { return cmp.Compare(len(b), len(a)) })
	return causes
}

// items shows a few causes of each code, or as many as the limit says, and counts the rest.
func (r *Result) items(causes []cause, perCode int) (items []sdk.Item) {
	shown := map[sdk.Code]int{}
	hidden := map[sdk.Code]int{}
	var listed []cause
	for i, one := range causes {
		code := one[0].Code
		if shown[code]++; r.limit == nil && shown[code] > perCode || r.limit != nil && *r.limit > 0 && i >= *r.limit {
			hidden[code] += len(one)
		} else {
			listed = append(listed, one)
		}
	}
	first := 0 // of the neighbours that share a fix
	for i, one := range listed {
		items = append(items, r.causeItems(one)...)
		if fix := one[0].Fix; i+1 == len(listed) || listed[i+1][0].Fix != fix || listed[i+1][0].Code != one[0].Code {
			items = append(items, fixItems(fix, i+1-first)...)
			first = i + 1
		}
	}
	if len(hidden) == 0 {
		return items
	}
	counts := list.Map(slices.Sorted(maps.Keys(hidden)), func(code sdk.Code) string { return fmt.Sprintf("%d %s", hidden[code], code) })
	rest := "Not shown: " + strings.Join(counts, ", ") + ". " + r.session.Flag("limit=0") + " lists all."
	return append(items, sdk.Item{Text: sdk.Line{report.Muted(rest)}})
}

func (r *Result) causeItems(same cause) []sdk.Item {
	first := same[0]
	others := same[1:]
	lead := "also at: "
	text := sdk.Line{report.Plain(first.Message), report.Muted(" [" + string(first.Code) + "]")}
	if shared := r.sharedWording(same); shared != "" {
		text[0].Text = shared
		others = same
		lead = "at: "
	} else if first.File != "" {
		text = slices.Insert(text, 0, report.Code(report.Place(first.File, first.Line)), report.Plain(": "))
	}
	items := []sdk.Item{{Text: text}}
	if len(others) > 0 {
		items = append(items, sdk.Item{Indent: 1, Text: sdk.Line{report.Muted(lead), report.Plain(r.places(others))}})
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
func (r *Result) sharedWording(same cause) string {
	first := same[0]
	from, known := r.Graph.ByID(first.Node)
	if len(same) == 1 || first.Code != core.CodeMissing || !known {
		return ""
	}
	state := "is missing"
	if omission, omitted := r.Graph.Omission(core.Arc{From: from, Edge: &sdk.Edge{To: first.Subject}}); omitted {
		state = omission.Reason
	}
	referrers := slices.Compact(slices.Sorted(slices.Values(list.Map(same, func(found *sdk.Diagnostic) string { return found.Node }))))
	if len(referrers) == 1 {
		return ""
	}
	return fmt.Sprintf("%s %s; %s refer to it", first.Subject, state, report.Count(len(referrers), string(r.Graph.Node(from).Kind)))
}

func (r *Result) places(diagnostics []*sdk.Diagnostic) string {
	shown := 3
	if r.limit != nil {
		shown = cmp.Or(*r.limit, len(diagnostics))
	}
	places := list.Map(diagnostics, func(found *sdk.Diagnostic) string {
		return cmp.Or(report.Place(found.File, found.Line), found.Node)
	})
	return report.Some(places, shown)
}
