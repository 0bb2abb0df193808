package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Mode is the kind of an [Entry], in git's own notation.
type Mode string

// The modes.
const (
	ModeFile      Mode = "100644"
	ModeLink      Mode = "120000"
	ModeSubmodule Mode = "160000"
	// ModeUntracked is a file that git has not been told of. It has no id.
	ModeUntracked Mode = ""
)

// Entry is a file, a link or a submodule.
type Entry struct {
	Path string
	Mode Mode
	// ID is of its blob, or of a submodule's commit.
	ID string
	// Sparse marks a tracked file that a sparse checkout leaves out of the working tree.
	Sparse bool
}

// Tree lists the files of a commit, sorted by path. A crafted commit can hold
// paths such as "../x", so write them out only through an [os.Root].
func (r *Repository) Tree(ctx context.Context, commit string) ([]Entry, error) {
	output, err := r.git.run(ctx, "ls-tree", "-r", "-z", "--end-of-options", commit)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, record := range records(output) {
		facts, path, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(facts); len(fields) == 3 {
			entries = append(entries, Entry{Path: path, Mode: Mode(fields[0]), ID: fields[2]})
		}
	}
	return sortedByPath(entries), nil
}

// Files lists what is in the working tree and is either tracked or not ignored, and
// what a sparse checkout leaves out, sorted by path.
// Ids are those in the index. Other repositories are not entered.
func (r *Repository) Files(ctx context.Context) ([]Entry, error) {
	listing, err := listFiles(ctx, r.git, "--deleted")
	if err != nil {
		return nil, err
	}
	entries := slices.DeleteFunc(listing.tracked, func(entry Entry) bool { return listing.flagged[entry.Path] })
	for _, path := range listing.untracked {
		if !strings.HasSuffix(path, "/") {
			entries = append(entries, Entry{Path: path})
		}
	}
	return sortedByPath(entries), nil
}

func sortedByPath(entries []Entry) []Entry {
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Path == b.Path })
}

type listing struct {
	tracked []Entry
	// flagged holds the tracked paths that the flag of listFiles selects.
	flagged map[string]bool
	// untracked names a repository within this one with a slash at its end.
	untracked []string
}

// listFiles takes "--deleted" or "--modified". Unlike git diff, ls-files never rewrites the index.
func listFiles(ctx context.Context, git runner, flag string) (listing, error) {
	output, err := git.run(ctx, "ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard", flag)
	found := listing{flagged: map[string]bool{}}
	for _, record := range records(output) {
		tag, rest, _ := strings.Cut(record, " ")
		facts, path, _ := strings.Cut(rest, "\t")
		switch fields := strings.Fields(facts); {
		case tag == "?":
			found.untracked = append(found.untracked, rest)
		case tag == "R" || tag == "C":
			found.flagged[path] = true
		case len(fields) == 3:
			isSparse := tag == "S" && !exists(filepath.Join(git.folder, path))
			found.tracked = append(found.tracked, Entry{Path: path, Mode: Mode(fields[0]), ID: fields[1], Sparse: isSparse})
		}
	}
	return found, err
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

// Sparse lists the tracked files that a sparse checkout leaves out of the working tree.
func (r *Repository) Sparse(ctx context.Context) (paths []string, err error) {
	output, err := r.git.run(ctx, "ls-files", "-z", "-t")
	for _, record := range records(output) {
		if path, isSkipped := strings.CutPrefix(record, "S "); isSkipped && !exists(filepath.Join(r.git.folder, path)) {
			paths = append(paths, path)
		}
	}
	return paths, err
}

// Filtered returns the paths that git stores through a content filter, such as LFS or git-crypt.
// Their blobs are not their text.
func (r *Repository) Filtered(ctx context.Context, paths []string) (map[string]bool, error) {
	output, err := r.git.runWithInput(ctx, strings.NewReader(strings.Join(paths, "\x00")), "check-attr", "-z", "--stdin", "filter")
	filtered := map[string]bool{}
	for rest := records(output); len(rest) >= 3; rest = rest[3:] {
		if value := rest[2]; value != "unspecified" && value != "unset" && value != "set" {
			filtered[rest[0]] = true
		}
	}
	return filtered, err
}

// Ignored returns those of some paths that git ignores.
func (r *Repository) Ignored(ctx context.Context, paths []string) ([]string, error) {
	// check-ignore takes its paths literally, and refuses to be told so.
	git := r.git.withEnv("GIT_LITERAL_PATHSPECS=0")
	output, err := git.runWithInput(ctx, strings.NewReader(strings.Join(paths, "\x00")), "check-ignore", "-z", "--stdin")
	if errors.Is(err, errNoMatch) {
		return nil, nil
	}
	return records(output), err
}
