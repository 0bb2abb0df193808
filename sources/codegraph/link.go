package codegraph

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/area"
)

const (
	// externalPrefix tells a package from a file of the same name.
	externalPrefix = "external:"
	// An inherits line names only classes. Where that is not enough, our maps
	// write "Name in path" or "Name (external)".
	inFile     = " in "
	isExternal = " (external)"
)

// link turns the edge lines into edges between nodes.
func (m *codeMap) link(ctx context.Context) (*sdk.LoadReply, error) {
	for _, line := range m.imports {
		m.addFile(line.from)
	}
	paths := make([]string, m.fileCount)
	for index := range paths {
		paths[index] = m.reply.Nodes[index].ID
	}
	if len(paths) > 0 {
		root := area.CommonRoot(slices.Min(paths), slices.Max(paths))
		for index, path := range paths {
			m.reply.Nodes[index].Area = area.Of(path, root)
		}
	}
	if m.request.Want == sdk.ContentOutlines {
		return &m.reply, m.stopReason(ctx)
	}
	edges := linker{codeMap: m, resolver: resolver{paths: paths, isFile: m.isFile}, linked: map[[2]int]bool{}}
	for _, line := range m.imports {
		edges.addImports(line)
		if err := m.stopReason(ctx); err != nil {
			return nil, err
		}
	}
	if len(m.inherits) > 0 {
		edges.declarers = declarersOf(m.reply.Nodes[:m.fileCount])
	}
	for _, line := range m.inherits {
		edges.addInheritance(line)
	}
	return &m.reply, m.stopReason(ctx)
}

func (m *codeMap) isFile(path string) bool {
	index, known := m.ids[path]
	return known && index < m.fileCount
}

type linker struct {
	*codeMap
	resolver  resolver
	declarers map[string][]int
	linked    map[[2]int]bool
}

func (l *linker) connect(from, to int, kind sdk.EdgeKind, line int) {
	if pair := [2]int{from, to}; !l.linked[pair] {
		l.linked[pair] = true
		l.reply.Edges = append(l.reply.Edges, sdk.Edge{
			From: l.reply.Nodes[from].ID, To: l.reply.Nodes[to].ID, Kind: kind, File: l.name, Line: line,
		})
	}
}

func (l *linker) addImports(line edgeLine) {
	from := l.ids[line.from]
	// code-graph does not escape the comma in a file's name.
	if !line.grouped || !l.exact && l.isFile(l.pathOf(line.to)) {
		l.addImport(from, line.to, line)
		return
	}
	for target := range strings.SplitSeq(line.to, ",") {
		l.addImport(from, target, line)
	}
}

func (l *linker) addImport(from int, written string, line edgeLine) {
	target := l.pathOf(written)
	if target == "" || len(l.reply.Nodes) > l.request.Limits.Of(sdk.LimitNodes) {
		return
	}
	file := target
	if !l.exact {
		file = l.resolver.resolve(line.from, target, line.grouped)
	}
	if index, known := l.ids[file]; known && index < l.fileCount {
		l.connect(from, index, sdk.Imports, line.line)
		return
	}
	target = strings.TrimSpace(written)
	if l.exact {
		target = strings.TrimPrefix(file, externalPrefix)
	}
	l.connect(from, l.addUnplaced(target, sdk.KindExternal), sdk.Imports, line.line)
}

// addUnplaced adds a node that lies in no listed file.
func (l *linker) addUnplaced(name string, kind sdk.NodeKind) int {
	id := name
	for id == "" || l.isFile(id) {
		id = externalPrefix + id
	}
	return l.add(sdk.Node{ID: id, Kind: kind})
}

// declarersOf lists, for each symbol's name, the files that declare it.
func declarersOf(files []sdk.Node) map[string][]int {
	declarers := map[string][]int{}
	for index := range files {
		for _, symbol := range files[index].Symbols {
			if known := declarers[symbol.Name]; len(known) == 0 || known[len(known)-1] != index {
				declarers[symbol.Name] = append(known, index)
			}
		}
	}
	return declarers
}

// class is one end of an inherits line, and the files that it may lie in.
type class struct {
	name  string
	files []int
}

func (l *linker) classOf(written string) class {
	if !l.exact {
		return class{name: written, files: l.declarers[written]}
	}
	if name, ok := strings.CutSuffix(written, isExternal); ok && !strings.Contains(name, " ") {
		return class{name: unescape(name)}
	}
	name, path, _ := strings.Cut(written, inFile)
	if path = unescape(path); l.isFile(path) {
		return class{name: unescape(name), files: []int{l.ids[path]}}
	}
	return class{name: unescape(name), files: l.declarers[unescape(name)]}
}

func (l *linker) addInheritance(line edgeLine) {
	child := l.classOf(line.from)
	parent := l.classOf(line.to)
	if len(child.files) > 1 || len(parent.files) > 1 {
		l.narrow(&child, &parent)
	}
	if !l.exact && child.name == parent.name && len(parent.files) == 1 && parent.files[0] == child.files[0] {
		// A class cannot extend itself, so this is a library's class of the same name.
		parent.files = nil
	}
	from := l.addClass(child, sdk.KindSymbol, line.line)
	l.connect(from, l.addClass(parent, sdk.KindExternal, line.line), sdk.Inherits, line.line)
}

// narrow keeps the one pair of files, if there is just one, where the child's
// declares or imports the parent.
func (l *linker) narrow(child, parent *class) {
	const mostPairs = 1024
	if len(child.files)*len(parent.files) > mostPairs {
		return
	}
	var pairs [][2]int
	for _, childFile := range child.files {
		for _, parentFile := range parent.files {
			imports := l.linked[[2]int{childFile, parentFile}]
			if childFile == parentFile && child.name != parent.name || childFile != parentFile && imports {
				pairs = append(pairs, [2]int{childFile, parentFile})
			}
		}
	}
	if len(pairs) == 1 {
		child.files = pairs[0][:1]
		parent.files = pairs[0][1:]
	}
}

func (l *linker) addClass(end class, ifUndeclared sdk.NodeKind, line int) int {
	switch len(end.files) {
	case 0:
		return l.addUnplaced(end.name, ifUndeclared)
	case 1:
		file := &l.reply.Nodes[end.files[0]]
		return l.add(sdk.Node{ID: file.ID + ":" + end.name, Kind: sdk.KindSymbol, Title: end.name, File: file.File, Area: file.Area})
	default:
		l.report(sdk.SeverityNote, codeAmbiguousClass, line, end.name,
			fmt.Sprintf("%d files declare %s, and the map does not say which is meant", len(end.files), end.name))
		return l.addUnplaced(end.name, sdk.KindSymbol)
	}
}
