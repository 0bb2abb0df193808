package generic

import (
	"bytes"
	"slices"
	"strings"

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
		case p.Kind(at-1) == '.' && p.Kind(at-2) != '.':
			members.Add(p.Text, start, end)
		default:
			words.Add(p.Text, start, end)
			if _, after := p.Path(at); after > at+1 && !p.Is(at-1, "import", "package", "namespace", "using", "use") {
				paths.Add(p.Text, start, int(p.Tokens[after-1].End))
			}
		}
	}
	p.unit.mentions = mentions{words.List, members.List, paths.List}
}

// addInterpolated records the words of a string that has code in it.
func (p *parser) addInterpolated(words *scan.Mentions, start, end int) {
	literal := p.Bytes[start:end]
	hasCode := p.At(start-1) == '$' || bytes.HasPrefix(literal, []byte("@$")) || bytes.Contains(literal, []byte(`\(`)) ||
		bytes.Contains(literal, []byte("$")) && !p.language.plainDollars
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
	imported := map[string]bool{}
	for _, found := range scanned.imports {
		imported[found.local] = found.form == qualifiedName
	}
	for _, name := range s.visiblePackages(file) {
		key := scanned.packageNamed(name)
		members := s.packages[key]
		extensions := s.extensions[key]
		for _, word := range scanned.mentions.words {
			if !imported[word.Name] {
				s.useNearest(file, word.Line, members[word.Name])
				s.useNearest(file, word.Line, extensions[word.Name])
			}
			if suffix := scanned.language.attributeSuffix; suffix != "" {
				s.useNearest(file, word.Line, members[word.Name+suffix])
			}
		}
		for _, member := range scanned.mentions.members {
			s.useNearest(file, member.Line, extensions[member.Name])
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

func (s *scanner) useQualified(file *project.File, written scan.Mention) {
	const longestName = 1024
	scanned := s.units.Of(file)
	name := project.Dotted(written.Name)
	starts := []string{""}
	if scanned.language.nestedPackages {
		starts = enclosing(packageOf(file))
	}
	for end := len(name); end < longestName && strings.Contains(name[:end], "."); end = strings.LastIndexByte(name[:end], '.') {
		for _, start := range starts {
			s.useNearest(file, written.Line, s.declarers(scanned.language.family, strings.TrimPrefix(start+"."+name[:end], ".")))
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

func (s *scanner) useNearest(file *project.File, line int, declarers []*project.File) {
	for _, declarer := range nearest(file, declarers) {
		if !declarer.Test && !s.testFolders[s.testFolderOf(declarer)] || file.Test || inTestFolder(file) {
			file.Use(line, declarer)
		}
	}
}
