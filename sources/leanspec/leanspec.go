// Package leanspec reads lean-spec projects: numbered folders, each with a
// Markdown file whose frontmatter holds the spec's status and relations.
package leanspec

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/textfile"
)

const (
	optionSpecsDir    = "specs-dir"
	optionDefaultFile = "default-file"

	provides = sdk.ContentSpecs | sdk.ContentMentions | sdk.ContentProgress | sdk.ContentBodies | sdk.ContentFolders
)

// The source's own warnings.
const (
	// codeNoFrontmatter is a warning: a spec's file has no frontmatter.
	codeNoFrontmatter sdk.Code = "no-frontmatter"
	// codeNoSpecFile is a warning: a numbered folder lacks its `README.md`.
	codeNoSpecFile sdk.Code = "no-spec-file"
	// codeRemoteSpecs is a warning: the adapter is not `markdown`. The answer is incomplete.
	codeRemoteSpecs sdk.Code = "remote-specs"
	// codeSkippedLink is a warning: a link leads to a folder around specs that are already read. The answer is incomplete.
	codeSkippedLink sdk.Code = "skipped-link"
)

// New returns the source.
func New() sdk.Source { return source{} }

type source struct{}

func (source) Describe() sdk.SourceInfo {
	roots := []string{".lean-spec", "leanspec.adapter.yaml", "leanspec.provider.yaml"}
	return sdk.SourceInfo{
		Name:        "leanspec",
		Description: "lean-spec folders with Markdown frontmatter",
		Provides:    provides,
		Markers:     slices.Concat(roots, []string{"specs/[0-9]*/README.md", "specs/*/[0-9]*/README.md"}),
		Roots:       roots,
		Codes:       []sdk.Code{codeNoFrontmatter, codeNoSpecFile, codeRemoteSpecs, codeSkippedLink},
		Options: []sdk.Option{
			{Name: optionSpecsDir, Description: "the folder of specs; overrides lean-spec's config", Default: defaultSpecsDir},
			{Name: optionDefaultFile, Description: "the file that makes a folder a spec", Default: defaultSpecFile},
		},
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	reply := &sdk.LoadReply{Matching: sdk.Matching{LastSegment: true}}
	want := cmp.Or(request.Want, provides)
	if !want.Any(provides | sdk.ContentTasks) {
		return reply, nil
	}
	files := textfile.NewReader(request)
	layout, problems := readLayout(files, request)
	reply.Diagnostics = problems
	if want.Any(sdk.ContentFolders) {
		reply.Folders = []string{layout.specsDir}
	}
	if want != sdk.ContentFolders {
		scan := scanner{root: request.Root, files: files, layout: layout, limits: request.Limits, want: want, reply: reply}
		switch err := scan.run(ctx); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil, errors.Is(err, fs.ErrNotExist) && layout.specsDir == defaultSpecsDir && !request.IsSet(optionSpecsDir):
		default:
			return nil, layout.folderError(err)
		}
	}
	reply.Diagnostics = append(reply.Diagnostics, files.Warnings()...)
	reply.Read = files.Visited()
	return reply, nil
}
