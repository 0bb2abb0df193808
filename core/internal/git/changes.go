package git

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Changes is what differs between two states of the folder.
type Changes struct {
	// Files is sorted. It has deleted files too, and a renamed one under both names.
	Files []string
	// Outside is the same for the rest of the repository. Its paths start with "../".
	Outside []string
	// From is the commit that was compared, or empty if there is none yet. To is
	// the other, or empty for the working tree.
	From, To string
	// Unrelated is set if the two commits have no merge base in this clone.
	// Changes on either side then count.
	Unrelated bool
	// Unread lists the submodules that may have changed, but whose files could
	// not be compared. Each is also in Files.
	Unread []string
}

// Changed returns what has changed since HEAD left a ref, whether committed,
// uncommitted or untracked. For a range, "a...b" or "a..b", it returns what b
// has committed since it left a. It looks into submodules.
func (r *Repository) Changed(ctx context.Context, since string) (Changes, error) {
	changes, err := r.resolveRange(ctx, since)
	if err != nil {
		return Changes{}, err
	}
	if err := r.Top().compare(ctx, changes.From, changes.To, "", &changes); err != nil {
		return Changes{}, err
	}
	changes.Files, changes.Outside = r.partition(changes.Files)
	changes.Unread, _ = r.partition(changes.Unread)
	return changes, nil
}

// partition makes paths from the root relative to the folder, and sorts them into those inside it and the others.
func (r *Repository) partition(paths []string) (inside, outside []string) {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if rest, isInside := strings.CutPrefix(path, r.Prefix); isInside {
			inside = append(inside, rest)
		} else if relative, err := filepath.Rel("./"+r.Prefix, path); err == nil {
			outside = append(outside, filepath.ToSlash(relative))
		}
	}
	return inside, outside
}

// resolveRange fills in the commits to compare.
func (r *Repository) resolveRange(ctx context.Context, since string) (changes Changes, err error) {
	if r.Head == "" && since == "HEAD" {
		return changes, nil // Before the first commit, every file is new.
	}
	from, to, isRange := CutRange(since)
	if changes.From, err = r.Resolve(ctx, cmp.Or(from, "HEAD")); err != nil {
		return changes, err
	}
	if isRange {
		if changes.To, err = r.Resolve(ctx, cmp.Or(strings.TrimPrefix(to, "."), "HEAD")); err != nil {
			return changes, err
		}
	}
	fork := ""
	if tip := cmp.Or(changes.To, r.Head); tip != "" {
		fork, err = r.MergeBase(ctx, changes.From, tip)
	}
	changes.From = cmp.Or(fork, changes.From)
	changes.Unrelated = fork == ""
	return changes, err
}

// CutRange splits "a..b" at its first two dots. A search such as ":/wait..." is no range.
func CutRange(revisions string) (from, to string, isRange bool) {
	if strings.HasPrefix(revisions, ":/") {
		return revisions, "", false
	}
	return strings.Cut(revisions, "..")
}

// submodule is a submodule's commit at each end. An end that lacks it is empty,
// and so is the working tree.
type submodule struct{ from, to string }

// compare adds what differs between two commits, with a prefix before each path.
func (r *Repository) compare(ctx context.Context, from, to, prefix string, changes *Changes) error {
	differences, err := r.differences(ctx, from, to)
	if err != nil {
		return err
	}
	changed := map[string]bool{}
	submodules := map[string]submodule{}
	if to == "" {
		if err := r.addUncommitted(ctx, changed, submodules); err != nil {
			return err
		}
	}
	for _, one := range differences {
		changed[one.path] = true
		if one.isSubmodule {
			if to == "" {
				one.to = ""
			}
			submodules[one.path] = one.submodule
		}
	}
	for path, ends := range submodules {
		inner, err := r.openSubmodule(ctx, path)
		if errors.Is(err, ErrNoRepository) && !changed[path] {
			continue // It is not checked out, so it has no edits.
		}
		if err == nil {
			err = inner.compare(ctx, ends.from, ends.to, prefix+path+"/", changes)
		}
		changed[path] = err != nil
		if err != nil {
			changes.Unread = append(changes.Unread, prefix+path)
		}
	}
	for path, differs := range changed {
		if differs {
			changes.Files = append(changes.Files, prefix+path)
		}
	}
	return ctx.Err()
}

