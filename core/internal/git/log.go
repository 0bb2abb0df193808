package git

import (
	"context"
	"os"
	"strconv"
	"strings"
	"time"
)

// MaxCommits bounds how far back a question looks, so that its cost does not
// grow with the age of the repository.
const MaxCommits = 2000

// Commit is a commit's message and files. The message is untrusted text.
type Commit struct {
	ID      string
	Parents []string
	// Time is when it was committed, in UTC.
	Time          time.Time
	Subject, Body string
	// Files is empty for a merge, and for a commit that changed nothing in the folder.
	Files []FileChange
}

// Short returns as much of a commit's id as answers show.
func Short(id string) string {
	const length = 10
	return id[:min(len(id), length)]
}

// FileChange is what a commit did to a file. A move is a deletion and an addition.
type FileChange struct {
	Path           string
	Added, Deleted bool
}

// Log returns at most limit commits that lead to a commit, newest first. If git
// fails midway, as in a partial clone, it returns those before the failure too.
// The commit may be empty, as Head is in a new repository.
func (r *Repository) Log(ctx context.Context, commit string, limit int) ([]Commit, error) {
	if commit == "" {
		return nil, nil
	}
	ctx, cancel := withDeadline(ctx, logDeadline)
	defer cancel()
	// With a pathspec, git would walk all history to fill the limit. --relative only narrows the files.
	output, err := r.git.run(ctx, "log", "-z", "--max-count="+strconv.Itoa(limit), "--format=%H %ct %P%n%B", "--encoding=UTF-8",
		"--name-status", "--root", "--relative", "--no-renames", "--no-ext-diff", "--no-textconv", "--no-notes", "--no-color",
		"--ignore-submodules=none", "-O"+os.DevNull, "--end-of-options", commit, "--")
	commits := parseLog(output)
	for i := range commits {
		if r.Shallow && len(commits[i].Parents) == 0 {
			commits[i].Files = nil // The oldest commit of a shallow clone only seems to add every file.
		}
	}
	return commits, err
}

func parseLog(output string) []Commit {
	var commits []Commit
	for rest := records(output); len(rest) > 0; rest = rest[1:] {
		record := strings.TrimPrefix(rest[0], "\n")
		if len(record) == 1 && len(rest) > 1 && len(commits) > 0 {
			last := &commits[len(commits)-1]
			last.Files = append(last.Files, FileChange{Path: rest[1], Added: record == "A", Deleted: record == "D"})
			rest = rest[1:]
			continue
		}
		header, message, _ := strings.Cut(record, "\n")
		if fields := strings.Fields(header); len(fields) >= 2 {
			subject, body, _ := strings.Cut(strings.TrimSpace(strings.ToValidUTF8(message, "\uFFFD")), "\n")
			commits = append(commits, Commit{
				ID: fields[0], Time: unixTime(fields[1]), Parents: fields[2:], Subject: strings.TrimSpace(subject), Body: strings.TrimSpace(body),
			})
		}
	}
	return commits
}

func unixTime(seconds string) time.Time {
	number, _ := strconv.ParseInt(seconds, 10, 64)
	return time.Unix(number, 0).UTC()
}
