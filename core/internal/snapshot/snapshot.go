// Package snapshot reads projects as git recorded them. A source knows only
// folders, so the files that it asks for are copied to a temporary one.
package snapshot

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk"
)

// CodeNotInHistory is a warning: git cannot give something that a source reads, since it is ignored, filtered or in a
// submodule, or a partial clone lacks it.
const CodeNotInHistory sdk.Code = "not-in-history"

// Reader reads one workspace at any revision.
type Reader struct {
	session *query.Session
	need    query.Need
	// repositories has one for each project, by its name.
	repositories map[string]*git.Repository
	// current is the working tree as the sources read it. What they read there is
	// the first guess at what they need of a revision.
	current []core.Part
}

// NewReader reads the working tree once.
func NewReader(ctx context.Context, session *query.Session, need query.Need, repositories map[string]*git.Repository) (*Reader, error) {
	need.TrackedOnly = true
	need.Copies = map[string]string{}
	current, err := session.Read(ctx, need)
	return &Reader{session: session, need: need, repositories: repositories, current: current}, err
}

// Read gives the graph of some commits, by project. Without any it gives that of
// the working tree, less the files that git ignores, and with those that a sparse checkout leaves out.
func (r *Reader) Read(ctx context.Context, commits map[string]string) (*core.Graph, error) {
	read := func() (*core.Graph, error) { return r.read(ctx, commits, func(string, string) bool { return true }) }
	if commits == nil {
		return read()
	}
	return r.session.Recall(ctx, r.need, fmt.Sprint(commits), read)
}

// ReadPart gives the graph of some commits as if they held only the files that keep accepts. Its cost
// does not grow with the specs that are left out, since it does not read the working tree.
func ReadPart(
	ctx context.Context, session *query.Session, need query.Need,
	repositories map[string]*git.Repository, commits map[string]string, keep func(project, path string) bool,
) (*core.Graph, error) {
	need.TrackedOnly = true
	reader := &Reader{session: session, need: need, repositories: repositories}
	return reader.read(ctx, commits, keep)
}

func (r *Reader) read(ctx context.Context, commits map[string]string, keep func(project, path string) bool) (*core.Graph, error) {
	copies, err := r.list(ctx, commits)
	if err != nil {
		return nil, err
	}
	for _, one := range copies {
		one.entries = list.Filter(one.entries, func(entry git.Entry) bool { return keep(one.project.Name, entry.Path) })
	}
	// The scan of a working tree also consults git's index, which no copy has.
	differsFromDisk := func(one *projectCopy) bool { return one.isSparse() || r.readsIgnored(one) }
	if commits == nil && !r.need.Content.Any(sdk.ContentCode) && !slices.ContainsFunc(copies, differsFromDisk) {
		return core.Link(r.current), nil
	}
	opened, err := r.copy(ctx, copies, commits == nil)
	if err != nil {
		return nil, err
	}
	opened.Close()
	return opened.Graph, nil
}

// Snapshot is a graph, and the copies of the files that it was read from.
type Snapshot struct {
	Graph *core.Graph
	// Layout is the session's, with each project's root at its copy.
	Layout query.Layout

	folder string
}

// Close removes the copies.
func (s *Snapshot) Close() { _ = os.RemoveAll(s.folder) }

// Open reads some commits, and keeps the copies until the snapshot is closed. They
// include the files that wanted names for each project, whether or not a source reads them.
func (r *Reader) Open(ctx context.Context, commits map[string]string, wanted map[string][]string) (*Snapshot, error) {
	copies, err := r.list(ctx, commits)
	if err != nil {
		return nil, err
	}
	for _, one := range copies {
		one.wanted = wanted[one.project.Name]
	}
	return r.copy(ctx, copies, false)
}

func (r *Reader) copy(ctx context.Context, copies []*projectCopy, isWorkingTree bool) (*Snapshot, error) {
	folder, err := os.MkdirTemp("", "spectool-snapshot-")
	if err != nil {
		return nil, err
	}
	opened := &Snapshot{Layout: r.session.Layout, folder: safefile.RealPath(folder)}
	opened.Layout.Projects = slices.Clone(r.session.Projects)
	if len(r.session.Confine) > 0 {
		opened.Layout.Confine = append(slices.Clone(r.session.Confine), opened.folder)
	}
	need := r.need
	need.Copies = map[string]string{}
	for i, one := range copies {
		if err := one.open(filepath.Join(opened.folder, strconv.Itoa(i), filepath.Base(one.project.Root))); err != nil {
			opened.Close()
			return nil, err
		}
		need.Copies[one.project.Name] = one.folder.Name()
		opened.Layout.Projects[i].Root = one.folder.Name()
		one.wantMarkers(r.session.Sources(ctx))
		one.wantNamed()
	}
	parts, err := r.readCopies(ctx, need, copies)
	for _, one := range copies {
		one.close()
	}
	if err != nil {
		opened.Close()
		return nil, err
	}
	opened.Graph = core.Link(append(parts, r.gaps(copies, parts, isWorkingTree)...))
	return opened, nil
}

