package footprint

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// project holds one project's files, work and commits, indexed for estimates.
// It does not change once it is built.
type project struct {
	graph *core.Graph
	// qualifier leads the project's ids in a workspace.
	qualifier string

	// files starts with the source files, of which there are sources.
	files   []file
	sources int
	byPath  map[string]fileID
	// folders maps a folder to the source files directly in it.
	folders map[string][]fileID

	work []*work
	// specs counts the work that is no task of another.
	specs    int
	byVertex map[core.Vertex]*work
	// owners maps a file or folder that holds the text of one spec alone to its work.
	owners map[string]*work
	// shared maps a file that holds the text of several specs to all the work in it.
	shared map[string][]core.Vertex
	names  specNames

	commits []commit
	words   vocabulary
	search  searchIndexes
	// usualScores are those of each source file for work of which nothing is known.
	usualScores []float32
}

type fileID int32

type file struct {
	path string
	// isStored says that it comes from a map, which does not change when the file does.
	isStored bool
	// node is nil but for a source file.
	node *sdk.Node
	// neighbors are the source files that it imports or that import it.
	neighbors  []fileID
	pathShares []term
	// words counts its different words.
	words int
	// twins are its tests by name, what it tests, and its copies in other folders.
	twins []fileID
	// commits are those that changed it, newest first, sweeping ones aside.
	commits []int32
	// namedBy counts the specs that declare or name it.
	namedBy int
	// usual is the evidence that is the same for every spec.
	usual evidence
}

// work is a spec or a task. Its evidence includes that of its tasks.
type work struct {
	vertex core.Vertex
	node   *sdk.Node
	// spec is the spec that a task belongs to, or the work itself.
	spec *work
	// parts is the work and its tasks at any depth.
	parts         []*work
	hasChildSpecs bool

	reading
	commits []attribution
	// changed is the share that each file has in its commits.
	changed []share
	// lastEdit is the index of the newest commit that changed its text, or -1.
	lastEdit int
}

// share is a weight from 0 to 1 for a file, and the commit or other thing that gave it.
type share struct {
	file    fileID
	weight  float32
	witness int32
}

func newProject(graph *core.Graph, vertices []core.Vertex, history History) *project {
	p := &project{graph: graph, byPath: map[string]fileID{}, byVertex: map[core.Vertex]*work{}, words: newVocabulary()}
	if part := graph.Origin(vertices[0]); part.Qualified {
		p.qualifier = part.Project + ":"
	}
	p.addSourceFiles(vertices, history.Unscanned)
	p.addWork(vertices)
	p.addOwners()
	live := p.addCommits(history.Commits)
	// Reading the specs adds to the files and the words, and takes about as long as all of this.
	sources := p.files[:p.sources]
	code := ahead(func() *codeTerms {
		p.attribute(history.Commits)
		return newCodeTerms(sources, p.commits, history.Read)
	})
	p.read(live)
	p.buildSearch(code())
	p.addUsualEvidence()
	return p
}

func (p *project) isSource(f fileID) bool { return int(f) < p.sources }

func (p *project) intern(path string) fileID {
	f, known := p.byPath[path]
	if !known {
		f = fileID(len(p.files))
		p.files, p.byPath[path] = append(p.files, file{path: path}), f
	}
	return f
}

// codeExtensions are those of programming languages. The graph also has the styles, data and pictures that code imports.
var codeExtensions = strings.Fields(`.js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro .py .pyi .go .rs .java .kt .kts .scala
	.groovy .cs .fs .swift .m .mm .c .h .cc .cpp .cxx .hh .hpp .rb .php .dart .ex .exs .erl .hs .ml .clj .cljs .lua .zig .nim .jl .r .pl .sol`)

func isCode(file string) bool {
	return slices.Contains(codeExtensions, strings.ToLower(path.Ext(file)))
}

