package javascript

import (
	"slices"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// importedName is a name that is imported as a value.
type importedName struct {
	statement   *statement
	usedAsValue bool
}

// dropTypeUses removes from each import's values the names that the file uses
// only in types.
func (p *parser) dropTypeUses(lexed *lexer) {
	names := map[string]importedName{}
	var words scan.WordFilter
	uncertain := 0
	for index := range p.module.statements {
		found := &p.module.statements[index]
		if found.exported || found.marks.Any(sdk.MarkTypeOnly) || len(found.values) == 0 {
			continue
		}
		for _, binding := range found.values {
			names[binding.Local] = importedName{found, lexed.closingTags != nil && mayMakeElements(binding.Local)}
			words.Add(binding.Local)
			found.exported = found.exported || p.exportedLocals[binding.Local]
		}
		found.uncertain = true
		uncertain++
	}
	// One call shows that an import runs. Most files need no more, and so no search for their types.
	for at := words.Next(p.Text, 0); at < len(p.Tokens) && uncertain > 0; at = words.Next(p.Text, at+1) {
		if !p.isCalled(at) {
			continue
		}
		if found := names[string(p.Raw(at))].statement; found != nil && found.uncertain {
			found.uncertain = false
			uncertain--
		}
	}
	// The metadata of a decorator can turn a type into a value.
	if uncertain == 0 || lexed.hasDecorator {
		return
	}
	p.findValueUses(names)
	for index := range p.module.statements {
		if found := &p.module.statements[index]; found.uncertain {
			found.values = slices.DeleteFunc(found.values,
				func(binding project.Binding) bool { return !names[binding.Local].usedAsValue })
		}
	}
}

// isCalled reports whether a word, or a member of it, is called, or names a JSX element.
func (p *parser) isCalled(at int) bool {
	before := p.Kind(at - 1)
	after := p.Kind(at + 1)
	return before != '.' && (after == '(' || after == '.' && p.Kind(at+3) == '(' || before == scan.Literal && string(p.Raw(at-1)) == "<")
}

func (p *parser) findValueUses(names map[string]importedName) {
	var words scan.WordFilter
	for word, name := range names {
		if name.statement.uncertain && !name.usedAsValue {
			words.Add(word)
		}
	}
	ranges := p.importRanges
	types := typeFinder{Text: p.Text}
	for at := words.Next(p.Text, 0); at < len(p.Tokens); at = words.Next(p.Text, at+1) {
		for len(ranges) > 0 && ranges[0][1] < at {
			ranges = ranges[1:]
		}
		if len(ranges) > 0 && ranges[0][0] <= at || p.Kind(at-1) == '.' {
			continue
		}
		if name := names[string(p.Raw(at))]; name.statement != nil && !name.usedAsValue && !types.isType(at) {
			names[p.Copy(at)] = importedName{name.statement, true}
		}
	}
}

// mayMakeElements reports whether a name could be the JSX factory, which is
// called without being written.
func mayMakeElements(name string) bool {
	return name == "" || name == "React" || name == "Preact" || name == "Fragment" || !scan.IsCapital(name[0])
}

// export is what an exported name stands for.
type export struct {
	name string
	// remote, if set, is the name in the target of the statement.
	remote    string
	statement int32
	isValue   bool
}

// replaces decides between two exports of one name. A value wins, and then one that may be a value.
func (e export) replaces(earlier export) bool {
	return e.isValue || !earlier.isValue && (e.remote != "" || earlier.remote == "")
}

// exports are those of one file, by name.
type exports map[string]export

func (e exports) add(found export) {
	if found.replaces(e[found.name]) {
		e[found.name] = found
	}
}

// isErased reports whether the compiler drops a statement that lacks "import type".
func (s *scanner) isErased(file *project.File, found *statement, target *project.File) bool {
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
func (s *scanner) exportsType(file *project.File, name string, steps *int) (isType, known bool) {
	if *steps--; *steps < 0 || file == nil || !isTypeScript(file.Path) || s.modules.Of(file) == nil || name == "" ||
		name == project.Everything {
		return false, false
	}
	scanned := s.modules.Of(file)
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
