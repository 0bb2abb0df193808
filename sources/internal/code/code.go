// Package code takes a working tree through the scanners in the folders below,
// and makes a reply of what they find.
package code

import (
	"context"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
)

// New returns the source named "code".
func New() sdk.Source { return source{} }

type source struct{}

const provided = sdk.ContentCode | sdk.ContentOutlines | sdk.ContentUses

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
			codeUnresolvedImport, codeUndeclaredImport, codeFileTooLarge, codeBinaryFile, codeUnreadLanguage, codeNoImports,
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
	tree, err := project.Walk(ctx, request, func(name string) bool { return familyOf(name) != noFamily })
	if err != nil {
		return nil, err
	}
	areas.setRoot(tree.Files)
	reading := newReading(request, tree)
	if err := reading.scanAll(ctx); err != nil {
		return nil, err
	}
	if err := reading.resolveAll(ctx); err != nil {
		return nil, err
	}
	return newReply(tree, areas), nil
}
