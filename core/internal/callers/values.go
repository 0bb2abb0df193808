package callers

import (
	"bytes"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/sdk"
)

// verdict says whether an expression has one of the types.
type verdict uint8

const (
	unknown verdict = iota
	ofFamily
	ofOtherType
)

// values guesses which expressions have one of some types, from the names that stand beside the types' own.
type values struct {
	finder *Finder
	family []namedType
	// rivals are the other types that have a method of the same name.
	rivals []namedType
	// typeNames are the aliases of the types in each file.
	typeNames map[core.Vertex][]string
	// names are the variables, fields and functions that each file gives one of the types. Those of all files are in shared.
	names  map[core.Vertex][]string
	shared map[string]bool
}

func (f *Finder) valuesOf(family, rivals []namedType) *values {
	v := &values{
		finder: f, family: family, rivals: rivals,
		typeNames: map[core.Vertex][]string{}, names: map[core.Vertex][]string{}, shared: map[string]bool{},
	}
	for _, member := range family {
		for _, one := range f.aliases(member.file, member.name) {
			v.typeNames[one.file] = append(v.typeNames[one.file], one.name[strings.LastIndexByte(one.name, '.')+1:])
			text := f.sourceWith(one.file, one.name)
			for at := range text.words(one.name) {
				if name := v.nameGiven(one.file, text, at); name != "" && text.dotBefore(at) < 0 {
					v.names[one.file] = append(v.names[one.file], name)
					v.shared[name] = true
				}
			}
		}
	}
	return v
}

// nameGiven returns the name that is declared with the type at an offset, as in "cart: Cart", "cart *Cart", "cart = new Cart()"
// or "function load(): Promise<Cart>".
func (v *values) nameGiven(file core.Vertex, text *source, at int) string {
	const mostSteps = 8
	for range mostSteps {
		previous := text.before(at)
		word := text.wordBefore(at)
		switch char := text.at(previous); {
		case char == ')' || char == '(' && text.at(text.before(previous)) == ')' || char == '>' && text.at(previous-1) == '-':
			around, _ := Enclosing(v.finder.graph.Node(file), text.line(at))
			if open := text.opener(previous); char == ')' && text.wordBefore(max(open, 0)) != "func" && text.wordBefore(max(open, 0)) != "" {
				return text.wordBefore(open)
			}
			return around.Name
		case word == "new" || word == "await" || word == "as" || word == "map":
			at = text.wordStart(at)
		case word == "return":
			around, _ := Enclosing(v.finder.graph.Node(file), text.line(at))
			return around.Name
		case word != "":
			return word
		case char == ']' && text.language == golang:
			at = max(text.opener(previous), 0)
		case char == '<' || char == '[' && text.language == python:
			at = text.wordStart(previous) // past a wrapper such as Promise or Optional
		case strings.IndexByte(":=*&?!|", char) >= 0:
			at = previous
		default:
			return ""
		}
	}
	return ""
}

// typeOf judges the expression that ends before an offset.
func (v *values) typeOf(file core.Vertex, text *source, end int) verdict {
	last := text.before(end)
	for text.at(last) == '?' || text.at(last) == '!' {
		last = text.before(last)
	}
	isCall := text.at(last) == ')'
	if isCall || text.at(last) == ']' || text.at(last) == '}' {
		open := text.opener(last)
		if word := text.wordBefore(max(open, 0)); isCall && (word == "" || word == "await" || word == "return" || text.isFirstOnLine(open)) {
			return v.typeOf(file, text, last) // as in "(await load()).total"
		}
		last = text.before(open)
	}
	word := text.wordBefore(last + 1)
	start := text.wordStart(last + 1)
	switch {
	case word == "" || v.finder.isModule(file, text, last+1):
		return ofOtherType
	case word == "this" || word == "self" || word == "cls" || word == "super":
		if v.isInFamily(file, text.line(start)) {
			return ofFamily
		}
		return ofOtherType
	case slices.Contains(v.typeNames[file], word):
		return ofFamily
	case !isCall && text.dotBefore(start) < 0:
		if found := v.typeOfVariable(file, text, word, start); found != unknown {
			return found
		}
	}
	if slices.Contains(v.names[file], word) || v.shared[word] && (len(word) > 3 || isCall) || isNamedLike(v.family, word) {
		return ofFamily
	}
	if isNamedLike(v.rivals, word) || slices.Contains([]string{"logger", "log", "err", "t"}, word) {
		return ofOtherType
	}
	if !isCall {
		return v.typeOfVariable(file, text, word, start) // a field that the file declares
	}
	return unknown
}

