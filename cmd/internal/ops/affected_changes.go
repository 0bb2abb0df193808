package ops

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spectool/spectool/cmd/internal/fault"
	"github.com/spectool/spectool/cmd/internal/gitdiff"
	"github.com/spectool/spectool/cmd/internal/safefile"
	"github.com/spectool/spectool/cmd/internal/workspace"
	"github.com/spectool/spectool/sdk"
)

// change is a changed file or folder.
type change struct {
	project *workspace.Project
	// path is within the project.
	path string
	// typed is the user's word for it, or "" if git named it.
	typed            string
	isFolder, isGone bool
}

func (s *Session) changes(ctx context.Context, request AffectedRequest) (changes []change, warnings []sdk.Diagnostic, err error) {
	if len(request.Files) == 0 && request.Since == "" {
		return nil, nil, fault.New(fault.Usage, "name the changed files, or a git ref to compare with").Try("Try: spectool affected --since main")
	}
	for _, typed := range request.Files {
		named, err := s.namedChanges(typed)
		if err != nil {
			return nil, nil, err
		}
		changes = append(changes, named...)
	}
	if request.Since == "" {
		return changes, nil, nil
	}
	for _, project := range s.Projects {
		files, forked, err := gitdiff.Changed(ctx, project.Root, request.Since)
		if err != nil {
			return nil, nil, err
		}
		if !forked {
			warnings = []sdk.Diagnostic{{
				Severity: sdk.SeverityWarning, Code: codeNoCommonCommit, Fix: "fetch more history, as with `git fetch --unshallow`",
				Message: "HEAD and " + request.Since + " have no commit in common here, so changes on either side count",
			}}
		}
		for _, file := range files {
			changes = append(changes, newChange(project, file, ""))
		}
	}
	return changes, warnings, nil
}

// namedChanges gives a path to each project that holds it or lies within it. A
// file of the workspace's own, outside them all, changes none.
func (s *Session) namedChanges(typed string) ([]change, error) {
	absolute := filepath.Join(s.Base, filepath.FromSlash(s.Locate(typed)))
	name, rest, _ := strings.Cut(typed, ":")
	var changes []change
	for _, project := range s.Projects {
		switch {
		case project.Name == name && filepath.IsLocal(rest):
			return []change{newChange(project, path.Clean(rest), typed)}, nil
		case safefile.Within(project.Root, absolute):
			changes = append(changes, newChange(project, workspace.Relative(project.Root, absolute), typed))
		case safefile.Within(absolute, project.Root):
			changes = append(changes, newChange(project, ".", typed))
		}
	}
	if len(changes) == 0 {
		if _, err := lstatWithin(s.Base, workspace.Relative(s.Base, absolute)); err != nil {
			return nil, fault.New(fault.BadPath, "%s is not inside the project", typed)
		}
	}
	return changes, nil
}

func newChange(project *workspace.Project, file, typed string) change {
	info, err := lstatWithin(project.Root, file)
	return change{project: project, path: strings.TrimSuffix(file, "/"), typed: typed, isGone: err != nil, isFolder: err == nil && info.IsDir()}
}

// lstatWithin stays in the folder, so that a link tells nothing of what lies outside.
func lstatWithin(folder, file string) (os.FileInfo, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return root.Lstat(filepath.FromSlash(file))
}
