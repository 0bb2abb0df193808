package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

// export is the issues of one file, each id once, in the file's order.
type export struct {
	settings
	file        string
	want        sdk.Content
	limits      sdk.Limits
	issues      []*issue
	byID        map[string]*issue
	diagnostics []sdk.Diagnostic
	// namelessFaults counts the broken lines whose issue cannot be told.
	namelessFaults int
	omitted        map[string]bool
}

func (e *export) exportCommand() string { return "bd export -o " + e.exportFiles()[0] }

func (e *export) parse(ctx context.Context, text []byte) error {
	// Past this many, the file is not an export, and more would only bury the answer.
	const mostFaults = 100
	decoder := issueDecoder{withProse: e.want.Any(contentOfText)}
	for next := range records(text, e.limits) {
		if err := ctx.Err(); err != nil {
			return err
		}
		found := &issue{line: next.line}
		err := next.fault
		if err == nil {
			found, err = decoder.decode(next, e.limits)
		}
		if kind := found.RecordType.word(); kind != "" && kind != "issue" {
			continue
		}
		if err == nil && found.ID == "" {
			err = &textfile.SyntaxError{Line: next.line, Cause: `the issue has no "id"`}
		}
		if found.ID != "" {
			e.add(found)
		} else {
			e.namelessFaults++
		}
		if err != nil && (found.ID != "" || e.namelessFaults <= mostFaults) {
			e.reportFault(found, err)
		}
		if len(e.issues) > e.limits.Of(sdk.LimitNodes) {
			return fmt.Errorf("%s: %w", e.file, e.limits.Exceeded(sdk.LimitNodes))
		}
	}
	if e.namelessFaults > mostFaults {
		e.reportFault(nil, fmt.Errorf("%d more lines are not issues", e.namelessFaults-mostFaults))
	}
	return nil
}

// add keeps the later version of a repeated issue, as a merge by union leaves
// both. If one of them is broken, or they are in conflict, neither can be trusted.
func (e *export) add(found *issue) {
	earlier := e.byID[string(found.ID)]
	switch {
	case earlier == nil:
		e.byID[string(found.ID)] = found
		e.issues = append(e.issues, found)
	case earlier.unreadable, found.unreadable, earlier.inConflict && found.inConflict:
		*earlier = issue{ID: earlier.ID, Title: cmp.Or(earlier.Title, found.Title), line: earlier.line, unreadable: true}
	default:
		ignored := *found
		if !found.UpdatedAt.time().Before(earlier.UpdatedAt.time()) {
			ignored = *earlier
			*earlier = *found
		}
		e.report(&ignored, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: codeRepeatedIssue, Subject: string(found.ID), Fix: e.exportCommand(),
			Message: fmt.Sprintf("%s is repeated; the later version, on line %d, is used", found.ID, earlier.line),
		})
	}
}

// lacksEdges spots a listing that would pass for a project with no dependencies.
func (e *export) lacksEdges() bool {
	counts := func(i *issue) bool { return i.DependencyCount != "" && i.DependencyCount != "0" }
	lists := func(i *issue) bool { return len(i.Dependencies) > 0 || i.unreadable }
	return slices.ContainsFunc(e.issues, counts) && !slices.ContainsFunc(e.issues, lists)
}

func (e *export) reportFault(about *issue, err error) {
	problem := textfile.Problem(e.file, err)
	if problem.Code == sdk.CodeUnreadableFile {
		problem.Fix = "repair the line, or run: " + e.exportCommand()
	}
	e.report(about, problem)
}

func (e *export) reportField(about *issue, field string, value scalar, fault, fix string) {
	e.report(about, sdk.Diagnostic{
		Severity: sdk.SeverityWarning, Code: sdk.CodeInvalidField, Subject: field,
		Message: fmt.Sprintf("the %s %q %s", field, value, fault), Fix: fix,
	})
}

// report adds a diagnostic about an issue, or about the file if that is nil.
func (e *export) report(about *issue, diagnostic sdk.Diagnostic) {
	diagnostic.File = e.file
	if about != nil {
		diagnostic.Line = cmp.Or(diagnostic.Line, about.line)
		if kept := e.byID[string(about.ID)]; kept != nil && !kept.deleted() {
			diagnostic.Node = string(about.ID)
		}
	}
	e.diagnostics = append(e.diagnostics, diagnostic)
}