func (r *Reader) list(ctx context.Context, commits map[string]string) (copies []*projectCopy, err error) {
	for _, project := range r.session.Projects {
		one := &projectCopy{project: project, repository: r.repositories[project.Name], fromDisk: commits == nil, limits: r.session.Limits}
		if commit := commits[project.Name]; one.fromDisk {
			one.entries, err = one.repository.Files(ctx)
		} else if commit != "" { // Before the first commit there is nothing.
			one.entries, err = one.repository.Tree(ctx, commit)
		}
		if err != nil {
			return nil, err
		}
		copies = append(copies, one)
	}
	return copies, nil
}

// readsIgnored reports whether a source read a file of the project that git leaves out.
func (r *Reader) readsIgnored(one *projectCopy) bool {
	return slices.ContainsFunc(r.current, func(part core.Part) bool {
		if part.Project != one.project.Name || part.Source == "" {
			return false
		}
		return len(part.Reply.Read) == 0 || slices.ContainsFunc(part.Reply.Read, func(read string) bool {
			if _, listed := one.find(read); listed || !filepath.IsLocal(read) {
				return false
			}
			info, err := os.Stat(filepath.Join(one.project.Root, read))
			return err == nil && !info.IsDir() && !strings.HasPrefix(read+"/", ".git/")
		})
	})
}

// readCopies copies what the sources read and runs them again, until they read nothing new.
func (r *Reader) readCopies(ctx context.Context, need query.Need, copies []*projectCopy) ([]core.Part, error) {
	parts := r.current
	for round := 0; ; round++ {
		grew := round == 0
		for _, one := range copies {
			for _, part := range parts {
				if part.Project == one.project.Name && part.Source != "" {
					one.wantRead(part.Reply.Read)
				}
			}
			wrote, err := one.write(ctx)
			if err != nil {
				return nil, err
			}
			grew = grew || wrote
		}
		if !grew {
			return parts, nil
		}
		var err error
		if parts, err = r.session.Read(ctx, need); err != nil {
			return nil, err
		}
	}
}

// gaps names what a copy lacks: a plugin, a submodule, a filtered file, or all that a source reads.
func (r *Reader) gaps(copies []*projectCopy, parts []core.Part, isWorkingTree bool) (gaps []core.Part) {
	for _, one := range copies {
		reply := &sdk.LoadReply{}
		gap := func(file, source, message, fix string) {
			reply.Diagnostics = append(reply.Diagnostics, sdk.Diagnostic{
				Severity: sdk.SeverityWarning, Code: CodeNotInHistory, Unread: true, File: file, Subject: source, Message: message, Fix: fix,
			})
		}
		for _, submodule := range one.submodules {
			gap(submodule, "", "this submodule's history is not read", "ask inside the submodule too")
		}
		for _, file := range one.filtered {
			gap(file, "", "git stores this file through a filter, so its changes cannot be seen", "compare it with git diff")
		}
		for _, now := range r.current {
			if now.Project != one.project.Name {
				continue
			}
			reply.Diagnostics = append(reply.Diagnostics, list.Filter(now.Reply.Diagnostics, func(found sdk.Diagnostic) bool {
				return found.Code == query.CodeMissingPlugin
			})...)
			isCopied := func(part core.Part) bool {
				return part.Project == now.Project && part.Source == now.Source && part.Plan == now.Plan && len(part.Reply.Nodes) > 0
			}
			if isWorkingTree && len(now.Reply.Nodes) > 0 && !slices.ContainsFunc(parts, isCopied) {
				gap("", now.Source, "git ignores the files of the source "+now.Source+", so their changes cannot be seen", "commit them")
			}
		}
		gaps = append(gaps, core.Part{Project: one.project.Name, Folder: one.project.Folder, Reply: reply})
	}
	return gaps
}
