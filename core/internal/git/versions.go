package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
)

// maxVersionBytes is as much of a file as [Repository.Versions] reads.
const maxVersionBytes = 256 << 20

// Version is a file as of a commit.
type Version struct{ Commit, Path string }

// Versions calls visit, in order, with the content of each version that exists. It passes over
// the others and any folder. In a partial clone that lacks one, the error is [ErrHistoryMissing].
func (r *Repository) Versions(ctx context.Context, versions []Version, visit func(index int, content []byte)) error {
	var names strings.Builder
	var asked []int
	for i, version := range versions {
		if version.Commit != "" && !strings.ContainsAny(version.Path, "\r\n") {
			names.WriteString(version.Commit + ":./" + version.Path + "\n")
			asked = append(asked, i)
		}
	}
	return r.catFile(ctx, names.String(), len(asked), func(n int, found object) error {
		if found.kind != "blob" {
			return nil
		}
		text := make([]byte, min(found.size, maxVersionBytes))
		if _, err := io.ReadFull(found.content, text); err != nil {
			return errCutShort
		}
		visit(asked[n], text)
		return nil
	})
}

// Blobs calls visit with the content of each entry in turn. Visit need not read
// it all. Submodules and untracked files are passed over.
func (r *Repository) Blobs(ctx context.Context, entries []Entry, visit func(entry Entry, size int64, content io.Reader) error) error {
	entries = slices.DeleteFunc(slices.Clone(entries), func(entry Entry) bool { return entry.Mode == ModeSubmodule || entry.ID == "" })
	var ids strings.Builder
	for _, entry := range entries {
		ids.WriteString(entry.ID + "\n")
	}
	return r.catFile(ctx, ids.String(), len(entries), func(n int, found object) error {
		if found.kind == "" {
			return &Error{ErrHistoryMissing, "this clone does not hold an earlier version of " + entries[n].Path, fixPartial}
		}
		return visit(entries[n], found.size, found.content)
	})
}

// object is one answer of git cat-file. Its kind is empty if it is missing.
type object struct {
	kind    string
	size    int64
	content *io.LimitedReader
}

var errCutShort = &Error{ErrFailed, "git cat-file stopped early", ""}

// catFile reads some objects, named one a line, through one process.
func (r *Repository) catFile(ctx context.Context, names string, count int, visit func(n int, found object) error) error {
	ctx, cancel := withDeadline(ctx, commandDeadline)
	defer cancel()
	command, stderr := r.git.command(ctx, "cat-file", "--batch", "--buffer")
	command.Stdin = strings.NewReader(names)
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return failure(ctx, "cat-file", err, "")
	}
	readErr := readObjects(bufio.NewReaderSize(stdout, 64<<10), count, visit)
	if readErr != nil && !errors.Is(readErr, errCutShort) {
		_ = command.Process.Kill()
		_ = command.Wait()
		return readErr
	}
	if err := failure(ctx, "cat-file", command.Wait(), stderr.String()); err != nil {
		return err
	}
	if strings.Contains(stderr.String(), "lazy fetching disabled") { // Some versions of git only warn, and call the object missing.
		return errPartial()
	}
	return readErr
}

func readObjects(reader *bufio.Reader, count int, visit func(int, object) error) error {
	for n := range count {
		header, err := reader.ReadString('\n')
		if err != nil {
			return errCutShort
		}
		var found object
		if fields := strings.Fields(header); len(fields) == 3 {
			if size, err := strconv.ParseInt(fields[2], 10, 64); err == nil {
				found = object{fields[1], size, &io.LimitedReader{R: reader, N: size}}
			}
		}
		if err := visit(n, found); err != nil {
			return err
		}
		if found.kind == "" {
			continue
		}
		if _, err := io.CopyN(io.Discard, reader, found.content.N+1); err != nil {
			return errCutShort
		}
	}
	return nil
}
