package generic

import (
	"bytes"
	"path"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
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
	// dartURI is "package:name/path" or "dart:name".
	dartURI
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
	found.line, found.namespace = p.LineOf(keyword), p.groups.Current.namespace
	if found.specifier != "" {
		p.unit.imports = append(p.unit.imports, found)
	}
}

func (p *parser) startsStatement(at int) bool {
	return p.First(at) || p.Kind(at-1) == ';' || p.Kind(at-1) == '{'
}

// qualifiedImport reads the imports of Java, Kotlin and Scala.
func (p *parser) qualifiedImport(keyword int) int {
	if !p.Is(keyword, "import") || !p.startsStatement(keyword) {
		return keyword
	}
	at := keyword + 1
	if p.Is(at, "static") {
		at++
	}
	return p.nameList(keyword, at)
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
					name, after = "_", inner+1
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
		found.form, after = wholePackage, after+2
	case found.local == "_":
		found.form, found.specifier = wholePackage, strings.TrimSuffix(name, "._")
	case p.Is(after, "as") || p.Kind(after) == scan.Arrow:
		found.local, after = p.Copy(after+1), after+2
	}
	p.add(keyword, found)
	return after
}

// using reads C#'s directive, but not its statement of the same name.
func (p *parser) using(keyword int) int {
	if !p.Is(keyword, "using") || p.groups.Current.inCode {
		return keyword
	}
	found, at := statement{form: wholePackage, global: p.Is(keyword-1, "global")}, keyword+1
	if p.Is(at, "static") {
		at++
	} else if p.Kind(at+1) == '=' {
		found.form, found.local, at = qualifiedName, p.Copy(at), at+2
	}
	if p.Is(at, "global") {
		at += 2
	}
	if found.specifier, at = p.Path(at); p.Kind(p.PastAngles(at)) == ';' {
		p.add(keyword, found)
	}
	return at
}

func (p *parser) swiftImport(keyword int) int {
	if !p.Is(keyword, "import") || p.Kind(keyword-1) == '.' || p.groups.Current.inCode {
		return keyword
	}
	at := keyword + 1
	if p.Is(at, "func", "var", "let") || p.Is(at, p.language.types...) {
		at++
	}
	name, after := p.Path(at)
	name, _, _ = strings.Cut(name, ".")
	p.add(keyword, statement{form: wholePackage, specifier: name, testable: p.Is(keyword-1, "testable")})
	return after
}

// swiftModule returns the folder below Sources or Tests, which names a target of a Swift package.
func swiftModule(file *project.File) string {
	for folder := file.Folder; folder.Parent != nil; folder = folder.Parent {
		if name := path.Base(folder.Parent.Path); name == "Sources" || name == "Tests" {
			return path.Base(folder.Path)
		}
	}
	return ""
}

func (p *parser) dartImport(keyword int) int {
	if !p.Is(keyword, "import", "export", "part", "library") || !p.startsStatement(keyword) || p.groups.Current.inCode {
		return keyword
	}
	first := len(p.unit.imports)
	var (
		prefix string
		marks  = sdk.MarkHarmless // Dart sets a library's variables at their first use
	)
	at := keyword + 1
	for ; p.Kind(at) != ';' && p.Kind(at) != scan.None; at = p.Next(at) {
		switch {
		case p.Kind(at) == scan.String && !p.Is(keyword+1, "of"):
			found := statement{form: besideFile, specifier: p.Unquoted(at)}
			if strings.Contains(found.specifier, ":") {
				found.form = dartURI
			}
			p.add(keyword, found)
		case p.Is(at, "deferred"):
			marks |= sdk.MarkLazy
		case p.Is(at, "as"):
			prefix = p.Copy(at + 1)
		}
	}
	for index := first; index < len(p.unit.imports); index++ {
		p.unit.imports[index].local, p.unit.imports[index].marks = prefix, marks
	}
	return at
}

// cStatement reads a preprocessor line, or Objective-C.
func (p *parser) cStatement(at int) int {
	token := p.Tokens[at]
	if token.Kind == '@' && p.Is(at+1, "import") {
		p.add(at, statement{form: libraryPath, specifier: p.Copy(at + 2)})
		return at + 3
	}
	if token.Kind != scan.Literal || p.Bytes[token.Start] != '#' {
		return p.objectiveC(at)
	}
	start := p.SpaceEnd(int(token.Start) + 1)
	end := p.WordEnd(start)
	argument := p.SpaceEnd(end)
	switch string(p.Bytes[start:end]) {
	case "include", "import", "include_next":
		rest := p.Bytes[min(argument+1, int(token.End)):token.End]
		if name, _, closed := bytes.Cut(rest, []byte(`"`)); closed && p.At(argument) == '"' {
			p.add(at, statement{form: nearbyPath, specifier: string(name)})
		} else if name, _, closed := bytes.Cut(rest, []byte(">")); closed && p.At(argument) == '<' {
			p.add(at, statement{form: libraryPath, specifier: string(name)})
		}
	case "define":
		if nameEnd := p.WordEnd(argument); nameEnd > argument {
			p.DeclareAt("macro", argument, nameEnd, nameEnd)
		}
	}
	return at + 1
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

// rubyStatement reads a require, or the declaration of a constant.
func (p *parser) rubyStatement(keyword int) int {
	if p.Kind(keyword) == scan.Word && p.First(keyword) && p.Kind(keyword+1) == '=' && scan.IsCapital(p.Raw(keyword)[0]) {
		p.Declare("constant", keyword)
	}
	if !p.Is(keyword, "require", "require_relative", "autoload") || p.Kind(keyword-1) == '.' {
		return keyword
	}
	found, at := statement{form: libraryPath}, keyword+1
	if p.Kind(at) == '(' {
		at++
	}
	if p.Is(keyword, "autoload") {
		found.marks, at = sdk.MarkLazy, at+3
	} else if p.Is(keyword, "require_relative") {
		found.form = besideFile
	}
	found.specifier = p.plainString(at)
	p.add(keyword, found)
	return keyword + 1
}

func (p *parser) phpImport(keyword int) int {
	here, at := p.groups.Current, keyword+1
	if p.Is(keyword, "use") && !here.inCode && here.owner == "" && p.Kind(at) != '(' {
		if p.Is(at, "function", "const") {
			at++
		}
		first := len(p.unit.imports)
		at = p.nameList(keyword, at)
		for index := first; index < len(p.unit.imports); index++ {
			p.unit.imports[index].marks = sdk.MarkHarmless // it gives a name, and loads nothing
		}
		return at
	}
	if !p.Is(keyword, "require", "require_once", "include", "include_once") || p.Kind(keyword-1) == scan.Operator ||
		p.Kind(keyword-1) == scan.Scope {
		return keyword
	}
	if p.Kind(at) == '(' {
		at++
	}
	found := statement{form: nearbyPath}
	if p.Is(at, "__DIR__") {
		found.form, at = besideFile, at+2
	} else if p.Is(at, "dirname") && p.Is(at+2, "__FILE__") {
		found.form, at = besideFile, at+5
	}
	found.specifier = p.plainString(at)
	p.add(keyword, found)
	return keyword + 1
}
