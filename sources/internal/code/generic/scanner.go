package generic

import (
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// scanner reads one project's files.
type scanner struct {
	tree  *project.Project
	units *project.PerFile[unit]
	// packages has the top-level declarations, and extensions the members added to types from outside them.
	packages, extensions nameIndex
	// globalUsings leads from the folder of a C# project to the namespaces that all its files see.
	globalUsings   map[*project.Folder][]string
	projectFolders map[*project.Folder]*project.Folder
	// testFolders are those of [scoping.testFolder] that do hold a test.
	testFolders map[*project.Folder]bool
	// byName leads from the last element of a path to its files.
	byName map[string][]*project.File
	// byConstant leads from a Ruby constant, in lower case, to the files named after it.
	byConstant map[string][]*project.File
	// modules has an entry for each family in which the project has a language that is not checked.
	modules map[string]*project.Modules
	// railsApps are the folders that have a config/application.rb.
	railsApps []string
	// dartPackages leads from the name in a pubspec.yaml to its folder.
	dartPackages map[string]string
}

func newScanner(tree *project.Project) project.Scanner {
	return &scanner{tree: tree, units: project.NewPerFile[unit](tree), railsApps: findRailsApps(tree), modules: findModules(tree)}
}

func findModules(tree *project.Project) map[string]*project.Modules {
	modules := map[string]*project.Modules{}
	for _, file := range tree.Files {
		found := languageOf(file.Path)
		if found == nil || found.isChecked || modules[found.family] != nil || strings.HasSuffix(file.Path, ".gradle.kts") {
			continue
		}
		family := &project.Modules{Manifests: found.manifests}
		for _, other := range languages {
			if other.family == found.family {
				family.Extensions = append(family.Extensions, other.extensions...)
			}
		}
		modules[found.family] = family
	}
	return modules
}

// Scan reads one file.
func (s *scanner) Scan(file *project.File, text *scan.Text) {
	language := languageOf(file.Path)
	language.lex(text)
	p := parser{Text: text, language: language, file: file, unit: &unit{language: language}, bodies: map[int]group{}}
	if language.folderPackage != nil {
		p.groups.Current.namespace = language.folderPackage(file)
	}
	if !language.importsOnly {
		file.Package = language.family + ":" + p.groups.Current.namespace
	}
	for at := 0; at < len(p.Tokens); {
		p.groups.Reach(at)
		next := language.statement(&p, at)
		if next == at {
			next = p.token(at)
		}
		at = max(next, at+1)
	}
	if language.finish != nil {
		language.finish(&p)
	}
	p.collectWords()
	file.Test = language.isTest(&p)
	file.Modules = s.modules[language.family]
	if (s.tree.WantsUses || s.railsAppOf(file) != "") && language.collect != nil {
		language.collect(&p)
	}
	s.units.Set(file, p.unit)
}

func (s *scanner) index() {
	s.packages = nameIndex{}
	s.extensions = nameIndex{}
	s.byName = map[string][]*project.File{}
	s.globalUsings = map[*project.Folder][]string{}
	s.projectFolders = map[*project.Folder]*project.Folder{}
	s.testFolders = map[*project.Folder]bool{}
	for _, file := range s.tree.Files {
		s.byName[file.Name()] = append(s.byName[file.Name()], file)
		scanned := s.units.Of(file)
		if scanned == nil {
			continue
		}
		if folder := s.testFolderOf(file); folder != nil && file.Test {
			s.testFolders[folder] = true
		}
		s.packages.add(file, scanned.language.family, scanned.declared)
		s.extensions.add(file, scanned.language.family, scanned.extensions)
		for _, found := range scanned.imports {
			if found.global {
				folder := s.projectFolder(file.Folder)
				s.globalUsings[folder] = append(s.globalUsings[folder], found.specifier)
			}
		}
	}
}

// Resolve sets the links of a file that has been scanned.
func (s *scanner) Resolve(file *project.File) {
	if s.packages == nil {
		s.index()
	}
	links := project.Linker{File: file}
	line := 0
	language := s.units.Of(file).language
	expanded := map[string]bool{}
	for _, found := range s.units.Of(file).imports {
		if found.line != line {
			links.NextStatement()
			line = found.line
		}
		link := project.Link{Specifier: found.specifier, Line: found.line, Marks: found.marks}
		if found.form == wholePackage && expanded[found.specifier] {
			continue
		}
		var targets []project.Target
		link.Bindings = []project.Binding{{Local: project.Everything, Remote: project.Everything}}
		switch found.form {
		case wholePackage:
			expanded[found.specifier] = true
			targets, _ = s.resolveName(file, found)
		case qualifiedName:
			var remote string
			targets, remote = s.resolveName(file, found)
			link.Bindings[0] = project.Binding{Local: found.local, Remote: remote}
		default:
			targets = []project.Target{language.resolvePath(s, file, found)}
			if found.local != "" {
				link.Bindings[0] = project.Binding{Local: found.local}
			}
		}
		for _, link.Target = range targets {
			if link.File != file {
				links.Add(link)
			}
		}
	}
	if language.addImports != nil {
		language.addImports(s, &links)
	}
}

// FindUses finds what a file needs without an import, as its language allows.
func (s *scanner) FindUses(file *project.File) {
	if find := s.units.Of(file).language.findUses; find != nil {
		find(s, file)
	}
}