// addUncommitted adds what differs from the index, and every submodule.
func (r *Repository) addUncommitted(ctx context.Context, changed map[string]bool, submodules map[string]submodule) error {
	git, err := r.git.withoutFilters(ctx)
	if err != nil {
		return err
	}
	listing, err := listFiles(ctx, git, "--modified")
	for _, entry := range listing.tracked {
		if listing.flagged[entry.Path] {
			changed[entry.Path] = true
		}
		if entry.Mode == ModeSubmodule {
			submodules[entry.Path] = submodule{from: entry.ID}
		}
	}
	for _, path := range listing.untracked {
		folder, isRepository := strings.CutSuffix(path, "/")
		if !isRepository || !r.isLinkedWorktree(folder) {
			changed[folder] = true
		}
	}
	return err
}

func (r *Repository) isLinkedWorktree(path string) bool {
	info, err := os.Lstat(filepath.Join(r.git.folder, path, ".git"))
	return err == nil && info.Mode().IsRegular()
}

func (r *Repository) openSubmodule(ctx context.Context, path string) (*Repository, error) {
	folder := filepath.Join(r.Root, r.Prefix, path)
	if _, err := os.Lstat(filepath.Join(folder, ".git")); errors.Is(err, os.ErrNotExist) {
		return nil, ErrNoRepository
	}
	inner, err := discover(ctx, newRunner(folder))
	if err == nil && inner.Root != folder {
		return nil, ErrFailed // A link, or its config, leads elsewhere.
	}
	return inner, err
}

type difference struct {
	path        string
	isSubmodule bool
	submodule
}

// differences compares a commit with another, or with the index if to is empty.
// It needs no file's content, and so works in a clone without blobs.
func (r *Repository) differences(ctx context.Context, from, to string) ([]difference, error) {
	if from == "" {
		empty, err := r.git.run(ctx, "hash-object", "-t", "tree", "--stdin")
		if err != nil {
			return nil, err
		}
		from = strings.TrimSpace(empty)
	}
	flags := []string{"-z", "--raw", "--no-abbrev", "--no-renames", "--relative", "--ignore-submodules=none"}
	args := slices.Concat([]string{"diff-tree", "-r"}, flags, []string{from, to, "--"})
	if to == "" {
		args = slices.Concat([]string{"diff-index", "--cached"}, flags, []string{from, "--"})
	}
	output, err := r.git.run(ctx, args...)
	var differences []difference
	for rest := records(output); len(rest) >= 2; rest = rest[2:] {
		one := difference{path: rest[1]}
		if fields := strings.Fields(strings.TrimPrefix(rest[0], ":")); len(fields) == 5 && Mode(fields[1]) == ModeSubmodule {
			one.isSubmodule = true
			one.to = fields[3]
			if Mode(fields[0]) == ModeSubmodule {
				one.from = fields[2]
			}
		}
		differences = append(differences, one)
	}
	return differences, err
}

// Rename is a file that moved, perhaps with edits.
type Rename struct{ From, To string }

// Renames returns the files that moved between two commits. If to is empty, it
// stands for the index, where git mv records a move.
func (r *Repository) Renames(ctx context.Context, from, to string) ([]Rename, error) {
	flags := []string{"-z", "--name-status", "--find-renames", "--diff-filter=R", "--relative", "--no-textconv", "--end-of-options", from}
	args := slices.Concat([]string{"diff-tree", "-r"}, flags, []string{to, "--"})
	if to == "" {
		args = slices.Concat([]string{"diff-index", "--cached"}, flags, []string{"--"})
	}
	git, err := r.git.withoutFilters(ctx) // Git may read a file from the working tree in place of its blob.
	if err != nil {
		return nil, err
	}
	output, err := git.run(ctx, args...)
	if err != nil {
		return nil, err
	}
	var renames []Rename
	for rest := records(output); len(rest) >= 3; rest = rest[3:] {
		renames = append(renames, Rename{rest[1], rest[2]})
	}
	return renames, nil
}
