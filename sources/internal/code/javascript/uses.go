package javascript

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

func hasTestName(name string) bool {
	stem := strings.TrimSuffix(name, path.Ext(name))
	for _, ending := range [...]string{".test", ".spec", ".cy", "_test", ".test-d", ".spec-d", ".e2e-spec"} {
		if strings.HasSuffix(stem, ending) {
			return isScript(name)
		}
	}
	return false
}

// isTest goes by the names that test runners look for, and in a folder of tests by what the file calls.
func isTest(file *project.File, callsTest bool) bool {
	if hasTestName(file.Path) {
		return true
	}
	stem := strings.TrimSuffix(file.Name(), path.Ext(file.Path))
	return callsTest && (file.InFolder("__tests__", "test", "tests", "spec", "specs", "e2e", "cypress") ||
		strings.Contains(stem, "test") || strings.HasSuffix(strings.ToLower(stem), "spec") || strings.HasSuffix(stem, "e2e"))
}

// runnerOf returns the test runner that a file configures, or "".
func runnerOf(name string) string {
	tool, rest, _ := strings.Cut(name, ".")
	if strings.HasPrefix(name, ".mocharc.") {
		return "mocha"
	}
	if slices.Contains([]string{"vitest", "vite", "jest", "playwright", "cypress", "karma", "ava"}, tool) &&
		(strings.Contains(rest, "conf") || strings.HasPrefix(rest, "workspace.")) {
		return tool
	}
	return ""
}

// collectHints keeps the strings of a test runner's config, which name its setup files, and the names that Nuxt may import.
func (p *parser) collectHints(names *scan.Mentions) {
	isConfig := runnerOf(p.file.Name()) != ""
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
	scanned := s.modules.Of(file)
	at := s.settingsOf(file.Folder)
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
		}
	}
	if at.nuxt != nil {
		s.useAutomatic(file, at.nuxt)
	}
	if file.Test {
		file.Use(1, s.runnerConfigs(file.Folder)...)
		if file.Folder.Has("__snapshots__") {
			file.Use(1, s.tree.AnyFile(file.Folder.Join("__snapshots__/"+file.Name()+".snap")))
		}
	}
}

// runnerConfigs returns the configs of test runners in a folder and above it, with the setup files that no config names.
func (s *scanner) runnerConfigs(folder *project.Folder) []*project.File {
	if folder == nil {
		return nil
	}
	configs, known := s.runners[folder]
	if !known {
		configs = slices.Clip(s.runnerConfigs(folder.Parent))
		for _, file := range folder.Files {
			runner := runnerOf(file.Name())
			if runner == "vite" && !s.settingsOf(folder).isDeclared("vitest") {
				continue
			}
			if runner != "" || strings.HasPrefix(file.Name(), "setupTests.") || strings.HasPrefix(file.Name(), "jest.setup.") {
				configs = append(configs, file)
			}
		}
		s.runners[folder] = configs
	}
	return configs
}
