// Package javascript scans JavaScript and TypeScript, with the scripts of Vue
// and Svelte files, and resolves their imports.
package javascript

import (
	"path"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// Scanner reads the JavaScript and TypeScript of one project.
type Scanner struct {
	tree    *project.Project
	modules []*module

	configs    map[string]*config
	packages   map[string]*manifest
	workspaces map[string]*manifest
	places     map[*project.Folder]*place
}

// module is what a scan keeps of one file.
type module struct {
	statements []statement
	exports    map[string]export
	// stars are the statements of the form "export * from".
	stars []int
	// targets has an entry for each statement, once they are resolved.
	targets []project.Target
}

// New returns a scanner for the project.
func New(tree *project.Project) *Scanner {
	return &Scanner{
		tree: tree, modules: make([]*module, len(tree.Files)),
		configs: map[string]*config{}, packages: map[string]*manifest{}, places: map[*project.Folder]*place{},
	}
}

func isTypeScript(file string) bool {
	extension := path.Ext(file)
	return extension == ".ts" || extension == ".tsx" || extension == ".mts" || extension == ".cts"
}

func isDeclarations(file string) bool {
	return isTypeScript(file) && strings.HasSuffix(strings.TrimSuffix(file, path.Ext(file)), ".d")
}

// Scan reads one file.
func (s *Scanner) Scan(file *project.File, text *scan.Text) {
	extension := path.Ext(file.Path)
	isComponent := extension == ".vue" || extension == ".svelte"
	found := &module{exports: map[string]export{}}
	tokens := lexer{Text: text, allowsJSX: extension == ".tsx" || !isTypeScript(file.Path)}
	if isComponent {
		found.statements = tokens.component()
	} else {
		found.statements = references(text)
		tokens.run(0, len(text.Bytes))
	}
	p := parser{
		Text: text, file: file, module: found,
		memberBodies: map[int]bool{}, namespaceBodies: map[int]bool{}, exportedLocals: map[string]bool{},
	}
	if isComponent || isTypeScript(file.Path) {
		p.typeTokens, p.returnTypes = findTypes(text)
	}
	p.run()
	if isTypeScript(file.Path) {
		p.dropTypeUses(tokens.closingTags != nil)
	} else {
		found.exports = nil
	}
	s.modules[file.Index] = found
}

// references reads the `/// <reference path="…" />` lines at the top of a file.
func references(text *scan.Text) (found []statement) {
	const opening = `/// <reference path=`
	for at := 0; at < len(text.Bytes) && strings.IndexByte("/\n *", text.Bytes[at]) >= 0; at = text.LineEnd(at) + 1 {
		if quote := at + len(opening); text.Has(at, opening) && (text.At(quote) == '"' || text.At(quote) == '\'') {
			target := strings.Trim(string(text.Bytes[quote:text.QuotedEnd(quote, false)]), `"'`)
			if !strings.HasPrefix(target, ".") {
				target = "./" + target
			}
			found = append(found, statement{specifier: target, line: text.Line(at), marks: sdk.MarkTypeOnly})
		}
	}
	return found
}

// Resolve sets the links of a file that has been scanned.
func (s *Scanner) Resolve(file *project.File) {
	statements := s.modules[file.Index].statements
	file.Links = make([]project.Link, len(statements))
	for index, target := range s.targets(file) {
		found := &statements[index]
		link := project.Link{Target: target, Specifier: found.specifier, Line: found.line, Marks: found.marks, Bindings: found.bindings}
		if isDeclarations(file.Path) {
			link.Marks = sdk.MarkTypeOnly
		} else if s.isErased(file, found, target.File) {
			link.Marks |= sdk.MarkTypeOnly
		}
		file.Links[index] = link
	}
}

func (s *Scanner) targets(file *project.File) []project.Target {
	scanned := s.modules[file.Index]
	if scanned.targets == nil {
		scanned.targets = make([]project.Target, len(scanned.statements))
		for index := range scanned.statements {
			scanned.targets[index] = s.resolve(file, scanned.statements[index].specifier)
		}
	}
	return scanned.targets
}

// isErased reports whether the compiler drops a statement that lacks "import type".
func (s *Scanner) isErased(file *project.File, found *statement, target *project.File) bool {
	if !found.erasable || len(found.bindings) == 0 || !isTypeScript(file.Path) || s.configOf(file).keepsImports() {
		return false
	}
	if found.exported {
		return len(found.values) == 0
	}
	for _, binding := range found.values {
		steps := 256
		if isType, _ := s.exportsType(target, binding.Remote, &steps); !isType {
			return false
		}
	}
	return true
}

// exportsType reports whether a file exports the name as a type and as nothing
// else, and whether it is known to export the name at all.
func (s *Scanner) exportsType(file *project.File, name string, steps *int) (isType, known bool) {
	if *steps--; *steps < 0 || file == nil || s.modules[file.Index] == nil || name == "" || name == project.Everything {
		return false, false
	}
	scanned := s.modules[file.Index]
	if exported, ok := scanned.exports[name]; ok {
		if exported.remote == "" {
			return !exported.isValue, true
		}
		isType, _ = s.exportsType(s.targets(file)[exported.statement].File, exported.remote, steps)
		return isType, true
	}
	for _, star := range scanned.stars {
		if isType, known = s.exportsType(s.targets(file)[star].File, name, steps); known || *steps < 0 {
			break
		}
	}
	return isType, known
}
