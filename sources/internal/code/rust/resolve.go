package rust

import (
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/project"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// externalRoot is the first segment of a path that starts with "::".
const externalRoot = ""

// Language is Rust.
var Language = &project.Language{
	Reads:      func(name string) bool { return strings.HasSuffix(name, ".rs") },
	NewScanner: newScanner,
}

// scanner reads the Rust of one project.
type scanner struct {
	tree     *project.Project
	units    *project.PerFile[unit]
	packages map[*project.Folder]*cargoPackage
	// crates leads from a file to the root module of its crate.
	crates map[*project.File]*module
	macros map[macro]*module
	// depth counts the re-exports being followed.
	depth int
}

type macro struct {
	root *module
	name string
}

// item is what a path names. The zero value is nothing that a scan can place.
type item struct {
	// modules are the module named, if name is empty, or else those that declare name.
	modules    []*module
	name       string
	external   string
	unresolved bool
}

func (i item) found() bool { return i.modules != nil || i.external != "" }

type progress uint8

const (
	unvisited progress = iota
	visiting
	resolved
)

func newScanner(tree *project.Project) project.Scanner {
	s := &scanner{tree: tree, units: project.NewPerFile[unit](tree), packages: map[*project.Folder]*cargoPackage{}}
	s.readPackages()
	return s
}

// Resolve sets the links of a file that has been scanned.
func (s *scanner) Resolve(file *project.File) {
	if s.crates == nil {
		s.attachModules()
	}
	if s.crates[file] == nil { // another language's import has admitted it
		s.attachCrate(file)
	}
	scanned := s.units.Of(file)
	links := project.Linker{File: file}
	// Cargo runs such a file even with no #[test] in it, as when a macro writes its tests or it has its own main.
	if s.isTestTarget(file) {
		file.Test = true
		file.HoldsTests = false
	}
	for _, declared := range scanned.declarations {
		if declared.missing {
			links.Add(project.Link{Target: project.Target{Unresolved: true}, Specifier: declared.name, Line: declared.line})
		}
	}
	for _, statement := range scanned.uses {
		links.NextStatement()
		for _, path := range statement {
			s.link(&links, path)
		}
	}
	links.MergeStatements()
	for _, path := range scanned.mentions {
		s.link(&links, path)
	}
}

func (s *scanner) link(links *project.Linker, path *reference) {
	named := s.resolve(path)
	link := project.Link{Line: path.line, Bindings: []project.Binding{{Local: path.local, Remote: named.name}}}
	if path.local == "" {
		link.Bindings[0].Local = strings.Join(path.segments, ".")
	}
	if named.external != "" || named.unresolved && path.local != "" {
		link.External = named.external
		link.Unresolved = named.unresolved
		link.Specifier = strings.Join(path.segments, "::")
		links.Add(link)
	}
	for _, target := range named.modules {
		link.File = target.file
		if target.file != links.File {
			link.Marks = 0
			if s.crates[target.file] == s.crates[links.File] {
				link.Marks = sdk.MarkHarmless
			}
			links.Add(link)
		}
	}
}

func (s *scanner) resolve(path *reference) item {
	if path.state == unvisited && s.depth < longestPath {
		path.state = visiting
		s.depth++
		path.result = s.follow(path)
		s.depth--
		path.state = resolved
	}
	return path.result
}

func (s *scanner) follow(path *reference) item {
	segments := path.segments
	if segments[0] == externalRoot && len(segments) > 1 {
		segments = segments[1:]
	}
	current := s.start(path, segments[0])
	for index, name := range segments[1:] {
		if current.modules == nil || current.name != "" {
			break
		}
		next := item{}
		for _, within := range current.modules[:min(len(current.modules), longestPath)] {
			found := s.member(within, name, path.module)
			if found.external != "" {
				// The file that re-exports an outside name is what this one relies on.
				found = item{modules: []*module{within}, name: name}
			}
			if next.modules == nil || found.name == next.name {
				next.modules = append(slices.Clip(next.modules), found.modules...)
				next.name = found.name
			}
		}
		if next.modules == nil {
			isModule := index+2 < len(segments) || path.local == project.Everything
			if isModule && !scan.IsCapital(name[0]) && !slices.ContainsFunc(current.modules, mayHoldAnything) {
				return item{unresolved: true}
			}
			return item{modules: current.modules, name: name}
		}
		current = next
	}
	return current
}

func mayHoldAnything(within *module) bool { return within.opaque || len(within.globs) > 0 }

// start resolves a path's first segment.
func (s *scanner) start(path *reference, name string) item {
	here := path.module
	root := s.crates[path.module.file]
	switch name {
	case "crate":
		return item{modules: []*module{root}}
	case "self":
		return item{modules: []*module{here}}
	case "super":
		return s.member(here, name, here)
	}
	library, isCrate := s.library(here.file, name)
	if path.segments[0] != externalRoot {
		// A function named like a crate does not hide it.
		if found := s.member(here, name, here); found.found() && (!isCrate || found.name == "") {
			return found
		}
	}
	if library != nil && !library.Listed() {
		s.tree.Admit(library)
		if s.units.Of(library) != nil {
			s.attachCrate(library)
		}
	}
	if s.crates[library] != nil {
		return item{modules: []*module{s.crates[library]}}
	}
	if isCrate {
		return item{external: name}
	}
	// Before the 2018 edition, a "use" starts at the crate's root.
	if found := s.member(root, name, here); found.found() && (path.local != "" || root.children[name] == nil && found.name == "") {
		return found
	}
	isListed := s.packageOf(here.file.Folder).name != "" && path.segments[0] != externalRoot
	if path.local == "" || name == "" || name[0] == '$' || scan.IsCapital(name[0]) || isListed && (here.opaque || len(path.segments) == 1) {
		return item{}
	}
	return item{external: name}
}

// member finds a name in a module, or through its glob imports, as seen from asker.
func (s *scanner) member(within *module, name string, asker *module) item {
	if name == "super" {
		if within.parent == nil {
			return item{}
		}
		return item{modules: []*module{within.parent}}
	}
	const mostModules = 128
	queue := []*module{within}
	for index := 0; index < len(queue); index++ {
		at := queue[index]
		if found := s.own(at, name, asker); found.found() {
			return found
		}
		for _, glob := range at.globs[:min(len(at.globs), mostModules)] {
			if !isVisible(glob, asker) {
				continue
			}
			if target := s.resolve(glob); target.name == "" {
				for _, next := range target.modules {
					if len(queue) < mostModules && !slices.Contains(queue, next) {
						queue = append(queue, next)
					}
				}
			}
		}
	}
	return item{}
}

func (s *scanner) own(within *module, name string, asker *module) item {
	if children := within.children[name]; children != nil {
		return item{modules: children}
	}
	if within.items[name] {
		return item{modules: []*module{within}, name: name}
	}
	if alias := within.aliases[name]; alias != nil && isVisible(alias, asker) {
		return s.resolve(alias)
	}
	if declarer := s.macros[macro{within, name}]; declarer != nil {
		return item{modules: []*module{declarer}, name: name}
	}
	return item{}
}

// isVisible reports whether a module can see what a "use" brings in.
func isVisible(path *reference, asker *module) bool {
	for steps := 0; !path.public && asker != nil && asker != path.module && steps < longestPath; steps++ {
		asker = asker.parent
	}
	return path.public || asker == path.module
}
