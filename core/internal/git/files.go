package git

import (
	"context"
	"slices"
	"strings"
)

// Mode is the kind of an [Entry], in git's own notation.
type Mode string

// The modes.
const (
	ModeFile       Mode = "100644"
	ModeExecutable Mode = "100755"
	ModeLink       Mode = "120000"
	ModeSubmodule  Mode = "160000"
	// ModeUntracked is a file that git has not been told of. It has no id.
	ModeUntracked Mode = ""
)

// Entry is a file, a link or a submodule.
type Entry struct {
	Path string
	Mode Mode
	// ID is of its blob, or of a submodule's commit.
	ID string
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
			entries = append(entries, Entry{path, Mode(fields[0]), fields[2]})
		}
	}
	return sortedByPath(entries), nil
}

// Files lists what is in the working tree and is either tracked or not ignored,
// sorted by path. Ids are those in the index. Other repositories are not entered.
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
			found.tracked = append(found.tracked, Entry{path, Mode(fields[0]), fields[1]})
		}
	}
	return found, err
}
