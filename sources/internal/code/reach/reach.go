// Package reach finds what a file may read or run though it imports nothing of it: the paths that its strings
// name, the programs that a test starts, and its module. Its rules are coarse, and err towards more.
package reach

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// Finder gathers what each file's text shows while the files are scanned, and draws its conclusions once they are linked.
type Finder struct {
	tree     *project.Project
	paths    *pathIndex
	findings *project.PerFile[findings]
}

// findings is what one file's text shows.
type findings struct {
	words    []pathWord
	commands []command
	// listsFolders says that the file calls something such as readdir or glob.
	listsFolders bool
	// driverLine is the first line that drives a browser or a program without an import, or 0.
	driverLine int
	// serverLine is the first line with the address of a local server, or 0.
	serverLine int
}

// NewFinder must be called before the scan.
func NewFinder(tree *project.Project) *Finder {
	return &Finder{tree: tree, paths: newPathIndex(tree), findings: project.NewPerFile[findings](tree)}
}

// Read looks at the tokens of a file. Calls for different files may run concurrently.
func (f *Finder) Read(file *project.File, text *scan.Text) {
	found := &findings{}
	found.readStrings(text, f.paths, isForTests(file))
	found.readCalls(text)
	f.findings.Set(file, found)
}

// Finish adds to the reaches of every file. Their links and uses must be set.
func (f *Finder) Finish() {
	helpers := f.neededOnlyByTests()
	modules := newModules(f.tree)
	for _, file := range f.tree.Files {
		found := f.findings.Of(file)
		if found == nil {
			continue
		}
		servesTests := isForTests(file) || helpers[file]
		file.Reaches = append(file.Reaches, f.named(file, found, servesTests)...)
		if servesTests {
			file.Reaches = append(file.Reaches, f.started(file, found)...)
		}
		if at := slices.IndexFunc(file.Links, func(link project.Link) bool { return link.Unresolved || link.Undeclared }); at >= 0 {
			file.Reaches = append(file.Reaches, sdk.Reach{Kind: sdk.ReachUnfollowed, Line: file.Links[at].Line})
		}
		if file.Modules != nil {
			file.Reaches = append(file.Reaches, modules.reachOf(file)...)
		}
	}
}

// neededOnlyByTests finds the helpers that their names do not give away.
func (f *Finder) neededOnlyByTests() map[*project.File]bool {
	helpers := map[*project.File]bool{}
	for _, file := range f.tree.Files {
		servesTests := isForTests(file)
		note := func(needed *project.File) {
			if _, known := helpers[needed]; !known || !servesTests {
				helpers[needed] = servesTests
			}
		}
		for index := range file.Links {
			note(file.Links[index].File)
		}
		for _, use := range file.Uses {
			note(use.File)
		}
	}
	return helpers
}

// isForTests reports whether a file is a test or, by its path, a helper or a config of tests.
func isForTests(file *project.File) bool {
	if file.Test || file.InFolder("spec") {
		return true
	}
	for word := range strings.FieldsFuncSeq(file.Path, func(char rune) bool { return strings.ContainsRune("/._-", char) }) {
		switch word {
		case "e2e", "fixture", "fixtures", "harness", "cypress", "playwright", "jest", "mocha":
			return true
		case "latest", "contest", "attest":
			continue
		}
		if strings.HasPrefix(word, "test") || strings.HasSuffix(word, "test") || strings.Contains(word, "Test") {
			return true
		}
	}
	return false
}
