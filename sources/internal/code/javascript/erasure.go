package javascript

import (
	"slices"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// dropTypeUses removes from each import's values the names that the file uses
// only in types.
func (p *parser) dropTypeUses(hasElements bool) {
	var imports []*statement
	usedAsValue := map[string]*bool{}
	for index := range p.module.statements {
		found := &p.module.statements[index]
		if found.exported {
			continue
		}
		imports = append(imports, found)
		for _, binding := range found.values {
			usedAsValue[binding.Local] = new(hasElements && mayMakeElements(binding.Local))
			found.exported = found.exported || p.exportedLocals[binding.Local]
		}
	}
	if len(usedAsValue) == 0 || !p.findValueUses(usedAsValue) {
		return
	}
	for _, found := range imports {
		found.values = slices.DeleteFunc(found.values, func(binding project.Binding) bool { return !*usedAsValue[binding.Local] })
	}
}

// findValueUses fails on a file with decorators, whose metadata can turn a type into a value.
func (p *parser) findValueUses(usedAsValue map[string]*bool) bool {
	ranges := p.importRanges
	// Most words differ from every import in their first byte or their length, which is cheaper to see than a map's key.
	var lengths [256]uint32
	for name := range usedAsValue {
		if name != "" {
			lengths[name[0]] |= 1 << (len(name) % 32)
		}
	}
	for at := 0; at < len(p.Tokens); at++ {
		switch kind := p.Tokens[at].Kind; {
		case len(ranges) > 0 && at == ranges[0][0]:
			at, ranges = ranges[0][1], ranges[1:]
		case kind == '@':
			return false
		case kind == scan.Word && !p.typeTokens[at] && p.Kind(at-1) != '.':
			if word := p.Raw(at); lengths[word[0]]&(1<<(len(word)%32)) != 0 && usedAsValue[string(word)] != nil {
				*usedAsValue[string(word)] = true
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
