package footprint

import (
	"context"
	"sync"
	"weak"

	"github.com/spectool/spectool/core/internal/git"
)

// gitLog is a project's commits as of one HEAD. It does not change.
type gitLog struct {
	head    string
	commits []git.Commit
	// gap is as in [History].
	gap string
}

func (l *gitLog) isSame(other *gitLog) bool {
	return other != nil && l.head == other.head && l.gap == other.gap && len(l.commits) == len(other.commits)
}

// wholeLogs leads from a project's root to its latest log with no gap, for as long as a kept graph holds that.
var wholeLogs sync.Map

// readLog never fails, since a footprint can do without history.
func readLog(ctx context.Context, root string, confine []string) *gitLog {
	repository, err := git.Open(ctx, root)
	switch {
	case err != nil:
		return &gitLog{gap: err.Error()}
	case len(confine) > 0 && repository.LeadsOutside(confine):
		return &gitLog{gap: "the repository lies outside the folders that may be read"}
	case repository.Head == "":
		return &gitLog{gap: "the repository has no commits"}
	}
	stored, _ := wholeLogs.Load(root)
	pointer, _ := stored.(weak.Pointer[gitLog])
	if earlier := pointer.Value(); earlier != nil && earlier.head == repository.Head {
		return earlier
	}
	log := &gitLog{head: repository.Head}
	switch log.commits, err = repository.Log(ctx, repository.Head, git.MaxCommits); {
	case err != nil:
		log.gap = err.Error()
	case repository.Shallow && len(log.commits) < git.MaxCommits:
		log.gap = "the clone is shallow"
	default: // A history with a gap can grow under the same HEAD.
		wholeLogs.Store(root, weak.Make(log))
	}
	return log
}
