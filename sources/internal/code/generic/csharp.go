package generic

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk/lazy"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

var csharp = &language{
	extensions: []string{".cs"},
	family:     "csharp",
	lex:        lexWith(scan.Syntax{SlashComments: true, Characters: true, Special: csharpLiteral}),
	manifests:  []string{".csproj"},
	grammar: grammar{
		types:           []string{"class", "interface", "struct", "enum", "record"},
		afterVariable:   '{',
		parentMark:      ':',
		namespaces:      []string{"namespace"},
		attributeSuffix: "Attribute",
	},
	scoping:    scoping{nestedPackages: true, furtherPackages: (*scanner).globalUsingsOf},
	statement:  (*parser).using,
	finish:     (*parser).collectMentions,
	isTest:     (*parser).isTestClass,
	addImports: (*scanner).addGlobalImports,
	findUses:   (*scanner).usePackages,
}

func csharpLiteral(text *scan.Text, offset int) int {
	switch {
	case text.At(offset) == '#':
		return text.LineEnd(offset)
	case text.Has(offset, `"""`):
		quotes := runLength(text, offset, '"')
		return text.Past(offset+quotes, strings.Repeat(`"`, quotes))
	case text.Has(offset, `@"`), text.Has(offset, `@$"`):
		end := text.Past(text.Past(offset, `"`), `"`)
		for text.At(end) == '"' {
			end = text.Past(end+1, `"`)
		}
		return end
	default:
		return offset
	}
}

// using reads C#'s directive, but not its statement of the same name.
func (p *parser) using(keyword int) int {
	if !p.Is(keyword, "using") || p.groups.Current.inCode {
		return keyword
	}
	found := statement{form: wholePackage, global: p.Is(keyword-1, "global")}
	at := keyword + 1
	if p.Is(at, "static") {
		at++
	} else if p.Kind(at+1) == '=' {
		found.form = qualifiedName
		found.local = p.Copy(at)
		at += 2
	}
	if p.Is(at, "global") {
		at += 2
	}
	if found.specifier, at = p.Path(at); p.Kind(p.PastAngles(at)) == ';' {
		p.add(keyword, found)
	}
	return at
}

// projectFolder returns the folder of the C# project that a folder is in, or else the root.
func (s *scanner) projectFolder(folder *project.Folder) *project.Folder {
	if s.projectFolders[folder] == nil {
		s.projectFolders[folder] = folder
		if folder.Parent != nil && !folder.HasExtension(".csproj") {
			s.projectFolders[folder] = s.projectFolder(folder.Parent)
		}
	}
	return s.projectFolders[folder]
}

var usingItem = lazy.Regexp(`<Using\s+Include="([\w.]+)"`)

// globalUsingsOf returns one made-up package, which has the names of all the namespaces that a file's whole project imports.
// A name then costs one look-up, however many namespaces there are.
func (s *scanner) globalUsingsOf(file *project.File) []string {
	folder := s.projectFolder(file.Folder)
	scanned := s.units.Of(file)
	merged := scanned.packageNamed("global usings of " + folder.Path)
	if s.packages[merged] != nil {
		return []string{merged.name}
	}
	namespaces := s.globalUsings[folder]
	for _, entry := range folder.Entries() {
		if strings.HasSuffix(entry.Name(), ".csproj") {
			s.tree.Manifest(folder.Join(entry.Name()), func(text []byte) error {
				for _, item := range usingItem().FindAllSubmatch(text, -1) {
					namespaces = append(namespaces, string(item[1]))
				}
				return nil
			})
		}
	}
	s.packages.merge(merged, namespaces)
	s.extensions.merge(merged, namespaces)
	return []string{merged.name}
}

// addGlobalImports gives a file what "global using" imports for it, at the line that first names each.
func (s *scanner) addGlobalImports(links *project.Linker) {
	file := links.File
	links.MergeStatements()
	scanned := s.units.Of(file)
	own := enclosing(packageOf(file))
	everything := []project.Binding{{Local: project.Everything, Remote: project.Everything}}
	members := s.packages[scanned.packageNamed(s.globalUsingsOf(file)[0])]
	for _, word := range scanned.mentions.words {
		for _, declarer := range nearest(file, members[word.Name]) {
			if name := packageOf(declarer); !slices.Contains(own, name) {
				links.Add(project.Link{Target: project.Target{File: declarer}, Specifier: name, Line: word.Line, Bindings: everything})
			}
		}
	}
}
