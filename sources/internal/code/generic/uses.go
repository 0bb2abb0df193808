package generic

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// mentions is what a file names, for finding its uses.
type mentions struct {
	// words stand alone, members follow a dot, and qualified are whole dotted names.
	words, members, qualified []scan.Mention
}

// collectMentions serves the languages in which a package's files see each other.
func (p *parser) collectMentions() {
	var words, members, qualified scan.Mentions
	for at, token := range p.Tokens {
		start, end := int(token.Start), int(token.End)
		switch {
		case token.Kind == scan.String || token.Kind == scan.Literal:
			p.addInterpolated(&words, start, end)
		case token.Kind != scan.Word:
		case p.Kind(at-1) == '.' && p.Kind(at-2) != '.':
			members.Add(p.Text, start, end)
		default:
			words.Add(p.Text, start, end)
			if _, after := p.Path(at); after > at+1 && !p.Is(at-1, "import", "package", "namespace", "using", "use") {
				qualified.Add(p.Text, start, int(p.Tokens[after-1].End))
			}
		}
	}
	p.unit.mentions = mentions{words.List, members.List, qualified.List}
}

// addInterpolated records the words of a string that has code in it.
func (p *parser) addInterpolated(words *scan.Mentions, start, end int) {
	literal := p.Bytes[start:end]
	hasCode := p.At(start-1) == '$' || bytes.HasPrefix(literal, []byte("@$")) || bytes.Contains(literal, []byte(`\(`)) ||
		bytes.Contains(literal, []byte("$")) && !strings.HasSuffix(p.file.Path, ".java")
	if hasCode {
		words.AddWords(p.Text, start, end)
		for at := start; at+1 < end; at++ {
			if p.Bytes[at] == '$' && scan.IsWordByte(p.Bytes[at+1]) && p.Bytes[at+1] != '$' {
				words.Add(p.Text, at+1, p.WordEnd(at+1))
			}
		}
	}
}

// FindUses finds what a file needs without an import, as its language allows.
func (s *Scanner) FindUses(file *project.File) {
	scanned := s.units.Of(file)
	switch scanned.family {
	case "c":
		s.useImplementation(file)
		s.useFunctions(file, scanned)
	case "ruby":
		s.useConstants(file)
	case "dart":
	default:
		s.usePackages(file, scanned)
	}
}

// useConstants follows Ruby's autoloaders, which find LineItem in line_item.rb, and leads a test to the file that it is named after.
func (s *Scanner) useConstants(file *project.File) {
	if s.byConstant == nil {
		s.byConstant = map[string][]*project.File{}
		for _, other := range s.tree.Files {
			if stem, isRuby := strings.CutSuffix(other.Name(), ".rb"); isRuby {
				s.byConstant[constantKey(stem)] = append(s.byConstant[constantKey(stem)], other)
			}
		}
	}
	for _, word := range s.units.Of(file).mentions.words {
		if declarers := s.byConstant[constantKey(word.Name)]; scan.IsCapital(word.Name[0]) && !slices.Contains(declarers, file) {
			s.useNearest(file, word.Line, declarers)
		}
	}
	if stem := strings.TrimSuffix(file.Name(), ".rb"); file.Test {
		tested := strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(stem, "_spec"), "_test"), "test_")
		s.useNearest(file, 1, s.byConstant[constantKey(tested)])
	}
}

func constantKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// usePackages leads each name to the files that declare it in a package that the file sees.
func (s *Scanner) usePackages(file *project.File, scanned *unit) {
	imported := map[string]bool{}
	for _, found := range scanned.imports {
		imported[found.local] = found.form == qualifiedName
	}
	for _, name := range s.visiblePackages(file) {
		key := packageName{scanned.family, name}
		members, extensions := s.packages[key], s.extensions[key]
		for _, word := range scanned.mentions.words {
			if !imported[word.Name] {
				s.useNearest(file, word.Line, members[word.Name])
				s.useNearest(file, word.Line, extensions[word.Name])
			}
			if scanned.family == "csharp" {
				s.useNearest(file, word.Line, members[word.Name+"Attribute"])
			}
		}
		for _, member := range scanned.mentions.members {
			s.useNearest(file, member.Line, extensions[member.Name])
		}
	}
	for _, written := range scanned.mentions.qualified {
		s.useQualified(file, written)
	}
	// Tests often reach what they are named after only through reflection or injection.
	if stem, _, _ := strings.Cut(file.Name(), "."); file.Test {
		tested := strings.TrimSuffix(strings.TrimSuffix(stem, "Tests"), "Test")
		s.useNearest(file, 1, s.packages[packageName{scanned.family, packageOf(file)}][tested])
	}
}

func packageOf(file *project.File) string {
	_, name, _ := strings.Cut(file.Package, ":")
	return name
}

func (s *Scanner) useQualified(file *project.File, written scan.Mention) {
	const longestName = 1024
	scanned, name := s.units.Of(file), project.Dotted(written.Name)
	starts := []string{""}
	if scanned.family == "csharp" {
		starts = enclosing(packageOf(file))
	}
	for end := len(name); end < longestName && strings.Contains(name[:end], "."); end = strings.LastIndexByte(name[:end], '.') {
		for _, start := range starts {
			s.useNearest(file, written.Line, s.declarers(scanned.family, strings.TrimPrefix(start+"."+name[:end], ".")))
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

func (s *Scanner) visiblePackages(file *project.File) []string {
	const mostPackages = 256
	scanned := s.units.Of(file)
	names := []string{packageOf(file)}
	for _, declared := range scanned.declared {
		names = append(names, declared[0])
	}
	if scanned.family == "csharp" || strings.HasSuffix(file.Path, ".scala") {
		names = append(names, enclosing(names[0])...)
	}
	if scanned.family == "csharp" {
		names = append(names, s.globalUsings[projectFolder(file)]...)
	}
	for _, found := range scanned.imports {
		if found.form != wholePackage {
			continue
		}
		names = append(names, found.specifier)
		// An Xcode project's folders do not name its modules.
		if found.testable && s.packages[packageName{"swift", found.specifier}] == nil {
			names = append(names, "")
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	return names[:min(len(names), mostPackages)]
}

// projectFolder returns the folder of a C# file's project, or else the root.
func projectFolder(file *project.File) *project.Folder {
	folder := file.Folder
	for folder.Parent != nil && !folder.HasExtension(".csproj") {
		folder = folder.Parent
	}
	return folder
}

func (s *Scanner) useNearest(file *project.File, line int, declarers []*project.File) {
	for _, declarer := range nearest(file, declarers) {
		if !declarer.Test && !s.inTestTarget(declarer) || file.Test || inTestFolder(file) {
			file.Use(line, declarer)
		}
	}
}

// testTarget returns the folder, such as AppTests, that may be a Swift file's target of tests, or nil.
func testTarget(file *project.File) *project.Folder {
	for folder := file.Folder; folder.Parent != nil && strings.HasSuffix(file.Path, ".swift"); folder = folder.Parent {
		if strings.HasSuffix(folder.Path, "Tests") {
			return folder
		}
	}
	return nil
}

// inTestTarget tells the helpers of an Xcode project's tests, which seem to be in the product's module.
func (s *Scanner) inTestTarget(file *project.File) bool { return s.testTargets[testTarget(file)] }

func inTestFolder(file *project.File) bool {
	for folder := file.Folder; folder.Parent != nil; folder = folder.Parent {
		name := path.Base(folder.Path)
		if slices.Contains([]string{"test", "tests", "spec", "integration_test"}, name) ||
			strings.HasSuffix(name, "Test") || strings.HasSuffix(name, "Tests") {
			return true
		}
	}
	return false
}
