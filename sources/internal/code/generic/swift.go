package generic

import (
	"path"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

var swift = &language{
	extensions: []string{".swift"},
	family:     "swift",
	lex:        lexWith(scan.Syntax{SlashComments: true, NestedComments: true, TripleQuotes: true, Special: swiftLiteral}),
	manifests:  []string{"Package.swift"},
	grammar: grammar{
		types:       []string{"class", "struct", "enum", "protocol", "actor", "extension", "typealias"},
		functions:   []string{"func"},
		values:      []string{"let", "var"},
		parentMark:  ':',
		filePrivate: []string{"private", "fileprivate"},
		extenders:   []string{"extension"},
	},
	scoping: scoping{
		wholeModules:    true,
		folderPackage:   swiftModule,
		furtherPackages: (*scanner).xcodeModule,
		testFolder:      swiftTestTarget,
	},
	statement: (*parser).swiftImport,
	isTest:    (*parser).isTestClass,
	finish:    (*parser).collectMentions,
	findUses:  (*scanner).usePackages,
}

func swiftLiteral(text *scan.Text, offset int) int {
	hashes := runLength(text, offset, '#')
	if hashes == 0 || text.At(offset+hashes) != '"' {
		return offset
	}
	return text.Past(offset+hashes+1, `"`+strings.Repeat("#", hashes))
}

func (p *parser) swiftImport(keyword int) int {
	if !p.Is(keyword, "import") || p.Kind(keyword-1) == '.' || p.groups.Current.inCode {
		return keyword
	}
	at := keyword + 1
	if p.Is(at, "func", "var", "let") || p.Is(at, p.language.types...) {
		at++
	}
	name, after := p.Path(at)
	name, _, _ = strings.Cut(name, ".")
	p.add(keyword, statement{form: wholePackage, specifier: name, testable: p.Is(keyword-1, "testable")})
	return after
}

// swiftModule returns the folder below Sources or Tests, which names a target of a Swift package.
func swiftModule(file *project.File) string {
	for folder := file.Folder; folder.Parent != nil; folder = folder.Parent {
		if name := path.Base(folder.Parent.Path); name == "Sources" || name == "Tests" {
			return strings.ReplaceAll(path.Base(folder.Path), "-", "_")
		}
	}
	return ""
}

// xcodeModule lets a test see the files that are in no module, if it imports a module that no folder names.
// An Xcode project's folders do not name its modules.
func (s *scanner) xcodeModule(file *project.File) []string {
	scanned := s.units.Of(file)
	for _, found := range scanned.imports {
		if found.testable && s.packages[scanned.packageNamed(found.specifier)] == nil {
			return []string{""}
		}
	}
	return nil
}

// swiftTestTarget returns the folder, such as AppTests, that may be a file's target of tests, or nil.
func swiftTestTarget(file *project.File) *project.Folder {
	for folder := file.Folder; folder.Parent != nil; folder = folder.Parent {
		if strings.HasSuffix(folder.Path, "Tests") {
			return folder
		}
	}
	return nil
}
