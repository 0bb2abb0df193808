package generic

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// Scanner reads one project's files in the languages of the table.
type Scanner struct {
	tree  *project.Project
	units *project.PerFile[unit]
	// packages has the top-level declarations, and extensions the members added to types from outside them.
	packages, extensions nameIndex
	// globalUsings leads from the folder of a C# project to the namespaces that all its files see.
	globalUsings map[*project.Folder][]string
	// testTargets are the folders of [testTarget] that do hold a test.
	testTargets map[*project.Folder]bool
	// byName leads from the last element of a path to its files.
	byName map[string][]*project.File
	// byConstant leads from a Ruby constant, in lower case, to the files named after it.
	byConstant map[string][]*project.File
	// dartPackages leads from the name in a pubspec.yaml to its folder.
	dartPackages map[string]string
}

type packageName struct{ family, name string }

// New returns a scanner for the project.
func New(tree *project.Project) *Scanner {
	return &Scanner{tree: tree, units: project.NewPerFile[unit](tree)}
}

// nameIndex leads from a package to its names, and from each to the files that declare it.
type nameIndex map[packageName]map[string][]*project.File

func (n nameIndex) add(file *project.File, family string, names [][2]string) {
	for _, declared := range names {
		key := packageName{family, declared[0]}
		if n[key] == nil {
			n[key] = map[string][]*project.File{}
		}
		if files := n[key][declared[1]]; len(files) == 0 || files[len(files)-1] != file {
			n[key][declared[1]] = append(files, file)
		}
	}
}

func (s *Scanner) index() {
	s.packages, s.extensions = nameIndex{}, nameIndex{}
	s.byName, s.globalUsings = map[string][]*project.File{}, map[*project.Folder][]string{}
	s.testTargets = map[*project.Folder]bool{}
	for _, file := range s.tree.Files {
		s.byName[file.Name()] = append(s.byName[file.Name()], file)
		if target := testTarget(file); target != nil && file.Test {
			s.testTargets[target] = true
		}
		scanned := s.units.Of(file)
		if scanned == nil {
			continue
		}
		s.packages.add(file, scanned.family, scanned.declared)
		s.extensions.add(file, scanned.family, scanned.extensions)
		for _, found := range scanned.imports {
			if found.global {
				s.globalUsings[projectFolder(file)] = append(s.globalUsings[projectFolder(file)], found.specifier)
			}
		}
	}
}

// Resolve sets the links of a file that has been scanned.
func (s *Scanner) Resolve(file *project.File) {
	if s.packages == nil {
		s.index()
	}
	links, line := project.Linker{File: file}, 0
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
			targets = []project.Target{s.resolvePath(file, found)}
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
	if s.units.Of(file).family == "csharp" {
		s.addGlobalImports(&links)
	}
}

// addGlobalImports gives a file what C#'s "global using" imports for it, at the line that first names each.
func (s *Scanner) addGlobalImports(links *project.Linker) {
	file := links.File
	links.Recall()
	own, everything := enclosing(packageOf(file)), []project.Binding{{Local: project.Everything, Remote: project.Everything}}
	for _, name := range s.globalUsings[projectFolder(file)] {
		members := s.packages[packageName{"csharp", name}]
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

// resolveName returns the targets of a qualified name, and its last part.
func (s *Scanner) resolveName(file *project.File, found statement) (targets []project.Target, remote string) {
	const longestName = 1024
	scanned := s.units.Of(file)
	written := strings.TrimPrefix(project.Dotted(found.specifier), "_root_.")
	dot := strings.LastIndexByte(written, '.')
	remote = written[dot+1:]
	candidates := []string{written}
	if found.namespace != "" && (scanned.family == "csharp" || strings.HasSuffix(file.Path, ".scala")) {
		candidates = append(candidates, found.namespace+"."+written)
	}
	for _, name := range candidates {
		if members, ok := s.packages[packageName{scanned.family, name}]; ok {
			if found.form == wholePackage {
				targets = declaring(file, members, scanned.words)
			}
			if declarers := s.declarers(scanned.family, name); found.form == wholePackage || declarers == nil {
				return targets, remote
			}
		}
		// What follows a type is a member of it, in the same file.
		for end := len(name); end > 0 && end < longestName; end = strings.LastIndexByte(name[:end], '.') {
			if declarers := s.declarers(scanned.family, name[:end]); declarers != nil {
				return asTargets(nearest(file, declarers)), remote
			}
		}
	}
	// Android's build generates R and BuildConfig inside the app's own package.
	if dot > 0 && found.form == qualifiedName && s.packages[packageName{scanned.family, written[:dot]}] != nil {
		return []project.Target{{Unresolved: scan.IsCapital((remote + " ")[0]) && remote != "R" && remote != "BuildConfig"}}, remote
	}
	return []project.Target{{External: outsideName(scanned.family, found)}}, remote
}

func (s *Scanner) declarers(family, qualified string) []*project.File {
	dot := strings.LastIndexByte(qualified, '.')
	return s.packages[packageName{family, qualified[:max(dot, 0)]}][qualified[dot+1:]]
}

// declaring returns the files of a package that declare any of the words.
func declaring(importer *project.File, members map[string][]*project.File, words []string) []project.Target {
	var files []*project.File
	for _, word := range words {
		files = append(files, nearest(importer, members[word])...)
	}
	slices.SortFunc(files, func(a, b *project.File) int { return a.Index - b.Index })
	return asTargets(files)
}

func asTargets(files []*project.File) []project.Target {
	targets := make([]project.Target, len(files))
	for index, file := range files {
		targets[index].File = file
	}
	return targets
}

// nearest keeps the files that share the most folders with the importer, as when
// two subprojects each have a class of one name. The files are sorted by path.
func nearest(importer *project.File, files []*project.File) []*project.File {
	const mostFiles = 64
	for folder := importer.Folder; folder.Parent != nil && len(files) > 1; folder = folder.Parent {
		position := func(path string) int {
			index, _ := slices.BinarySearchFunc(files, path, func(file *project.File, path string) int {
				return strings.Compare(file.Path, path)
			})
			return index
		}
		// "0" is the byte after "/".
		if inside := files[position(folder.Path+"/"):position(folder.Path+"0")]; len(inside) > 0 {
			files = inside
			break
		}
	}
	return files[:min(len(files), mostFiles)]
}

// outsideName returns the package of a name: java.util for java.util.Map.Entry.
func outsideName(family string, found statement) string {
	name := found.specifier
	if family == "jvm" {
		for at := 1; at+1 < len(name); at++ {
			if name[at] == '.' && scan.IsCapital(name[at+1]) {
				return name[:at]
			}
		}
	}
	if end := strings.LastIndexAny(name, `.\`); end > 0 && found.form == qualifiedName {
		return name[:end]
	}
	return name
}
