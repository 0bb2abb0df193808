package golang

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
)

// scope is what the files of one package, with its own tests, see without an import.
type scope struct {
	declarers map[nameHash][]*project.File
	// initializers run before any test of the package, or may have: init functions, blank imports, TestMain and deleted files.
	initializers []*project.File
	// variables are the files whose variables get their values by calls. Those too run before any other code of the package.
	variables []*project.File
}

// FindUses sets the uses of every Go file at the first call, since those of methods depend on all the others.
func (s *scanner) FindUses(*project.File) {
	if s.scopes != nil || !s.tree.WantsUses {
		return
	}
	s.scopes = map[string]*scope{}
	var files []*project.File
	for _, file := range s.tree.Files {
		if scanned := s.units.Of(file); scanned != nil && !file.Deleted {
			files = append(files, file)
			s.addToScope(file, scanned)
		}
	}
	for _, own := range s.scopes {
		own.gatherInitializers()
	}
	for _, file := range files {
		s.useNames(file)
		s.units.Of(file).names.words = nil // they are the largest part of a scan
		s.useEmbedded(file)
		s.useC(file)
		if s.tree.WantsReach {
			s.reachVariables(file)
		}
	}
	s.useMethods(files)
}

func (s *scanner) addToScope(file *project.File, scanned *unit) {
	own := s.scopes[file.Package]
	if own == nil {
		own = &scope{declarers: map[nameHash][]*project.File{}}
		s.scopes[file.Package] = own
		for _, other := range file.Folder.Files {
			if other.Deleted && strings.HasSuffix(other.Path, ".go") {
				own.initializers = append(own.initializers, other)
			}
		}
	}
	if scanned.excluded {
		return
	}
	for _, name := range scanned.names.declared {
		own.declarers[name] = append(own.declarers[name], file)
	}
	if scanned.callsAtStart && !isTest(file) {
		own.variables = append(own.variables, file)
	}
	hasEffects := slices.ContainsFunc(scanned.imports, func(spec importSpec) bool {
		return spec.qualifier == "_" && spec.path != "embed" && spec.path != "unsafe"
	})
	if scanned.hasInit || hasEffects || isTest(file) && scanned.isEntry {
		own.initializers = append(own.initializers, file)
	}
}

// gatherInitializers keeps a package with many initializers from costing an edge from each user to each of them.
// The first then stands for all, and uses the rest. That is true, since whatever runs one runs them all.
func (p *scope) gatherInitializers() {
	const few = 16
	if len(p.initializers) <= few {
		return
	}
	var firsts []*project.File
	for _, file := range p.initializers {
		// Those in test files stay apart, as no other package runs them.
		first := slices.IndexFunc(firsts, func(first *project.File) bool { return isTest(first) == isTest(file) && !first.Deleted })
		if first < 0 || file.Deleted {
			firsts = append(firsts, file)
		} else {
			firsts[first].Use(1, file)
		}
	}
	p.initializers = firsts
}

func (s *scanner) useNames(file *project.File) {
	const mostPlatforms = 64
	scanned := s.units.Of(file)
	own := s.scopes[file.Package]
	if scanned.excluded {
		return
	}
	for _, word := range scanned.names.words {
		// A name that the file declares itself is another platform's in any other file.
		if declarers := own.declarers[word.name]; !slices.Contains(declarers, file) {
			useVisible(file, int(word.line), declarers[:min(len(declarers), mostPlatforms)]...)
		}
	}
	for _, link := range file.Links {
		if link.File != nil && s.scopes[link.File.Package] != nil {
			useVisible(file, link.Line, s.scopes[link.File.Package].initializers...)
		}
	}
	if isTest(file) {
		// A package and its external tests are built into one program.
		tested := strings.TrimSuffix(file.Package, "_test")
		for _, part := range []*scope{s.scopes[tested], s.scopes[tested+"_test"]} {
			if part != nil {
				file.Use(1, part.initializers...)
			}
		}
		file.Use(1, s.tree.File(strings.TrimSuffix(file.Path, "_test.go")+".go"))
	} else if scanned.isEntry {
		useVisible(file, 1, own.initializers...)
	}
}

// reachVariables leads a file to those of its package whose variables are set at the start. They are too
// common to be uses, which would then say little about what a file has to do with.
func (s *scanner) reachVariables(file *project.File) {
	const few = 16
	own := s.scopes[strings.TrimSuffix(file.Package, "_test")]
	switch {
	case own == nil:
	case len(own.variables) > few:
		file.Reaches = append(file.Reaches, sdk.Reach{Kind: sdk.ReachModule, Path: file.Folder.Join(""), Extensions: extensions})
	default:
		for _, other := range own.variables {
			if other != file {
				file.Reaches = append(file.Reaches, sdk.Reach{Kind: sdk.ReachModule, Path: other.Path})
			}
		}
	}
}

// sees reports whether a file can be built with another, which for a test file only the tests of its folder can.
func sees(file, other *project.File) bool {
	return !isTest(other) || isTest(file) && file.Folder == other.Folder
}

func useVisible(file *project.File, line int, targets ...*project.File) {
	for _, target := range targets {
		if sees(file, target) {
			file.Use(line, target)
		}
	}
}

func (s *scanner) useEmbedded(file *project.File) {
	const anyDepth = 64
	for _, pattern := range s.units.Of(file).names.embedded {
		folder, _ := doublestar.SplitPattern(pattern.Name)
		file.Use(pattern.Line, s.tree.Below(path.Join(file.Folder.Path, folder), anyDepth, func(target string) bool {
			relative := strings.TrimPrefix(target, file.Folder.Join(""))
			return doublestar.MatchUnvalidated(pattern.Name, relative) || doublestar.MatchUnvalidated(pattern.Name+"/**", relative)
		})...)
	}
}

// useC leads a file that imports "C" to the C of its folder, which is built with it.
func (s *scanner) useC(file *project.File) {
	if !s.units.Of(file).callsC {
		return
	}
	for _, other := range file.Folder.Files {
		if slices.Contains([]string{".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".m"}, path.Ext(other.Path)) {
			file.Use(1, other)
		}
	}
}
