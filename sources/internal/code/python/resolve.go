package python

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
)

var extensions = []string{".py", ".pyi"}

// Language is Python.
var Language = &project.Language{
	Reads:      func(name string) bool { return slices.Contains(extensions, path.Ext(name)) },
	NewScanner: newScanner,
}

// scanner reads the Python of one project.
type scanner struct {
	tree          *project.Project
	units         *project.PerFile[unit]
	searchPaths   map[*project.Folder][]root
	settings      map[*project.Folder]*settings
	pytestConfigs map[*project.Folder]*pytestConfig
	// distributions leads from a top-level name to the folders, such as the src
	// of another pyproject.toml, that offer it to the whole project.
	distributions map[string][]string
	// importedPackages holds each absolute import and its parents, as paths.
	importedPackages map[string]bool
	// topLevelNames holds the names of the modules and packages that are in no package.
	topLevelNames map[string]bool
	candidates    map[[2]string]candidate
}

func newScanner(tree *project.Project) project.Scanner {
	s := &scanner{
		tree: tree, units: project.NewPerFile[unit](tree), settings: map[*project.Folder]*settings{}, candidates: map[[2]string]candidate{},
		pytestConfigs: map[*project.Folder]*pytestConfig{},
		searchPaths:   map[*project.Folder][]root{}, distributions: map[string][]string{}, topLevelNames: map[string]bool{},
	}
	for _, folder := range tree.Folders {
		if folder.Parent != nil && isSourceRoot(folder.Parent) {
			name := path.Base(folder.Path)
			s.distributions[name] = append(s.distributions[name], folder.Parent.Path)
		}
		if name := path.Base(folder.Path); isSourceRoot(folder) && name == "src" {
			for _, file := range folder.Files {
				name := strings.TrimSuffix(file.Name(), ".py")
				s.distributions[name] = append(s.distributions[name], folder.Path)
			}
		}
		if !isPackage(folder) {
			for _, file := range folder.Files {
				if name, isModule := strings.CutSuffix(file.Name(), ".py"); isModule {
					s.topLevelNames[name] = true
				}
			}
		} else if folder.Parent != nil && !isPackage(folder.Parent) {
			s.topLevelNames[path.Base(folder.Path)] = true
		}
	}
	return s
}

// Resolve sets the links of a file that has been scanned.
func (s *scanner) Resolve(file *project.File) {
	if s.tree.WantsUses {
		s.applyPytestConfig(file)
	}
	links := project.Linker{File: file}
	for _, found := range s.units.Of(file).statements {
		links.NextStatement()
		for _, name := range found.names {
			link := project.Link{Line: found.line, Marks: found.marks, Specifier: name.Remote}
			if found.isFrom {
				link.Specifier = strings.Repeat(".", found.level) + found.module
				link.Target, name = s.member(file, &found, name)
			} else {
				link.Target = s.absolute(file, name.Remote, "")
				name.Remote = ""
			}
			if link.File == file || link.Unresolved && found.optional {
				continue
			}
			link.Bindings = []project.Binding{name}
			link.Undeclared = link.Undeclared && !found.optional
			if link.External != "" && found.isFrom && name.Remote != project.Everything {
				link.FullNames = []string{found.module + "." + name.Remote}
			}
			links.Add(link)
			if link.Unresolved && found.isFrom {
				break
			}
		}
	}
}

// member resolves one name of "from module import name", which may be a submodule.
func (s *scanner) member(file *project.File, found *statement, name project.Binding) (project.Target, project.Binding) {
	var target project.Target
	if found.level > 0 {
		base := s.tree.Join(file.Folder.Path, strings.Repeat("../", found.level-1))
		target = s.below(base, found.module, name.Remote)
	} else {
		target = s.absolute(file, found.module, name.Remote)
	}
	if target.File != nil && moduleName(target.File) == name.Remote && !strings.HasSuffix("."+found.module, "."+name.Remote) {
		name.Remote = ""
	}
	return target, name
}

func moduleName(file *project.File) string {
	if name, _, _ := strings.Cut(file.Name(), "."); name != "__init__" {
		return name
	}
	return path.Base(file.Folder.Path)
}

// candidate is what a root has under a module's name.
type candidate struct {
	owner *project.File
	// exists holds for a bare folder too, and isRegular does not.
	exists, isRegular bool
}

// candidateIn remembers its answers, since many distributions may share one namespace.
func (s *scanner) candidateIn(root, module string) candidate {
	candidate, known := s.candidates[[2]string{root, module}]
	if !known {
		start := s.tree.Join(root, strings.ReplaceAll(module, ".", "/"))
		candidate.owner = s.moduleAt(start)
		candidate.isRegular = candidate.owner != nil || project.IsOutside(start) && s.tree.Exists(start+"/__init__.py") &&
			isAbove(s.tree, start)
		candidate.exists = candidate.isRegular || s.tree.Folder(start) != nil ||
			strings.Contains(module, ".") && s.tree.File(path.Dir(start)+".py") != nil
		s.candidates[[2]string{root, module}] = candidate
	}
	return candidate
}

