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
	need.Content |= Content
	graph, err := session.Load(ctx, need)
	if err != nil {
		return nil, nil, err
	}
	index, err := Open(ctx, graph, &session.Layout)
	return graph, index, err
}

// kept is the index that was last made for a graph, and what it was made from.
type kept struct {
	sync.Mutex
	index *Index
	logs  map[string]projectLog
}

type keptKey struct{}

// projectLog is a project's history as of one HEAD.
type projectLog struct {
	History
	head string
	// absent are the source files that its commits changed and the graph lacks, whether or not they exist.
	absent []string
	// stamps has the size and time of each that does, since nothing else watches them.
	stamps string
}

// Open returns the index for a graph. While the graph is kept, it reads no
// commits and builds nothing again until a HEAD moves.
func Open(ctx context.Context, graph *core.Graph, layout *query.Layout) (*Index, error) {
	last, _ := core.Memo(graph, keptKey{}, func() (*kept, error) { return &kept{}, nil })
	last.Lock()
	defer last.Unlock()
	logs, histories, isSame := map[string]projectLog{}, map[string]History{}, last.index != nil
	for _, project := range layout.Projects {
		earlier := last.logs[project.Name]
		log := readLog(ctx, project.Root, layout.Confine, earlier)
		if log.absent == nil {
			log.absent = absentSources(graph, project.Name, log.Commits)
		}
		log.Unscanned, log.stamps = existing(project.Root, log.absent)
		log.Read = sourceReader(layout.Reader(project.Root))
		logs[project.Name], histories[project.Name] = log, log.History
		isSame = isSame && log.head == earlier.head && log.Gap == earlier.Gap && len(log.Commits) == len(earlier.Commits) &&
			log.stamps == earlier.stamps
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !isSame {
		last.index, last.logs = New(graph, histories), logs
	}
	return last.index, nil
}

// readLog never fails, since a footprint can do without history.
func readLog(ctx context.Context, root string, confine []string, earlier projectLog) (log projectLog) {
	repository, err := git.Open(ctx, root)
	switch {
	case err != nil:
		log.Gap = err.Error()
	case len(confine) > 0 && repository.LeadsOutside(confine):
		log.Gap = "the repository lies outside the folders that may be read"
	case repository.Head == "":
		log.Gap = "the repository has no commits"
	case repository.Head == earlier.head && earlier.Gap == "": // A history with a gap can grow under the same HEAD.
		return earlier
	default:
		log.head = repository.Head
		if log.Commits, err = repository.Log(ctx, repository.Head, git.MaxCommits); err != nil {
			log.Gap = err.Error()
		} else if repository.Shallow && len(log.Commits) < git.MaxCommits {
			log.Gap = "the clone is shallow"
		}
	}
	return log
}

// absentSources passes over the largest commits, which bring in whole trees of other people's code.
func absentSources(graph *core.Graph, project string, commits []git.Commit) []string {
	seen, absent, isScanned := map[string]bool{}, []string{}, Scanned(graph)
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
			if seen[change.Path] = true; isCode(change.Path) {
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
