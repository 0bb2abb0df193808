// Package selection chooses the tests that can see a change, or says why every test must run.
// Its rules are coarse on purpose: where it cannot know, it lists more or gives a doubt.
package selection

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/core"
	"github.com/spectool/spectool/core/internal/config"
	"github.com/spectool/spectool/core/internal/list"
	"github.com/spectool/spectool/core/internal/pattern"
	"github.com/spectool/spectool/sdk"
)

// Content is what the graph must be loaded with.
const Content = sdk.ContentCode | sdk.ContentUses | sdk.ContentReach

// Change is a change to one project. Its paths start at the project's root.
type Change struct {
	Project string
	Files   []File
	// Outside are the changed paths in the rest of the repository.
	Outside []string
	// Sparse are the tracked files that a sparse checkout leaves out.
	Sparse []string
	// Ignores and Always are the settings under affected in the config.
	Ignores func(path string) bool
	Always  []pattern.Pattern
	// Read returns the text of a file, or nil if it cannot.
	Read func(path string) []byte
}

// File is a changed file.
type File struct {
	Path   string
	IsGone bool
	// IsPlan marks a file that a source reads as a spec or a task.
	IsPlan bool
}

// Selection is the tests of one project that can see a change.
type Selection struct {
	// Tests are sorted by path.
	Tests []string
	// Doubts is empty only if Tests is enough.
	Doubts []Doubt
}

// Doubt is a reason to run every test, with a path that shows it.
type Doubt struct {
	Cause Cause
	Path  string
}

// Cause is a kind of doubt.
type Cause string

// The causes of doubt.
const (
	// UnknownPath is a changed path that is gone, or is neither scanned code nor prose.
	UnknownPath Cause = "unknown-path"
	// UntestedCode is changed code that no test is known to reach, though one may load it by other means.
	UntestedCode Cause = "untested-code"
	// OutsideChange is a change to the same repository, outside the project.
	OutsideChange Cause = "outside-change"
	// UnfollowedImport is a test with an import that led nowhere.
	UnfollowedImport Cause = "unfollowed-import"
	// UnscannedTest is a test in a language that is not scanned.
	UnscannedTest Cause = "unscanned-test"
	// UnreadConfig is a test runner's config that could not be understood.
	UnreadConfig Cause = "unread-test-config"
	// SparseCheckout is a file that is tracked and not checked out.
	SparseCheckout Cause = "sparse-checkout"
	// UnmatchedAlways is a pattern of affected.always that matches no test.
	UnmatchedAlways Cause = "unmatched-always"
	// UnlistableTest is a test whose path cannot be written on one line.
	UnlistableTest Cause = "unlistable-test"
)

// selector applies the rules to one change.
type selector struct {
	Change
	Selection
	code *project
}

// Select returns the tests that can see a change.
func Select(graph *core.Graph, change Change) Selection {
	s := &selector{Change: change, code: newProject(graph, change.Project)}
	code, prose := s.sortFiles()
	for _, v := range s.code.dependents(code, prose) {
		if isTest(graph.Node(v)) {
			s.Tests = append(s.Tests, graph.Node(v).ID)
		}
	}
	isGone := map[string]bool{}
	for _, file := range change.Files {
		isGone[file.Path] = file.IsGone
	}
	s.Tests = slices.DeleteFunc(s.Tests, func(test string) bool { return isGone[test] })
	s.addAlways()
	if len(s.code.tests)+len(s.unscannedTests())+len(change.Sparse) > 0 {
		s.doubt(OutsideChange, list.Filter(change.Outside, s.mayMatter)...)
	}
	if len(code) > 0 {
		s.doubtHiddenTests()
	} else {
		namesProse := func(file string) bool { return s.namesAny(file, prose) }
		s.doubt(UnscannedTest, list.Filter(s.unscannedTests(), namesProse)...)
		s.doubt(UnreadConfig, list.Filter(s.code.reported(sdk.CodeUnreadTestConfig), namesProse)...)
	}
	s.Tests = slices.Compact(slices.Sorted(slices.Values(s.Tests)))
	s.doubt(UnlistableTest, list.Filter(s.Tests, func(test string) bool { return strings.ContainsAny(test, "\r\n") })...)
	return s.Selection
}

func (s *selector) doubt(cause Cause, paths ...string) {
	for _, path := range paths {
		s.Doubts = append(s.Doubts, Doubt{cause, path})
	}
}

// isIgnored never holds for the config itself, so that a change cannot excuse itself.
func (s *selector) isIgnored(file string) bool {
	return path.Base(file) != config.File && s.Ignores(file)
}

func (s *selector) mayMatter(path string) bool { return !s.isIgnored(path) && !isProse(path) }

// sortFiles parts the changed files into prose, which only code that names it can see, and all the rest.
// It doubts those of the rest that do not lead to a test.
func (s *selector) sortFiles() (code, prose []string) {
	for _, file := range s.Files {
		v, isScanned := s.code.files[file.Path]
		switch {
		case s.isIgnored(file.Path):
			continue
		case file.IsPlan || isProse(file.Path):
			prose = append(prose, file.Path)
			continue
		case file.IsGone || !isScanned || isBuildSetting(file.Path):
			s.doubt(UnknownPath, file.Path)
		case !s.code.tested()[v]:
			s.doubt(UntestedCode, file.Path)
		}
		code = append(code, file.Path)
	}
	return code, prose
}

// doubtHiddenTests gives the reasons that a test may see changed code without the graph showing it.
func (s *selector) doubtHiddenTests() {
	for _, test := range s.code.tests {
		node := s.code.graph.Node(test)
		isUnfollowed := slices.ContainsFunc(node.Reaches, func(reach sdk.Reach) bool { return reach.Kind == sdk.ReachUnfollowed })
		if isUnfollowed && !s.isSettled(node.ID) {
			s.doubt(UnfollowedImport, node.ID)
		}
	}
	s.doubt(UnscannedTest, s.unscannedTests()...)
	s.doubt(UnreadConfig, s.code.reported(sdk.CodeUnreadTestConfig)...)
	s.doubt(SparseCheckout, list.Filter(s.Sparse, s.mayMatter)...)
}

// isSettled reports whether the config says what to do about a test.
func (s *selector) isSettled(test string) bool {
	return s.isIgnored(test) || pattern.Any(s.Always, test)
}

func (s *selector) unscannedTests() []string {
	return slices.DeleteFunc(s.code.reported(sdk.CodeUnscannedTests), s.isSettled)
}

// addAlways lists the tests that each pattern matches. One that matches none may name a file that only the team knows for a test.
func (s *selector) addAlways() {
	tests := s.code.reported(sdk.CodeUnscannedTests)
	for _, v := range s.code.tests {
		tests = append(tests, s.code.graph.Node(v).ID)
	}
	for _, always := range s.Always {
		matches := list.Filter(tests, func(test string) bool { return always.Find(test) != "" })
		if len(matches) == 0 && s.Read(string(always)) != nil {
			matches = []string{string(always)}
		}
		if len(matches) == 0 {
			s.doubt(UnmatchedAlways, string(always))
		}
		s.Tests = append(s.Tests, matches...)
	}
}

// namesAny reports whether a test or a config that was not understood may name one of some files, or the folder of one.
func (s *selector) namesAny(unread string, files []string) bool {
	if len(files) == 0 {
		return false
	}
	text := s.Read(unread)
	return text == nil || slices.ContainsFunc(files, func(file string) bool { return mayName(string(text), file) })
}
