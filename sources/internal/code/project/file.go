package project

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// unlisted is the index of a file that is not in the graph until it is admitted.
const unlisted = -1

// File is a source file, or any other file that one names.
type File struct {
	// Index is the file's place in [Project.Files].
	Index  int
	Path   string
	Folder *Folder
	// Deleted is a file that is gone. It is listed by request, and scanned as empty.
	Deleted bool
	// Failure is what kept the file from being read.
	Failure error
	// Test marks a file that a test runner runs, and HoldsTests one that also has other code.
	Test, HoldsTests bool
	Generated        bool

	scan.Outline
	// Package is the same for files that see each other's types without an
	// import. It is empty in languages that have no such thing.
	Package string
	// Links are the file's imports, resolved.
	Links []Link
	// Renames are second names for what the file declares or imports.
	Renames []Binding
	// Uses are the dependencies that no import states. A target may come several times.
	Uses []Use
	// Reaches are what the file may need beyond its links and uses.
	Reaches []sdk.Reach
	// Modules is set if the links and uses may be incomplete, so that the file counts as needing its whole module.
	Modules *Modules
}

// Modules says how the files of some languages are built together.
type Modules struct {
	// Manifests are the endings of the names that make a folder a module. With none, the project is one module.
	Manifests  []string
	Extensions []string
}

// MayLoad records that the file loads code which no link shows, and which may be any file with one of the extensions.
func (f *File) MayLoad(line int, extensions []string) {
	if !slices.ContainsFunc(f.Reaches, func(reach sdk.Reach) bool { return reach.Kind == sdk.ReachLoaded }) {
		f.Reaches = append(f.Reaches, sdk.Reach{Kind: sdk.ReachLoaded, Extensions: extensions, Line: line})
	}
}

// Use is a file that another needs, and the line that shows it.
type Use struct {
	File  *File
	Line  int
	Marks sdk.Marks
}

// Use records that the file needs others, of which any may be nil. It reports false if it knew of all of them.
func (f *File) Use(line int, targets ...*File) (added bool) {
	const lookBack = 32 // which catches most repeats, and keeps the cost linear
	for _, target := range targets {
		isKnown := slices.ContainsFunc(f.Uses[max(0, len(f.Uses)-lookBack):], func(use Use) bool { return use.File == target })
		if target != nil && target != f && !isKnown {
			f.Uses = append(f.Uses, Use{File: target, Line: line})
			added = true
		}
	}
	return added
}

// UseByName records that the file names the code of others, as an import would. Rules and cycles follow such a use.
func (f *File) UseByName(line int, marks sdk.Marks, targets ...*File) {
	for _, target := range targets {
		if target != nil && target != f {
			f.Uses = append(f.Uses, Use{File: target, Line: line, Marks: marks | sdk.MarkNamed})
		}
	}
}

// Listed reports whether the file is in the graph.
func (f *File) Listed() bool { return f.Index != unlisted }

// InFolder reports whether any folder above the file has one of the names.
func (f *File) InFolder(names ...string) bool {
	for folder := f.Folder; folder.Parent != nil; folder = folder.Parent {
		if slices.Contains(names, path.Base(folder.Path)) {
			return true
		}
	}
	return false
}

// PerFile holds what a scanner keeps of each file.
type PerFile[Value any] struct{ values []*Value }

// NewPerFile has room for the files so far, whose values may be set concurrently.
func NewPerFile[Value any](tree *Project) *PerFile[Value] {
	return &PerFile[Value]{values: make([]*Value, len(tree.Files))}
}

// Of returns the file's value, or nil.
func (p *PerFile[Value]) Of(file *File) *Value {
	if uint(file.Index) < uint(len(p.values)) {
		return p.values[file.Index]
	}
	return nil
}

// Set gives a value to a file that is listed.
func (p *PerFile[Value]) Set(file *File, value *Value) {
	for len(p.values) <= file.Index {
		p.values = append(p.values, nil)
	}
	p.values[file.Index] = value
}

// Name returns the last element of the file's path.
func (f *File) Name() string { return path.Base(f.Path) }

// Stem returns the file's name without its extension.
func (f *File) Stem() string { return strings.TrimSuffix(f.Name(), path.Ext(f.Path)) }

// Link is an import and one of its targets.
type Link struct {
	Target
	// Specifier is what is imported, as written.
	Specifier string
	Line      int
	Marks     sdk.Marks
	Bindings  []Binding
	// FullNames are what is taken from an outside package, as in "django.db.models", if that is not just the specifier.
	FullNames []string
}

// Target is where an import leads. The zero value is something real that stays
// out of the graph, such as build output.
type Target struct {
	File *File
	// External is the name of an outside package.
	External string
	// Unresolved marks an import that looks local and leads nowhere.
	Unresolved bool
	// Undeclared marks an outside package that nothing declares. It may be the project's own code.
	Undeclared bool
}

// Everything is both names of a [Binding] that brings in all of the target's names.
const Everything = "*"

// Binding is a name that an import brings in.
type Binding = sdk.Binding

// Dotted joins the parts of a qualified name with dots, as bindings have them.
func Dotted(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(name, "::", "."), `\`, ".")
}

// Linker adds the links of one statement to a file: one for each target.
type Linker struct {
	File *File
	// known leads to the place of a target's link in File.Links.
	known map[Target]int
}

// NextStatement lets each target have a link again.
func (l *Linker) NextStatement() { l.known = nil }

// Add appends a link, or adds its bindings to the link that has its target.
func (l *Linker) Add(link Link) {
	if link.External != "" && link.FullNames == nil {
		link.FullNames = []string{link.Specifier}
	}
	if place, ok := l.known[link.Target]; ok && !link.Unresolved {
		known := &l.File.Links[place]
		known.Bindings = append(known.Bindings, link.Bindings...)
		known.FullNames = append(known.FullNames, link.FullNames...)
		return
	}
	if l.known == nil {
		l.known = map[Target]int{}
	}
	l.known[link.Target] = len(l.File.Links)
	link.Bindings = slices.Clip(link.Bindings)
	l.File.Links = append(l.File.Links, link)
}

// MergeStatements makes Add treat all the file's links so far as those of one statement.
func (l *Linker) MergeStatements() {
	l.known = make(map[Target]int, len(l.File.Links))
	for place, link := range l.File.Links {
		l.known[link.Target] = place
	}
}
