package golang

import (
	"errors"
	"path"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/spectool/spectool/sdk/textfile"
	"github.com/spectool/spectool/sources/internal/code/project"
)

// module is a go.mod.
type module struct {
	path, folder string
	// sources leads from the path of each module that this one names to its
	// folder, or to "" if it comes from outside.
	sources map[string]string
}

// modules finds the folder of an import path.
type modules struct {
	tree   *project.Project
	owners map[*project.Folder]*module
	// workspace is what go.work says, and anywhere is every module of the project.
	workspace, anywhere map[string]string
}

func newModules(tree *project.Project) *modules {
	m := &modules{tree: tree, owners: map[*project.Folder]*module{}, workspace: map[string]string{}, anywhere: map[string]string{}}
	byFolder := map[string]*module{}
	for _, folder := range tree.Folders {
		owner := m.owners[folder.Parent]
		if folder.Has("go.mod") {
			owner = m.read(folder.Path)
		} else if folder.Parent == nil {
			owner = (&module{})
			if tree.Above("go.mod") != "" {
				owner = m.read(tree.Above("go.mod"))
			}
		}
		m.owners[folder] = owner
		byFolder[owner.folder] = owner
		if _, taken := m.anywhere[owner.path]; !taken && owner.path != "" {
			m.anywhere[owner.path] = owner.folder
		}
	}
	for _, folder := range tree.Folders {
		if folder.Has("go.work") {
			m.readWorkspace(folder, byFolder)
		}
	}
	return m
}

func (m *modules) read(folder string) *module {
	read := &module{folder: folder, sources: map[string]string{}}
	m.tree.Manifest(path.Join(folder, "go.mod"), func(text []byte) error {
		read.path = modfile.ModulePath(text)
		parsed, err := modfile.Parse("go.mod", text, nil)
		if err != nil {
			// A directive from a newer Go is no fault, but this reading drops "replace".
			if parsed, err = modfile.ParseLax("go.mod", text, nil); err != nil {
				return firstFault(err)
			}
		}
		for _, required := range parsed.Require {
			read.sources[required.Mod.Path] = ""
		}
		m.addReplacements(read.sources, folder, parsed.Replace)
		return nil
	})
	read.sources[read.path] = folder
	return read
}

func (m *modules) readWorkspace(folder *project.Folder, byFolder map[string]*module) {
	m.tree.Manifest(folder.Join("go.work"), func(text []byte) error {
		parsed, err := modfile.ParseWork("go.work", text, nil)
		if err != nil {
			return firstFault(err)
		}
		m.addReplacements(m.workspace, folder.Path, parsed.Replace)
		for _, use := range parsed.Use {
			if used := byFolder[m.tree.Join(folder.Path, use.Path)]; used != nil {
				m.workspace[used.path] = used.folder
			}
		}
		return nil
	})
}

func (m *modules) addReplacements(sources map[string]string, folder string, replacements []*modfile.Replace) {
	for _, replacement := range replacements {
		if strings.HasPrefix(replacement.New.Path, ".") {
			sources[replacement.Old.Path] = m.tree.Join(folder, replacement.New.Path)
		}
	}
}

func firstFault(err error) error {
	if faults, ok := errors.AsType[modfile.ErrorList](err); ok && len(faults) > 0 {
		return &textfile.SyntaxError{Line: faults[0].Pos.Line, Cause: faults[0].Err.Error()}
	}
	return err
}

// ownerOf also serves the folders that are opened on demand.
func (m *modules) ownerOf(folder *project.Folder) *module {
	if m.owners[folder] == nil {
		m.owners[folder] = m.ownerOf(folder.Parent)
		if folder.Has("go.mod") {
			m.owners[folder] = m.read(folder.Path)
		}
	}
	return m.owners[folder]
}

// folderOf returns where the package of an import path should be, or "" if it is
// no part of the project.
func (m *modules) folderOf(importer *project.Folder, importPath string) string {
	const longestPath = 1024
	if strings.HasPrefix(importPath, ".") {
		return m.tree.Join(importer.Path, importPath)
	}
	owner := m.ownerOf(importer)
	for end := len(importPath); end > 0 && end < longestPath; end = strings.LastIndexByte(importPath[:end], '/') {
		prefix := importPath[:end]
		rest := importPath[end:]
		folder, isNamed := owner.sources[prefix]
		if used := m.workspace[prefix]; used != "" && prefix != owner.path {
			folder = used
		}
		if folder != "" {
			return m.tree.Join(folder, rest)
		}
		if found := m.existing(m.anywhere[prefix], rest); found != "" || isNamed {
			return found
		}
	}
	// The standard library's paths lack the name of their module.
	return m.existing(m.anywhere["std"], importPath)
}

func (m *modules) existing(moduleFolder, rest string) string {
	if folder := m.tree.Join(moduleFolder, rest); moduleFolder != "" && m.tree.Folder(folder) != nil {
		return folder
	}
	return ""
}
