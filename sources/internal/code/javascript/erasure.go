package javascript

import (
	"slices"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// importedNames leads from a name that is imported as a value to what is known of it.
type importedNames struct {
	byName map[string]*importedName
	// lengths has, by first byte, a bit for each length. Most words fail this, which is cheaper than a lookup.
	lengths [256]uint32
}

type importedName struct {
	statement   *statement
	usedAsValue bool
}

func (n *importedNames) find(word []byte) *importedName {
	if len(word) == 0 || n.lengths[word[0]]&(1<<(len(word)%32)) == 0 {
		return nil
	}
	return n.byName[string(word)]
}

// dropTypeUses removes from each import's values the names that the file uses
// only in types.
func (p *parser) dropTypeUses(hasElements bool) {
	names, doubtful := importedNames{byName: map[string]*importedName{}}, map[*statement]bool{}
	for index := range p.module.statements {
		found := &p.module.statements[index]
		if found.exported || found.marks.Any(sdk.MarkTypeOnly) {
			continue
		}
		for _, binding := range found.values {
			names.byName[binding.Local] = &importedName{found, hasElements && mayMakeElements(binding.Local)}
			if binding.Local != "" {
				names.lengths[binding.Local[0]] |= 1 << (len(binding.Local) % 32)
			}
			doubtful[found], found.exported = true, found.exported || p.exportedLocals[binding.Local]
		}
	}
	// One call shows that an import runs. Most files need no more, and so no search for their types.
	for at := 0; at < len(p.Tokens) && len(doubtful) > 0; at++ {
		if p.Tokens[at].Kind == scan.Word && p.isCalled(at) {
			if name := names.find(p.Raw(at)); name != nil {
				delete(doubtful, name.statement)
			}
		}
	}
	if len(doubtful) == 0 || !p.findValueUses(&names) {
		return
	}
	for found := range doubtful {
		found.values = slices.DeleteFunc(found.values,
			func(binding project.Binding) bool { return !names.byName[binding.Local].usedAsValue })
	}
}

// isCalled reports whether a word, or a member of it, is called, or names a JSX element.
func (p *parser) isCalled(at int) bool {
	before, after := p.Kind(at-1), p.Kind(at+1)
	return before != '.' && (after == '(' || after == '.' && p.Kind(at+3) == '(' || before == scan.Literal && string(p.Raw(at-1)) == "<")
}

// findValueUses fails on a file with decorators, whose metadata can turn a type into a value.
func (p *parser) findValueUses(names *importedNames) bool {
	ranges := p.importRanges
	for at := 0; at < len(p.Tokens); at++ {
		switch kind := p.Tokens[at].Kind; {
		case len(ranges) > 0 && at == ranges[0][0]:
			at, ranges = ranges[0][1], ranges[1:]
		case kind == '@':
			return false
		case kind == scan.Word && p.Kind(at-1) != '.':
			if name := names.find(p.Raw(at)); name != nil && !name.usedAsValue {
				name.usedAsValue = !p.isType(at)
			}
		}
	}
	return true
}

// mayMakeElements reports whether a name could be the JSX factory, which is
// called without being written.
func mayMakeElements(name string) bool {
	return name == "" || name == "React" || name == "Preact" || name == "Fragment" || !scan.IsCapital(name[0])
}
