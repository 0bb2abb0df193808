// Package attribution ties a project's commits and files to the specs and tasks that they belong to.
// It needs only the specs and git's log. docs/footprints.md gives its rules.
package attribution

import (
	"maps"
	"slices"
	"sync"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
)

// History is what git knows of one project.
type History struct {
	// Commits are newest first, and at most [git.MaxCommits].
	Commits []git.Commit
	// Gap says why some or all of the history is missing, as in "the clone is
	// shallow". It is empty if all was read that was asked for.
	Gap string
}

// Index answers for one graph and its projects' histories. It does its work when first asked, and is safe for concurrent use.
type Index struct {
	graph     *core.Graph
	histories map[string]History
	projects  map[string]func() *Project
	// logs keeps the histories in [wholeLogs] for other graphs.
	logs []*gitLog
}

// New takes each project's history by the project's name, as in [core.Part].
func New(graph *core.Graph, histories map[string]History) *Index {
	members := map[string][]core.Vertex{}
	for v := range graph.Len() {
		name := graph.Origin(v).Project
		members[name] = append(members[name], v)
	}
	index := &Index{graph: graph, histories: histories, projects: map[string]func() *Project{}}
	for name, vertices := range members {
		index.projects[name] = sync.OnceValue(func() *Project { return newProject(graph, vertices, histories[name].Commits) })
	}
	return index
}

// Projects returns the names of the projects that have anything in the graph, sorted.
func (x *Index) Projects() []string { return slices.Sorted(maps.Keys(x.projects)) }

// Project returns nil for a project that has nothing in the graph.
func (x *Index) Project(name string) *Project {
	if build := x.projects[name]; build != nil {
		return build()
	}
	return nil
}

// Work returns nil for a vertex that is no spec or task.
func (x *Index) Work(v core.Vertex) *Work { return x.Project(x.graph.Origin(v).Project).byVertex[v] }

// Notes returns a sentence for each history that is missing or partial, for an answer to pass on.
func (x *Index) Notes() []string {
	var notes []string
	for _, name := range slices.Sorted(maps.Keys(x.histories)) {
		history := x.histories[name]
		if history.Gap == "" {
			continue
		}
		note := "Only part of the git history was used, because " + history.Gap + "."
		if len(history.Commits) == 0 {
			note = "No git history was used, because " + history.Gap + "."
		}
		if len(x.histories) > 1 {
			note = name + ": " + note
		}
		notes = append(notes, note)
	}
	return notes
}
