package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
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

// Blobs calls visit with the content of each entry in turn, through one process.
// Visit need not read it all. Submodules and untracked files are passed over.
func (r *Repository) Blobs(ctx context.Context, entries []Entry, visit func(entry Entry, size int64, content io.Reader) error) error {
	entries = slices.DeleteFunc(slices.Clone(entries), func(entry Entry) bool { return entry.Mode == ModeSubmodule || entry.ID == "" })
	var ids strings.Builder
	for _, entry := range entries {
		ids.WriteString(entry.ID + "\n")
	}
	command, stderr := r.git.command(ctx, "cat-file", "--batch", "--buffer")
	command.Stdin = strings.NewReader(ids.String())
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return failure(ctx, "cat-file", err, "")
	}
	readErr := readBlobs(bufio.NewReaderSize(stdout, 64<<10), entries, visit)
	if readErr != nil && !errors.Is(readErr, errCutShort) {
		_ = command.Process.Kill()
		_ = command.Wait()
		return readErr
	}
	if err := failure(ctx, "cat-file", command.Wait(), stderr.String()); err != nil {
		return err
	}
	return readErr
}

var errCutShort = &Error{ErrFailed, "git cat-file stopped early", ""}

func readBlobs(reader *bufio.Reader, entries []Entry, visit func(Entry, int64, io.Reader) error) error {
	for _, entry := range entries {
		header, err := reader.ReadString('\n')
		if err != nil {
			return errCutShort
		}
		size, err := strconv.ParseInt(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]), 10, 64)
		if err != nil {
			return &Error{ErrHistoryMissing, fmt.Sprintf("this clone does not hold an earlier version of %s", entry.Path), fixPartial}
		}
		content := &io.LimitedReader{R: reader, N: size}
		if err := visit(entry, size, content); err != nil {
			return err
		}
		if _, err := io.CopyN(io.Discard, reader, content.N+1); err != nil {
			return errCutShort
		}
	}
	return nil
}
