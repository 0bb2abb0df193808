package affected

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/lookup"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// change is all that changed in one project.
type change struct {
	project query.Project
	paths   []changedPath
	// outside and sparse are as in [selection.Change].
	outside, sparse []string

	// The rest is set if git was asked. from and to are as in [git.Changes].
	repository *git.Repository
	from, to   string
	commits    []git.Commit
	branch     string
	// isCheckedOut is false if the change ends at a commit that the working tree differs from.
	isCheckedOut bool
	// tree lists the files after the change, and isTracked has those of them that git knows.
	tree      []string
	isTracked map[string]bool
	patches   map[string]*git.Patch

	// tests are those that can see the change.
	tests []core.Vertex
}

func (c *change) files() []string {
	return list.Map(c.paths, func(one changedPath) string { return one.path })
}

// fingerprint differs for changes that differ in more than the content of their files.
func (c *change) fingerprint() string {
	return fmt.Sprintf("%#v %q %q %q %q %q %v", c.paths, c.outside, c.sparse, c.from, c.to, c.branch, c.isTracked)
}

// changedPath is a changed file or folder.
type changedPath struct {
	// path is within the project.
	path string
	// typed is the user's word for it, or "" if git named it.
	typed            string
	isFolder, isGone bool
}

// changes returns one change for each project.
func (r *request) changes(ctx context.Context, session *query.Session) (changes []*change, warnings []sdk.Diagnostic, err error) {
	if len(r.files) == 0 && r.since == "" {
		return nil, nil, query.Errorf(query.Usage, "name the changed files, or a git ref to compare with").
			Try("", query.Step("Try: ", "affected", "", "since=main"))
	}
	changes = list.Map(session.Projects, func(project query.Project) *change { return &change{project: project, isCheckedOut: true} })
	for _, typed := range r.files {
		if err := addTyped(session, changes, typed); err != nil {
			return nil, nil, err
		}
	}
	for _, one := range changes {
		found, err := one.askGit(ctx, r.since, session.Confine)
		if err != nil {
			return nil, nil, lookup.GitError(err)
		}
		warnings = append(warnings, found...)
		if err := one.stat(); err != nil {
			return nil, nil, err
		}
	}
	return changes, slices.Compact(warnings), nil
}

// askGit adds what git knows of the change. Without since, git is not needed.
func (c *change) askGit(ctx context.Context, since string, confine []string) ([]sdk.Diagnostic, error) {
	repository, err := git.Open(ctx, c.project.Root, confine...)
	if err == nil {
		c.repository = repository
		// Named paths of another repository cannot be seen from this one.
		c.outside = list.Filter(c.outside, func(file string) bool { return filepath.IsLocal(repository.Prefix + file) })
		c.sparse, err = repository.Sparse(ctx)
	}
	switch {
	case since == "":
		return nil, nil
	case err != nil:
		return nil, err
	default:
		return c.addSince(ctx, since)
	}
}

func (c *change) addSince(ctx context.Context, since string) (warnings []sdk.Diagnostic, err error) {
	changed, err := c.repository.Changed(ctx, since)
	if err != nil {
		return nil, err
	}
	c.from = changed.From
	c.to = changed.To
	c.outside = append(c.outside, changed.Outside...)
	for _, file := range changed.Files {
		c.paths = append(c.paths, changedPath{path: file})
	}
	if err := c.describeTip(ctx, since); err != nil {
		return nil, err
	}
	for _, folder := range changed.Unread {
		warnings = append(warnings, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: codeUnreadSubmodule, File: path.Join(c.project.Folder, folder), Unread: true,
			Message: "git cannot tell which files changed in this submodule",
			Fix:     "check it out with its history, as with `git submodule update --init`",
		})
	}
	if changed.Unrelated {
		return append(warnings, sdk.Diagnostic{
			Severity: sdk.SeverityWarning, Code: codeNoCommonCommit, Fix: "fetch more history, as with `git fetch --unshallow`",
			Message: "HEAD and " + since + " have no commit in common here, so changes on either side count",
		}), nil
	}
	if tip := cmp.Or(c.to, c.repository.Head); tip != c.from {
		// Commits only help to rank, and the answer's notes tell of a history that git cannot read.
		commits, _ := c.repository.Log(ctx, c.from+".."+tip, git.MaxCommits)
		c.commits = list.Filter(commits, func(commit git.Commit) bool { return len(commit.Files) > 0 })
	}
	return warnings, nil
}

// describeTip finds the branch and the files at the end of the change.
func (c *change) describeTip(ctx context.Context, since string) (err error) {
	_, tip, _ := git.CutRange(since)
	if tip = cmp.Or(strings.TrimPrefix(tip, "."), "HEAD"); len(c.paths) > 0 {
		c.branch = c.repository.BranchName(ctx, tip)
	}
	var entries []git.Entry
	if c.to == "" {
		entries, err = c.repository.Files(ctx)
	} else {
		entries, err = c.repository.Tree(ctx, c.to)
		c.isCheckedOut = c.to == c.repository.Head && len(c.sparse) == 0 && c.isClean(ctx)
	}
	c.isTracked = map[string]bool{}
	for _, entry := range entries {
		c.tree = append(c.tree, entry.Path)
		c.isTracked[entry.Path] = entry.Mode != git.ModeUntracked
	}
	return err
}

func (c *change) isClean(ctx context.Context) bool {
	uncommitted, err := c.repository.Changed(ctx, "HEAD")
	return err == nil && len(uncommitted.Files) == 0
}

// addTyped gives a path to each project that holds it or lies within it. To the others it is a change outside.
func addTyped(session *query.Session, changes []*change, typed string) error {
	absolute := filepath.Join(session.Base, filepath.FromSlash(lookup.Locate(session, typed)))
	name, rest, _ := strings.Cut(typed, ":")
	if at := slices.IndexFunc(changes, func(one *change) bool { return one.project.Name == name }); at >= 0 && filepath.IsLocal(rest) {
		absolute = filepath.Join(changes[at].project.Root, rest)
	}
	isTaken := false
	for _, one := range changes {
		switch {
		case safefile.Within(one.project.Root, absolute):
			one.paths = append(one.paths, changedPath{path: safefile.Relative(one.project.Root, absolute), typed: typed})
			isTaken = true
		case safefile.Within(absolute, one.project.Root):
			one.paths = append(one.paths, changedPath{path: ".", typed: typed})
			isTaken = true
		default:
			one.outside = append(one.outside, safefile.Relative(one.project.Root, absolute))
		}
	}
	if isTaken {
		return nil
	}
	base, err := os.OpenRoot(session.Base)
	if err == nil {
		defer func() { _ = base.Close() }()
		_, err = base.Lstat(filepath.FromSlash(safefile.Relative(session.Base, absolute)))
	}
	if err != nil {
		return query.Errorf(query.BadPath, "%s is not inside the project", typed)
	}
	return nil
}

// stat finds which paths are gone or are folders. It follows no link out of the project.
func (c *change) stat() error {
	root, err := os.OpenRoot(c.project.Root)
	if err != nil {
		return query.FileError(cmp.Or(c.project.Folder, "."), err)
	}
	defer func() { _ = root.Close() }()
	for at, one := range c.paths {
		info, err := root.Lstat(filepath.FromSlash(one.path))
		c.paths[at].isGone = err != nil
		c.paths[at].isFolder = err == nil && info.IsDir()
		if !c.isCheckedOut && one.typed == "" {
			c.paths[at].isGone = !c.isTracked[one.path]
			c.paths[at].isFolder = false
		}
	}
	return nil
}
