package rust

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/code/project"
)

// cargoPackage is a Cargo.toml.
type cargoPackage struct {
	folder string
	parent *cargoPackage
	// name is the library's, as code writes it.
	name    string
	library *project.File
	// binaries, tests and otherTargets are the paths of the targets that are written out.
	binaries, tests, otherTargets []string
	// manual are the folders, such as "tests", in which Cargo is told to look for no further targets.
	manual []string
	// dependencies has the names that code writes. shared is [workspace.dependencies].
	dependencies, shared map[string]dependency
}

type dependency struct {
	// folder is empty for a crate from outside.
	folder        string
	fromWorkspace bool
}

// dependencyTable holds a version or a table for each name, so TOML gives no one type.
type dependencyTable map[string]any

type dependencyTables struct {
	Dependencies      dependencyTable
	DevDependencies   dependencyTable `toml:"dev-dependencies"`
	BuildDependencies dependencyTable `toml:"build-dependencies"`
}

type cargoTarget struct{ Name, Path string }

type cargoFile struct {
	dependencyTables
	Package struct {
		Name                                           string
		Autobins, Autotests, Autoexamples, Autobenches *bool
	}
	Lib                       cargoTarget
	Bin, Test, Example, Bench []cargoTarget
	Workspace                 dependencyTables
	Target                    map[string]dependencyTables
}

func (s *scanner) readPackages() {
	for _, folder := range s.tree.Folders {
		owner := s.packages[folder.Parent]
		if folder.Has("Cargo.toml") {
			owner = s.readPackage(folder.Path, owner)
		} else if folder.Parent == nil {
			owner = &cargoPackage{folder: "."}
			if above := s.tree.Above("Cargo.toml"); above != "" {
				owner = s.readPackage(above, nil)
			}
		}
		s.packages[folder] = owner
	}
}

// packageOf also serves the folders that are opened on demand.
func (s *scanner) packageOf(folder *project.Folder) *cargoPackage {
	if s.packages[folder] == nil {
		s.packages[folder] = s.packageOf(folder.Parent)
		if folder.Has("Cargo.toml") {
			s.packages[folder] = s.readPackage(folder.Path, s.packages[folder])
		}
	}
	return s.packages[folder]
}

func (s *scanner) readPackage(folder string, parent *cargoPackage) *cargoPackage {
	var written cargoFile
	s.tree.Manifest(path.Join(folder, "Cargo.toml"), func(text []byte) error {
		err := toml.Unmarshal(text, &written)
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := fault.Position()
			return &textfile.SyntaxError{Line: line, Cause: fault.Error()}
		}
		return err
	})
	read := &cargoPackage{
		folder: folder, parent: parent, name: codeName(cmp.Or(written.Lib.Name, written.Package.Name)),
		library:      s.tree.File(s.tree.Join(folder, cmp.Or(written.Lib.Path, "src/lib.rs"))),
		dependencies: map[string]dependency{}, shared: map[string]dependency{},
	}
	read.binaries = s.targetPaths(folder, "src/bin", written.Bin)
	read.tests = s.targetPaths(folder, "tests", written.Test)
	read.otherTargets = append(s.targetPaths(folder, "examples", written.Example), s.targetPaths(folder, "benches", written.Bench)...)
	for name, isOn := range map[string]*bool{
		"src/bin": written.Package.Autobins, "tests": written.Package.Autotests,
		"examples": written.Package.Autoexamples, "benches": written.Package.Autobenches,
	} {
		if isOn != nil && !*isOn {
			read.manual = append(read.manual, s.tree.Join(folder, name))
		}
	}
	for _, platform := range slices.Sorted(maps.Keys(written.Target)) {
		s.addDependencies(read.dependencies, folder, written.Target[platform])
	}
	s.addDependencies(read.dependencies, folder, written.dependencyTables)
	s.addDependencies(read.shared, folder, written.Workspace)
	return read
}

func (s *scanner) targetPaths(folder, usualFolder string, targets []cargoTarget) (paths []string) {
	for _, target := range targets {
		paths = append(paths, s.tree.Join(folder, cmp.Or(target.Path, path.Join(usualFolder, target.Name+".rs"))))
	}
	return paths
}

func codeName(name string) string { return strings.ReplaceAll(name, "-", "_") }

func (s *scanner) addDependencies(into map[string]dependency, folder string, tables dependencyTables) {
	for _, table := range []dependencyTable{tables.BuildDependencies, tables.DevDependencies, tables.Dependencies} {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			details, _ := table[name].(map[string]any)
			found := dependency{fromWorkspace: details["workspace"] == true}
			if relative, ok := details["path"].(string); ok {
				found.folder = s.tree.Join(folder, relative)
			}
			into[codeName(name)] = found
		}
	}
}

// library returns the root file of the crate that a name means in a file, if
// that crate is in the project, and whether the name is a crate's at all.
func (s *scanner) library(file *project.File, name string) (root *project.File, isCrate bool) {
	owner := s.packageOf(file.Folder)
	needed, isCrate := owner.dependencies[name]
	if name == owner.name && !isCrate {
		return owner.library, true
	}
	for workspace := owner; needed.fromWorkspace && workspace != nil; workspace = workspace.parent {
		if shared, ok := workspace.shared[name]; ok {
			needed = shared
		}
	}
	if folder := s.tree.Folder(needed.folder); folder != nil {
		return s.packageOf(folder).library, true
	}
	return nil, isCrate || name == "std" || name == "core" || name == "alloc" || name == "proc_macro"
}

// isCrateRoot applies Cargo's own rules for finding targets.
func (s *scanner) isCrateRoot(file *project.File) bool {
	owner := s.packageOf(file.Folder)
	return file == owner.library || file.Name() == "main.rs" || file.Name() == "lib.rs" ||
		file.Path == s.tree.Join(owner.folder, "build.rs") || s.isTarget(file, "src/bin", owner.binaries) ||
		s.isTestTarget(file) || s.isTarget(file, "examples", owner.otherTargets) || s.isTarget(file, "benches", nil)
}

func (s *scanner) isTestTarget(file *project.File) bool {
	return s.isTarget(file, "tests", s.packageOf(file.Folder).tests)
}

// isTarget reports whether a file is one of those written out, or one that Cargo finds in a folder.
func (s *scanner) isTarget(file *project.File, folder string, written []string) bool {
	owner := s.packageOf(file.Folder)
	folder = s.tree.Join(owner.folder, folder)
	isFound := file.Folder.Path == folder || file.Name() == "main.rs" && path.Dir(file.Folder.Path) == folder
	return isFound && !slices.Contains(owner.manual, folder) || slices.Contains(written, file.Path)
}

// programs returns the root files of the binaries of a package.
func (s *scanner) programs(owner *cargoPackage) []*project.File {
	paths := append([]string{s.tree.Join(owner.folder, "src/main.rs")}, owner.binaries...)
	files := s.tree.Below(s.tree.Join(owner.folder, "src/bin"), 1, func(target string) bool {
		file := s.tree.File(target)
		return file != nil && s.isTarget(file, "src/bin", nil)
	})
	for _, target := range paths {
		files = append(files, s.tree.File(target))
	}
	return files
}