// roots lists the folders that may offer a top-level name to a file, in Python's order as far as it is known.
func (s *scanner) roots(file *project.File, top string) (roots []string) {
	for _, root := range s.searchPath(file.Folder) {
		if root.folder == nil || s.candidateIn(root.path, top).exists && s.mayProvide(root.folder, file, top) {
			roots = append(roots, root.path)
		}
	}
	roots = append(append(roots, s.units.Of(file).addedRoots...), s.tree.Options.Roots...)
	if isStandard(top) {
		return roots
	}
	declared := s.distributions[top]
	return slices.Concat(roots, declared[:min(len(declared), mostRoots)], s.settingsOf(file.Folder).testRoots)
}

func (s *scanner) absolute(file *project.File, module, member string) project.Target {
	top, rest, _ := strings.Cut(module, ".")
	for _, folder := range s.tree.Options.Aliases[top] {
		if target := s.below(folder, rest, member); !target.Unresolved {
			return target
		}
	}
	looksLocal := false
	for _, root := range s.roots(file, top) {
		candidate := s.candidateIn(root, top)
		if candidate.owner == file && !strings.HasPrefix(file.Name(), "__init__.") {
			continue // a file named like a package imports that package, not itself
		}
		isRegular := candidate.isRegular
		if !isRegular && (!candidate.exists || !s.candidateIn(root, module).exists) {
			continue
		}
		// A folder with no __init__.py counts only if it has the very module.
		target := s.below(root, module, member)
		if target.File != nil || isRegular && !target.Unresolved {
			return target
		}
		looksLocal = looksLocal || isRegular
	}
	if looksLocal {
		return project.Target{Unresolved: true}
	}
	return project.Target{External: top, Undeclared: s.mayBeInProject(file, top)}
}

// mayBeInProject reports whether a name that did not resolve is likely the project's own
// module, from a root that the scan does not know. No rule ties a module's name to
// its distribution's, so nothing is said of other names.
func (s *scanner) mayBeInProject(file *project.File, name string) bool {
	if !s.topLevelNames[name] || isStandard(name) || s.isRequired(file.Folder, name) {
		return false
	}
	for _, root := range s.searchPath(file.Folder) {
		if s.moduleAt(s.tree.Join(root.path, name)) != nil {
			return false // it was passed over on purpose
		}
	}
	return true
}

// isAbove reports whether a folder outside the root holds the root.
func isAbove(tree *project.Project, folder string) bool {
	return strings.HasPrefix(tree.Root, path.Join(tree.Root, folder)+"/")
}

// below resolves a dotted module, and perhaps a member of it, from a folder.
func (s *scanner) below(folder, module, member string) project.Target {
	target := s.tree.Join(folder, strings.ReplaceAll(module, ".", "/"))
	if member != "" && member != project.Everything {
		if found := s.moduleAt(s.tree.Join(target, member)); found != nil {
			return project.Target{File: found}
		}
	}
	found := s.initOf(target)
	if found == nil && module != "" {
		found = s.moduleAt(target)
	}
	if found == nil && strings.Contains(module, ".") {
		// A plain module can make submodules as it runs, as six does with six.moves.
		found = s.tree.File(path.Dir(target) + ".py")
	}
	if found != nil {
		return project.Target{File: found}
	}
	if s.tree.Folder(target) != nil && member != "" && member != project.Everything {
		target = s.tree.Join(target, member)
	}
	return project.Target{Unresolved: !s.isUnscanned(target)}
}

// isUnscanned reports whether a module is a bare folder, compiled, or left out of the scan.
func (s *scanner) isUnscanned(target string) bool {
	return s.tree.Excluded(target+".py") || slices.ContainsFunc(
		[]string{"", ".py", ".pyx", ".pyx.in", ".so", ".pyd", ".c", ".cpp"},
		func(ending string) bool { return s.tree.Exists(target + ending) })
}

func (s *scanner) moduleAt(target string) *project.File {
	if found := s.initOf(target); found != nil {
		return found
	}
	return s.codeOrStub(target)
}

func (s *scanner) initOf(folder string) *project.File {
	if entered := s.tree.Folder(folder); entered != nil {
		return s.codeOrStub(entered.Join("__init__"))
	}
	return nil
}

func (s *scanner) codeOrStub(stem string) *project.File {
	if found := s.tree.File(stem + ".py"); found != nil {
		return found
	}
	return s.tree.File(stem + ".pyi")
}
