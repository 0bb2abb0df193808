package rust

import (
	"path"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
)

// module is a file, or a "mod name { … }" inside one.
type module struct {
	file   *project.File
	parent *module
	// inlinePath is the names of the inline modules down to this one.
	inlinePath string
	// children has several modules for a name that each platform declares anew.
	children map[string][]*module
	items    map[string]bool
	aliases  map[string]*reference
	globs    []*reference
	// opaque marks a module in which a macro may declare what a scan cannot see.
	opaque bool
}

func newModule(file *project.File, parent *module) *module {
	return &module{
		file: file, parent: parent,
		children: map[string][]*module{}, items: map[string]bool{}, aliases: map[string]*reference{},
	}
}

// attachModules builds each crate's tree of modules: libraries first, then other
// targets, then files that no "mod" reaches.
func (s *scanner) attachModules() {
	s.crates = map[*project.File]*module{}
	s.macros = map[macro]*module{}
	for _, starts := range []func(*project.File) bool{
		func(file *project.File) bool { return file == s.packageOf(file.Folder).library },
		s.isCrateRoot,
		func(file *project.File) bool { return file.Name() == "mod.rs" },
		func(*project.File) bool { return true },
	} {
		for _, file := range s.tree.Files {
			if s.units.Of(file) != nil && s.crates[file] == nil && starts(file) {
				s.attachCrate(file)
			}
		}
	}
}

func (s *scanner) attachCrate(start *project.File) {
	type pending struct {
		file *project.File
		// ownsFolder says that submodules lie beside the file, not in a folder of its name.
		ownsFolder bool
	}
	root := s.units.Of(start).top
	isRoot := s.isCrateRoot(start)
	if !isRoot {
		root.opaque = true
		if library := s.packageOf(start.Folder).library; s.crates[library] != nil {
			root = s.crates[library]
		}
	}
	s.crates[start] = root
	for queue := []pending{{start, isRoot || start.Name() == "mod.rs"}}; len(queue) > 0; queue = queue[1:] {
		file := queue[0].file
		scanned := s.units.Of(queue[0].file)
		for _, name := range scanned.exportedMacros {
			s.macros[macro{root, name}] = scanned.top
		}
		for index := range scanned.declarations {
			declared := &scanned.declarations[index]
			found := s.fileOf(declared, file, queue[0].ownsFolder)
			if found == nil || s.units.Of(found) == nil {
				declared.parent.opaque = true
				continue
			}
			child := s.units.Of(found).top
			declared.parent.children[declared.name] = append(declared.parent.children[declared.name], child)
			if s.crates[found] == nil {
				s.crates[found] = root
				child.parent = declared.parent
				queue = append(queue, pending{found, declared.path != "" || found.Name() == "mod.rs"})
			}
		}
	}
}

// fileOf finds the file of a "mod name;", and notes if it is missing.
func (s *scanner) fileOf(declared *declaration, file *project.File, ownsFolder bool) *project.File {
	folder := file.Folder.Path
	if !ownsFolder && (declared.path == "" || declared.parent.inlinePath != "") {
		folder = strings.TrimSuffix(file.Path, ".rs")
	}
	folder = path.Join(folder, declared.parent.inlinePath)
	candidates := []string{declared.name + ".rs", declared.name + "/mod.rs"}
	if declared.path != "" {
		candidates = append([]string{declared.path}, candidates...)
	}
	isElsewhere := false
	for _, candidate := range candidates {
		target := s.tree.Join(folder, candidate)
		if found := s.tree.File(target); found != nil {
			s.tree.Admit(found)
			return found
		}
		isElsewhere = isElsewhere || s.tree.Excluded(target) || s.tree.Exists(target)
	}
	declared.missing = !isElsewhere && !declared.conditional
	return nil
}
