package footprint

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/attribution"
	"github.com/spectool/spectool/core/internal/memo"
	"github.com/spectool/spectool/core/internal/sourcefile"
	"github.com/spectool/spectool/core/internal/textindex"
	"github.com/spectool/spectool/core/query"
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sdk/parallel"
)

// project holds one project's files, work and commits, numbered for estimates.
// It does not change once its mentions are read.
type project struct {
	graph   *core.Graph
	history *attribution.Project
	tree    Tree
	// qualifier leads the project's ids in a workspace.
	qualifier string

	// files starts with the source files, of which there are sourceCount.
	files       []file
	sourceCount int
	byPath      map[string]fileID
	names       *nameTable

	// work has the request of each spec and task, in the order of [attribution.Project.Work].
	work      []*request
	byVertex  map[core.Vertex]*request
	specCount int
	// commits are those that changed source files, newest first, without the sweeping ones.
	commits []commit

	documents documents
}

type fileID int32

type file struct {
	path string
	// node is nil but for a source file.
	node *sdk.Node
	// neighbors are the source files that it imports or that import it.
	neighbors []fileID
	// namesakes are the tests that are named after it, the file that it is named after, and its copies in other folders.
	namesakes []fileID
	// commits are the indexes of those that changed it, newest first.
	commits []int32
	// namedBy counts the specs that declare or name it.
	namedBy int
}

type commit struct {
	*attribution.Commit
	sources []fileID
	// weight is how much it says of each of its files: 1 for up to four, and less for more.
	weight float32
}

// change is a file that a commit for some work changed. Its weight, from 0 to 1, is how surely that was for the work.
type change struct {
	file   fileID
	weight float32
	commit *attribution.Commit
}

func newProject(graph *core.Graph, history *attribution.Project, tree Tree) *project {
	p := &project{graph: graph, history: history, tree: tree, byPath: map[string]fileID{}, byVertex: map[core.Vertex]*request{}}
	if tree == nil {
		p.tree = emptyTree{}
	}
	if part := graph.Origin(history.Vertices[0]); part.Qualified {
		p.qualifier = part.Project + ":"
	}
	p.addSourceFiles()
	p.addNamesakes()
	p.addCommits()
	p.names = newNameTable(p)
	p.addWork()
	return p
}

// addInputs notes what the project's answers rest on: the text of its source files, and which other code and root files exist.
func (p *project) addInputs(layout *query.Layout, name string, inputs *memo.Inputs) {
	paths := []string{"."}
	for f, one := range p.files {
		if p.isSource(fileID(f)) || sourcefile.IsCode(one.path) {
			paths = append(paths, one.path)
		}
	}
	for _, member := range layout.Projects {
		if member.Name == name {
			inputs.Add(member.Root, paths...)
		}
	}
}

// forText returns a copy that may gain the files which a text names.
func (p *project) forText() *project {
	own := *p
	own.files = slices.Clip(p.files)
	own.byPath = maps.Clone(p.byPath)
	return &own
}

func (p *project) isSource(f fileID) bool { return int(f) < p.sourceCount }
func (p *project) isTest(f fileID) bool   { return p.files[f].node.Test }

func (p *project) intern(path string) fileID {
	f, known := p.byPath[path]
	if !known {
		f = fileID(len(p.files))
		p.files = append(p.files, file{path: path})
		p.byPath[path] = f
	}
	return f
}

// scanned returns a test for the files that a source of code gave. It is false for
// a path that is in the graph only because a spec names it. It is not for concurrent use.
func scanned(graph *core.Graph) func(core.Vertex) bool {
	hasFiles := map[*core.Part]bool{}
	return func(v core.Vertex) bool {
		part := graph.Origin(v)
		if graph.Node(v).Kind != sdk.KindFile || part.Reply == nil {
			return false
		}
		if _, known := hasFiles[part]; !known {
			hasFiles[part] = slices.ContainsFunc(part.Reply.Nodes, func(node sdk.Node) bool { return node.Kind == sdk.KindFile })
		}
		return hasFiles[part]
	}
}

func (p *project) addSourceFiles() {
	isScanned := scanned(p.graph)
	byVertex := map[core.Vertex]fileID{}
	var sources []core.Vertex
	for _, v := range p.history.Vertices {
		node := p.graph.Node(v)
		if _, repeated := p.byPath[node.ID]; isScanned(v) && !repeated && (len(node.Symbols) > 0 || sourcefile.IsCode(node.ID)) {
			byVertex[v] = p.intern(node.ID)
			p.files[byVertex[v]].node = node
			sources = append(sources, v)
		}
	}
	p.addUnscannedFiles()
	p.sourceCount = len(p.files)
	for from, v := range sources {
		for _, arc := range p.graph.Out(v) {
			if to, isSource := byVertex[arc.To]; isSource && core.Dependencies(arc) {
				p.files[from].neighbors = append(p.files[from].neighbors, to)
				p.files[to].neighbors = append(p.files[to].neighbors, fileID(from))
			}
		}
	}
}

