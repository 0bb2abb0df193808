// Package footprint ranks the source files that a piece of work has changed or will change, from
// its text, the code and git's history. docs/footprints.md gives the method and how well it does.
//
// A spec, a task or any other text is a request (reading.go). Each source file gets a value for each
// signal (signals.go), and a linear model turns those into a probability (estimate.go, weights.go).
package footprint

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/memo"
	"github.com/spectool/spectool/core/query"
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
	// Symbols are the few declarations that match the text best, best first.
	Symbols []Symbol
}

// Symbol is a declaration, as answers give it.
type Symbol struct {
	Name string `json:"name"`
	// Kind is function, method, class or the like.
	Kind string `json:"kind"`
	Line int    `json:"line"`
	// Owner is the type of a method.
	Owner string `json:"owner,omitzero"`
}

// String gives the name and the line, as in "Cart.total:12".
func (s Symbol) String() string {
	return strings.TrimPrefix(s.Owner+"."+s.Name, ".") + ":" + strconv.Itoa(s.Line)
}

// Footprint is the files that some work has changed or will change. Each list is best first.
type Footprint struct {
	// Files are the source files other than tests.
	Files []File
	Tests []File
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
	Attribution *attribution.Index

	graph *core.Graph
	// projects gives each project with the mentions of its work, and bare without them.
	projects, bare map[string]func() *project
}

// projectKey names what is kept of a project with a graph.
type projectKey struct {
	name         string
	withMentions bool
}

// New takes each project's files by the project's name. Without them, only the graph and the history are used.
func New(layout *query.Layout, graph *core.Graph, history *attribution.Index, trees map[string]Tree) *Index {
	lazily := func(key projectKey) func() *project {
		return sync.OnceValue(func() *project {
			kept, _ := memo.Latest(layout, graph, key, history, func(inputs *memo.Inputs) (*project, error) {
				p := newProject(graph, history.Project(key.name), trees[key.name])
				if key.withMentions {
					p.readMentions()
				}
				p.addDocuments(layout.KeepsGraphs)
				p.addInputs(layout, key.name, inputs)
				return p, nil
			})
			own := *kept
			own.tree = cmp.Or(trees[key.name], kept.tree)
			return &own
		})
	}
	index := &Index{Attribution: history, graph: graph, projects: map[string]func() *project{}, bare: map[string]func() *project{}}
	for _, name := range history.Projects() {
		index.projects[name] = lazily(projectKey{name, true})
		index.bare[name] = lazily(projectKey{name, false})
	}
	return index
}

// request returns nil for a vertex that is no spec or task.
func (x *Index) request(v core.Vertex) (*project, *request) {
	p := x.projects[x.graph.Origin(v).Project]()
	return p, p.byVertex[v]
}

// Notes returns a sentence for each history that is missing or partial, for an answer to pass on.
func (x *Index) Notes() []string { return x.Attribution.Notes() }

// Spec returns the spec that a task is part of, or else the vertex itself.
func (x *Index) Spec(v core.Vertex) core.Vertex {
	if w := x.Attribution.Work(v); w != nil {
		return w.Spec.Vertex
	}
	return v
}

// Owners returns the work whose text is in a project's file. For a file that
// several specs share, that is all of them. A source file has none.
func (x *Index) Owners(project, file string) []core.Vertex {
	build := x.projects[project]
	if build == nil {
		return nil
	}
	p := build()
	if f, known := p.byPath[file]; known && p.isSource(f) {
		return nil
	}
	return p.history.Owners(file)
}

// IsCommonplace reports whether a path is one that any work may name, such as a changelog.
func (x *Index) IsCommonplace(v core.Vertex) bool {
	p := x.projects[x.graph.Origin(v).Project]()
	f, known := p.byPath[x.graph.Node(v).ID]
	return known && p.isCommonplace(f)
}

// Of returns the footprint of a spec or task, with at most limit files in each list, or with 0 all
// that are worth listing. A spec includes its tasks. Unless graphs are kept, each call reads every source file.
func (x *Index) Of(v core.Vertex, limit int) Footprint {
	p, r := x.request(v)
	if r == nil {
		return Footprint{}
	}
	return p.estimateClosely(r).footprint(limit)
}

// Files is [Index.Of] with the tests among the other files.
func (x *Index) Files(v core.Vertex, limit int) []File {
	p, r := x.request(v)
	if r == nil {
		return nil
	}
	return p.estimateClosely(r).listed(limit, anyFile)
}

// OtherFiles returns what a spec or task declares or names that is not a source
// file, such as a document or a file that is yet to be written.
func (x *Index) OtherFiles(v core.Vertex) []File {
	p, r := x.request(v)
	if r == nil {
		return nil
	}
	e := &estimate{project: p, request: r}
	var files []File
	for _, one := range r.mentions {
		if !p.isSource(one.file) && one.isStated() {
			files = append(files, e.describe(one.file))
		}
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.ID, b.ID)) })
	return files
}

// Commits returns the commits that were made for a spec or task, newest first.
func (x *Index) Commits(v core.Vertex) []Commit {
	w := x.Attribution.Work(v)
	if w == nil {
		return nil
	}
	var commits []Commit
	for _, link := range w.Links {
		if link.Kind >= attribution.Edited {
			commits = append(commits, Commit{link.Commit.ID, link.Commit.Time, link.Commit.Subject})
		}
	}
	return commits
}

func rounded(score float64) float64 { return max(0.01, math.Round(score*100)/100) }

func sqrt(x float32) float32  { return float32(math.Sqrt(float64(x))) }
func log1p(x float32) float32 { return float32(math.Log1p(float64(x))) }
func exp(x float32) float32   { return float32(math.Exp(float64(x))) }

func oneIf(holds bool) float32 { return float32(list.OneIf(holds)) }
