package project

import (
	"path"
	"slices"
	"strings"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// File is a source file.
type File struct {
	// Index is the file's place in [Project.Files].
	Index  int
	Path   string
	Folder *Folder
	// Deleted is a file that is gone. It is listed by request, and scanned as empty.
	Deleted bool

	scan.Outline
	// Package is the same for files that see each other's types without an
	// import. It is empty in languages that have no such thing.
	Package string
	// Links are the file's imports, resolved.
	Links []Link
	// Renames are second names for what the file declares or imports.
	Renames []Binding
}

// Name returns the last element of the file's path.
func (f *File) Name() string { return path.Base(f.Path) }

// Link is an import and one of its targets.
type Link struct {
	Target
	// Specifier is what is imported, as written.
	Specifier string
	Line      int
	Marks     sdk.Marks
	Bindings  []Binding
}

// Target is where an import leads. The zero value is something real that is no
// source file, such as a style sheet or a file that is not scanned.
type Target struct {
	File *File
	// External is the name of an outside package.
	External string
	// Unresolved marks an import that looks local and leads nowhere.
	Unresolved bool
}

// Everything is both names of a [Binding] that brings in all of the target's names.
const Everything = "*"

// Binding is a name that an import brings in.
type Binding struct {
	// Local is the name in the importing file. Remote is the name in the target,
	// or empty if Local stands for the target itself.
	Local, Remote string
}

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
	if place, ok := l.known[link.Target]; ok && !link.Unresolved {
		l.File.Links[place].Bindings = append(l.File.Links[place].Bindings, link.Bindings...)
		return
	}
	if l.known == nil {
		l.known = map[Target]int{}
	}
	l.known[link.Target] = len(l.File.Links)
	link.Bindings = slices.Clip(link.Bindings)
	l.File.Links = append(l.File.Links, link)
}

// Recall makes Add treat all the file's links so far as those of one statement.
func (l *Linker) Recall() {
	l.known = make(map[Target]int, len(l.File.Links))
	for place, link := range l.File.Links {
		l.known[link.Target] = place
	}
}
