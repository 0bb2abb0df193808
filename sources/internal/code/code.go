// Package code runs the scanner of each language over a working tree, and turns
// what they find into nodes, edges and diagnostics.
package code

import (
	"context"
	"slices"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/generic"
	"github.com/spectool/spectool/sources/internal/code/golang"
	"github.com/spectool/spectool/sources/internal/code/javascript"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/python"
	"github.com/spectool/spectool/sources/internal/code/rust"
)

// New returns the source named "code".
func New() sdk.Source { return source{} }

type source struct{}

var languages = []*project.Language{javascript.Language, python.Language, golang.Language, rust.Language, generic.Language}

func isSource(name string) bool {
	return slices.ContainsFunc(languages, func(language *project.Language) bool { return language.Reads(name) })
}

const provided = sdk.ContentCode | sdk.ContentOutlines | sdk.ContentUses | sdk.ContentReach

func (source) Describe() sdk.SourceInfo {
	return sdk.SourceInfo{
		Name:        "code",
		Description: "Source files and their imports, scanned from the working tree",
		Provides:    provided,
		Freshness:   sdk.Live,
		Options: []sdk.Option{
			{Name: project.OptionExclude, List: true, Description: "globs of files and folders to leave out"},
			{Name: project.OptionAliases, List: true, Description: "NAME=PATH for each alias that JavaScript or Python imports use"},
			{Name: project.OptionRoots, List: true, Description: "further folders that absolute imports start from"},
			{Name: project.OptionAreas, List: true, Description: "globs of folders that are each an area, or NAME=GLOB"},
		},
		Codes: []sdk.Code{
			codeUnresolvedImport, codeUndeclaredImport, codeFileTooLarge, codeBinaryFile, codeUnreadLanguage,
			project.CodeUnreadableManifest, project.CodeUnfollowedLink, project.CodeMissingSubmodule,
			project.CodeUnreadableIndex, project.CodeUnusedOption,
		},
	}
}

func (source) Load(ctx context.Context, request *sdk.LoadRequest) (*sdk.LoadReply, error) {
	if request.Want != 0 && !request.Want.Any(provided) {
		return &sdk.LoadReply{}, nil
	}
	areas, err := readAreas(request)
	if err != nil {
		return nil, err
	}
	tree, err := project.Walk(ctx, request, isSource)
	if err != nil {
		return nil, err
	}
	areas.setRoot(tree.Files)
	steps := newPipeline(request, tree)
	if err := steps.scanAll(ctx); err != nil {
		return nil, err
	}
	if err := steps.resolveAll(ctx); err != nil {
		return nil, err
	}
	if steps.reach != nil {
		steps.reach.Finish()
	}
	tree.OnAdmit = nil // so that all that the scanners kept can be collected
	return newReply(tree, areas), nil
}
