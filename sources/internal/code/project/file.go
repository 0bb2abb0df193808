package project

import (
	"path"

	"github.com/spectool/spectool/sdk"
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// File is a source file.
type File struct {
	// Index is the file's place in [Project.Files].
	Index  int
	Path   string
	Folder *Folder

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

// Everything, as both names of a [Binding], brings in all of the target's names.
const Everything = "*"

// Binding is a name that an import brings in.
type Binding struct {
	// Local is the name in the importing file. Remote is the name in the target,
	// or empty if Local stands for the target itself.
	Local, Remote string
}
