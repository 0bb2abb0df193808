package callers

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// namedType is a class, a struct or an interface.
type namedType struct {
	file core.Vertex
	name string
}

// methodIndex has every method of the project.
type methodIndex struct {
	// owners leads from a method's name to the types that have it, and methods the other way.
	owners  map[string][]namedType
	methods map[namedType][]string
	// goInterfaces are satisfied by any type that has their methods.
	goInterfaces map[namedType]bool
	// goTypes leads from a folder and a name to the type, whose methods may be in other files.
	goTypes map[string]namedType
}

// commonMethods are those of the built-in and standard types, so that a call of such a name may be of none of the project's.
var commonMethods = strings.Fields(`
	add all append apply at bind body bytes call cancel catch clear clone close concat connect contains context copy count create
	debug decode delete destroy done emit encode end entries equal err error exec execute exists extend fetch filter find flush format
	get handle has header id includes index info init insert items join json keys kill len length list load lock log map match message
	name next now off on open parse path pop post push put query read remove render replace reset resolve result run scan send set
	size slice sort split start stat state status stop store string test text then time tostring type unlock unwrap update value
	values wait warn write`)

func (f *Finder) methodIndex() *methodIndex {
	if f.methods != nil {
		return f.methods
	}
	index := &methodIndex{
		owners: map[string][]namedType{}, methods: map[namedType][]string{}, goInterfaces: map[namedType]bool{}, goTypes: map[string]namedType{},
	}
	f.methods = index
	for v := range f.graph.Len() {
		for _, symbol := range f.graph.Node(v).Symbols {
			if (symbol.Kind == "struct" || symbol.Kind == "interface" || symbol.Kind == "type") && languageOf(f.graph.ID(v)) == golang {
				index.goTypes[path.Dir(f.graph.ID(v))+"/"+symbol.Name] = namedType{v, symbol.Name}
				if symbol.Kind == "interface" {
					index.goInterfaces[namedType{v, symbol.Name}] = true
				}
			}
		}
	}
	for v := range f.graph.Len() {
		for _, symbol := range f.graph.Node(v).Symbols {
			if symbol.Owner != "" {
				owner := f.ownerOf(v, symbol)
				index.owners[symbol.Name] = append(index.owners[symbol.Name], owner)
				index.methods[owner] = append(index.methods[owner], symbol.Name)
			}
		}
	}
	return index
}

func (f *Finder) ownerOf(file core.Vertex, method sdk.Symbol) namedType {
	if id := f.graph.ID(file); languageOf(id) == golang {
		if owner, ok := f.methodIndex().goTypes[path.Dir(id)+"/"+method.Owner]; ok {
			return owner
		}
	}
	return namedType{file, method.Owner}
}

// ofMethod finds each ".name" whose receiver seems to be of the method's type, or of a related one.
func (f *Finder) ofMethod(file core.Vertex, method sdk.Symbol) (found []Caller) {
	owner := f.ownerOf(file, method)
	if method.Name == "constructor" || method.Name == "__init__" {
		return f.constructions(owner)
	}
	family := f.familyOf(owner, method.Name)
	isCommon := slices.Contains(commonMethods, strings.ToLower(method.Name))
	rivals := slices.DeleteFunc(slices.Clone(f.methodIndex().owners[method.Name]), func(other namedType) bool {
		return slices.Contains(family, other)
	})
	values := f.valuesOf(family, rivals)
	files := []core.Vertex{file}
	for _, member := range family {
		files = append(files, member.file)
	}
	for _, candidate := range f.dependents(files...) {
		if languageOf(f.graph.ID(candidate)) != languageOf(f.graph.ID(file)) {
			continue
		}
		text := f.sourceWith(candidate, method.Name)
		for at := range text.words(method.Name) {
			dot := text.dotBefore(at)
			if dot < 0 {
				continue
			}
			kind := values.typeOf(candidate, text, dot)
			next := text.at(at + len(method.Name))
			if kind == ofFamily || kind == unknown && (next == '(' || next == '<') && values.isLikely(candidate, isCommon) {
				found = append(found, Caller{File: candidate, Line: text.line(at)})
			}
		}
	}
	return found
}

