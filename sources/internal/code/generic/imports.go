package generic

import (
	"bytes"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// form is the way that an import names its target.
type form uint8

const (
	// qualifiedName is a declaration, such as java.util.List.
	qualifiedName form = iota
	// wholePackage is everything in a package, a namespace or a type.
	wholePackage
	// besideFile is a path from the importing file.
	besideFile
	// nearbyPath is a path from the file or from a search path, such as #include "x.h".
	nearbyPath
	// libraryPath is a path from a search path, and most likely a library's.
	libraryPath
)

// statement is one imported name or path.
type statement struct {
	form      form
	specifier string
	// local is the name that it binds, if any.
	local string
	line  int
	marks sdk.Marks
	// namespace is the one that it is written in.
	namespace string
	// global marks C#'s "global using", and testable Swift's "@testable import".
	global, testable bool
}

func (p *parser) add(keyword int, found statement) {
	found.line = p.LineOf(keyword)
	found.namespace = p.groups.Current.namespace
	if found.specifier != "" {
		p.unit.imports = append(p.unit.imports, found)
	}
}

func (p *parser) startsStatement(at int) bool {
	return p.First(at) || p.Kind(at-1) == ';' || p.Kind(at-1) == '{'
}

// nameList reads names with commas between. Each may end in "*", "as name" or "{…}".
func (p *parser) nameList(keyword, at int) int {
	for ; ; at++ {
		if p.Kind(at) == '\\' {
			at++
		}
		var prefix string
		prefix, at = p.Path(at)
		if open := at + 1; p.Kind(open) == '{' && (p.Kind(at) == '.' || p.Kind(at) == '\\') {
			for inner := open + 1; inner < p.Partner(open); inner++ {
				name, after := p.Path(inner)
				if p.Kind(inner) == '*' {
					name = "_"
					after = inner + 1
				}
				if name != "" {
					inner = p.importedName(keyword, prefix+p.Copy(at)+name, after)
				}
			}
			at = p.Next(open)
		} else {
			at = p.importedName(keyword, prefix, at)
		}
		if p.Kind(at) != ',' {
			return at
		}
	}
}

func (p *parser) importedName(keyword int, name string, after int) int {
	found := statement{specifier: name, local: name[strings.LastIndexAny(name, `.\`)+1:]}
	switch {
	case p.Kind(after) == '.' && p.Kind(after+1) == '*':
		found.form = wholePackage
		after += 2
	case found.local == "_":
		found.form = wholePackage
		found.specifier = strings.TrimSuffix(name, "._")
	case p.Is(after, "as") || p.Kind(after) == scan.Arrow:
		found.local = p.Copy(after + 1)
		after += 2
	}
	p.add(keyword, found)
	return after
}

// plainString returns a string argument that has no interpolation, and is not the
// start of a longer expression.
func (p *parser) plainString(at int) string {
	raw := p.Raw(at)
	if len(raw) < 2 || raw[0] != '"' && raw[0] != '\'' || bytes.ContainsAny(raw, "${\n") || p.Kind(at+1) == '.' || p.Kind(at+1) == '+' {
		return ""
	}
	return string(raw[1 : len(raw)-1])
}
