package callers

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// alias is a name by which one file knows a declaration.
type alias struct {
	file core.Vertex
	// name may have a qualifier, as in "cart.total".
	name string
	// anyQualifier says that the import binds no name that is known, so that any may stand before this one.
	anyQualifier bool
}

// ofName finds the callers of a declaration that is no method.
func (f *Finder) ofName(file core.Vertex, symbol sdk.Symbol) (found []Caller) {
	if outer, isNested := f.functionAround(file, symbol); isNested {
		return slices.DeleteFunc(f.usesOf(alias{file: file, name: symbol.Name}), func(caller Caller) bool {
			return caller.Line < outer.Line || caller.Line > outer.EndLine
		})
	}
	for _, one := range f.aliases(file, symbol.Name) {
		found = append(found, f.usesOf(one)...)
	}
	return found
}

func (f *Finder) functionAround(file core.Vertex, inner sdk.Symbol) (outer sdk.Symbol, found bool) {
	for _, symbol := range f.graph.Node(file).Symbols {
		if symbol.Line < inner.Line && inner.Line <= symbol.EndLine && (symbol.Kind == "function" || symbol.Kind == "method") {
			outer = symbol
			found = true
		}
	}
	return outer, found
}

// aliases follows a name from its file through every import of it, and so through the files that only pass it on.
func (f *Finder) aliases(file core.Vertex, name string) []alias {
	const longestName = 256 // modules that import each other could add qualifiers for ever
	all := []alias{{file: file, name: name}}
	seen := map[alias]bool{all[0]: true}
	isGo := languageOf(f.graph.ID(file)) == golang
	for index := 0; index < len(all) && (index == 0 || !isGo); index++ {
		for _, next := range f.importsOf(all[index]) {
			if !seen[next] && len(next.name) < longestName && strings.Count(next.name, ".") < 4 {
				seen[next] = true
				all = append(all, next)
			}
		}
	}
	return all
}

// importsOf returns the aliases that the importers of a file have for one of its names.
func (f *Finder) importsOf(known alias) (found []alias) {
	id := f.graph.ID(known.file)
	first, _, _ := strings.Cut(known.name, ".")
	rest := known.name[len(first):]
	offered := []string{first}
	for _, rename := range f.graph.Node(known.file).Renames {
		if rename.Remote == first {
			offered = append(offered, rename.Local)
		}
	}
	for _, arc := range f.graph.In(known.file) {
		importer := f.graph.ID(arc.From)
		if languageOf(importer) != languageOf(id) || f.graph.Node(arc.From).Kind != sdk.KindFile {
			continue
		}
		if arc.Edge.Kind == sdk.Uses && (arc.Edge.Marks.Any(sdk.MarkNamed) || languageOf(id) == golang && path.Dir(importer) == path.Dir(id)) {
			found = append(found, alias{file: arc.From, name: known.name, anyQualifier: languageOf(id) == python})
		} else if arc.Edge.Kind == sdk.Imports {
			for _, edge := range f.graph.Written(arc) {
				for _, name := range offered {
					found = append(found, f.boundBy(arc.From, edge, name, rest)...)
				}
			}
		}
	}
	return found
}

// boundBy returns the aliases that one import gives a name of its target. The members in rest follow the name.
func (f *Finder) boundBy(importer core.Vertex, edge *sdk.Edge, name, rest string) (found []alias) {
	declaresOwn := func() bool {
		return slices.ContainsFunc(f.graph.Node(importer).Symbols, func(own sdk.Symbol) bool { return own.Name == name && own.Owner == "" })
	}
	if edge.Bindings == nil && name != "default" {
		return []alias{{file: importer, name: name + rest, anyQualifier: true}}
	}
	for _, binding := range edge.Bindings {
		switch {
		case binding.Remote == name:
			found = append(found, alias{file: importer, name: binding.Local + rest})
		case binding.Remote == "":
			found = append(found, alias{file: importer, name: binding.Local + "." + name + rest})
		case binding.Remote == "*" && name != "default" && !declaresOwn():
			found = append(found, alias{file: importer, name: name + rest})
		}
	}
	return found
}

