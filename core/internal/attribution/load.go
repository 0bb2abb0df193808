package attribution

import (
	"context"
	"sync"
	"weak"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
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

// latest is the index that was last made for a graph, and the logs that it was made from.
type latest struct {
	sync.Mutex
	index *Index
	logs  map[string]*gitLog
}

type latestKey struct{}

// Index waits for git, and returns the index for a graph. While the graph is kept, it is the same index until a HEAD moves.
func (l *Loader) Index(ctx context.Context, graph *core.Graph) (*Index, error) {
	l.reading.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	last, _ := core.Memo(graph, latestKey{}, func() (*latest, error) { return &latest{}, nil })
	last.Lock()
	defer last.Unlock()
	logs := map[string]*gitLog{}
	histories := map[string]History{}
	isSame := last.index != nil
	for at, project := range l.layout.Projects {
		logs[project.Name] = l.logs[at]
		histories[project.Name] = l.logs[at].History
		isSame = isSame && l.logs[at].isSame(last.logs[project.Name])
	}
	last.logs = logs
	if !isSame {
		last.index = New(graph, histories)
	}
	return last.index, nil
}

// gitLog is a project's history as of one HEAD. It does not change.
type gitLog struct {
	History
	head string
}

func (l *gitLog) isSame(other *gitLog) bool {
	return other != nil && l.head == other.head && l.Gap == other.Gap && len(l.Commits) == len(other.Commits)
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
	log := &gitLog{head: repository.Head}
	log.Commits, err = repository.Log(ctx, repository.Head, git.MaxCommits)
	switch {
	case err != nil:
		log.Gap = err.Error()
	case repository.Shallow && len(log.Commits) < git.MaxCommits:
		log.Gap = "the clone is shallow"
	default: // A history with a gap is not kept, since it can grow under the same HEAD.
		wholeLogs.Store(root, weak.Make(log))
	}
	return log
}
