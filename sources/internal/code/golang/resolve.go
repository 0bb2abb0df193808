package golang

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

var extensions = []string{".go"}

// Language is Go.
var Language = &project.Language{
	Reads:      func(name string) bool { return strings.HasSuffix(name, ".go") },
	NewScanner: newScanner,
}

// scanner reads the Go of one project.
type scanner struct {
	tree     *project.Project
	modules  *modules
	units    *project.PerFile[unit]
	packages map[packageKey]*goPackage
	// scopes leads from a file's Package, once uses are asked for.
	scopes map[string]*scope
}

type packageKey struct {
	folder    *project.Folder
	withTests bool
}

// goPackage is the files of a folder that an import can mean.
type goPackage struct {
	name string
	// declarers has several files for a name that each platform declares anew.
	declarers map[string][]*project.File
	// entries stand for the package when no name of it is used.
	entries []*project.File
	// deleted may have declared any name that no other file does.
	deleted []*project.File
}

func newScanner(tree *project.Project) project.Scanner {
	return &scanner{
		tree: tree, modules: newModules(tree), units: project.NewPerFile[unit](tree),
		packages: map[packageKey]*goPackage{},
	}
}

// Resolve sets the links of a file that has been scanned.
func (s *scanner) Resolve(file *project.File) {
	imports := s.units.Of(file).imports
	packages := make([]*goPackage, len(imports))
	others := make([]project.Target, len(imports))
	misnamed := false
	for index := range imports {
		spec := &imports[index]
		packages[index], others[index] = s.find(file, spec.path)
		if found := packages[index]; found != nil && !spec.isAlias && found.name != spec.qualifier && found.name != "" {
			spec.qualifier = found.name
			misnamed = true
		}
	}
	if misnamed {
		s.rescan(file, imports)
	}
	for index, spec := range imports {
		link := project.Link{Target: others[index], Specifier: spec.path, Line: spec.line}
		if s.tree.WantsOutlines && packages[index] != nil || len(file.Parents) > 0 {
			link.Bindings = []project.Binding{{Local: spec.qualifier}}
			if spec.qualifier == "." {
				link.Bindings[0] = project.Binding{Local: project.Everything, Remote: project.Everything}
			}
		}
		if packages[index] == nil {
			file.Links = append(file.Links, link)
			continue
		}
		for _, link.File = range packages[index].declaring(spec.used) {
			file.Links = append(file.Links, link)
		}
	}
}

// rescan finds the names used again, for a package that is not named as its path suggests.
func (s *scanner) rescan(file *project.File, imports []importSpec) {
	if content, err := s.tree.Reader.Text(file.Path, sdk.LimitSourceFileBytes); err == nil {
		lex(&scan.Text{Bytes: content}, imports)
	}
}

// find returns the package of an import path, or else what the path means instead.
func (s *scanner) find(importer *project.File, importPath string) (*goPackage, project.Target) {
	location := s.modules.folderOf(importer.Folder, importPath)
	if location == "" || project.IsOutside(location) {
		return nil, project.Target{External: importPath}
	}
	folder := s.tree.Folder(location)
	if folder == nil {
		return nil, project.Target{Unresolved: !s.tree.Excluded(location + "/_.go")}
	}
	// Only an external test sees the test files of its own folder. As nothing
	// imports it in turn, no cycle can pass through a test file.
	isExternalTest := isTest(importer) && strings.HasSuffix(s.units.Of(importer).packageName, "_test")
	if folder == importer.Folder && !isExternalTest && !s.units.Of(importer).excluded {
		return nil, project.Target{}
	}
	return s.packageIn(packageKey{folder, isExternalTest && folder == importer.Folder}), project.Target{}
}

func isTest(file *project.File) bool { return strings.HasSuffix(file.Path, "_test.go") }

func (s *scanner) packageIn(key packageKey) *goPackage {
	if known := s.packages[key]; known != nil {
		return known
	}
	found := &goPackage{declarers: map[string][]*project.File{}}
	s.packages[key] = found
	var members, initializers []*project.File
	for _, file := range key.folder.Files {
		if strings.HasSuffix(file.Path, ".go") {
			s.tree.Admit(file)
		}
		scanned := s.units.Of(file)
		switch {
		case !strings.HasSuffix(file.Path, ".go"):
		case isTest(file) && (!key.withTests || scanned == nil || strings.HasSuffix(scanned.packageName, "_test")):
		case file.Deleted:
			found.deleted = append(found.deleted, file)
		case scanned == nil:
			members = append(members, file)
		case !scanned.excluded:
			members = append(members, file)
			if found.name == "" || found.name == "main" {
				found.name = scanned.packageName
			}
		}
	}
	for _, file := range members {
		scanned := s.units.Of(file)
		if scanned != nil && scanned.packageName != found.name {
			continue
		}
		if found.entries == nil || file.Name() == found.name+".go" {
			found.entries = []*project.File{file}
		}
		if scanned == nil {
			continue
		}
		for _, name := range scanned.exported {
			found.declarers[name] = append(found.declarers[name], file)
		}
		if scanned.hasInit && !isTest(file) {
			initializers = append(initializers, file)
		}
	}
	if initializers != nil {
		found.entries = initializers
	}
	return found
}

// declaring returns the files that declare any of the names, in order.
func (p *goPackage) declaring(names []string) (files []*project.File) {
	undeclared := false
	for _, name := range names {
		files = append(files, p.declarers[name]...)
		undeclared = undeclared || p.declarers[name] == nil
	}
	if undeclared {
		files = append(files, p.deleted...)
	}
	if len(files) == 0 {
		return p.entries
	}
	slices.SortFunc(files, func(a, b *project.File) int { return a.Index - b.Index })
	return slices.Compact(files)
}
