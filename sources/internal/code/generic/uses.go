package generic

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// mentions is what a file names, for finding its uses.
type mentions struct {
	// words stand alone, members follow a dot, and paths are whole dotted names.
	words, members, paths []scan.Mention
}

// collectMentions serves the languages in which a package's files see each other.
func (p *parser) collectMentions() {
	var words, members, paths scan.Mentions
	for at, token := range p.Tokens {
		start := int(token.Start)
		end := int(token.End)
		switch {
		case token.Kind == scan.String || token.Kind == scan.Literal:
			p.addInterpolated(&words, start, end)
		case token.Kind != scan.Word:
		case p.isMember(at):
			members.Add(p.Text, start, end)
		case p.Kind(at-1) == '\\' && p.language.flatNamespaces:
			if _, after := p.Path(at); !p.touchesWord(at-1) && !p.Is(at-2, "use") {
				paths.Add(p.Text, start-1, int(p.Tokens[after-1].End))
			}
		default:
			if p.Kind(at+1) != '\\' {
				words.Add(p.Text, start, end)
			}
			if _, after := p.Path(at); after > at+1 && !p.Is(at-1, "import", "package", "namespace", "using", "use") &&
				p.Kind(at-1) != scan.Scope {
				paths.Add(p.Text, start, int(p.Tokens[after-1].End))
			}
		}
	}
	p.unit.mentions = mentions{words.List, members.List, paths.List}
}

func (p *parser) isMember(at int) bool {
	if p.language.dotJoinsStrings {
		return p.Kind(at-1) == scan.Scope || string(p.Raw(at-1)) == "->"
	}
	return p.Kind(at-1) == '.' && p.Kind(at-2) != '.'
}

// touchesWord reports whether a word stands right before a token, with no space between.
func (p *parser) touchesWord(at int) bool { return scan.IsWordByte(p.At(int(p.Tokens[at].Start) - 1)) }

// addInterpolated records the words of a string that has code in it.
func (p *parser) addInterpolated(words *scan.Mentions, start, end int) {
	literal := p.Bytes[start:end]
	hasCode := p.At(start-1) == '$' || bytes.HasPrefix(literal, []byte("@$")) || bytes.Contains(literal, []byte(`\(`)) ||
		bytes.Contains(literal, []byte("$")) && !p.language.plainDollars || p.language.byIndent && bytes.Contains(literal, []byte("#{"))
	if hasCode {
		words.AddWords(p.Text, start, end)
		for at := start; at+1 < end; at++ {
			if p.Bytes[at] == '$' && scan.IsWordByte(p.Bytes[at+1]) && p.Bytes[at+1] != '$' {
				words.Add(p.Text, at+1, p.WordEnd(at+1))
			}
		}
	}
}

// usePackages leads each name to the files that declare it in a package that the file sees.
func (s *scanner) usePackages(file *project.File) {
	scanned := s.units.Of(file)
	hidden := map[string]bool{}
	for _, found := range scanned.imports {
		hidden[found.local] = found.form == qualifiedName
	}
	for _, name := range scanned.nested {
		hidden[name] = true
	}
	for _, name := range s.visiblePackages(file) {
		key := scanned.packageNamed(name)
		members := s.packages[key]
		extensions := s.extensions[key]
		for _, word := range scanned.mentions.words {
			if !hidden[word.Name] {
				s.useNamed(file, word.Line, members[word.Name])
				s.useNearest(file, word.Line, extensions[word.Name])
			}
			if suffix := scanned.language.attributeSuffix; suffix != "" {
				s.useNamed(file, word.Line, members[word.Name+suffix])
			}
		}
		for _, member := range scanned.mentions.members {
			// The type before the dot is not known, so only a name that one file declares counts as an import.
			// Among all the names of a module, one word such as "count" says too little.
			isDistinct := !scanned.language.wholeModules || strings.ContainsFunc(member.Name[1:], unicode.IsUpper)
			if declarers := extensions[member.Name]; len(declarers) == 1 && isDistinct {
				s.useNamed(file, member.Line, declarers)
			} else {
				s.useNearest(file, member.Line, declarers)
			}
		}
	}
	for _, written := range scanned.mentions.paths {
		s.useQualified(file, written)
	}
	// Tests often reach what they are named after only through reflection or injection.
	if stem, _, _ := strings.Cut(file.Name(), "."); file.Test {
		tested := strings.TrimSuffix(strings.TrimSuffix(stem, "Tests"), "Test")
		s.useNearest(file, 1, s.packages[scanned.packageNamed(packageOf(file))][tested])
	}
}

