package affected

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// codeNoCommonCommit is a warning: the history does not show where two refs parted.
const codeNoCommonCommit sdk.Code = "no-common-commit"

// change is a changed file or folder.
type change struct {
	project query.Project
	// path is within the project.
	path string
	// typed is the user's word for it, or "" if git named it.
	typed            string
	isFolder, isGone bool
}

func (r *request) changes(ctx context.Context, session *query.Session) (changes []change, warnings []sdk.Diagnostic, err error) {
	if len(r.files) == 0 && r.since == "" {
		return nil, nil, query.Errorf(query.Usage, "name the changed files, or a git ref to compare with").
			Try("", query.Step("Try: ", "affected", "", "since=main"))
	}
	for _, typed := range r.files {
		named, err := namedChanges(session, typed)
		if err != nil {
			return nil, nil, err
		}
		changes = append(changes, named...)
	}
	if r.since == "" {
		return changes, nil, nil
	}
	for _, project := range session.Projects {
		changed, err := changedSince(ctx, project.Root, r.since)
		if err != nil {
			return nil, nil, err
		}
		if changed.Unrelated {
			warnings = []sdk.Diagnostic{{
				Severity: sdk.SeverityWarning, Code: codeNoCommonCommit, Fix: "fetch more history, as with `git fetch --unshallow`",
				Message: "HEAD and " + r.since + " have no commit in common here, so changes on either side count",
			}}
		}
		for _, file := range changed.Files {
			changes = append(changes, newChange(project, file, ""))
		}
	}
	return changes, warnings, nil
}

func changedSince(ctx context.Context, root, since string) (git.Changes, error) {
	repository, err := git.Open(ctx, root)
	if err != nil {
		return git.Changes{}, lookup.GitError(err)
	}
	changed, err := repository.Changed(ctx, since)
	return changed, lookup.GitError(err)
}

// namedChanges gives a path to each project that holds it or lies within it. A
// file of the workspace's own, outside them all, changes none.
func namedChanges(session *query.Session, typed string) ([]change, error) {
	absolute := filepath.Join(session.Base, filepath.FromSlash(lookup.Locate(session, typed)))
	name, rest, _ := strings.Cut(typed, ":")
	var changes []change
	for _, project := range session.Projects {
		switch {
		case project.Name == name && filepath.IsLocal(rest):
			return []change{newChange(project, path.Clean(rest), typed)}, nil
		case safefile.Within(project.Root, absolute):
			changes = append(changes, newChange(project, safefile.Relative(project.Root, absolute), typed))
		case safefile.Within(absolute, project.Root):
			changes = append(changes, newChange(project, ".", typed))
		}
	}
	if len(changes) == 0 {
		if _, err := lstatWithin(session.Base, safefile.Relative(session.Base, absolute)); err != nil {
			return nil, query.Errorf(query.BadPath, "%s is not inside the project", typed)
		}
	}
	return changes, nil
}

func newChange(project query.Project, file, typed string) change {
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
