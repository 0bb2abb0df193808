package python

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
)

// Scanner reads the Python of one project.
type Scanner struct {
	tree       *project.Project
	statements [][]statement
	// searchPaths holds the folders that absolute imports start from, nearest first.
	searchPaths map[*project.Folder][]string
	// distributions leads from a top-level name to the folders, such as the src
	// of another pyproject.toml, that offer it to the whole project.
	distributions map[string][]string
}

// New returns a scanner for the project.
func New(tree *project.Project) *Scanner {
	s := &Scanner{
		tree: tree, statements: make([][]statement, len(tree.Files)),
		searchPaths: map[*project.Folder][]string{}, distributions: map[string][]string{},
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
	}
	return s
}

func isPackage(folder *project.Folder) bool {
	return folder.Has("__init__.py") || folder.Has("__init__.pyi")
}

func isDistribution(folder *project.Folder) bool {
	return folder.Has("pyproject.toml") || folder.Has("setup.py") && !isPackage(folder) || folder.Has("setup.cfg")
}

func isSourceRoot(folder *project.Folder) bool {
	if isDistribution(folder) {
		return true
	}
	name := path.Base(folder.Path)
	return (name == "src" || name == "lib" || name == "python") && !isPackage(folder) &&
		(folder.Parent.Parent == nil || isDistribution(folder.Parent))
}

// searchPath lists the folders above a file that are not inside a package. Only
// those can be on Python's own path.
func (s *Scanner) searchPath(folder *project.Folder) []string {
	if known, ok := s.searchPaths[folder]; ok {
		return known
	}
	var roots []string
	insidePackage := false
	if folder.Parent != nil {
		roots = s.searchPath(folder.Parent)
		insidePackage = len(roots) == 0 || roots[0] != folder.Parent.Path
	} else if isPackage(folder) {
		above := ".."
		for s.tree.Exists(above+"/__init__.py") && strings.Count(above, "/") < strings.Count(s.tree.Root, "/") {
			above += "/.."
		}
		roots = []string{above}
	}
	if isDistribution(folder) || !isPackage(folder) && !insidePackage {
		roots = append([]string{folder.Path}, roots...)
	}
	s.searchPaths[folder] = roots
	return roots
}

// Resolve sets the links of a file that has been scanned.
func (s *Scanner) Resolve(file *project.File) {
	links := project.Linker{File: file}
	for _, found := range s.statements[file.Index] {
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
			link.Bindings = []project.Binding{name}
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

func (s *Scanner) absolute(file *project.File, module, member string) project.Target {
	top, _, _ := strings.Cut(module, ".")
	const mostDistributions = 64
	offered := s.distributions[top]
	looksLocal := false
	for _, root := range slices.Concat(s.searchPath(file.Folder), offered[:min(len(offered), mostDistributions)]) {
		start := s.tree.Join(root, top)
		owner := s.moduleAt(start)
		if owner == file && !strings.HasPrefix(file.Name(), "__init__.") {
			continue // a file named like a package imports that package, not itself
		}
		isRegular := owner != nil || project.IsOutside(start) && s.tree.Exists(start+"/__init__.py") && isAbove(s.tree, start)
		if !isRegular && s.tree.Folder(start) == nil {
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
	return project.Target{External: top}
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
