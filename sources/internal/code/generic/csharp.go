package generic

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

var csharp = &language{
	extensions: []string{".cs"},
	family:     "csharp",
	lex:        lexWith(scan.Syntax{SlashComments: true, Characters: true, Special: csharpLiteral}),
	grammar: grammar{
		types:           []string{"class", "interface", "struct", "enum", "record"},
		afterVariable:   '{',
		parentMark:      ':',
		namespaces:      []string{"namespace"},
		attributeSuffix: "Attribute",
	},
	scoping:   scoping{nestedPackages: true, furtherPackages: (*scanner).globalUsingsOf},
	statement: (*parser).using,
	// The imports of a global using depend on the names in a file, so those are always collected.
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

// projectFolder returns the folder of a C# file's project, or else the root.
func projectFolder(file *project.File) *project.Folder {
	folder := file.Folder
	for folder.Parent != nil && !folder.HasExtension(".csproj") {
		folder = folder.Parent
	}
	return folder
}

func (s *scanner) globalUsingsOf(file *project.File) []string {
	return s.globalUsings[projectFolder(file)]
}

// addGlobalImports gives a file what C#'s "global using" imports for it, at the line that first names each.
func (s *scanner) addGlobalImports(links *project.Linker) {
	file := links.File
	links.MergeStatements()
	own := enclosing(packageOf(file))
	everything := []project.Binding{{Local: project.Everything, Remote: project.Everything}}
	for _, name := range s.globalUsings[projectFolder(file)] {
		members := s.packages[s.units.Of(file).packageNamed(name)]
		if members == nil || slices.Contains(own, name) {
			continue
		}
		for _, word := range s.units.Of(file).mentions.words {
			for _, declarer := range nearest(file, members[word.Name]) {
				if declarer != file {
					links.Add(project.Link{Target: project.Target{File: declarer}, Specifier: name, Line: word.Line, Bindings: everything})
				}
			}
		}
	}
}
