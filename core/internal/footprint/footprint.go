// Package footprint joins specs to code: it finds the files that a spec has
// touched or will touch, from the graph and from git's history.
// docs/footprints.md gives the method and how well it does.
package footprint

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// Content is what the graph should be loaded with. [Tests] also needs [sdk.ContentUses].
const Content = sdk.ContentSpecs | sdk.ContentTasks | sdk.ContentBodies | sdk.ContentProgress |
	sdk.ContentMentions | sdk.ContentCode | sdk.ContentOutlines

// Basis is the kind of evidence that ties a file to a spec.
type Basis string

// The bases.
const (
	// Edited means that the change is to the spec's own text.
	Edited Basis = "edited"
	// Declared means that a field of the spec lists the file.
	Declared Basis = "declared"
	// Named means that its text names the file, or a symbol that only the file has.
	Named Basis = "named"
	// Committed means that a commit for the spec changed the file.
	Committed Basis = "committed"
	// Predicted is all weaker evidence.
	Predicted Basis = "predicted"
)

// File is a file of a footprint.
type File struct {
	// ID is its id in the graph, or would be if it were there.
	ID    string
	Basis Basis
	// Score estimates the chance that the work changes the file, from 0.01 to 1.
	Score float64
	// Reason is a lower-case clause. It may quote a commit, so it is untrusted text.
	Reason string
}

// Commit is a commit that was made for a spec.
type Commit struct {
	ID   string
	Time time.Time
	// Subject is untrusted text.
	Subject string
}

// Index answers for one graph and one history. It does its work when first
// asked, and is safe for concurrent use.
type Index struct {
	graph     *core.Graph
	histories map[string]History
	projects  map[string]func() *project
}

// New takes each project's history by the project's name, as in [core.Part].
func New(graph *core.Graph, histories map[string]History) *Index {
	members := map[string][]core.Vertex{}
	for v := range graph.Len() {
		name := graph.Origin(v).Project
		members[name] = append(members[name], v)
	}
	index := &Index{graph: graph, histories: histories, projects: map[string]func() *project{}}
	for name, vertices := range members {
		index.projects[name] = sync.OnceValue(func() *project { return newProject(graph, vertices, histories[name]) })
	}
	return index
}

// work returns nil for a vertex that is no spec or task.
func (x *Index) work(v core.Vertex) (*project, *work) {
	p := x.projects[x.graph.Origin(v).Project]()
	return p, p.byVertex[v]
}

// Spec returns the spec that a task is part of, or else the vertex itself.
func (x *Index) Spec(v core.Vertex) core.Vertex {
	if _, w := x.work(v); w != nil {
		return w.spec.vertex
	}
	return v
}

// IsCommonplace reports whether a path is one that any work may name, such as a changelog.
func (x *Index) IsCommonplace(v core.Vertex) bool {
	p := x.projects[x.graph.Origin(v).Project]()
	f, known := p.byPath[x.graph.Node(v).ID]
	return known && p.isCommonplace(f)
}

// Files returns the source files of a spec or task, best first: at most limit,
// or with 0 all that are worth listing. A spec includes its tasks.
func (x *Index) Files(v core.Vertex, limit int) []File {
	p, w := x.work(v)
	if w == nil {
		return nil
	}
	found := p.estimate(w)
	var files []File
	for _, f := range found.ranked(limit) {
		files = append(files, found.describe(f))
	}
	return files
}

// OtherFiles returns what a spec or task declares or names that is not a source
// file, such as a document or a file that is yet to be written.
func (x *Index) OtherFiles(v core.Vertex) []File {
	p, w := x.work(v)
	if w == nil {
		return nil
	}
	found := &estimate{project: p, work: w}
	var files []File
	for _, one := range w.mentions {
		if !p.isSource(one.file) && one.stated() {
			files = append(files, found.describe(one.file))
		}
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.ID, b.ID)) })
	return files
}

// Commits returns the commits that were made for a spec or task, newest first.
func (x *Index) Commits(v core.Vertex) []Commit {
	p, w := x.work(v)
	if w == nil {
		return nil
	}
	var commits []Commit
	for _, one := range w.commits {
		if c := &p.commits[one.commit]; one.tie >= tieEdits {
			commits = append(commits, Commit{c.ID, c.Time, c.Subject})
		}
	}
	return commits
}

func rounded(score float64) float64 { return max(0.01, math.Round(score*100)/100) }