// constructions returns the lines that call a class.
func (f *Finder) constructions(class namedType) (found []Caller) {
	for _, one := range f.aliases(class.file, class.name) {
		text := f.sourceWith(one.file, one.name)
		for at := range text.words(one.name) {
			previous := text.wordBefore(at)
			if previous == "new" || previous == "extends" || text.at(at+len(one.name)) == '(' && previous != "class" {
				found = append(found, Caller{File: one.file, Line: text.line(at)})
			}
		}
	}
	return found
}

// isNearer reports whether a file needs that of one of some types, and none of some others.
func (f *Finder) isNearer(file core.Vertex, types, others []namedType) bool {
	needs := func(one namedType) bool {
		return one.file == file || slices.ContainsFunc(f.graph.Out(file), func(arc core.Arc) bool { return arc.To == one.file })
	}
	return slices.ContainsFunc(types, needs) && !slices.ContainsFunc(others, needs)
}

// isModule reports whether the word before an offset is the name of an imported package.
func (f *Finder) isModule(file core.Vertex, text *source, end int) bool {
	word := text.wordBefore(end)
	if text.dotBefore(text.wordStart(end)) >= 0 {
		return false
	}
	return f.isPackage(file, word) || text.language == golang && slices.ContainsFunc(f.graph.Out(file), func(arc core.Arc) bool {
		return slices.Contains(arc.Edge.Bindings, sdk.Binding{Local: word})
	})
}

// isPackage reports whether a word is the name of an outside package that a file imports.
func (f *Finder) isPackage(file core.Vertex, word string) bool {
	return slices.ContainsFunc(f.graph.Out(file), func(arc core.Arc) bool {
		return f.graph.Node(arc.To).Kind == sdk.KindExternal && path.Base(f.graph.ID(arc.To)) == word
	})
}

// familyOf returns a type, and those through which one of its methods may be called: its parents and interfaces that have
// the method, and the types that inherit from it.
func (f *Finder) familyOf(owner namedType, method string) []namedType {
	index := f.methodIndex()
	family := []namedType{owner}
	has := f.methodSet(owner)
	for _, other := range index.owners[method] {
		if index.goInterfaces[other] && other != owner &&
			!slices.ContainsFunc(f.methodSet(other), func(name string) bool { return !slices.Contains(has, name) }) {
			family = append(family, other)
		}
	}
	for _, member := range slices.Clone(family) {
		family = append(family, f.relatives(member, core.Downstream)...)
	}
	for _, parent := range f.relatives(owner, core.Upstream) {
		// In Go, a type does not override the methods of those that it embeds.
		if slices.Contains(index.methods[parent], method) && languageOf(f.graph.ID(owner.file)) != golang {
			family = append(family, parent)
		}
	}
	return family
}

// methodSet returns a type's own methods, and those that it inherits within the project.
func (f *Finder) methodSet(owner namedType) []string {
	methods := slices.Clone(f.methodIndex().methods[owner])
	for _, parent := range f.relatives(owner, core.Upstream) {
		methods = append(methods, f.methodIndex().methods[parent]...)
	}
	return methods
}

// relatives returns the ancestors or the descendants of a type.
func (f *Finder) relatives(of namedType, way core.Way) (found []namedType) {
	start, ok := f.graph.ByID(f.graph.ID(of.file) + ":" + of.name)
	if !ok {
		return nil
	}
	for _, visit := range f.graph.Walk([]core.Vertex{start}, way, func(arc core.Arc) bool { return arc.Edge.Kind == sdk.Inherits }) {
		name := f.graph.Node(visit.Vertex).Title
		if file, ok := f.graph.ByID(strings.TrimSuffix(f.graph.ID(visit.Vertex), ":"+name)); ok && name != "" {
			found = append(found, namedType{file, name})
		}
	}
	return found
}
