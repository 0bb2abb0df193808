package javascript

import (
	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// form says how a statement names its target, and so what it means if there is none.
type form uint8

const (
	stated form = iota
	// optional may be meant to lead nowhere, so it gets no warning.
	optional
	// guess counts only if it leads to a file, as do the forms after it.
	guess
	// filePath is from the file's folder, with or without "./".
	filePath
	stylePath
)

// statement is one import, or another way of naming a file.
type statement struct {
	specifier string
	form      form
	// sets, if any, stand in for the specifier.
	sets     []fileSet
	line     int
	marks    sdk.Marks
	bindings []project.Binding
	// values are the bindings that lack the keyword "type".
	values []project.Binding
	// mayFail says that it is inside "try", as the import of a package that need not be installed is.
	mayFail bool
	// erasable says that TypeScript drops the statement if it needs no value.
	erasable bool
	// exported says that its values are passed on. A compiler that sees one file
	// at a time keeps such a statement, whatever the target declares.
	exported bool
	// uncertain says that the file calls none of the values, so that they may all be types.
	uncertain bool
}

// importStatement reads what follows the keyword, and returns its last token.
func (p *parser) importStatement(keyword int) int {
	at := keyword + 1
	switch p.Kind(at) {
	case '(':
		p.dynamicImport(keyword)
		return keyword
	case '.':
		p.memberCall(keyword, at+3)
		return keyword
	case scan.String:
		p.add(statement{}, keyword, at)
		return at
	}
	found := statement{erasable: true}
	if p.Is(at, "type", "typeof") && p.Kind(at+1) != ',' && p.Kind(at+1) != '=' && p.Kind(at+2) != scan.String {
		found.marks = sdk.MarkTypeOnly
		at++
	} else if p.Is(at, "defer") && p.Kind(at+1) == '*' {
		found.marks = sdk.MarkLazy
		at++
	}
	if p.Kind(at) == scan.Word {
		if p.Kind(at+1) == '=' && p.Is(at+2, "require") && p.Kind(at+4) == scan.String {
			found.bindings = []project.Binding{{Local: p.Copy(at)}}
			p.add(statement{marks: found.marks, bindings: found.bindings}, keyword, at+4)
			return at + 4
		}
		found.bind(p.Copy(at), "default", false)
		if at++; p.Kind(at) == ',' {
			at++
		}
	}
	if at = p.clause(&found, at); !p.Is(at, "from") || p.Kind(at+1) != scan.String {
		return keyword
	}
	p.add(found, keyword, at+1)
	p.importRanges = append(p.importRanges, [2]int{keyword, at + 1})
	return at + 1
}

func (s *statement) bind(local, remote string, isType bool) {
	binding := project.Binding{Local: local, Remote: remote}
	s.bindings = append(s.bindings, binding)
	if !isType {
		s.values = append(s.values, binding)
	}
}

// clause reads "* as name" or "{ a, type b as c }", and returns the token after it.
func (p *parser) clause(found *statement, at int) int {
	switch {
	case p.Kind(at) == '*' && p.Is(at+1, "as"):
		found.bind(p.Unquoted(at+2), "", false)
		return at + 3
	case p.Kind(at) == '*':
		found.bind(project.Everything, project.Everything, false)
		return at + 1
	case p.Kind(at) != '{':
		return at
	}
	end := p.Partner(at)
	for at++; at < end; at++ {
		start := at
		for at < end && p.Kind(at) != ',' {
			at = p.Next(at)
		}
		isType := p.Is(start, "type", "typeof") && (at-start)%2 == 0
		if isType {
			start++
		}
		if start == at-1 {
			name := p.Unquoted(start)
			found.bind(name, name, isType)
		} else if start < at && p.Partner(start) == start {
			found.bind(p.Unquoted(at-1), p.Unquoted(start), isType)
		}
	}
	return end + 1
}

// exportStatement reads an export list or a re-export, and returns its last token.
func (p *parser) exportStatement(keyword int) int {
	found := statement{erasable: true, exported: true}
	at := keyword + 1
	if p.Is(at, "type") && (p.Kind(at+1) == '{' || p.Kind(at+1) == '*') {
		found.marks = sdk.MarkTypeOnly
		at++
	}
	if p.Kind(at) != '{' && p.Kind(at) != '*' {
		p.exportedDeclaration(keyword, at)
		return keyword
	}
	at = p.clause(&found, at)
	isReexport := p.Is(at, "from") && p.Kind(at+1) == scan.String
	for _, binding := range found.bindings {
		if binding.Local == project.Everything && isReexport {
			p.module.stars = append(p.module.stars, len(p.module.statements))
		} else if found.marks != 0 || len(found.values) < len(found.bindings) {
			p.module.exports.add(export{name: binding.Local})
		}
		if !isReexport && binding.Local != binding.Remote {
			p.file.Renames = append(p.file.Renames, binding)
		}
	}
	for _, binding := range found.values {
		if !isReexport && found.marks == 0 {
			p.exportedLocals[binding.Remote] = true
		}
		switch {
		case found.marks != 0:
		case isReexport && binding.Remote != "":
			p.module.exports.add(export{name: binding.Local, remote: binding.Remote, statement: int32(len(p.module.statements))})
		default:
			p.module.exports.add(export{name: binding.Local, isValue: true})
		}
	}
	if !isReexport {
		return keyword
	}
	p.add(found, keyword, at+1)
	p.importRanges = append(p.importRanges, [2]int{keyword, at + 1})
	return at + 1
}

// exportedDeclaration notes whether the name that is declared at a token is a value.
func (p *parser) exportedDeclaration(keyword, at int) {
	isDefault := p.Is(at, "default")
	for p.Is(at, "default", "declare", "abstract", "async") {
		at++
	}
	name := at + 1
	if p.Kind(name) == '*' || p.Is(name, "enum") {
		name++
	}
	isType := p.Is(at, "interface", "type") && p.Kind(name) == scan.Word
	if !isType && !p.Is(at, "class", "function", "const", "let", "var", "enum", "namespace", "module", "import") {
		name = at
	}
	exported := p.Copy(name)
	if isDefault {
		if p.Kind(name) == scan.Word {
			p.file.Renames = append(p.file.Renames, project.Binding{Local: "default", Remote: exported})
			p.exportedLocals[exported] = true
		}
		exported = "default"
	}
	if !isType || !p.blockAt(keyword).enclosed {
		p.module.exports.add(export{name: exported, isValue: !isType})
	}
}

// stringArgument reports whether a call's first argument is a plain string.
func (p *parser) stringArgument(callee int) bool {
	return p.Kind(callee+1) == '(' && p.Kind(callee+2) == scan.String && (p.Kind(callee+3) == ')' || p.Kind(callee+3) == ',')
}

func (p *parser) dynamicImport(keyword int) {
	found := statement{marks: sdk.MarkLazy}
	if p.Is(keyword-1, "await") && !p.flowAt(keyword).inFunction && p.Kind(keyword-2) != scan.Arrow {
		found.marks = 0
	} else if p.isType(&p.types, keyword) {
		found.marks = sdk.MarkTypeOnly
	}
	p.addCall(found, keyword)
}

func (p *parser) require(callee int) {
	if p.Kind(callee+1) == '.' {
		p.memberCall(callee, callee+2)
	}
	if p.Kind(callee+1) != '(' {
		return
	}
	var found statement
	if p.flowAt(callee).deferred || p.Kind(callee-1) == scan.Arrow && !p.isArgument(p.parametersOfArrow(callee-1)) {
		found.marks = sdk.MarkLazy
	}
	if p.Kind(callee-1) == '=' && p.Outlines {
		if p.Kind(callee-2) == scan.Word {
			found.bindings = []project.Binding{{Local: p.Copy(callee - 2), Remote: "default"}, {Local: p.Copy(callee - 2)}}
		} else if p.Kind(callee-2) == '}' {
			for at := p.Partner(callee-2) + 1; at < callee-2; at = p.Next(at) {
				if p.Kind(at) == scan.Word && p.Kind(at+1) == ':' && p.Kind(at+2) == scan.Word {
					found.bind(p.Copy(at+2), p.Copy(at), true)
					at += 2
				} else if p.Kind(at) == scan.Word {
					found.bind(p.Copy(at), p.Copy(at), true)
				}
			}
		}
	}
	p.addCall(found, callee)
}

func (p *parser) addCall(found statement, callee int) {
	if p.stringArgument(callee) {
		found.mayFail = p.flowAt(callee).inTry
		p.add(found, callee, callee+2)
	} else {
		p.addComputed(found, callee, callee+2)
	}
}

func (p *parser) add(found statement, keyword, specifier int) {
	found.specifier = p.Unquoted(specifier)
	found.line = p.LineOf(keyword)
	p.module.statements = append(p.module.statements, found)
}
