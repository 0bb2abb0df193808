package javascript

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/ignore"
)

// manifest is a package.json.
type manifest struct {
	folder string
	exists bool
	// configuresTools says that it may have aliases or module folders.
	configuresTools bool
	lock            []byte

	Name                        string
	Source, Module, Main, Types string
	Exports, Imports            entryPoints
	Scripts                     map[string]string
	Workspaces                  stringList

	Dependencies, DevDependencies, PeerDependencies, OptionalDependencies map[string]string
}

func (s *scanner) manifestAt(folder string) *manifest {
	if known := s.packages[folder]; known != nil {
		return known
	}
	read := &manifest{folder: folder, exists: true}
	s.packages[folder] = read
	s.tree.Manifest(path.Join(folder, "package.json"), func(text []byte) error {
		read.configuresTools = slices.ContainsFunc([]string{"lias", "NODE_PATH", "Mapper", "Paths", "Directories"},
			func(sign string) bool { return bytes.Contains(text, []byte(sign)) })
		return decodeLoosely(text, read)
	})
	return read
}

func (m *manifest) entries() []string {
	return slices.DeleteFunc([]string{m.Source, m.Main, m.Module, m.Types}, func(entry string) bool { return entry == "" })
}

func (m *manifest) version(name string) (string, bool) {
	for _, versions := range []map[string]string{m.Dependencies, m.DevDependencies, m.PeerDependencies, m.OptionalDependencies} {
		if version, ok := versions[name]; ok {
			return version, true
		}
	}
	return "", false
}

func (m *manifest) dependsOn(name string) bool {
	_, ok := m.version(name)
	return ok
}

// members returns the packages of the project's workspaces, by name. Any other
// package.json is left out, since an example may well be named "react".
func (s *scanner) members() map[string]*manifest {
	if s.workspaces != nil {
		return s.workspaces
	}
	s.workspaces = map[string]*manifest{}
	globs := map[*project.Folder]*ignore.Rules{}
	for _, folder := range s.tree.Folders {
		globs[folder] = s.workspaceGlobs(folder)
		if !folder.Has("package.json") {
			continue
		}
		for root := folder.Parent; root != nil; root = root.Parent {
			relative, _ := below(root.Path, folder.Path)
			isMember, _ := globs[root].Match(relative, true)
			if member := s.manifestAt(folder.Path); isMember && member.Name != "" && s.workspaces[member.Name] == nil {
				s.workspaces[member.Name] = member
			}
		}
	}
	return s.workspaces
}

func (s *scanner) workspaceGlobs(folder *project.Folder) *ignore.Rules {
	var globs []string
	if folder.Has("package.json") {
		globs = slices.Clone(s.manifestAt(folder.Path).Workspaces)
	}
	for _, name := range []string{"pnpm-workspace.yaml", "lerna.json"} {
		if folder.Has(name) {
			var written struct{ Packages []string }
			s.tree.Manifest(folder.Join(name), func(text []byte) error {
				if name == "lerna.json" {
					return decodeLoosely(text, &written)
				}
				return yaml.Unmarshal(text, &written)
			})
			globs = append(globs, written.Packages...)
		}
	}
	if len(globs) == 0 {
		return nil
	}
	var rules []byte
	for _, glob := range globs {
		glob, negated := strings.CutPrefix(glob, "!")
		if negated {
			rules = append(rules, '!')
		}
		rules = append(rules, path.Join("/", glob)+"\n"...)
	}
	return ignore.Parse(rules)
}

// localPackage returns the package of the project that a name means to owner, or nil.
func (s *scanner) localPackage(owner *manifest, name string) *manifest {
	if name == "" {
		return nil
	}
	version, isDependency := owner.version(name)
	if protocol, relative, _ := strings.Cut(version, ":"); protocol == "file" || protocol == "link" || protocol == "portal" {
		if folder := s.tree.Folder(s.tree.Join(owner.folder, relative)); folder != nil && folder.Has("package.json") {
			return s.manifestAt(folder.Path)
		}
	}
	if owner.Name == name && !isDependency && owner.Exports.paths != nil {
		return owner
	}
	if member := s.members()[name]; member != owner {
		return member
	}
	return nil
}

func (s *scanner) resolveInPackage(importer *project.File, member *manifest, subpath string) project.Target {
	_, exported := member.Exports.match(subpath)
	candidates := slices.Clone(exported)
	if subpath == "." {
		candidates = append(candidates, member.entries()...)
	}
	return s.firstEntry(importer, member, append(candidates, subpath, path.Join("src", subpath)))
}

// resolvePrivate takes what a package's "imports" has for a specifier such as "#utils".
func (s *scanner) resolvePrivate(importer *project.File, owner *manifest, candidates []string) project.Target {
	target := s.firstEntry(importer, owner, candidates)
	if target.File == nil && !strings.HasPrefix(candidates[0], ".") {
		name, _ := splitPackage(candidates[0])
		return project.Target{External: name}
	}
	return target
}

// firstEntry returns the first candidate that is a source file, or that is built from one.
func (s *scanner) firstEntry(importer *project.File, owner *manifest, candidates []string) project.Target {
	var declarations *project.File
	for _, candidate := range candidates {
		for _, source := range sourcesOf(path.Clean(candidate)) {
			switch found := s.sourceAt(importer, s.tree.Join(owner.folder, source)); {
			case found == nil:
			case isDeclarations(found.Path):
				declarations = found
			default:
				return project.Target{File: found}
			}
		}
	}
	if declarations != nil {
		return project.Target{File: declarations}
	}
	paths := make([]string, len(candidates))
	for index, candidate := range candidates {
		paths[index] = path.Join(owner.folder, candidate)
	}
	target, _ := s.resolveAmong(importer, paths)
	return target
}

// sourcesOf returns an entry point, then the files that it may be built from:
// "dist/esm/a.js" gives "src/esm/a", "src/a" and "a".
func sourcesOf(entry string) []string {
	sources := []string{entry}
	stem := strings.TrimSuffix(strings.TrimSuffix(entry, path.Ext(entry)), ".d")
	for range 2 {
		folder, rest, _ := strings.Cut(stem, "/")
		if !slices.Contains([]string{"dist", "build", "lib", "out", "esm", "es", "cjs", "types"}, folder) {
			break
		}
		stem = rest
		sources = append(sources, path.Join("src", stem), path.Clean(stem))
	}
	return sources
}
