package generic

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

func isHeader(file *project.File) bool { return strings.HasPrefix(path.Ext(file.Path), ".h") }

// collectLinkage keeps the functions that a C file offers to others, and the names in its code and
// macros. An include leads only to a declaration, and these lead on to the definition, as a linker does.
func (p *parser) collectLinkage() {
	own := map[string]bool{}
	for _, name := range p.functions {
		if !p.hasBody(name) {
			continue
		}
		if p.Kind(name-1) == scan.Scope && scan.IsCapital((p.Copy(name-2) + " ")[0]) {
			name -= 2 // many classes have a method of one name, so the class stands for it
		}
		own[p.Copy(name)] = true
		if !isHeader(p.file) && !p.isStatic(name) && !p.Is(name, "main") {
			p.unit.declared = append(p.unit.declared, [2]string{"", p.Copy(name)})
		}
	}
	var words scan.Mentions
	for at, token := range p.Tokens {
		start, end := int(token.Start), int(token.End)
		if token.Kind == scan.Literal && p.At(start) == '#' && p.Has(p.SpaceEnd(start+1), "define") {
			words.AddWords(p.Text, start, end)
		} else if token.Kind == scan.Word && p.Kind(at-1) != '.' && string(p.Raw(at-1)) != "->" {
			if _, isDeclared := slices.BinarySearch(p.functions, at); !isDeclared {
				words.Add(p.Text, start, end)
			}
		}
	}
	p.unit.mentions.words = slices.DeleteFunc(words.List, func(word scan.Mention) bool { return own[word.Name] })
}

// hasBody tells a definition from a prototype. A constructor's ":" leads to a body too.
func (p *parser) hasBody(name int) bool {
	const mostQualifiers = 8
	at := p.Next(p.PastAngles(name + 1))
	for end := at + mostQualifiers; at < end && (p.Kind(at) == scan.Word || p.Kind(at) == scan.Literal || p.Kind(at) == '('); {
		at = p.Next(at)
	}
	return p.Kind(at) == '{' || p.Kind(at) == ':'
}

func (p *parser) isStatic(name int) bool {
	const mostQualifiers = 8
	for at := name - 1; at >= name-mostQualifiers && p.Kind(at) != ';' && p.Kind(at) != '}'; at-- {
		if p.Is(at, "static") {
			return true
		}
	}
	return false
}

// useImplementation leads a header to the file of its name that defines what it declares.
func (s *Scanner) useImplementation(file *project.File) {
	if isHeader(file) {
		for _, ending := range []string{".c", ".cc", ".cpp", ".cxx", ".m", ".mm"} {
			s.useNearest(file, 1, s.byName[strings.TrimSuffix(file.Name(), path.Ext(file.Path))+ending])
		}
	}
}

func (s *Scanner) useFunctions(file *project.File, scanned *unit) {
	definers := s.packages[packageName{scanned.family, ""}]
	for _, word := range scanned.mentions.words {
		s.useNearest(file, word.Line, definers[word.Name])
	}
}
