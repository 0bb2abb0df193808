// Package javascript scans JavaScript and TypeScript, with Vue, Svelte, Astro and
// MDX files and the style sheets that they import, and resolves their imports.
package javascript

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

var extensions = []string{".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".astro", ".mdx"}

// Language is JavaScript and TypeScript.
var Language = &project.Language{
	Reads:             isSource,
	ReadsOnceImported: isStyleSheet,
	NewScanner:        newScanner,
}

// scanner reads the JavaScript and TypeScript of one project.
type scanner struct {
	tree    *project.Project
	modules *project.PerFile[module]

	configs    map[string]*config
	packages   map[string]*manifest
	workspaces map[string]*manifest
	settings   map[*project.Folder]*folderSettings
	resolved   map[bareImport]project.Target
	runners    map[*project.Folder]*runners
	// dependsOnImporter keeps the current import out of the cache, as when its file is named like the package.
	dependsOnImporter bool
	// hasHiddenTests says that [scanner.admitHiddenTests] has run.
	hasHiddenTests bool
	// ownAliases are those of the source's option.
	ownAliases aliases
	// ambient has the name in each "declare module".
	ambient     *patterns
	folderNames map[string]bool
	// nuxtFolders are the apps whose automatic imports are wanted.
	nuxtFolders []string
}

// module is what a scan keeps of one file.
type module struct {
	statements []statement
	exports    exports
	// stars are the statements of the form "export * from".
	stars []int
	// targets has an entry for each statement, once they are resolved.
	targets []project.Target
	// hints name files without importing them, and names are what Nuxt may import unasked. Both are for uses.
	hints     []statement
	names     []scan.Mention
	ambient   []string
	callsTest bool
}

func newScanner(tree *project.Project) project.Scanner {
	s := &scanner{
		tree: tree, modules: project.NewPerFile[module](tree), runners: map[*project.Folder]*runners{},
		configs: map[string]*config{}, packages: map[string]*manifest{}, settings: map[*project.Folder]*folderSettings{},
		resolved: map[bareImport]project.Target{},
	}
	for _, folder := range tree.Folders {
		if nuxtConfigOf(folder) != "" {
			s.nuxtFolders = append(s.nuxtFolders, folder.Path)
		}
	}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(tree.Options.Aliases))) { // so the longer of two comes first
		s.ownAliases = append(s.ownAliases, alias{name: name, paths: tree.Options.Aliases[name]})
	}
	return s
}

func isSource(name string) bool {
	return slices.Contains(extensions, path.Ext(name)) && !strings.HasSuffix(name, ".min.js")
}

func isScript(file string) bool {
	return isTypeScript(file) || slices.Contains([]string{".js", ".jsx", ".mjs", ".cjs"}, path.Ext(file))
}

func isTypeScript(file string) bool {
	extension := path.Ext(file)
	return extension == ".ts" || extension == ".tsx" || extension == ".mts" || extension == ".cts"
}

func isDeclarations(file string) bool {
	return isTypeScript(file) && strings.HasSuffix(strings.TrimSuffix(file, path.Ext(file)), ".d")
}

// Scan reads one file.
func (s *scanner) Scan(file *project.File, text *scan.Text) {
	extension := path.Ext(file.Path)
	typed := isTypeScript(file.Path)
	tokens := lexer{Text: text, allowsJSX: extension == ".tsx" || !typed, readsJSDoc: !typed}
	if s.isInNuxt(file) {
		tokens.names = &scan.Mentions{}
	}
	isComponent := extension == ".vue" || extension == ".svelte" || extension == ".astro"
	switch {
	case extension == ".vue":
		tokens.component(0, stated)
	case extension == ".astro":
		tokens.allowsJSX = false
		tokens.component(tokens.frontMatter(), guess)
	case isComponent:
		tokens.component(0, guess)
	case extension == ".mdx":
		tokens.mdx()
	case isStyleSheet(file.Path):
		tokens.styles(0, len(text.Bytes))
	default:
		tokens.references()
		tokens.run(0, len(text.Bytes))
	}
	found := &module{statements: tokens.found, exports: exports{}}
	p := parser{
		Text: text, file: file, module: found, wantsUses: s.tree.WantsUses, hasTypes: isComponent || typed,
		types: typeFinder{Text: text}, typesAhead: typeFinder{Text: text},
		memberBodies: map[int]bool{}, namespaceBodies: map[int]bool{}, exportedLocals: map[string]bool{},
	}
	p.run()
	if p.wantsUses || tokens.names != nil {
		p.collectHints(tokens.names)
	}
	if typed {
		p.dropTypeUses(&tokens)
	}
	file.Test = isTest(file, found.callsTest)
	file.HoldsTests = file.HoldsTests && !file.Test
	s.modules.Set(file, found)
}

// Resolve sets the links of a file that has been scanned.
func (s *scanner) Resolve(file *project.File) {
	if s.tree.WantsReach && !s.hasHiddenTests {
		s.hasHiddenTests = true
		s.admitHiddenTests()
	}
	if s.tree.WantsUses && !file.Test && s.runnersOf(file.Folder).runs(file) {
		file.Test = true
		file.HoldsTests = false
	}
	statements := s.modules.Of(file).statements
	file.Links = make([]project.Link, 0, len(statements))
	for index, target := range s.targets(file) {
		found := &statements[index]
		link := project.Link{Target: target, Specifier: found.specifier, Line: found.line, Marks: found.marks, Bindings: found.bindings}
		if found.form == stated && found.sets == nil && target == (project.Target{}) && mayBeBuilt(found.specifier) {
			file.MayLoad(found.line, extensions)
		}
		link.Undeclared = link.Undeclared && !found.mayFail
		if isDeclarations(file.Path) {
			link.Marks = sdk.MarkTypeOnly
		} else if s.isErased(file, found, target.File) {
			link.Marks |= sdk.MarkTypeOnly
		}
		file.Links = append(file.Links, link)
		var others []*project.File
		if found.sets != nil {
			others = s.filesOf(file, found.sets)
		} else if target.File != nil {
			others = s.otherPlatforms(file, target.File, found.specifier)
		}
		for _, link.File = range others {
			file.Links = append(file.Links, link)
		}
	}
	slices.SortStableFunc(file.Links, func(a, b project.Link) int { return a.Line - b.Line })
}

// mayBeBuilt reports whether an import that leads to something outside the graph may lead to the project's own code, compiled.
func mayBeBuilt(specifier string) bool {
	extension := path.Ext(specifier)
	return specifier != "" && specifier[0] != '/' && !strings.Contains(specifier, "node_modules/") &&
		!strings.Contains(specifier, "/$types") && extension != ".json" && !isStyleSheet(specifier)
}

func (s *scanner) targets(file *project.File) []project.Target {
	scanned := s.modules.Of(file)
	if scanned.targets == nil {
		scanned.targets = make([]project.Target, len(scanned.statements))
		for index := range scanned.statements {
			scanned.targets[index] = s.targetOf(file, &scanned.statements[index])
			s.tree.Admit(scanned.targets[index].File)
		}
	}
	return scanned.targets
}