// usesOf returns the lines on which a file uses an alias.
func (f *Finder) usesOf(known alias) (found []Caller) {
	if known.name == "default" {
		return nil
	}
	text := f.sourceWith(known.file, known.name)
	var shadowed []sdk.Symbol
	for at := range text.words(known.name) {
		line := text.line(at)
		switch {
		case text.dotBefore(at) >= 0 && !known.anyQualifier, text.isInImport(at), f.declaresAt(known.file, known.name, line):
		case slices.ContainsFunc(shadowed, func(scope sdk.Symbol) bool { return scope.Line <= line && line <= scope.EndLine }):
		case text.declaresLocal(at, at+len(known.name)):
			if scope, ok := Enclosing(f.graph.Node(known.file), line); ok && !known.anyQualifier && scope.Kind != "class" {
				shadowed = append(shadowed, scope)
			}
		case !text.isKey(at, at+len(known.name)):
			found = append(found, Caller{File: known.file, Line: line})
		}
	}
	return found
}

// declaresLocal reports whether a word declares a variable or a parameter, which hides another of its name.
func (s *source) declaresLocal(start, end int) bool {
	next := s.after(end)
	switch previous := s.wordBefore(start); {
	case s.language == python:
		return previous == "for" || s.isFirstOnLine(start) && s.at(next) == '=' && s.at(next+1) != '=' && s.opener(start) < 0
	case previous == "const" || previous == "let" || previous == "var":
		return true
	case s.language == golang && (s.at(next) == ',' || s.has(next, ":=")):
		rest, _, _ := bytes.Cut(s.code[next:min(len(s.code), next+80)], []byte("\n"))
		rest = bytes.TrimLeftFunc(rest, func(char rune) bool { return char == ',' || char == ' ' || isWordByte(byte(char)) })
		return bytes.HasPrefix(rest, []byte(":="))
	case s.language == golang:
		return s.isFollowedByType(end) && (s.at(s.before(start)) == '(' || s.at(s.before(start)) == ',')
	default:
		return false
	}
}

func (s *source) isFirstOnLine(offset int) bool {
	return bytes.IndexByte(s.code[s.before(offset)+1:offset], '\n') >= 0 || s.before(offset) < 0
}

// isFollowedByType tells the name of a field or a parameter in Go from a value or a type.
func (s *source) isFollowedByType(end int) bool {
	next := s.after(end)
	return next > end && (isWordByte(s.at(next)) || s.at(next) == '[' || s.at(next) == '*' && s.at(next+1) != ' ' && s.at(next+1) != '=')
}

// isKey reports whether a word names a field, a property or an argument, and not a declaration.
func (s *source) isKey(start, end int) bool {
	next := s.after(end)
	previous := s.at(s.before(start))
	startsItem := previous == '{' || previous == ',' || previous == '(' || previous == ';'
	if bytes.IndexByte(s.code[start:end], '.') >= 0 {
		return false
	}
	switch s.language {
	case python:
		return (previous == '(' || previous == ',') && s.at(next) == '=' && s.at(next+1) != '='
	case golang:
		open := s.opener(start)
		isInMap := open >= 0 && bytes.Contains(s.lineAround(open), []byte("]"))
		return s.isFollowedByType(end) && s.isFirstOnLine(start) || startsItem && s.at(next) == ':' && !isInMap && !s.isInCase(start) ||
			s.at(next) == '(' && open >= 0 && s.wordBefore(open) == "interface"
	default:
		return (startsItem || s.isFirstOnLine(start) && previous != '?') && (s.at(next) == ':' || s.has(next, "?:")) ||
			s.at(end) == '=' && (s.at(end+1) == '{' || s.at(end+1) == '"')
	}
}

// isInCase reports whether a word that a colon follows is the last value of a "case".
func (s *source) isInCase(offset int) bool {
	for s.at(s.before(offset)) == ',' || s.at(s.before(offset)) == '.' {
		offset = s.wordStart(s.before(offset))
	}
	return s.wordBefore(offset) == "case"
}
