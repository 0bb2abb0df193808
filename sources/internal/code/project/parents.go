package project

import "strings"

// Declaration is a type and where it is declared.
type Declaration struct {
	File *File
	Name string
	Line int
}

// Types finds the declarations of parent types. It needs outlines and links.
type Types struct {
	scopes    map[*File]*scope
	byPackage map[[2]string]Declaration
}

// scope is the names that one file can use.
type scope struct {
	lines map[string]int
	bound map[string][]reference
	open  []*File
}

// reference is a name to look up in a file, which is nil for an outside package.
type reference struct {
	file *File
	name string
}

// NewTypes indexes the types that the files declare.
func NewTypes(files []*File) *Types {
	types := &Types{scopes: map[*File]*scope{}, byPackage: map[[2]string]Declaration{}}
	for _, file := range files {
		if file.Package == "" {
			continue
		}
		for _, symbol := range file.Symbols {
			if key := [2]string{file.Package, symbol.Name}; isType(symbol.Kind) && types.byPackage[key].File == nil {
				types.byPackage[key] = Declaration{file, symbol.Name, symbol.Line}
			}
		}
	}
	return types
}

func isType(kind string) bool {
	switch kind {
	case "function", "method", "variable", "constant", "macro", "property":
		return false
	default:
		return true
	}
}

// Find follows imports, aliases and re-exports, nearest first, from a name as
// written in a file. It passes over the type other, since in "class A(A)" the
// parent is not the child.
func (t *Types) Find(file *File, written string, other Declaration) (Declaration, bool) {
	// A bound on the steps keeps the whole run linear, whatever re-exports what.
	const mostSteps = 1024
	queue := []reference{{file, Dotted(written)}}
	for step := 0; step < len(queue) && step < mostSteps; step++ {
		at := queue[step]
		if at.file == nil {
			continue
		}
		names := t.scope(at.file)
		if line, ok := names.lines[at.name]; ok && (at.file != other.File || at.name != other.Name) {
			return Declaration{at.file, at.name, line}, true
		}
		if next := names.follow(at.name); len(next) > 0 {
			queue = append(queue, next[:min(len(next), mostSteps)]...)
			continue
		}
		if found, ok := t.inPackage(at); ok && found != other {
			return found, true
		}
		for _, open := range names.open[:min(len(names.open), max(0, mostSteps-len(queue)))] {
			queue = append(queue, reference{open, at.name})
		}
	}
	return Declaration{}, false
}

// inPackage looks in the file's own package, then in the one that a qualified name gives.
func (t *Types) inPackage(at reference) (Declaration, bool) {
	key := [2]string{at.file.Package, at.name}
	if dot := strings.LastIndexByte(at.name, '.'); dot >= 0 {
		key[1] = at.name[dot+1:]
		if line, ok := t.scope(at.file).lines[key[1]]; ok && t.scope(at.file).lines[at.name[:dot]] > 0 {
			return Declaration{at.file, key[1], line}, true
		}
		family, _, _ := strings.Cut(at.file.Package, ":")
		key[0] = family + ":" + at.name[:dot]
	}
	found, ok := t.byPackage[key]
	return found, ok
}

// follow replaces the longest bound start of a name by what it stands for.
func (s *scope) follow(name string) []reference {
	const longestName = 256
	if len(name) > longestName {
		return nil
	}
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		var next []reference
		for _, bound := range s.bound[name[:end]] {
			next = append(next, reference{bound.file, strings.TrimPrefix(bound.name+name[end:], ".")})
		}
		if len(next) > 0 {
			return next
		}
	}
	return nil
}

func (t *Types) scope(file *File) *scope {
	if known := t.scopes[file]; known != nil {
		return known
	}
	const mostTargets = 256
	names := &scope{lines: map[string]int{}, bound: map[string][]reference{}}
	t.scopes[file] = names
	for _, symbol := range file.Symbols {
		if isType(symbol.Kind) && names.lines[symbol.Name] == 0 {
			names.lines[symbol.Name] = symbol.Line
		}
	}
	bind := func(target *File, bindings []Binding) {
		for _, binding := range bindings {
			if binding.Local == Everything {
				names.open = append(names.open, target)
			} else if len(names.bound[binding.Local]) < mostTargets {
				names.bound[binding.Local] = append(names.bound[binding.Local], reference{target, binding.Remote})
			}
		}
	}
	bind(file, file.Renames)
	for _, link := range file.Links {
		bind(link.File, link.Bindings)
	}
	return names
}

// Own returns the declaration of a type in the file itself, or else places it at line.
func (t *Types) Own(file *File, name string, line int) Declaration {
	if declared, ok := t.scope(file).lines[name]; ok {
		line = declared
	}
	return Declaration{file, name, line}
}
