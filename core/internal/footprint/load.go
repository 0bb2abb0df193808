package footprint

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk/textfile"
)

// Load reads the graph, with [Content] beside what is needed, and each project's history.
func Load(ctx context.Context, session *query.Session, need query.Need) (*core.Graph, *Index, error) {
	loader := NewLoader(ctx, &session.Layout)
	defer loader.Close()
	return loader.Load(ctx, session, need)
}

// Loader has git read the histories while the caller does other work.
type Loader struct {
	layout *query.Layout
	// logs has one for each project.
	logs   []func() *gitLog
	cancel context.CancelFunc
}

// NewLoader starts git. The caller must close it.
func NewLoader(ctx context.Context, layout *query.Layout) *Loader {
	ctx, cancel := context.WithCancel(ctx)
	loader := &Loader{layout: layout, cancel: cancel}
	previous := func() *gitLog { return nil }
	for _, project := range layout.Projects {
		wait := previous // one git at a time, however many the projects
		previous = ahead(func() *gitLog {
			wait()
			return readLog(ctx, project.Root, layout.Confine)
		})
		loader.logs = append(loader.logs, previous)
	}
	return loader
}

// Close ends git, if it still runs.
func (l *Loader) Close() {
	l.cancel()
	for _, wait := range l.logs {
		wait()
	}
}

// Load is [Load] for a caller that had work to do first.
func (l *Loader) Load(ctx context.Context, session *query.Session, need query.Need) (*core.Graph, *Index, error) {
	need.Content |= Content
	graph, err := session.Load(ctx, need)
	if err != nil {
		return nil, nil, err
	}
	index, err := l.Index(ctx, graph)
	return graph, index, err
}

// kept is the index that was last made for a graph, and what it was made from.
type kept struct {
	sync.Mutex
	index *Index
	logs  map[string]projectLog
}

type keptKey struct{}

// projectLog is a project's history, as it bears on one graph.
type projectLog struct {
	*gitLog
	// absent are the source files that its commits changed and the graph lacks, whether or not they exist.
	absent []string
	// stamps has the size and time of each that does, since nothing else watches them.
	stamps string
}

// Index returns the index for a graph. While the graph is kept, no commits are
// read and nothing is built again until a HEAD moves.
func (l *Loader) Index(ctx context.Context, graph *core.Graph) (*Index, error) {
	last, _ := core.Memo(graph, keptKey{}, func() (*kept, error) { return &kept{}, nil })
	last.Lock()
	defer last.Unlock()
	logs, histories, isSame := map[string]projectLog{}, map[string]History{}, last.index != nil
	for at, project := range l.layout.Projects {
		earlier, log := last.logs[project.Name], projectLog{gitLog: l.logs[at]()}
		if log.isSame(earlier.gitLog) {
			log.absent = earlier.absent
		} else {
			log.absent, isSame = absentSources(graph, project.Name, log.commits), false
		}
		history := History{Commits: log.commits, Gap: log.gap, Read: sourceReader(l.layout.Reader(project.Root))}
		history.Unscanned, log.stamps = existing(project.Root, log.absent)
		logs[project.Name], histories[project.Name], isSame = log, history, isSame && log.stamps == earlier.stamps
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	last.logs = logs
	if !isSame {
		last.index = New(graph, histories)
	}
	return last.index, nil
}

// absentSources passes over the largest commits, which bring in whole trees of other people's code.
func absentSources(graph *core.Graph, project string, commits []git.Commit) []string {
	seen, absent, isScanned := map[string]bool{}, []string(nil), Scanned(graph)
	for v := range graph.Len() {
		if graph.Origin(v).Project == project && isScanned(v) {
			seen[graph.Node(v).ID] = true
		}
	}
	for _, commit := range commits {
		for _, change := range commit.Files {
			if len(commit.Files) > 3*sweeping || seen[change.Path] {
				continue
			}
			seen[change.Path] = true
			if isCode(change.Path) {
				absent = append(absent, change.Path)
			}
		}
	}
	slices.Sort(absent)
	return absent
}

// existing returns the paths that are regular files below a folder, and a text that changes when any of them does.
func existing(folder string, paths []string) (files []string, stamps string) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, ""
	}
	defer func() { _ = root.Close() }()
	var text []byte
	for _, path := range paths {
		if info, err := root.Lstat(path); err == nil && info.Mode().IsRegular() {
			files, text = append(files, path), fmt.Appendln(text, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return files, string(text)
}

// sourceReader gives "" for a file that cannot be read, which the scan has already reported.
func sourceReader(reader *textfile.Reader) func(string) string {
	var buffer []byte
	return func(path string) string {
		if buffer == nil {
			buffer = make([]byte, maxReadBytes)
		}
		text, _, _ := reader.Head(path, buffer)
		return string(text)
	}
}
