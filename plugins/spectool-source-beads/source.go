package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

const (
	exportFile    = ".beads/issues.jsonl"
	oldExportFile = ".beads/beads.jsonl"
	// metadataFile marks a project that has a database, and perhaps no export.
	metadataFile  = ".beads/metadata.json"
	exportCommand = "bd export -o " + exportFile
)

const (
	codeNoExport      sdk.Code = "no-export"
	codeRepeatedIssue sdk.Code = "repeated-issue"
	codeDeletedTarget sdk.Code = "deleted-target"
)

type source struct{}

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "beads",
		Version:     "1.0.0",
		Description: "beads issues, from " + exportFile,
		Markers:     []string{exportFile, oldExportFile, metadataFile},
		Roots:       []string{exportFile, oldExportFile, metadataFile},
		Codes:       []sdk.Code{codeNoExport, codeRepeatedIssue, codeDeletedTarget},
		Provides:    sdk.ContentSpecs | sdk.ContentMentions,
		ReadsInput:  true,
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	reader := textfile.NewReader(request)
	file, text, err := readExport(reader, request)
	found := &export{file: file, limits: request.Limits, byID: map[string]*issue{}}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := reader.Stat(metadataFile); err == nil {
			found.report(nil, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: codeNoExport,
				Message: "this beads project has no export, and its database is not read", Fix: exportCommand,
			})
		}
	case err != nil:
		found.report(nil, textfile.Problem(file, err))
	default:
		if err := found.parse(ctx, text, request.Want.Any(sdk.ContentMentions)); err != nil {
			return nil, err
		}
	}
	if request.Input != nil && found.lacksEdges() {
		return nil, fmt.Errorf("%s counts dependencies but does not list them; use the output of `bd export`", file)
	}

	edges := found.edges()
	for _, issue := range found.issues {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if issue.prose != "" && !issue.deleted() {
			edges = append(edges, mentions(reader, file, issue)...)
		}
	}
	nodes := found.nodes()
	slices.SortStableFunc(found.diagnostics, func(a, b sdk.Diagnostic) int { return a.Line - b.Line })
	return &sdk.LoadReply{Nodes: nodes, Edges: edges, Diagnostics: found.diagnostics, Read: reader.Visited()}, nil
}

func readExport(reader *textfile.Reader, request *sdk.LoadRequest) (file string, text []byte, err error) {
	if input := request.Input; input != nil {
		if len(input.Data) > request.Limits.Of(sdk.LimitDataBytes) {
			return input.Name, nil, request.Limits.Exceeded(sdk.LimitDataBytes)
		}
		return input.Name, textfile.Decode(input.Data), nil
	}
	for _, file := range []string{exportFile, oldExportFile} {
		if text, err = reader.Text(file, sdk.LimitDataBytes); !errors.Is(err, fs.ErrNotExist) {
			return file, text, err
		}
	}
	return exportFile, nil, err
}

// mentions reads an issue's text as if it were a document in the project's root.
func mentions(reader *textfile.Reader, file string, issue *issue) []sdk.Edge {
	edges := reader.Mentions(string(issue.ID), "", []byte(strings.ReplaceAll(issue.prose, "\r\n", "\n")))
	for i := range edges {
		edges[i].File, edges[i].Line = file, issue.line
	}
	return edges
}