func packageOf(file *project.File) string {
	_, name, _ := strings.Cut(file.Package, ":")
	return name
}

// useQualified follows a name such as shop.cart.Line, which may start at an alias or at a package that the file is in.
func (s *scanner) useQualified(file *project.File, written scan.Mention) {
	const longestName = 1024
	scanned := s.units.Of(file)
	name, isAbsolute := strings.CutPrefix(project.Dotted(strings.TrimPrefix(written.Name, "global:")), ":")
	if !isAbsolute {
		name, isAbsolute = strings.CutPrefix(name, ".")
	}
	first, rest, _ := strings.Cut(name, ".")
	alias := slices.IndexFunc(scanned.imports, func(found statement) bool { return found.local == first })
	starts := []string{""}
	switch {
	case isAbsolute:
	case alias >= 0:
		name = project.Dotted(scanned.imports[alias].specifier) + "." + rest
	case scanned.language.nestedPackages:
		starts = enclosing(packageOf(file))
	case scanned.language.flatNamespaces:
		starts = []string{packageOf(file)}
	}
	for end := len(name); end > 0 && end < longestName; end = strings.LastIndexByte(name[:end], '.') {
		if !isAbsolute && !strings.Contains(name[:end], ".") {
			break // the first word alone is looked up with the other words
		}
		for _, start := range starts {
			s.useNamed(file, written.Line, s.declarers(scanned.language.family, strings.TrimPrefix(start+"."+name[:end], ".")))
		}
	}
}

// enclosing returns a namespace and each one around it.
func enclosing(name string) []string {
	names := []string{name}
	for name != "" {
		name = name[:max(strings.LastIndexByte(name, '.'), 0)]
		names = append(names, name)
	}
	return names
}

func (s *scanner) visiblePackages(file *project.File) []string {
	const mostPackages = 256
	scanned := s.units.Of(file)
	names := []string{packageOf(file)}
	for _, declared := range scanned.declared {
		names = append(names, declared.namespace)
	}
	if scanned.language.nestedPackages {
		names = append(names, enclosing(names[0])...)
	}
	if further := scanned.language.furtherPackages; further != nil {
		names = append(names, further(s, file)...)
	}
	for _, found := range scanned.imports {
		if found.form == wholePackage {
			names = append(names, found.specifier)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	return names[:min(len(names), mostPackages)]
}

// usable returns the nearest of the files that declare a name. The product's code cannot use that of its tests.
func (s *scanner) usable(file *project.File, declarers []*project.File) (usable []*project.File) {
	for _, declarer := range nearest(file, declarers) {
		if !declarer.Test && !s.testFolders[s.testFolderOf(declarer)] || file.Test || inTestFolder(file) {
			usable = append(usable, declarer)
		}
	}
	return usable
}

func (s *scanner) useNearest(file *project.File, line int, declarers []*project.File) {
	file.Use(line, s.usable(file, declarers)...)
}

// useNamed is useNearest for a name in the code. One that leads out of the file's package or folder counts as an import.
func (s *scanner) useNamed(file *project.File, line int, declarers []*project.File) {
	for _, declarer := range s.usable(file, declarers) {
		isApart := declarer.Package != file.Package || declarer.Folder != file.Folder || s.units.Of(file).language.wholeModules
		if isApart && !slices.Contains(declarers, file) {
			file.UseByName(line, 0, declarer)
		} else {
			file.Use(line, declarer)
		}
	}
}
