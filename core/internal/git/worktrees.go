package git

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
)

// Worktree is a checkout of the repository.
type Worktree struct {
	// Root is absolute. The folder may have been deleted.
	Root string
	// Head is the commit that is checked out.
	Head string
	// Branch is empty if HEAD is detached.
	Branch string
}

// Worktrees lists the checkouts, the main one first. One with no commit yet is left out.
func (r *Repository) Worktrees(ctx context.Context) ([]Worktree, error) {
	output, err := r.git.run(ctx, "worktree", "list", "--porcelain")
	var worktrees []Worktree
	for entry := range strings.SplitSeq(output, "\n\n") {
		fields := map[string]string{}
		for line := range strings.SplitSeq(entry, "\n") {
			key, value, _ := strings.Cut(line, " ")
			fields[key] = value
		}
		if strings.Trim(fields["HEAD"], "0") != "" {
			worktrees = append(worktrees, Worktree{filepath.FromSlash(fields["worktree"]), fields["HEAD"], shortName(fields["branch"])})
		}
	}
	return worktrees, err
}

// OpenWorktree opens one of the repository's checkouts. It fails if the folder is gone, or
// holds some other repository by now.
func (r *Repository) OpenWorktree(ctx context.Context, root string) (*Repository, error) {
	opened, err := discover(ctx, newRunner(root))
	if err != nil {
		return nil, err
	}
	if !within(opened.Root, root) || !within(root, opened.Root) || opened.commonDir() != r.commonDir() {
		return nil, &Error{ErrNoRepository, "the folder is no longer a worktree of this repository", ""}
	}
	return opened, nil
}

// commonDir is the folder that the repository's worktrees share.
func (r *Repository) commonDir() string {
	pointer, _ := os.ReadFile(filepath.Join(r.gitDir, "commondir")) // Only a linked worktree has one.
	folder := filepath.FromSlash(strings.TrimSpace(string(pointer)))
	if filepath.IsAbs(folder) {
		return filepath.Clean(folder)
	}
	return filepath.Join(r.gitDir, folder)
}

// Rebasing returns the branch that this checkout is in the middle of rebasing, or "".
func (r *Repository) Rebasing() string {
	merging, _ := os.ReadFile(filepath.Join(r.gitDir, "rebase-merge", "head-name"))
	applying, _ := os.ReadFile(filepath.Join(r.gitDir, "rebase-apply", "head-name"))
	if name, isBranch := strings.CutPrefix(cmp.Or(string(merging), string(applying)), localPrefix); isBranch {
		return strings.TrimSpace(name)
	}
	return ""
}

// Uncommitted lists the files that are staged, edited or untracked, by their paths from the root.
// It does not look into submodules or other repositories.
func (r *Repository) Uncommitted(ctx context.Context) ([]string, error) {
	git, err := r.git.withoutFilters(ctx)
	if err != nil {
		return nil, err
	}
	output, err := git.run(ctx, "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=all")
	var paths []string
	for _, record := range records(output) {
		if len(record) > len("XY ") && !strings.HasSuffix(record, "/") {
			paths = append(paths, record[len("XY "):])
		}
	}
	return paths, err
}
