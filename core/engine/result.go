package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/report"
	"github.com/spectool/spectool/sdk"
)

// Result builds some views of an answer; zero means the three usual ones. Each
// says what could not be read.
func (w *Workspace) Result(ctx context.Context, answer *query.Answer, views sdk.Views) (*sdk.Result, error) {
	result := &sdk.Result{Question: answer.Question, Diagnostics: answer.Diagnostics}
	if views == 0 || views.Any(sdk.ViewDocument) {
		result.Document = document(answer)
	}
	if (views == 0 || views.Any(sdk.ViewReport)) && answer.Report != nil {
		result.Report = answer.Report()
	}
	if (views == 0 || views.Any(sdk.ViewPicture)) && answer.Picture != nil {
		result.Picture = answer.Picture()
	}
	if len(answer.Unread) > 0 {
		notice := incompleteNotice(answer.Unread)
		result.Report = slices.Insert(result.Report, 0, report.Sentence(report.Bad("Incomplete:"), report.Plain(" "+notice)))
		result.Picture.Notes = slices.Concat([]string{"Incomplete: " + notice}, result.Picture.Notes)
	}
	if views.Any(sdk.ViewDetails) {
		return result, w.addDetails(ctx, &result.Picture)
	}
	return result, nil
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
	names := unreadNames(unread)
	if len(names) > maxNames {
		names = append(names[:maxNames], fmt.Sprintf("and %d more", len(names)-maxNames))
	}
	return "could not read " + strings.Join(names, ", ") + "."
}

// document adds the shared fields at the end, but before any advice on the next step.
func document(answer *query.Answer) sdk.Object {
	var own sdk.Object
	if answer.Document != nil {
		own = answer.Document()
	}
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
			rows, whole[i].Value = len(list.Rows), sdk.Table{Columns: list.Columns, Rows: list.Rows[:min(len(list.Rows), limit)]}
		case sdk.Strings:
			rows, whole[i].Value = len(list), list[:min(len(list), limit)]
		case sdk.List:
			rows, whole[i].Value = len(list), list[:min(len(list), limit)]
		default:
			continue
		}
		if _, counted := query.Field[sdk.Int](totals, field.Name); !counted {
			totals = append(totals, sdk.Field{Name: field.Name, Value: sdk.Int(rows)})
		}
	}
	return append(whole, sdk.Field{Name: "totals", Value: totals})
}