func (p *project) addSourceFiles(vertices []core.Vertex, unscanned []string) {
	byVertex, isScanned := map[core.Vertex]fileID{}, Scanned(p.graph)
	var sources []core.Vertex
	for _, v := range vertices {
		node := p.graph.Node(v)
		if _, repeated := p.byPath[node.ID]; isScanned(v) && !repeated && (isCode(node.ID) || len(node.Symbols) > 0) {
			f := p.intern(node.ID)
			p.files[f].isStored = p.graph.Origin(v).Freshness == sdk.Stored
			p.files[f].node, byVertex[v], sources = node, f, append(sources, v)
		}
	}
	for _, file := range unscanned {
		f := p.intern(file)
		p.files[f].node = cmp.Or(p.files[f].node, &sdk.Node{})
	}
	p.sources, p.folders = len(p.files), map[string][]fileID{}
	for f, source := range p.files {
		p.folders[path.Dir(source.path)] = append(p.folders[path.Dir(source.path)], fileID(f))
	}
	for from, v := range sources {
		for _, arc := range p.graph.Out(v) {
			if to, isSource := byVertex[arc.To]; isSource && core.Dependencies(arc) {
				p.files[from].neighbors, p.files[to].neighbors = append(p.files[from].neighbors, to), append(p.files[to].neighbors, fileID(from))
			}
		}
	}
	p.addTwins()
}

func (p *project) addTwins() {
	const maxTwins = 5
	bySubject := map[string][]fileID{}
	for f := range fileID(p.sources) {
		subject := testSubject(p.files[f].path)
		bySubject[subject] = append(bySubject[subject], f)
	}
	for _, group := range bySubject {
		for _, f := range group {
			folder := ""
			if len(group) > maxTwins {
				folder = path.Dir(p.files[f].path)
			}
			for _, other := range group[:min(len(group), 200)] {
				if other != f && (folder == "" || path.Dir(p.files[other].path) == folder) {
					p.files[f].twins = append(p.files[f].twins, other)
				}
			}
		}
	}
}

// stem returns a file's name up to its first dot.
func stem(file string) string {
	name := path.Base(file)
	if dot := strings.IndexByte(name[1:], '.'); dot >= 0 {
		return name[:dot+1]
	}
	return name
}

// testSubject returns the same word for a file and for a test that is named after it.
func testSubject(file string) string {
	name := strings.TrimPrefix(stem(file), "test_")
	for _, suffix := range []string{"_test", "_tests", "_spec", "Test", "Tests"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", ""))
}

func (p *project) addWork(vertices []core.Vertex) {
	for _, v := range vertices {
		if node := p.graph.Node(v); node.Kind.IsWork() {
			w := &work{vertex: v, node: node, lastEdit: -1}
			w.spec, w.parts = w, []*work{w}
			p.work, p.byVertex[v] = append(p.work, w), w
		}
	}
	const deepest = 8 // This also ends a cycle of parents.
	for _, w := range p.work {
		if parent := p.parent(w); parent != nil && w.node.Kind == sdk.KindSpec {
			parent.hasChildSpecs = true
		}
		for range deepest {
			parent := p.parent(w.spec)
			if w.spec.node.Kind != sdk.KindTask || parent == nil || parent == w {
				break
			}
			w.spec, parent.parts = parent, append(parent.parts, w)
		}
		if w.spec == w {
			p.specs++
		}
	}
}

func (p *project) parent(w *work) *work {
	for _, arc := range p.graph.Out(w.vertex) {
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

// addOwners leaves nil for a file that several specs share.
func (p *project) addOwners() {
	p.owners = map[string]*work{}
	claim := func(place string, w *work) {
		switch other, taken := p.owners[place]; {
		case !taken:
			p.owners[place] = w
		case other != nil && other.spec != w.spec:
			p.owners[place] = nil
		case other != nil && other != w:
			p.owners[place] = w.spec
		}
	}
	for _, w := range p.work {
		for _, file := range textFiles(w.node) {
			claim(file, w)
		}
		if folder := path.Dir(w.node.File); w.spec == w && strings.HasSuffix(path.Base(folder), path.Base(w.node.ID)) {
			claim(folder, w)
		}
	}
	p.shared = map[string][]core.Vertex{}
	for _, w := range p.work {
		for _, file := range textFiles(w.node) {
			if p.owners[file] == nil {
				p.shared[file] = append(p.shared[file], w.vertex)
			}
		}
	}
}

// owner returns the work whose text or folder a path is, or nil.
func (p *project) owner(file string) *work {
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
