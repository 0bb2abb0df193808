package git

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Resolve returns the id of the commit that a ref names.
func (r *Repository) Resolve(ctx context.Context, ref string) (string, error) {
	revision := ref + "^{commit}"
	if strings.HasPrefix(ref, ":/") { // All that follows is a pattern for the commit's message.
		revision = ref
	}
	id, err := r.git.run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision)
	if err == nil && !strings.HasPrefix(id, "^") {
		return strings.TrimSpace(id), nil
	}
	if err != nil && !errors.Is(err, errNoMatch) && !errors.Is(err, ErrHistoryMissing) && !strings.Contains(ref, "@{") {
		return "", err
	}
	unknown := &Error{Kind: ErrUnknownRef, Message: fmt.Sprintf("git knows no commit %q", ref)}
	switch start := strings.IndexAny(ref, "~^"); {
	case r.Head == "":
		unknown.Message += ", as the repository has no commits yet"
	case r.Shallow && start > 0 && r.exists(ctx, ref[:start]):
		return "", &Error{ErrHistoryMissing, fmt.Sprintf("this shallow clone does not reach back to %q", ref), fixShallow}
	case r.exists(ctx, "origin/"+ref):
		unknown.Fix = "Did you mean origin/" + ref + "?"
	case r.Shallow:
		unknown.Fix = "This clone is shallow, so fetch it first."
	}
	return "", unknown
}

func (r *Repository) exists(ctx context.Context, ref string) bool {
	_, err := r.git.run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	return err == nil
}

// BranchName returns the name of the branch that a ref is, such as "origin/search" or for HEAD the one that is checked out.
// It is empty for a commit.
func (r *Repository) BranchName(ctx context.Context, ref string) string {
	name, _ := r.git.run(ctx, "rev-parse", "--verify", "--quiet", "--abbrev-ref", "--end-of-options", ref)
	return strings.TrimSuffix(strings.TrimSpace(name), "HEAD")
}

// Before returns the newest first-parent ancestor of HEAD that was committed by a moment.
func (r *Repository) Before(ctx context.Context, moment time.Time) (string, error) {
	if r.Head != "" && moment.Unix() > 0 {
		id, err := r.git.run(ctx, "rev-list", "-1", "--first-parent", "--min-age="+strconv.FormatInt(moment.Unix(), 10), r.Head, "--")
		if err != nil || id != "" {
			return strings.TrimSpace(id), err
		}
	}
	day := moment.Format(time.DateOnly)
	if r.Shallow {
		return "", &Error{ErrHistoryMissing, "this shallow clone does not reach back to " + day, fixShallow}
	}
	return "", &Error{ErrTooEarly, "the repository has no commit as old as " + day, ""}
}

// MergeBase returns the best common ancestor of two commits, or "" if this clone has none.
func (r *Repository) MergeBase(ctx context.Context, a, b string) (string, error) {
	id, err := r.git.run(ctx, "merge-base", "--end-of-options", a, b)
	if errors.Is(err, errNoMatch) {
		return "", nil
	}
	return strings.TrimSpace(id), err
}
