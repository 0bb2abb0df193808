// Package leanspec reads lean-spec projects: numbered folders, each with a
// Markdown file whose frontmatter holds the spec's status and relations.
package leanspec

import (
	"context"
	"errors"
	"io/fs"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

const (
	optionSpecsDir    = "specs-dir"
	optionDefaultFile = "default-file"
)

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "leanspec",
		Description: "lean-spec folders with Markdown frontmatter",
		Provides:    sdk.ContentSpecs | sdk.ContentMentions,
		Markers: []string{
			".lean-spec", "leanspec.adapter.yaml", "leanspec.provider.yaml",
			"specs/[0-9]*/readme.m[d]", "specs/*/[0-9]*/readme.m[d]",
		},
		Roots: []string{".lean-spec", "leanspec.adapter.yaml", "leanspec.provider.yaml"},
		Options: []sdk.Option{
			{Name: optionSpecsDir, Description: "the folder of specs, over lean-spec's own config", Default: defaultSpecsDir},
			{Name: optionDefaultFile, Description: "the file that makes a folder a spec", Default: defaultSpecFile},
		},
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	reply := &sdk.LoadReply{Matching: sdk.Matching{LastSegment: true}}
	if request.Want != 0 && !request.Want.Any(sdk.ContentSpecs|sdk.ContentTasks|sdk.ContentMentions) {
		return reply, nil
	}
	files := textfile.NewReader(request)
	layout, problems := readLayout(files, request)
	reply.Diagnostics = problems

	scan := scanner{files: files, layout: layout, request: request, reply: reply}
	switch err := scan.run(ctx); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err == nil, errors.Is(err, fs.ErrNotExist) && layout.specsDir == defaultSpecsDir && request.Options[optionSpecsDir] == "":
	default:
		return nil, layout.folderError(err)
	}
	reply.Diagnostics = append(reply.Diagnostics, duplicateNumbers(reply.Nodes)...)
	reply.Read = files.Visited()
	return reply, nil
}
