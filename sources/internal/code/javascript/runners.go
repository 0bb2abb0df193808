package javascript

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/spectool/spectool/sources/internal/code/project"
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
		(strings.Contains(rest, "conf") || strings.HasPrefix(rest, "shared.") || strings.HasPrefix(rest, "base.") ||
			strings.HasPrefix(rest, "workspace.")) {
		return tool
	}
	return ""
}

// runners is what the test runners of a folder, and of those above it, are told to do.
type runners struct {
	// tests each fit the paths, from the project's root, of files that a runner runs.
	tests []*regexp.Regexp
	// setup is what is loaded before every test: configs, and the files that they name.
	setup []*project.File
	// setupPackages are loaded likewise, and may be of the project's workspace.
	setupPackages []string
}

func (s *scanner) runnersOf(folder *project.Folder) *runners {
	if folder == nil {
		return &runners{}
	}
	if known := s.runners[folder]; known != nil {
		return known
	}
	above := s.runnersOf(folder.Parent)
	own := &runners{slices.Clip(above.tests), slices.Clip(above.setup), slices.Clip(above.setupPackages)}
	s.runners[folder] = own
	reader := runnerReader{scanner: s, into: own, folder: folder.Path}
	for _, entry := range folder.Entries() {
		name := entry.Name()
		runner := runnerOf(name)
		switch {
		case runner == "vite" && !s.settingsOf(folder).isDeclared("vitest"):
		case runner != "" || name == "bunfig.toml":
			reader.readConfig(folder.Join(name), runner)
		case strings.HasPrefix(name, "setupTests.") || strings.HasPrefix(name, "jest.setup."):
			own.setup = append(own.setup, s.tree.File(folder.Join(name)))
		}
	}
	if folder.Has("package.json") {
		reader.readManifest(s.manifestAt(folder.Path))
	}
	return own
}

// admitHiddenTests adds the tests in folders such as .github and build, whose other files count only if they are imported.
func (s *scanner) admitHiddenTests() {
	for _, folder := range s.tree.Folders {
		for _, entry := range folder.Entries() {
			name := entry.Name()
			if entry.IsDir() && (name[0] == '.' || name == "build") && !s.tree.IsScanned(folder.Join(name)) {
				for _, test := range s.tree.Below(folder.Join(name), anyDepth, hasTestName) {
					s.tree.Admit(test)
				}
			}
		}
	}
}

// runs reports whether a runner's config makes a file a test.
func (r *runners) runs(file *project.File) bool {
	return isScript(file.Path) && !isDeclarations(file.Path) &&
		slices.ContainsFunc(r.tests, func(pattern *regexp.Regexp) bool { return pattern.MatchString(file.Path) })
}

// useRunners leads a test to what its runner loads for it.
func (s *scanner) useRunners(file *project.File) {
	found := s.runnersOf(file.Folder)
	file.Use(1, found.setup...)
	for _, name := range found.setupPackages {
		file.Use(1, s.resolve(file, name).File)
	}
	if file.Folder.Has("__snapshots__") {
		file.Use(1, s.tree.AnyFile(file.Folder.Join("__snapshots__/"+file.Name()+".snap")))
	}
}
