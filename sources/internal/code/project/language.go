package project

import (
	"github.com/spectool/spectool/sources/internal/code/scan"
)

// Language is one language, or several that share a scanner.
type Language struct {
	// Reads reports whether a file of that name is source code in the language.
	Reads func(name string) bool
	// ReadsOnceImported, if set, accepts further files, which are scanned only if something imports them.
	ReadsOnceImported func(name string) bool
	NewScanner        func(tree *Project) Scanner
}

// Scanner reads the files of one language in one project, in three steps.
type Scanner interface {
	// Scan reads one file. Calls for different files run concurrently.
	Scan(file *File, text *scan.Text)
	// Resolve sets the file's links. Calls come one at a time, after every Scan.
	Resolve(file *File)
	// FindUses sets the file's uses. Calls come one at a time, after every Resolve.
	// Unless [Project.WantsUses], only those of [File.UseByName] are needed.
	FindUses(file *File)
}

// Skimmer is a scanner whose tokens leave out parts of a file.
type Skimmer interface {
	// Relex replaces the tokens that Scan left by ones that show the paths that the file names and the programs that it starts.
	Relex(file *File, text *scan.Text)
}
