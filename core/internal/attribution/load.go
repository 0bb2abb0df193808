package attribution

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"weak"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/internal/memo"
	"github.com/spectool/spectool/core/query"
)

// Loader has git read the histories while the caller loads the graph.
type Loader struct {
	layout *query.Layout
	// logs has one for each project, once reading is done.
	logs    []*gitLog
	reading sync.WaitGroup
	cancel  context.CancelFunc
}

// NewLoader starts git. The caller must close it.
func NewLoader(ctx context.Context, layout *query.Layout) *Loader {
	ctx, cancel := context.WithCancel(ctx)
	loader := &Loader{layout: layout, cancel: cancel}
	loader.reading.Go(func() {
		for _, project := range layout.Projects {
			loader.logs = append(loader.logs, readLog(ctx, project.Root, layout.Confine))
		}
	})
	return loader
}

// Close ends git, if it still runs.
func (l *Loader) Close() {
	l.cancel()
	l.reading.Wait()
}

type indexKey struct{}

// Index waits for git, and returns the index for a graph. While the graph is kept, it is the same index until a HEAD moves.
func (l *Loader) Index(ctx context.Context, graph *core.Graph) (*Index, error) {
	l.reading.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	histories := map[string]History{}
	var state strings.Builder
	for at, project := range l.layout.Projects {
		log := l.logs[at]
		histories[project.Name] = log.History
		fmt.Fprintln(&state, log.head, log.Gap, len(log.Commits))
	}
	return memo.Latest(l.layout, graph, indexKey{}, state.String(), func(*memo.Inputs) (*Index, error) {
		index := New(graph, histories)
		index.logs = l.logs
		return index, nil
	})
}

// gitLog is a project's history as of one HEAD. It does not change.
type gitLog struct {
	History
	head string
}

// wholeLogs maps a project's root to its latest log with no gap, for as long as a kept graph holds that log.
var wholeLogs sync.Map

// readLog never fails, since every question can do without history.
func readLog(ctx context.Context, root string, confine []string) *gitLog {
	repository, err := git.Open(ctx, root, confine...)
	switch {
	case err != nil:
		return &gitLog{History: History{Gap: err.Error()}}
	case repository.Head == "":
		return &gitLog{History: History{Gap: "the repository has no commits"}}
	}
	stored, _ := wholeLogs.Load(root)
	pointer, _ := stored.(weak.Pointer[gitLog])
	if earlier := pointer.Value(); earlier != nil && earlier.head == repository.Head {
		return earlier
	}
	log := &gitLog{History: Read(ctx, repository, repository.Head), head: repository.Head}
	if log.Gap == "" { // A history with a gap can grow under the same HEAD.
		wholeLogs.Store(root, weak.Make(log))
	}
	return log
}

// Read returns the history that leads to a commit.
func Read(ctx context.Context, repository *git.Repository, commit string) History {
	commits, err := repository.Log(ctx, commit, git.MaxCommits)
	switch {
	case err != nil:
		return History{Commits: commits, Gap: err.Error()}
	case repository.Shallow && len(commits) < git.MaxCommits:
		return History{Commits: commits, Gap: "the clone is shallow"}
	default:
		return History{Commits: commits}
	}
}
