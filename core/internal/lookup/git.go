package lookup

import (
	"errors"

	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/query"
)

// GitError gives an error of package git its class and its fix.
func GitError(err error) error {
	failure, ok := errors.AsType[*git.Error](err)
	switch {
	case !ok:
		return err
	case errors.Is(err, git.ErrUnknownRef), errors.Is(err, git.ErrTooEarly):
		return query.Errorf(query.BadRevision, "%s", failure.Message).Try(failure.Fix)
	case errors.Is(err, git.ErrOutside):
		return query.Errorf(query.BadPath, "%s", failure.Message)
	default:
		return query.Errorf(query.GitFailed, "%s", failure.Message).Try(failure.Fix)
	}
}
