package python

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
)

// Scanner reads the Python of one project.
type Scanner struct {
	tree        *project.Project
	units       *project.PerFile[unit]
	searchPaths map[*project.Folder][]root
	settings    map[*project.Folder]*settings
	// distributions leads from a top-level name to the folders, such as the src
	// of another pyproject.toml, that offer it to the whole project.
	distributions map[string][]string
	// importedPackages holds each absolute import and its parents, as paths.
	importedPackages map[string]bool
	// strays holds the names of the modules and packages that are in no package.
	strays map[string]bool
	offers map[[2]string]offer
}

// New returns a scanner for the project.
func New(tree *project.Project) *Scanner {
	s := &Scanner{
		tree: tree, units: project.NewPerFile[unit](tree), settings: map[*project.Folder]*settings{}, offers: map[[2]string]offer{},
		searchPaths: map[*project.Folder][]root{}, distributions: map[string][]string{}, strays: map[string]bool{},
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
					s.strays[name] = true
				}
			}
		} else if folder.Parent != nil && !isPackage(folder.Parent) {
			s.strays[path.Base(folder.Path)] = true
		}
	}
	return s
}

// Resolve sets the links of a file that has been scanned.
func (s *Scanner) Resolve(file *project.File) {
	links := project.Linker{File: file}
	for _, found := range s.units.Of(file).statements {
		links.NextStatement()
		for _, name := range found.names {
			link := project.Link{Line: found.line, Marks: found.marks, Specifier: name.Remote}
			if found.isFrom {
				link.Specifier = strings.Repeat(".", found.level) + found.module
				link.Target, name = s.member(file, &found, name)
			} else {
				link.Target, name.Remote = s.absolute(file, name.Remote, ""), ""
			}
			if link.File == file || link.Unresolved && found.optional {
				continue
			}
			link.Bindings, link.Undeclared = []project.Binding{name}, link.Undeclared && !found.optional
			links.Add(link)
			if link.Unresolved && found.isFrom {
				break
			}
		}
	}
}

// member resolves one name of "from module import name", which may be a submodule.
func (s *Scanner) member(file *project.File, found *statement, name project.Binding) (project.Target, project.Binding) {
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

// offer is what a root has under a module's name.
type offer struct {
	owner *project.File
	// exists holds for a bare folder too, and isRegular does not.
	exists, isRegular bool
}

// offerOf remembers its answers, since many distributions may share one namespace.
func (s *Scanner) offerOf(root, module string) offer {
	offered, known := s.offers[[2]string{root, module}]
	if !known {
		start := s.tree.Join(root, strings.ReplaceAll(module, ".", "/"))
		offered.owner = s.moduleAt(start)
		offered.isRegular = offered.owner != nil || project.IsOutside(start) && s.tree.Exists(start+"/__init__.py") &&
			isAbove(s.tree, start)
		offered.exists = offered.isRegular || s.tree.Folder(start) != nil ||
			strings.Contains(module, ".") && s.tree.File(path.Dir(start)+".py") != nil
		s.offers[[2]string{root, module}] = offered
	}
	return offered
}

// roots lists the folders that may offer a top-level name to a file, in Python's order as far as it is known.
func (s *Scanner) roots(file *project.File, top string) (roots []string) {
	for _, root := range s.searchPath(file.Folder) {
		if root.folder == nil || s.offerOf(root.path, top).exists && s.mayOffer(root.folder, file, top) {
			roots = append(roots, root.path)
		}
	}
	roots = append(append(roots, s.units.Of(file).addedRoots...), s.tree.Options.Roots...)
	if isStandard(top) {
		return roots
	}
	offered := s.distributions[top]
	return slices.Concat(roots, offered[:min(len(offered), mostRoots)], s.settingsOf(file.Folder).testRoots)
}

func (s *Scanner) absolute(file *project.File, module, member string) project.Target {
	top, rest, _ := strings.Cut(module, ".")
	for _, folder := range s.tree.Options.Aliases[top] {
		if target := s.below(folder, rest, member); !target.Unresolved {
			return target
		}
	}
	looksLocal := false
	for _, root := range s.roots(file, top) {
		offered := s.offerOf(root, top)
		if offered.owner == file && !strings.HasPrefix(file.Name(), "__init__.") {
			continue // a file named like a package imports that package, not itself
		}
		isRegular := offered.isRegular
		if !isRegular && (!offered.exists || !s.offerOf(root, module).exists) {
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
	return project.Target{External: top, Undeclared: s.mayBeOwn(file, top)}
}

// mayBeOwn reports whether a name that did not resolve is likely the project's own
// module, from a root that the scan does not know. No rule ties a module's name to
// its distribution's, so nothing is said of other names.
func (s *Scanner) mayBeOwn(file *project.File, name string) bool {
	if !s.strays[name] || isStandard(name) || s.isRequired(file.Folder, name) {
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
func (s *Scanner) below(folder, module, member string) project.Target {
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
func (s *Scanner) isUnscanned(target string) bool {
	return s.tree.Excluded(target+".py") || slices.ContainsFunc(
		[]string{"", ".py", ".pyx", ".pyx.in", ".so", ".pyd", ".c", ".cpp"},
		func(ending string) bool { return s.tree.Exists(target + ending) })
}

func (s *Scanner) moduleAt(target string) *project.File {
	if found := s.initOf(target); found != nil {
		return found
	}
	return s.codeOrStub(target)
}

func (s *Scanner) initOf(folder string) *project.File {
	if entered := s.tree.Folder(folder); entered != nil {
		return s.codeOrStub(entered.Join("__init__"))
	}
	return nil
}

func (s *Scanner) codeOrStub(stem string) *project.File {
	if found := s.tree.File(stem + ".py"); found != nil {
		return found
	}
	return s.tree.File(stem + ".pyi")
}
