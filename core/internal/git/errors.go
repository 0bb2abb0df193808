package git

import (
	"cmp"
	"errors"
	"strings"
)

// The kinds of [Error], for [errors.Is]. Only ErrNoRepository, ErrUnknownRef and
// ErrTooEarly say that something is absent. The others say that git could not look.
var (
	ErrNoRepository   = errors.New("not a git repository")
	ErrUnknownRef     = errors.New("unknown git ref")
	ErrTooEarly       = errors.New("no commit is that old")
	ErrNotInstalled   = errors.New("git is not installed")
	ErrHistoryMissing = errors.New("the clone lacks part of its history")
	ErrOwnership      = errors.New("git does not trust the repository's owner")
	ErrOutside        = errors.New("the repository may not be read")
	ErrTimeout        = errors.New("git did not answer in time")
	ErrFailed         = errors.New("git failed")
)

// Error is every failure of this package, but for a context's and a callback's.
type Error struct {
	Kind error
	// Message is a lower-case clause. Fix is a sentence, or empty.
	Message, Fix string
}

func (e *Error) Error() string { return e.Message }
func (e *Error) Unwrap() error { return e.Kind }

const (
	fixShallow = "Fetch more history, as with `git fetch --unshallow`."
	fixPartial = "Use a full clone, or fetch the rest with `git fetch --refetch --no-filter`."
)

// parseError turns what git printed into an error. Git has no exit codes for
// these causes, so it is run in the C locale and its words are matched.
func parseError(command, stderr string) *Error {
	line := ""
	for candidate := range strings.Lines(stderr) {
		if text, isFatal := strings.CutPrefix(strings.TrimSpace(candidate), "fatal: "); isFatal || line == "" {
			line = text
		}
	}
	switch {
	case strings.Contains(stderr, "dubious ownership"), strings.Contains(stderr, "unsafe repository"):
		return &Error{ErrOwnership, "git refuses the repository, since another user owns it", "If you trust it, add it to git's safe.directory."}
	case strings.Contains(stderr, "not a git repository (or any"), strings.Contains(stderr, "must be run in a work tree"):
		return &Error{ErrNoRepository, "the folder is not in a git repository", ""}
	case strings.Contains(stderr, "lazy fetching disabled"), strings.Contains(stderr, "promisor remote"):
		return errPartial()
	}
	return &Error{ErrFailed, "git " + command + " failed: " + cmp.Or(line, "it gave no reason"), ""}
}

func errPartial() *Error {
	return &Error{ErrHistoryMissing, "this partial clone does not hold the files of earlier commits", fixPartial}
}
