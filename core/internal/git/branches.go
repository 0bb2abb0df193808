package git

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Ref is a local or a remote-tracking branch.
type Ref struct {
	// Name is as git shows it, as in "fix" or "origin/fix".
	Name     string
	IsRemote bool
	Commit   string
	// Time is when its last commit was made.
	Time time.Time
	// Upstream is the name of the branch that a local one tracks, if any.
	Upstream string
	// IsDefault marks the branch that a remote's HEAD points at.
	IsDefault bool
}

const (
	localPrefix  = "refs/heads/"
	remotePrefix = "refs/remotes/"
)

func shortName(ref string) string {
	if name, isRemote := strings.CutPrefix(ref, remotePrefix); isRemote {
		return name
	}
	return strings.TrimPrefix(ref, localPrefix)
}

// Refs lists the local branches and then the remote-tracking ones, each sorted by name.
func (r *Repository) Refs(ctx context.Context) ([]Ref, error) {
	const format = "%(refname) %(objectname) %(committerdate:unix) %(upstream) %(symref)"
	output, err := r.git.run(ctx, "for-each-ref", "--format="+format, localPrefix, remotePrefix)
	var refs []Ref
	defaults := map[string]bool{}
	for line := range strings.Lines(output) {
		switch fields := strings.Split(strings.TrimSuffix(line, "\n"), " "); {
		case len(fields) != 5:
		case fields[4] != "":
			defaults[shortName(fields[4])] = strings.HasSuffix(fields[0], "/HEAD")
		default:
			refs = append(refs, Ref{
				Name: shortName(fields[0]), IsRemote: strings.HasPrefix(fields[0], remotePrefix), Commit: fields[1],
				Time: unixTime(fields[2]), Upstream: shortName(fields[3]),
			})
		}
	}
	for i := range refs {
		refs[i].IsDefault = defaults[refs[i].Name]
	}
	return refs, err
}

// CommitsMadeOn returns the commits that a local branch's reflog shows to have been made on it.
func (r *Repository) CommitsMadeOn(ctx context.Context, branch string) (ids []string) {
	// A branch that has no reflog, or is not local, gives none.
	output, _ := r.git.run(ctx, "log", "--walk-reflogs", "--format=%H %gs", "--end-of-options", localPrefix+branch, "--")
	for line := range strings.Lines(output) {
		if id, action, _ := strings.Cut(line, " "); strings.HasPrefix(action, "commit") {
			ids = append(ids, id)
		}
	}
	return ids
}

// LogBetween returns at most limit commits that lead to any of the tips and to none of the excluded
// commits, newest first. It stops at commits before since, unless that is zero.
func (r *Repository) LogBetween(ctx context.Context, tips, excluded []string, since time.Time, limit int) ([]Commit, error) {
	args := []string{
		"log", "--stdin", "-z", "--max-count=" + strconv.Itoa(limit), "--format=%H %ct %P%n%B", "--encoding=UTF-8", "--name-status",
		"--no-renames", "--no-ext-diff", "--no-textconv", "--no-notes", "--no-color", "--no-relative", "-O" + os.DevNull,
	}
	if since.Unix() > 0 {
		args = append(args, "--max-age="+strconv.FormatInt(since.Unix(), 10))
	}
	ctx, cancel := withDeadline(ctx, logDeadline)
	defer cancel()
	output, err := r.git.runWithInput(ctx, strings.NewReader(revisions(tips, excluded)), args...)
	return parseLog(output), err
}

func revisions(tips, excluded []string) string {
	var lines strings.Builder
	for _, tip := range tips {
		lines.WriteString(tip + "\n")
	}
	for _, commit := range excluded {
		lines.WriteString("^" + commit + "\n")
	}
	return lines.String()
}

// Ancestry maps each commit that leads to tip to its parents. It leaves out the history
// that some of those commits, the forks, have in common.
func (r *Repository) Ancestry(ctx context.Context, tip string, forks []string) (map[string][]string, error) {
	common, err := r.git.run(ctx, slices.Concat([]string{"merge-base", "--octopus", tip}, forks)...)
	if err != nil && !errors.Is(err, errNoMatch) {
		return nil, err
	}
	input := strings.NewReader(revisions([]string{tip}, strings.Fields(common)))
	output, err := r.git.runWithInput(ctx, input, "rev-list", "--parents", "--stdin")
	parents := map[string][]string{}
	for line := range strings.Lines(output) {
		ids := strings.Fields(line)
		parents[ids[0]] = ids[1:]
	}
	return parents, err
}

// Pair is two commits, by their full ids.
type Pair struct{ A, B string }

// Differences returns, for each pair, what B changes in A, sorted by path. It needs no file's content.
func (r *Repository) Differences(ctx context.Context, pairs []Pair) (map[Pair][]FileChange, error) {
	if len(pairs) == 0 {
		return nil, nil
	}
	pairs = slices.Clone(pairs)
	slices.SortFunc(pairs, func(x, y Pair) int { return cmp.Compare(x.A+x.B, y.A+y.B) })
	pairs = slices.Compact(pairs)
	var lines strings.Builder
	for _, pair := range pairs {
		lines.WriteString(pair.B + " " + pair.A + "\n") // a commit, and what to take for its parent
	}
	output, err := r.git.runWithInput(ctx, strings.NewReader(lines.String()),
		"diff-tree", "--stdin", "--always", "-r", "-z", "--name-status", "--no-renames", "--ignore-submodules=none", "-O"+os.DevNull)
	changes := map[Pair][]FileChange{}
	at := -1
	for rest := records(output); len(rest) > 0; rest = rest[1:] {
		if status := rest[0]; len(status) > 1 {
			at++
		} else if len(rest) > 1 && at >= 0 && at < len(pairs) {
			changes[pairs[at]] = append(changes[pairs[at]], FileChange{Path: rest[1], Added: status == "A", Deleted: status == "D"})
			rest = rest[1:]
		}
	}
	return changes, err
}
