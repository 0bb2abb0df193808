package attribution

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/git"
	"github.com/spectool/spectool/sdk"
)

// Project is one project's work and commits. It does not change once it is built.
type Project struct {
	// Vertices are all that it has in the graph.
	Vertices []core.Vertex
	Work     []*Work
	// Commits are newest first, and include merges.
	Commits []*Commit
	// Paths are the files that the commits changed and did not leave deleted, apart from the text of specs.
	Paths []string

	byVertex map[core.Vertex]*Work
	// owners maps a file or folder that holds the text of one spec to its work, and one that several specs share to nil.
	owners map[string]*Work
	// shared maps a file that several specs share to all the work in it.
	shared map[string][]core.Vertex
	names  names
}

// Work is a spec or a task.
type Work struct {
	Vertex  core.Vertex
	Node    *sdk.Node
	Project *Project
	// Spec is the spec that a task belongs to, or the work itself.
	Spec *Work
	// Parts is the work and its tasks at any depth.
	Parts         []*Work
	HasChildSpecs bool
	// Links has the commits that were made for it, newest first. A spec's include those of its tasks.
	Links []Link
	// Edits are the commits that changed its text or its folder, newest first. There are none for work in a file that specs share.
	Edits []*Commit
}

// IsSpec reports whether the work is no task of another.
func (w *Work) IsSpec() bool { return w.Spec == w }

func newProject(graph *core.Graph, vertices []core.Vertex, log []git.Commit) *Project {
	p := &Project{Vertices: vertices, byVertex: map[core.Vertex]*Work{}}
	p.addWork(graph)
	p.addOwners()
	p.names = newNames(p.Work)
	p.addCommits(log)
	p.link()
	return p
}

func (p *Project) addWork(graph *core.Graph) {
	for _, v := range p.Vertices {
		if node := graph.Node(v); node.Kind.IsWork() {
			w := &Work{Vertex: v, Node: node, Project: p}
			w.Spec = w
			w.Parts = []*Work{w}
			p.Work = append(p.Work, w)
			p.byVertex[v] = w
		}
	}
	const deepest = 8 // This also ends a cycle of parents.
	for _, w := range p.Work {
		if parent := p.parent(graph, w); parent != nil && w.Node.Kind == sdk.KindSpec {
			parent.HasChildSpecs = true
		}
		for range deepest {
			parent := p.parent(graph, w.Spec)
			if w.Spec.Node.Kind != sdk.KindTask || parent == nil || parent == w {
				break
			}
			w.Spec = parent
			parent.Parts = append(parent.Parts, w)
		}
	}
}

func (p *Project) parent(graph *core.Graph, w *Work) *Work {
	for _, arc := range graph.Out(w.Vertex) {
		if parent := p.byVertex[arc.To]; parent != nil && arc.Edge.Role == sdk.RoleHierarchy {
			return parent
		}
	}
	return nil
}

// textFiles returns the files that hold a node's text.
func textFiles(node *sdk.Node) []string {
	files := []string{node.File}
	for _, passage := range node.Body {
		if !slices.Contains(files, passage.File) {
			files = append(files, passage.File)
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return file == "" })
}

func (p *Project) addOwners() {
	p.owners = map[string]*Work{}
	claim := func(place string, w *Work) {
		switch other, taken := p.owners[place]; {
		case !taken:
			p.owners[place] = w
		case other != nil && other.Spec != w.Spec:
			p.owners[place] = nil
		case other != nil && other != w:
			p.owners[place] = w.Spec
		}
	}
	for _, w := range p.Work {
		for _, file := range textFiles(w.Node) {
			claim(file, w)
		}
		if folder := path.Dir(w.Node.File); w.IsSpec() && strings.HasSuffix(path.Base(folder), path.Base(w.Node.ID)) {
			claim(folder, w)
		}
	}
	p.shared = map[string][]core.Vertex{}
	for _, w := range p.Work {
		for _, file := range textFiles(w.Node) {
			if p.owners[file] == nil {
				p.shared[file] = append(p.shared[file], w.Vertex)
			}
		}
	}
}

// owner returns the work whose text or folder a path is, or nil.
func (p *Project) owner(file string) *Work {
	for place := file; ; {
		if w, claimed := p.owners[place]; claimed {
			return w
		}
		slash := strings.LastIndexByte(place, '/')
		if slash < 0 {
			return nil
		}
		place = place[:slash]
	}
}

// Owners returns the work whose text or folder a path is. For a file that several specs share, that is all the work in it.
func (p *Project) Owners(file string) []core.Vertex {
	if w := p.owner(file); w != nil {
		return []core.Vertex{w.Vertex}
	}
	return p.shared[file]
}
