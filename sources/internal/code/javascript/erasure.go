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
// only in types. names is empty, and for its own use.
func (p *parser) dropTypeUses(lexed *lexer, names map[string]importedName) {
	var words scan.Sieve
	doubtful := 0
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
		found.doubtful, doubtful = true, doubtful+1
	}
	// One call shows that an import runs. Most files need no more, and so no search for their types.
	for at := words.Next(p.Text, 0); at < len(p.Tokens) && doubtful > 0; at = words.Next(p.Text, at+1) {
		if !p.isCalled(at) {
			continue
		}
		if found := names[string(p.Raw(at))].statement; found != nil && found.doubtful {
			found.doubtful, doubtful = false, doubtful-1
		}
	}
	// The metadata of a decorator can turn a type into a value.
	if doubtful == 0 || lexed.hasDecorator {
		return
	}
	p.findValueUses(names)
	for index := range p.module.statements {
		if found := &p.module.statements[index]; found.doubtful {
			found.values = slices.DeleteFunc(slices.Clone(found.values),
				func(binding project.Binding) bool { return !names[binding.Local].usedAsValue })
		}
	}
}

// isCalled reports whether a word, or a member of it, is called, or names a JSX element.
func (p *parser) isCalled(at int) bool {
	before, after := p.Kind(at-1), p.Kind(at+1)
	return before != '.' && (after == '(' || after == '.' && p.Kind(at+3) == '(' || before == scan.Literal && string(p.Raw(at-1)) == "<")
}

func (p *parser) findValueUses(names map[string]importedName) {
	var words scan.Sieve
	for word, name := range names {
		if name.statement.doubtful && !name.usedAsValue {
			words.Add(word)
		}
	}
	ranges, types := p.importRanges, eraser{Text: p.Text}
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
