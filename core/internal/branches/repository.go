package branches

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/core/safefile"
	"github.com/spectool/spectool/sdk/parallel"
)

// repository is what git lists of one repository, which may hold several projects.
type repository struct {
	layout  *query.Layout
	options Options
	top     *git.Repository
	// projects has the repository as seen from each project's root, by the project's name.
	projects map[string]*git.Repository
	// label leads its branches' names if the workspace has other repositories.
	label string

	refs      []git.Ref
	base      git.Ref
	checkouts []*checkout
	// cutoff is the time before which a branch is old.
	cutoff time.Time

	scratch *git.Scratch
	// compared are the branches that are worth a closer look. mainLine is as [repository.mainLineAhead] gives it.
	compared []*Branch
	mainLine *Branch
	// withBase holds the merges of the main line with a commit that were tried so far.
	withBase map[git.Pair]git.Merge
}

// checkout is a worktree and its uncommitted edits.
type checkout struct {
	git.Worktree
	// opened is nil if it could not be looked into, and problem then says why.
	opened  *git.Repository
	problem string
	edits   []string
}

// listRepositories returns those that could be listed, and why the first of the others could not.
func listRepositories(ctx context.Context, layout *query.Layout, options Options) (listed []*repository, firstErr error) {
	var all []*repository
	for _, project := range layout.Projects {
		opened, err := git.Open(ctx, project.Root, layout.Confine...)
		if err != nil {
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		at := slices.IndexFunc(all, func(known *repository) bool { return known.top.Root == opened.Root })
		if at < 0 {
			at = len(all)
			all = append(all, &repository{
				layout: layout, options: options, top: opened.Top(), projects: map[string]*git.Repository{}, label: project.Name + ":",
			})
		}
		all[at].projects[project.Name] = opened
	}
	for _, one := range all {
		if len(all) == 1 {
			one.label = ""
		}
		if err := one.list(ctx); err != nil {
			firstErr = cmp.Or(firstErr, err)
		} else if one.base.Commit != "" {
			listed = append(listed, one)
		}
	}
	return listed, firstErr
}

func (r *repository) list(ctx context.Context) (err error) {
	if r.refs, err = r.top.Refs(ctx); err != nil {
		return err
	}
	worktrees, err := r.top.Worktrees(ctx)
	if err != nil {
		return err
	}
	if r.base, err = r.chooseBase(ctx, worktrees); err != nil {
		return err
	}
	var newest time.Time
	for _, ref := range r.refs {
		// One commit from a machine with a wrong clock must not make every other branch old.
		if ref.Time.After(newest) && time.Until(ref.Time) < defaultActive {
			newest = ref.Time
		}
	}
	r.cutoff = newest.Add(-r.options.Active)
	for _, worktree := range worktrees {
		if !r.isBase(worktree.Branch) {
			r.checkouts = append(r.checkouts, &checkout{Worktree: worktree})
		}
	}
	return parallel.Each(ctx, len(r.checkouts), func(_ *struct{}, i int) { r.lookInto(ctx, r.checkouts[i]) })
}

// chooseBase returns the main line: the branch that the user named, or that a remote's HEAD points at, or
// one with a usual name, or that of the main worktree. It takes the remote's if the local one only lags behind.
func (r *repository) chooseBase(ctx context.Context, worktrees []git.Worktree) (git.Ref, error) {
	if typed := r.options.Base; typed != "" {
		commit, err := r.top.Resolve(ctx, typed)
		base, _ := r.ref(typed)
		base.Name = typed
		base.Commit = commit
		return base, err
	}
	var names []string
	for _, ref := range r.refs {
		if ref.IsDefault {
			names = append(names, localName(ref), ref.Name)
		}
	}
	for _, usual := range []string{"main", "master", "trunk", "develop"} {
		names = append(names, usual, "origin/"+usual)
	}
	if len(worktrees) > 0 {
		names = append(names, worktrees[0].Branch)
	}
	for _, name := range names {
		base, found := r.ref(name)
		if upstream, tracks := r.ref(base.Upstream); tracks && upstream.Commit != base.Commit {
			if fork, _ := r.top.MergeBase(ctx, base.Commit, upstream.Commit); fork == base.Commit {
				return upstream, nil
			}
		}
		if found {
			return base, nil
		}
	}
	return git.Ref{Name: "HEAD", Commit: r.top.Head}, nil
}

func (r *repository) ref(name string) (git.Ref, bool) {
	if at := slices.IndexFunc(r.refs, func(ref git.Ref) bool { return ref.Name == name }); at >= 0 {
		return r.refs[at], true
	}
	return git.Ref{}, false
}

// localName is a branch's name without that of its remote.
func localName(ref git.Ref) string {
	if _, name, _ := strings.Cut(ref.Name, "/"); ref.IsRemote {
		return name
	}
	return ref.Name
}

// isBase reports whether a branch is the main line, or its local copy.
func (r *repository) isBase(name string) bool {
	return name == r.base.Name || name == localName(r.base)
}

// lookInto finds a worktree's uncommitted edits.
func (r *repository) lookInto(ctx context.Context, c *checkout) {
	c.Root = safefile.RealPath(c.Root)
	for _, project := range r.projects {
		if !r.mayRead(filepath.Join(c.Root, project.Prefix)) {
			c.problem = "lies outside the folders that may be read"
			c.Root = ""
			return
		}
	}
	if _, err := os.Stat(c.Root); err != nil {
		c.problem = "is gone"
		return
	}
	opened, err := r.top.OpenWorktree(ctx, c.Root)
	if err == nil && c.Branch == "" && opened.Rebasing() != "" {
		c.Branch = opened.Rebasing() // The branch itself stays as it was until the rebase ends.
		c.problem = "is in the middle of a rebase"
		return
	}
	if err == nil {
		c.edits, err = opened.Uncommitted(ctx)
	}
	if err != nil {
		c.problem = "cannot be read (" + err.Error() + ")"
		return
	}
	c.opened = opened
	c.edits = slices.DeleteFunc(c.edits, func(path string) bool { return !r.mayRead(filepath.Join(c.Root, path)) })
}

func (r *repository) mayRead(path string) bool {
	holdsPath := func(folder string) bool { return safefile.Within(folder, path) }
	return len(r.layout.Confine) == 0 || slices.ContainsFunc(r.layout.Confine, holdsPath)
}

// fingerprint changes whenever a branch, a worktree or one of its edits does.
func (r *repository) fingerprint() string {
	var text strings.Builder
	fmt.Fprint(&text, r.top.Root, r.top.Head, r.top.Shallow, r.base, r.refs)
	for _, c := range r.checkouts {
		fmt.Fprint(&text, c.Worktree, c.problem, c.edits)
		for _, path := range c.edits {
			if info, err := os.Lstat(filepath.Join(c.Root, path)); err == nil {
				fmt.Fprint(&text, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	return text.String()
}

// shown returns a path from the repository's root as answers show it, or "" if it may not be shown.
func (r *repository) shown(path string) string {
	absolute := filepath.Join(r.top.Root, path)
	if !r.mayRead(absolute) {
		return ""
	}
	return safefile.Relative(r.layout.Base, absolute)
}

func (r *repository) isInProject(path string) bool {
	for _, project := range r.projects {
		if strings.HasPrefix(path, project.Prefix) {
			return true
		}
	}
	return false
}

// candidate is a branch before its history is read. It may have several tips, of which the first is the local one.
type candidate struct {
	*Branch
	tips []git.Ref
}

// activeBranches joins each local branch with its upstream and its worktree, and only counts those that are old.
func (r *repository) activeBranches(survey *Survey) []*candidate {
	var all []*candidate
	byName := map[string]*candidate{}
	for _, ref := range r.refs {
		one := cmp.Or(byName[ref.Name], byName[localName(ref)])
		if r.isBase(ref.Name) || ref.Commit == r.base.Commit && r.isBase(localName(ref)) {
			continue
		}
		if one == nil {
			one = &candidate{Branch: &Branch{Name: ref.Name, repository: r}}
			all = append(all, one)
		}
		one.tips = append(one.tips, ref)
		one.names = append(one.names, ref.Name)
		if !ref.IsRemote {
			byName[ref.Name] = one
			one.isLocal = true
			// A branch that was started from the main line, or from another local one, tracks that too.
			if upstream, found := r.ref(ref.Upstream); found && upstream.IsRemote && !r.isBase(localName(upstream)) {
				if _, isOthers := r.ref(localName(upstream)); !isOthers && byName[upstream.Name] == nil {
					byName[upstream.Name] = one
				}
			}
		}
	}
	for _, c := range r.checkouts {
		one := byName[c.Branch]
		// CI checks a branch's commit out without its name.
		isAtTip := func(other *candidate) bool {
			return other.checkout == nil && other.tips[0].Commit == c.Head && c.Head != r.base.Commit
		}
		if at := slices.IndexFunc(all, isAtTip); c.Branch == "" && at >= 0 && len(c.edits) == 0 {
			one = all[at]
		}
		if one == nil && c.Branch == "" && c.opened != nil {
			one = &candidate{Branch: &Branch{Name: filepath.Base(c.Root) + " (detached)", repository: r, names: []string{filepath.Base(c.Root)}}}
			one.tips = []git.Ref{{Commit: c.Head, Time: r.cutoff}}
			all = append(all, one)
		}
		if one != nil && (one.checkout == nil || c.Branch != "") {
			one.checkout = c
			one.isLocal = true
		}
	}
	return slices.DeleteFunc(all, func(one *candidate) bool {
		isOld := one.checkout == nil && !slices.ContainsFunc(one.tips, func(tip git.Ref) bool { return !tip.Time.Before(r.cutoff) })
		if isOld {
			survey.Old++
		}
		return isOld
	})
}