// typeOfVariable goes by the nearest line before a use that gives the variable a type or a value.
func (v *values) typeOfVariable(file core.Vertex, text *source, name string, use int) verdict {
	const furthest = 32 << 10
	first := max(0, use-furthest)
	for at := use; ; {
		if at = first + bytes.LastIndex(text.code[first:at], []byte(name)); at < first {
			return unknown
		}
		if isWordByte(text.at(at-1)) || isWordByte(text.at(at+len(name))) || text.dotBefore(at) >= 0 {
			continue
		}
		words := strings.FieldsFunc(string(text.valueGiven(at, at+len(name))), func(char rune) bool { return !isWordByte(byte(char)) })
		if len(words) == 0 || slices.Contains([]string{"null", "undefined", "nil", "None"}, words[0]) {
			continue
		}
		last := words[len(words)-1]
		switch {
		case slices.ContainsFunc(words, func(word string) bool { return slices.Contains(v.typeNames[file], word) }):
			return ofFamily
		case v.finder.isPackage(file, words[0]), slices.ContainsFunc(words, func(word string) bool {
			return slices.Contains(builtinTypes, word) || slices.ContainsFunc(v.rivals, func(rival namedType) bool { return rival.name == word })
		}):
			return ofOtherType
		case v.shared[last]:
			return ofFamily
		default:
			return unknown
		}
	}
}

var builtinTypes = []string{"Map", "Set", "Array", "string", "error", "dict", "list", "str"}

// valueGiven returns the type or the value that follows a name where it is declared or assigned, without any arguments.
// It is nil at a mere use.
func (s *source) valueGiven(start, end int) []byte {
	const longest = 160
	rest, _, _ := bytes.Cut(s.code[end:min(len(s.code), end+longest)], []byte("\n"))
	next := s.after(end)
	switch {
	case s.language == golang && s.isFollowedByType(end):
	case s.language == golang && s.declaresLocal(start, end):
		_, rest, _ = bytes.Cut(rest, []byte("="))
	case s.at(next) == '=' && s.at(next+1) != '=' && s.at(next+1) != '>' && s.at(next+1) != '{':
	case s.language != golang && (s.at(next) == ':' || s.has(next, "?:")) && s.at(s.before(start)) != '{' && s.at(s.after(next+1)) != '\n':
	case s.language != golang && (s.has(next, "of ") || s.has(next, "in ")):
	default:
		return nil
	}
	var value []byte
	depth := 0
	for _, char := range rest {
		if char == '(' || char == '{' {
			depth++
		}
		if depth == 0 && (char == ',' || char == ')' || char == ';') {
			break
		}
		if depth == 0 {
			value = append(value, char)
		}
		if char == ')' || char == '}' {
			depth--
			value = append(value, ' ')
		}
	}
	return append(value, ' ')
}

// isNamedLike reports whether a name is that of a type in another case, as taskStore is of TaskStore.
func isNamedLike(types []namedType, name string) bool {
	name = strings.ReplaceAll(name, "_", "")
	return slices.ContainsFunc(types, func(one namedType) bool { return strings.EqualFold(one.name, name) })
}

// isInFamily reports whether a line lies inside one of the types.
func (v *values) isInFamily(file core.Vertex, line int) bool {
	return slices.ContainsFunc(v.finder.graph.Node(file).Symbols, func(symbol sdk.Symbol) bool {
		return symbol.Line <= line && line <= symbol.EndLine && slices.Contains(v.family, namedType{file, symbol.Name})
	})
}

// isLikely decides for a call on a value of unknown type, by which types the file has to do with.
func (v *values) isLikely(file core.Vertex, isCommonName bool) bool {
	const fewRivals = 3
	namesType := len(v.typeNames[file]) > 0 && (len(v.rivals) <= fewRivals || file == v.family[0].file)
	if isCommonName {
		return file == v.family[0].file && languageOf(v.finder.graph.ID(file)) == golang
	}
	return namesType || len(v.rivals) == 0 || v.finder.isNearer(file, v.family, v.rivals)
}
