// Package callers finds where a declaration is used. It follows the names that imports bring in, and
// looks for those names in the text outside comments and strings. It knows no types.
package callers

import (
	"cmp"
	"path"
	"slices"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// Caller is a line that calls a declaration, or uses it in another way.
type Caller struct {
	File core.Vertex
	Line int
	// Symbol is the [Name] of the declaration around the line, or empty at the top of the file.
	Symbol string
}

// Finder answers for one graph, which must have [sdk.ContentOutlines] and [sdk.ContentUses]. It is not for concurrent use.
type Finder struct {
	graph *core.Graph
	read  func(file core.Vertex) ([]byte, error)
	// sources holds the files that were read, until they come to keptBytes.
	sources     map[core.Vertex]*source
	sourceBytes int
	methods     *methodIndex
}

const keptBytes = 64 << 20

// New takes a function that returns a file's text. A file that cannot be read has no callers.
func New(graph *core.Graph, read func(file core.Vertex) ([]byte, error)) *Finder {
	return &Finder{graph: graph, read: read, sources: map[core.Vertex]*source{}}
}

// Of returns the callers of one of a file's symbols, by file and line. Imports and the declaration itself are not among them.
func (f *Finder) Of(file core.Vertex, symbol sdk.Symbol) []Caller {
	var found []Caller
	switch {
	case ByNameAlone(f.graph.ID(file)):
		found = f.byName(file, symbol.Name)
	case symbol.Owner != "":
		found = f.ofMethod(file, symbol)
	default:
		found = f.ofName(file, symbol)
	}
	found = slices.DeleteFunc(found, func(caller Caller) bool {
		return caller.File == file && symbol.Line <= caller.Line && caller.Line <= max(symbol.Line, symbol.EndLine)
	})
	slices.SortFunc(found, func(a, b Caller) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
	found = slices.Compact(found)
	for index, caller := range found {
		if around, ok := Enclosing(f.graph.Node(caller.File), caller.Line); ok {
			found[index].Symbol = Name(around)
		}
	}
	return found
}

// Name is a symbol's name, led by its type's if it is a method.
func Name(symbol sdk.Symbol) string {
	if symbol.Owner == "" {
		return symbol.Name
	}
	return symbol.Owner + "." + symbol.Name
}

// Enclosing returns the innermost of a file's declarations that holds a line.
func Enclosing(file *sdk.Node, line int) (innermost sdk.Symbol, found bool) {
	for _, symbol := range file.Symbols {
		if symbol.Line <= line && line <= max(symbol.Line, symbol.EndLine) && symbol.Line > innermost.Line {
			innermost = symbol
			found = true
		}
	}
	return innermost, found
}

// ByNameAlone reports whether a file is in a language in which any word of a declaration's name counts as a caller.
func ByNameAlone(file string) bool { return languageOf(file) == other }

// byName looks in all the files of the same extension, and in any other that needs the file.
func (f *Finder) byName(file core.Vertex, name string) (found []Caller) {
	extension := path.Ext(f.graph.ID(file))
	candidates := f.dependents(file)
	for v := range f.graph.Len() {
		if f.graph.Node(v).Kind == sdk.KindFile && path.Ext(f.graph.ID(v)) == extension && f.graph.Origin(v) == f.graph.Origin(file) {
			candidates = append(candidates, v)
		}
	}
	slices.Sort(candidates)
	for _, candidate := range slices.Compact(candidates) {
		text := f.sourceWith(candidate, name)
		for at := range text.words(name) {
			if line := text.line(at); !f.declaresAt(candidate, name, line) && !text.isInImport(at) {
				found = append(found, Caller{File: candidate, Line: line})
			}
		}
	}
	return found
}

func (f *Finder) declaresAt(file core.Vertex, name string, line int) bool {
	return slices.ContainsFunc(f.graph.Node(file).Symbols, func(symbol sdk.Symbol) bool { return symbol.Line == line && symbol.Name == name })
}

// dependents returns some files, and all that need one of them.
func (f *Finder) dependents(files ...core.Vertex) []core.Vertex {
	isCode := func(arc core.Arc) bool { return arc.Edge.Kind == sdk.Imports || arc.Edge.Kind == sdk.Uses }
	all := slices.Clone(files)
	for _, visit := range f.graph.Walk(files, core.Downstream, isCode) {
		all = append(all, visit.Vertex)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
