// Package generic is one scanner for Java, Kotlin, Scala, C, C++, Objective-C, C#, Ruby, PHP, Swift and Dart.
// Each language is a value of the type [language], in a file of its name.
package generic

import (
	"path"
	"slices"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// language is all that the shared scanner knows of one language. A function that is not needed is nil.
type language struct {
	extensions []string
	// family is shared by languages that can import each other's names.
	family string
	lex    func(text *scan.Text)
	// manifests are the endings of the names that make a folder a module. See [project.Modules].
	manifests []string
	// isChecked says that its edges have been compared with a compiler's.
	isChecked bool
	grammar
	scoping

	// statement reads an import, or another statement peculiar to the language, and returns the token after it.
	// If none starts at the token, it returns the token.
	statement func(p *parser, at int) int
	// finish runs after the last token of a file.
	finish func(p *parser)
	isTest func(p *parser) bool

	// resolvePath finds the target of an import that names a path.
	resolvePath func(s *scanner, file *project.File, found statement) project.Target
	// outsidePackage shortens an imported name to the package that it is in.
	outsidePackage func(name string) string
	// addImports adds the imports that other files make on a file's behalf.
	addImports func(s *scanner, links *project.Linker)

	// collect keeps the names in a file that findUses looks up. It runs only if all uses are wanted, or in a Rails
	// application, so a language whose uses count as imports collects them in finish.
	collect  func(p *parser)
	findUses func(s *scanner, file *project.File)
}

// grammar says how a language writes its declarations.
type grammar struct {
	// types are the keywords that declare a type, and are its kind.
	types []string
	// functions and values are the keywords that declare those. A language with
	// none writes a type before the name, as C does.
	functions, values []string
	// afterVariable is a bracket that can follow the name of a variable in such a language.
	afterVariable byte
	// parents are the words after which a type's heading lists its parents, and
	// parentMark is the punctuation that does so.
	parents    []string
	parentMark byte
	// mixins are the words that add a parent from inside a type's body.
	mixins []string
	// extenders are the keywords that add members to a type which is declared elsewhere.
	extenders []string
	// namespaces are the keywords that name the file's package.
	namespaces []string
	// byIndent says that bodies have no braces.
	byIndent bool
	// taggedTypes says that a type's keyword also stands where the type is used, as in "struct stat buffer;".
	taggedTypes bool
	// filePrivate are the words that hide a top-level declaration from other files.
	filePrivate []string
	// dotJoinsStrings says that "." is an operator, and that members follow "->" or "::".
	dotJoinsStrings bool
	// plainDollars says that a "$" in a string starts no code.
	plainDollars bool
	// attributeSuffix may be left off the name of an attribute's type. Such attributes stand in square brackets.
	attributeSuffix string
}

// scoping says which names a file can see.
type scoping struct {
	// importsOnly says that a file sees nothing but what it imports.
	importsOnly bool
	// linked says that a linker finds definitions, and packages play no part.
	linked bool
	// nestedPackages says that a package sees the names of those around it.
	nestedPackages bool
	// wholeModules says that a package is a whole module, so that what its files need of each other counts as imports do.
	wholeModules bool
	// flatNamespaces says that a second namespace statement replaces the first, and does not nest in it.
	// A qualified name then starts at the file's own namespace, unless it starts with a separator.
	flatNamespaces bool
	// folderPackage returns the package that a file is in by its folder.
	folderPackage func(file *project.File) string
	// furtherPackages returns the packages that a file sees without naming them.
	furtherPackages func(s *scanner, file *project.File) []string
	// testFolder returns the folder that may make a file a part of the tests, though it is in the product's package.
	testFolder func(file *project.File) *project.Folder
}

var languages = []*language{java, kotlin, scala, c, csharp, ruby, php, swift, dart}

// Language reads the files of all the languages here.
var Language = &project.Language{
	Reads:      func(name string) bool { return languageOf(name) != nil },
	NewScanner: newScanner,
}

func languageOf(name string) *language {
	extension := path.Ext(name)
	for _, one := range languages {
		if slices.Contains(one.extensions, extension) {
			return one
		}
	}
	return nil
}

// lexWith returns a lexer for a syntax.
func lexWith(syntax scan.Syntax) func(text *scan.Text) {
	return func(text *scan.Text) { text.Lex(&syntax, 0) }
}

// runLength counts a byte's repeats, up to more than any real delimiter has.
func runLength(text *scan.Text, offset int, char byte) int {
	const longest = 16
	length := 0
	for length < longest && text.At(offset+length) == char {
		length++
	}
	return length
}
