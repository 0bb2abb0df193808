package javascript

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// collectHints keeps the strings of a test runner's config, which name its setup files, and the names that Nuxt may import.
func (p *parser) collectHints(names *scan.Mentions) {
	isConfig := runnerOf(p.file.Name()) != "" || bytes.Contains(p.Bytes, []byte("setupFiles"))
	declared := map[string]bool{}
	for at := 0; (isConfig || names != nil) && at < len(p.Tokens); at++ {
		switch token := p.Tokens[at]; {
		case token.Kind == scan.String && isConfig && isSetupName(p.Unquoted(at)):
			p.hint(statement{form: filePath, specifier: strings.TrimPrefix(p.Unquoted(at), "<rootDir>/")}, at)
		case token.Kind != scan.Word || names == nil || p.Kind(at-1) == '.':
		case p.Is(at-1, "const", "let", "var", "function") && p.Indent(int(p.Tokens[at-1].Start)) == 0:
			declared[p.Copy(at)] = true
		case p.Kind(at+1) != ':' || p.Kind(at-1) == '?' || p.Is(at-1, "case"):
			names.Add(p.Text, int(token.Start), int(token.End))
		}
	}
	if names != nil {
		p.module.names = slices.DeleteFunc(names.List, func(name scan.Mention) bool { return declared[name.Name] })
	}
}

// isSetupName passes over the tests themselves, which a config may list.
func isSetupName(written string) bool {
	return strings.ContainsAny(written, "./") && !strings.Contains(written, "*") && !hasTestName(written)
}

// FindUses adds what a file names without importing it, and leads a test to its runner's config and its snapshots.
func (s *scanner) FindUses(file *project.File) {
	if !s.tree.WantsUses && s.nuxtFolders == nil {
		return
	}
	scanned := s.modules.Of(file)
	at := s.settingsOf(file.Folder)
	if at.nuxt != nil {
		s.useAutomatic(file, at.nuxt)
	}
	for index := range scanned.hints {
		found := &scanned.hints[index]
		targets := s.filesOf(file, found.sets)
		if target := s.targetOf(file, found).File; target != nil {
			targets = append(targets, target)
			if found.form == guess { // a mock that is written by hand
				targets = append(targets, s.fileAt(file, path.Join(target.Folder.Path, "__mocks__", target.Name())))
			}
		} else if found.form == guess && !isRelative(found.specifier) {
			targets = append(targets, s.fileAt(file, path.Join(at.manifest.folder, "__mocks__", found.specifier)))
		}
		for _, target := range targets {
			if target != nil && target != file {
				file.Uses = append(file.Uses, project.Use{File: target, Line: found.line, Marks: found.marks})
			}
		}
	}
	// A config may put a file of the project in the place of a package.
	for _, link := range file.Links {
		if link.External != "" {
			target, _ := s.resolveAmong(file, s.toolPathsOf(at).expand(link.Specifier))
			file.Use(link.Line, target.File)
			// Jest takes a package's mock without being asked.
			if folder := s.tree.Folder(path.Join(at.manifest.folder, "__mocks__")); folder != nil {
				file.Use(link.Line, s.fileAt(file, folder.Join(link.Specifier)))
			}
		}
	}
	if file.Test || file.HoldsTests {
		s.useRunners(file)
	}
}
