package main

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

const (
	beadsFolder   = ".beads"
	exportFile    = ".beads/issues.jsonl"
	oldExportFile = ".beads/beads.jsonl"
	// metadataFile marks a project that has a database, and perhaps no export.
	metadataFile = ".beads/metadata.json"
	redirectFile = ".beads/redirect"

	optionStatuses = "custom-statuses"
)

const (
	// codeNoExport is a warning: `.beads` has no export, so the answer is incomplete, or its export is empty.
	codeNoExport sdk.Code = "no-export"
	// codeRepeatedIssue is a warning: two lines have one id. The one with the later `updated_at` is used.
	codeRepeatedIssue sdk.Code = "repeated-issue"
	// codeDeletedTarget is a note: an edge leads to a deleted issue.
	codeDeletedTarget sdk.Code = "deleted-target"
)

type source struct{}

func (source) Describe() sdk.SourceInfo {
	markers := []string{exportFile, oldExportFile, metadataFile, redirectFile, ".beads/*.jsonl"}
	return sdk.SourceInfo{
		Name:        "beads",
		Version:     "1.0.0",
		Description: "beads issues, from " + exportFile,
		Markers:     markers,
		Roots:       markers,
		Codes:       []sdk.Code{codeNoExport, codeRepeatedIssue, codeDeletedTarget},
		Provides:    sdk.ContentSpecs | sdk.ContentMentions | sdk.ContentProgress | sdk.ContentBodies | sdk.ContentFolders,
		ReadsInput:  true,
		Options: []sdk.Option{{
			Name: optionStatuses, List: true,
			Description: "the project's own statuses, as `bd config get status.custom` prints them: review:active,on_hold:frozen",
		}},
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	reader := textfile.NewReader(request)
	project, problems := readSettings(reader, request)
	found := &export{settings: project, limits: request.Limits, want: request.Want, byID: map[string]*issue{}}
	if request.Want != sdk.ContentFolders {
		if err := found.read(ctx, reader, request.Input); err != nil {
			return nil, err
		}
	}
	reply := found.reply()
	for _, issue := range found.issues {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if request.Want.Any(sdk.ContentMentions) && !issue.deleted() {
			reply.Edges = append(reply.Edges, issue.mentions(reader, found.file)...)
		}
	}
	if request.Want.Any(sdk.ContentFolders) {
		reply.Folders = []string{project.folder}
	}
	slices.SortStableFunc(found.diagnostics, func(a, b sdk.Diagnostic) int { return a.Line - b.Line })
	reply.Diagnostics = slices.Concat(problems, found.diagnostics, reader.Warnings())
	reply.Read = reader.Visited()
	return reply, nil
}

func (e *export) read(ctx context.Context, reader *textfile.Reader, input *sdk.Input) error {
	text, err := e.text(reader, input)
	switch {
	case textfile.Absent(err):
		if info, err := reader.Stat(e.folder); err == nil && info.IsDir() {
			e.report(nil, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: codeNoExport, Unread: true,
				Message: "this beads project has no export, and its database is not read", Fix: e.exportCommand(),
			})
		}
		return nil
	case err != nil:
		e.report(nil, textfile.Problem(e.file, err))
		return nil
	}
	if err := e.parse(ctx, text); err != nil {
		return err
	}
	if input == nil && len(bytes.TrimSpace(text)) == 0 {
		e.report(nil, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: codeNoExport, Message: "the export is empty, though the database may hold issues",
			Fix: e.exportCommand(),
		})
	}
	if input != nil && e.lacksEdges() {
		return fmt.Errorf("%s counts dependencies but does not list them; use the output of `bd export`", e.file)
	}
	return nil
}

// text returns the export's content, and sets e.file to its name.
func (e *export) text(reader *textfile.Reader, input *sdk.Input) (text []byte, err error) {
	if input != nil {
		if e.file = input.Name; len(input.Data) > e.limits.Of(sdk.LimitDataBytes) {
			return nil, e.limits.Exceeded(sdk.LimitDataBytes)
		}
		return reader.Decode(input.Name, input.Data), nil
	}
	for _, e.file = range e.exportFiles() {
		if text, err = reader.Text(e.file, sdk.LimitDataBytes); !textfile.Absent(err) {
			return text, err
		}
	}
	e.file = e.exportFiles()[0]
	return nil, err
}
