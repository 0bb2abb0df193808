package engine

import (
	"context"
	"slices"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// Result builds some views of an answer; zero means the three usual ones. Each
// says what could not be read.
func (w *Workspace) Result(ctx context.Context, answer *query.Answer, views sdk.Views) (*sdk.Result, error) {
	wants := func(view sdk.Views) bool { return views == 0 || views.Any(view) }
	var own sdk.Result
	if wants(sdk.ViewDocument) && answer.Document != nil {
		own.Document = answer.Document()
	}
	if wants(sdk.ViewReport) && answer.Report != nil {
		own.Report = answer.Report()
	}
	if wants(sdk.ViewPicture) {
		var err error
		if own.Picture, err = w.picture(ctx, answer, views); err != nil {
			return nil, err
		}
	}
	result := withShared(own, answer)
	if !wants(sdk.ViewDocument) {
		result.Document = nil
	}
	return result, nil
}

// withShared adds to a question's own views what every answer has: its diagnostics, and what could not be read.
func withShared(result sdk.Result, answer *query.Answer) *sdk.Result {
	result.Question = answer.Question
	result.Diagnostics = answer.Diagnostics
	result.Document = document(result.Document, answer)
	if len(answer.Unread) > 0 {
		notice := incompleteNotice(answer.Unread)
		result.Report = slices.Concat([]sdk.Section{report.Sentence(report.Bad("Incomplete:"), report.Plain(" "+notice))}, result.Report)
		result.Picture.Notes = slices.Concat([]string{"Incomplete: " + notice}, result.Picture.Notes)
	}
	return &result
}

// unreadNames gives each path that was not read, or else the source that did not answer.
func unreadNames(unread []sdk.Diagnostic) (names []string) {
	for _, found := range unread {
		switch {
		case found.File != "":
			names = append(names, found.File)
		case found.Subject != "":
			names = append(names, "the source "+found.Subject)
		default:
			names = append(names, found.Message)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func incompleteNotice(unread []sdk.Diagnostic) string {
	const maxNames = 5
	return "could not read " + report.Some(unreadNames(unread), maxNames) + "."
}

// document adds the shared fields at the end, but before any advice on the next step.
func document(own sdk.Object, answer *query.Answer) sdk.Object {
	shared := query.Shared{Incomplete: len(answer.Unread) > 0, Unread: unreadNames(answer.Unread)}
	for _, found := range answer.Diagnostics {
		shared.Diagnostics = append(shared.Diagnostics, query.DiagnosticRow{
			Severity: found.Severity, Code: found.Code, Message: found.Message, File: found.File, Line: found.Line, Fix: found.Fix,
		})
	}
	end := len(own)
	if end > 0 && own[end-1].Name == "next_step" {
		end--
	}
	whole := slices.Concat(own[:end], query.Encode(shared), own[end:])
	if answer.Limit > 0 {
		return limited(whole, answer.Limit)
	}
	return whole
}

// limited cuts each list, and counts them all under "totals", unless the question has.
func limited(whole sdk.Object, limit int) sdk.Object {
	totals, _ := query.Field[sdk.Object](whole, "totals")
	whole = slices.DeleteFunc(whole, func(field sdk.Field) bool { return field.Name == "totals" })
	for i, field := range whole {
		var rows int
		switch list := field.Value.(type) {
		case sdk.Table:
			rows = len(list.Rows)
			whole[i].Value = sdk.Table{Columns: list.Columns, Rows: list.Rows[:min(len(list.Rows), limit)]}
		case sdk.Strings:
			rows = len(list)
			whole[i].Value = list[:min(len(list), limit)]
		case sdk.List:
			rows = len(list)
			whole[i].Value = list[:min(len(list), limit)]
		default:
			continue
		}
		if _, counted := query.Field[sdk.Int](totals, field.Name); !counted {
			totals = append(totals, sdk.Field{Name: field.Name, Value: sdk.Int(rows)})
		}
	}
	return append(whole, sdk.Field{Name: "totals", Value: totals})
}