// addUnscannedFiles adds the code that commits changed and the scan leaves out, as in a hidden folder or
// another language. It passes over the largest commits, which bring in whole trees of other people's code.
func (p *project) addUnscannedFiles() {
	tried := map[string]bool{}
	for _, c := range p.history.Commits {
		if len(c.Files) > 3*attribution.Sweeping {
			continue
		}
		for _, file := range c.Code {
			if _, known := p.byPath[file]; known || tried[file] {
				continue
			}
			tried[file] = true
			if p.tree.HasFile(file) {
				f := p.intern(file)
				p.files[f].node = &sdk.Node{Test: sourcefile.LooksLikeTest(file)}
			}
		}
	}
}

// addNamesakes keeps within a folder where a name is common, as "index" and "utils" are.
func (p *project) addNamesakes() {
	const fewFiles = 5
	type place struct{ subject, folder string }
	bySubject := map[string][]fileID{}
	for f := range fileID(p.sourceCount) {
		subject := sourcefile.Subject(p.files[f].path)
		bySubject[subject] = append(bySubject[subject], f)
	}
	groups := map[place][]fileID{}
	for subject, files := range bySubject {
		for _, f := range files {
			at := place{subject: subject}
			if len(files) > fewFiles {
				at.folder = path.Dir(p.files[f].path)
			}
			groups[at] = append(groups[at], f)
		}
	}
	for _, group := range groups {
		for _, f := range group {
			p.files[f].namesakes = group
		}
	}
}

// sourcesOf returns the source files that a commit changed and that still exist.
func (p *project) sourcesOf(c *attribution.Commit) []fileID {
	var sources []fileID
	for _, file := range slices.Concat(c.Code, c.Others) {
		if f, known := p.byPath[file]; known && p.isSource(f) {
			sources = append(sources, f)
		}
	}
	return sources
}

func (p *project) addCommits() {
	for _, c := range p.history.Commits {
		sources := p.sourcesOf(c)
		if len(sources) == 0 || len(sources) > attribution.Sweeping {
			continue
		}
		for _, f := range sources {
			p.files[f].commits = append(p.files[f].commits, int32(len(p.commits)))
		}
		p.commits = append(p.commits, commit{c, sources, dilution(len(sources), 4)})
	}
}

// dilution is 1 for up to a usual number of files, and falls with the square root beyond.
func dilution(files, usual int) float32 { return min(1, sqrt(float32(usual)/float32(max(1, files)))) }

// usualFilesOfWork is about how many source files a piece of work changes.
const usualFilesOfWork = 12

func (p *project) addWork() {
	for _, w := range p.history.Work {
		r := newRequest(w.Node.Title + " " + strings.Join(w.Node.Tags, " "))
		r.work = w
		r.changes = p.changesOf(w)
		for _, passage := range passagesOf(w) {
			r.text = append(r.text, textindex.Field{Text: passage.Text, Weight: 1})
		}
		p.work = append(p.work, r)
		p.byVertex[w.Vertex] = r
	}
}

// readMentions finds the files that each spec and task names. A search for a text does without.
func (p *project) readMentions() {
	readings := make([]reading, len(p.work))
	_ = parallel.Each(context.Background(), len(p.work), func(own **reader, i int) {
		if *own == nil {
			*own = newReader(p)
		}
		readings[i] = (*own).readWork(p.work[i].work)
	})
	for i, r := range p.work {
		r.mentions = p.adopt(readings[i])
		if !r.work.IsSpec() {
			continue
		}
		p.specCount++
		for _, one := range r.mentions {
			if one.isStated() {
				p.files[one.file].namedBy++
			}
		}
	}
}

// changesOf returns the files of the commits for some work, sorted by file, each with its surest commit.
func (p *project) changesOf(w *attribution.Work) []change {
	const editedWeight = 0.8 // A commit that only edits the spec is a little less sure than one that names it.
	var changes []change
	for _, link := range w.Links {
		if link.Kind == attribution.Planned {
			continue
		}
		weight := dilution(len(p.sourcesOf(link.Commit)), usualFilesOfWork)
		if link.Kind == attribution.Edited {
			weight *= editedWeight
		}
		for _, files := range [][]string{link.Commit.Code, link.Commit.Others} {
			for _, file := range files[:min(len(files), 5*attribution.Sweeping)] {
				changes = append(changes, change{p.intern(file), weight, link.Commit})
			}
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(b.weight, a.weight)) })
	return slices.CompactFunc(changes, func(a, b change) bool { return a.file == b.file })
}

// changedSources returns those of a request's changes that are to source files.
func (p *project) changedSources(r *request) []change {
	count, _ := slices.BinarySearchFunc(r.changes, fileID(p.sourceCount), compareChange)
	return r.changes[:count]
}

func compareChange(one change, f fileID) int { return cmp.Compare(one.file, f) }

// isCommonplace reports whether a file is no source file, and is one that any work may name or add a line to.
func (p *project) isCommonplace(f fileID) bool {
	const fewSpecs = 4
	const oneIn = 10
	file := &p.files[f]
	switch name := strings.ToUpper(sourcefile.Stem(file.path)); {
	case p.isSource(f):
		return false
	case slices.Contains([]string{"CHANGELOG", "AGENTS", "CLAUDE", "CONTRIBUTING"}, name), name == "README" && path.Dir(file.path) == ".":
		return true
	}
	return file.namedBy > fewSpecs && file.namedBy*oneIn > p.specCount
}
